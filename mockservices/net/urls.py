"""URLs as text. `mockservices env` passes through here, so it imports nothing."""


def without_credentials(url: str) -> str:
    scheme, slashes, rest = url.rpartition("://")
    return scheme + slashes + rest.rpartition("@")[2]
