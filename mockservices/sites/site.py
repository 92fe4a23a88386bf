"""A seed's site, made ready to serve once for all the worlds that share the seed."""

import os
from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

from mockservices.kernel.built_seed import Seed
from mockservices.sites.routes import Route


class Site:
    def __init__(self, spec: Mapping[str, Any]) -> None:
        self.name: str = spec["name"]
        self.root: str | None = spec.get("root") and os.path.realpath(spec["root"])
        self.files: dict[str, bytes] = {path: text.encode() for path, text in spec.get("files", {}).items()}
        self.folders = {path[:end] for path in self.files for end, letter in enumerate(path) if letter == "/"}
        self.templates = frozenset(spec.get("templates", ()))
        # /items/new is tried before /items/{id}, wherever it stands in the seed.
        self.routes = sorted(map(Route, spec.get("routes", ())), key=lambda route: len(route.parameters))

    def route_for(self, method: str, raw_path: str) -> tuple[Route, dict[str, str]] | None:
        for route in self.routes:
            if route.method == method and (params := route.match(raw_path)) is not None:
                return route, params
        return self.route_for("GET", raw_path) if method == "HEAD" else None


_sites: WeakKeyDictionary[Seed, dict[str, Site]] = WeakKeyDictionary()


def sites_of(seed: Seed) -> dict[str, Site]:
    sites = _sites.get(seed)
    if sites is None:
        sites = _sites[seed] = {spec["name"]: Site(spec) for spec in seed.settings.sites}
    return sites
