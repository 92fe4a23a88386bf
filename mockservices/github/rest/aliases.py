"""Paths that GitHub answers and its description leaves out."""

from mockservices.github.rest.registry import ROUTER, Handler, Route


def also_get(template: str, handler: Handler, event_name: str) -> None:
    ROUTER.add("GET", template, Route("GET", template.replace("*", ""), handler, event_name, 200))
