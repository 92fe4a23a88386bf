"""The events of the proxy."""

from mockservices.kernel.events import declare

declare(
    "proxy.forward", "The proxy passed a connection or a request on to a host outside the world.", host=str, port=int
)
