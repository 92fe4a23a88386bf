"""Python functions that are called with actions. They follow the journal, so they hold up no request."""

import asyncio
import inspect
import threading
import traceback
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Protocol

from mockservices.catalogue.filters import Filter
from mockservices.errors import MockServicesError
from mockservices.evidence.entries import Action
from mockservices.evidence.filters import NAMING_ACTIONS, select_actions
from mockservices.evidence.replay import Replay
from mockservices.worlds.passing_time import Progress

# Inside a handler: its world's handlers, and the nonce of the episode that it was called for.
CALLED_FOR: ContextVar[tuple["Handlers", str] | None] = ContextVar("called_for", default=None)


class Link(Protocol):
    """The way to whoever serves the world. Each method raises MockServicesError once the world has stopped."""

    poll_seconds: float | None  # None if the server calls `wake` itself

    def replay(self) -> Replay: ...
    def report(self, progress: Progress) -> None: ...
    def fail(self, nonce: str, name: str, message: str, trace: str) -> None: ...
    def close(self) -> None: ...


@dataclass(eq=False)
class _Handler:
    function: Callable[[Action], object]
    wanted: Filter
    # The first is the one that it has been called with. A reset brings a new queue, and so a new thread.
    queue: deque[Action] = field(default_factory=deque)

    @property
    def name(self) -> str:
        return getattr(self.function, "__name__", type(self.function).__name__)


class Handlers:
    """Those of one world. Each takes its actions one at a time and in order, in a thread that ends when it is idle."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._handlers: list[_Handler] = []
        self._lock = threading.Lock()
        self._woken = threading.Event()
        self._replay: Replay | None = None
        self._seen = 0
        self._renames: list[Action] = []
        self._loop: asyncio.AbstractEventLoop | None = None
        self._awaited: set[Future[Any]] = set()
        self.has_stopped = False

    def add(self, function: Callable[[Action], object], wanted: Filter) -> None:
        """It gets the actions that come after this call."""
        with self._lock:
            self._dispatch()
            self._handlers.append(_Handler(function, wanted))
            if len(self._handlers) == 1:
                _start_thread(self._follow)

    def wake(self) -> None:
        self._woken.set()

    def _follow(self) -> None:
        try:
            with suppress(MockServicesError):
                while True:
                    self._woken.wait(self._link.poll_seconds)
                    self._woken.clear()
                    with self._lock:
                        self._dispatch()
        finally:
            with self._lock:
                self.has_stopped = True
                self._cancel()
                self._link.close()
                if self._loop is not None:
                    self._loop.call_soon_threadsafe(self._loop.stop)

    def _dispatch(self) -> None:
        replay = self._link.replay()
        if replay is not self._replay:
            self._cancel()
            self._replay, self._seen, self._renames = replay, 0, []
        requests = replay.requests(self._seen)
        new = [action for request in requests for action in request.actions]
        for handler in self._handlers if new else ():
            found = [each for each in select_actions([*self._renames, *new], handler.wanted) if each.seq > self._seen]
            is_idle = not handler.queue
            handler.queue += found
            if is_idle and found:
                _start_thread(self._work, handler, handler.queue, replay)
        self._seen += len(requests)
        self._renames += [action for action in new if action.name in NAMING_ACTIONS]
        pending = [_in_words(handler) for handler in self._handlers if handler.queue]
        self._link.report({"nonce": replay.source.facts.nonce, "seen": self._seen, "pending": pending})

    def _cancel(self) -> None:
        """A plain function cannot be stopped, but the world refuses whatever it tries from now on."""
        for handler in self._handlers:
            handler.queue = deque()
        for future in self._awaited:
            future.cancel()

    def _work(self, handler: _Handler, queue: deque[Action], replay: Replay) -> None:
        nonce = replay.source.facts.nonce
        CALLED_FOR.set((self, nonce))
        with suppress(MockServicesError):
            while self._link.replay() is replay:
                try:
                    if inspect.isawaitable(result := handler.function(queue[0])):
                        self._wait_for(result, handler, queue)
                except BaseException as error:  # pytest's own failures are no Exception
                    message = f"The handler {handler.name} raised {error!r}"
                    self._link.fail(nonce, handler.name, message, "".join(traceback.format_exception(error)))
                with self._lock:
                    queue.popleft()
                    self.wake()
                    if not queue:
                        return

    def _wait_for(self, result: Awaitable[object], handler: _Handler, queue: deque[Action]) -> None:
        """All the async handlers of a world share one loop, so that they can keep a client from call to call."""

        async def wait() -> BaseException | None:
            try:
                await result
            except (KeyboardInterrupt, SystemExit) as error:  # these would end the loop
                return error
            return None

        with self._lock:
            if handler.queue is not queue:  # cancelled already
                if inspect.iscoroutine(result):
                    result.close()
                return
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                _start_thread(_run_loop, self._loop)
            future = asyncio.run_coroutine_threadsafe(wait(), self._loop)
            self._awaited.add(future)
        try:
            if (error := future.result()) is not None:
                raise error
        finally:
            with self._lock:
                self._awaited.discard(future)


def _in_words(handler: _Handler) -> str:
    action, more = handler.queue[0], len(handler.queue) - 1
    return f"the handler {handler.name}, on {action.name} of request {action.seq}" + (
        f" and {more} more" if more else ""
    )


def _start_thread(function: Callable[..., object], *arguments: object) -> None:
    threading.Thread(target=function, args=arguments, name="mockservices-handlers", daemon=True).start()


def _run_loop(loop: asyncio.AbstractEventLoop) -> None:
    with asyncio.Runner(loop_factory=lambda: loop):  # on the way out it ends the tasks, and closes the loop
        loop.run_forever()
