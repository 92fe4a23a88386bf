"""Hides secrets in text. The runner does, and the world does again, since it trusts no runner."""

import base64
import json
from collections.abc import Iterable
from urllib.parse import quote

_MAX_LINES = 200  # of one secret, since each is looked for in all output


class Masks:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._forms: set[str] = set()
        for secret in secrets:
            self.add(secret)

    def add(self, secret: str) -> None:
        """Each of its lines is hidden too, and so are its usual encodings."""
        if not secret.strip():
            return
        raw = secret.encode(errors="replace")
        self._forms |= {secret, json.dumps(secret)[1:-1], quote(raw, safe=""), base64.b64encode(raw).decode()}
        self._forms |= {line.strip() for line in secret.splitlines()[:_MAX_LINES] if line.strip()}
        # Within a longer text in base64, the secret looks one of three ways, by where it starts.
        inner = (raw[shift : len(raw) - (len(raw) - shift) % 3] for shift in range(3))
        self._forms |= {base64.b64encode(part).decode() for part in inner if len(part) >= 6}

    def hide(self, text: str) -> str:
        for form in sorted((form for form in self._forms if form in text), key=lambda form: (-len(form), form)):
            text = text.replace(form, "***")
        return text
