"""The runner's line to the world. A message is a line of JSON, and then as many bytes as its `size` says."""

import json
import os
import socket
from typing import Any

from mockservices.runner.failures import StepFailed
from mockservices.runner.protocol import MAX_PAYLOAD_BYTES


class Channel:
    def __init__(self, descriptor: int) -> None:
        os.set_inheritable(descriptor, False)  # it is not for steps
        self._socket = socket.socket(fileno=descriptor)
        self._incoming = self._socket.makefile("rb")

    def send(self, kind: str, payload: bytes = b"", /, **fields: Any) -> None:
        text = json.dumps({"kind": kind, "size": len(payload), **fields}, ensure_ascii=False)
        self._socket.sendall(text.encode(errors="replace") + b"\n" + payload)

    def receive(self) -> tuple[dict[str, Any], bytes]:
        line = self._incoming.readline()
        if not line:
            raise SystemExit("The world has gone.")
        message = json.loads(line)
        return message, self._incoming.read(message["size"])

    def ask(self, kind: str, payload: bytes = b"", /, **fields: Any) -> tuple[dict[str, Any], bytes]:
        """For artifacts and caches, which the world keeps."""
        if len(payload) > MAX_PAYLOAD_BYTES:
            raise StepFailed(f"It is too large: the limit is {MAX_PAYLOAD_BYTES // 2**20} MiB, once compressed.")
        self.send(kind, payload, **fields)
        answer, content = self.receive()
        if "refusal" in answer:
            raise StepFailed(answer["refusal"])
        return answer, content
