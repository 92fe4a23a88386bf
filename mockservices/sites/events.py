"""The events of sites."""

from mockservices.kernel.events import Key, declare

_PLACE: dict[str, type | Key] = {"site": str, "path": str, "query": str, "params": Key(dict, "a route's")}

declare("page.fetch", "A GET to a site that was answered with content.", **_PLACE, partial=Key(bool, "for a range"))
declare(
    "site.request",
    "Any other request to a site. It is not ok from status 400 up.",
    **_PLACE,
    method=str,
    body=Key(str, "if one was sent"),
    json=Key(object, "the body, parsed"),
    form=dict,
    files=list,
)
