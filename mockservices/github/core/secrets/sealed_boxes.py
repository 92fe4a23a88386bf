"""The keys that clients encrypt secrets with. They are random and stay in memory, so a record cannot open a box."""

import base64
import hashlib
import os
from typing import TYPE_CHECKING, NamedTuple

from mockservices.github.core.errors import Unprocessable
from mockservices.kernel.episode import Episode

if TYPE_CHECKING:
    from nacl.public import PrivateKey


class PublicKey(NamedTuple):
    key_id: str
    key: str


def public_key(episode: Episode, place_id: int) -> PublicKey:
    key = bytes(_private_key(episode, place_id).public_key)
    return PublicKey(str(int.from_bytes(key[:7])), base64.b64encode(key).decode())


def open_box(episode: Episode, place_id: int, key_id: str, box: str) -> bytes:
    from nacl.exceptions import CryptoError
    from nacl.public import SealedBox

    if key_id != public_key(episode, place_id).key_id:
        raise Unprocessable("Bad request - the key_id is not that of the current public key.")
    try:
        return SealedBox(_private_key(episode, place_id)).decrypt(base64.b64decode(box, validate=True))
    except (ValueError, CryptoError):
        raise Unprocessable("Bad request - encrypted_value is not a sealed box for the current public key.") from None


def _private_key(episode: Episode, place_id: int) -> "PrivateKey":
    from nacl.public import PrivateKey

    return PrivateKey(hashlib.sha256(episode.part(_random_bytes) + place_id.to_bytes(8)).digest())


def _random_bytes(episode: Episode) -> bytes:
    return os.urandom(32)
