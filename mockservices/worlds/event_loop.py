"""The one event loop on which all the worlds of a process run."""

import asyncio
import os
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")
_lock = threading.Lock()
_loop: asyncio.AbstractEventLoop | None = None


def submit(coroutine: Coroutine[Any, Any, T]) -> Future[T]:
    global _loop
    with _lock:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="mockservices", daemon=True).start()
    return asyncio.run_coroutine_threadsafe(coroutine, _loop)


def run(coroutine: Coroutine[Any, Any, T]) -> T:
    return submit(coroutine).result()


def call(function: Callable[[], T]) -> T:
    """Run a plain function on the loop, and so between two requests."""

    async def on_loop() -> T:
        return function()

    return run(on_loop())


def _forget_loop() -> None:
    """A forked child has the loop but not its thread, so it starts another when it needs one."""
    global _lock, _loop
    _lock, _loop = threading.Lock(), None


os.register_at_fork(after_in_child=_forget_loop)
