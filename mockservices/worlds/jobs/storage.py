"""Answers a runner's requests for artifacts and caches. It can reach only those of its own job's run."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from mockservices.github.core.actions import artifacts, caches, progress
from mockservices.github.core.call import Call
from mockservices.github.core.errors import Refusal, Unprocessable
from mockservices.github.model.actions import Job

T = TypeVar("T")
Answer = tuple[dict[str, Any], str | None]  # with the digest of the content that goes with it
Request = Callable[[Call, Job, Mapping[str, Any], bytes], Answer]


def answer(call: Call, job: Job, message: Mapping[str, Any], payload: bytes) -> Answer:
    try:
        return REQUESTS[message["kind"]](call, job, message, payload)
    except Refusal as refusal:
        return {"refusal": refusal.message}, None


def _upload(call: Call, job: Job, message: Mapping[str, Any], payload: bytes) -> Answer:
    name, overwrites, days = (
        _of(str, message.get("name")),
        bool(message.get("overwrites")),
        _of(int, message.get("days")),
    )
    return {"id": artifacts.upload(call, job, name, payload, overwrite=overwrites, retention_days=days).id}, None


def _list(call: Call, job: Job, message: Mapping[str, Any], payload: bytes) -> Answer:
    return {"names": [each.name for each in artifacts.of_run(call, progress.run_at_work(call, job))]}, None


def _read(call: Call, job: Job, message: Mapping[str, Any], payload: bytes) -> Answer:
    for artifact in artifacts.of_run(call, progress.run_at_work(call, job)):
        if artifact.name == message.get("name"):
            return {}, artifact.digest
    raise Unprocessable("The artifact has been deleted")


def _save(call: Call, job: Job, message: Mapping[str, Any], payload: bytes) -> Answer:
    caches.save(call, job, _of(str, message.get("key")), _of(str, message.get("version")), payload)
    return {}, None


def _restore(call: Call, job: Job, message: Mapping[str, Any], payload: bytes) -> Answer:
    keys = [_of(str, key) for key in _of(list, message.get("keys"))]
    if len(keys) > 10:
        raise Unprocessable("Key Validation Error: Keys are limited to a maximum of 10.")
    cache = caches.restore(call, job, keys, _of(str, message.get("version")))
    return ({"key": None}, None) if cache is None else ({"key": cache.key}, cache.digest)


def _of(kind: type[T], value: Any) -> T:
    if not isinstance(value, kind):
        raise Unprocessable("The runner's request is malformed")
    return value


REQUESTS: Mapping[str, Request] = {
    "artifact.upload": _upload,
    "artifact.list": _list,
    "artifact.read": _read,
    "cache.save": _save,
    "cache.restore": _restore,
}
