"""The event by which something outside GitHub sets workflows off."""

from mockservices.kernel.events import declare

declare("repo.dispatch", "A `repository_dispatch` event was sent.", event_type=str, client_payload=dict)
