"""From names, files and dicts to one checked seed."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mockservices.errors import SeedError, UsageError
from mockservices.kernel.built_seed import collector_paused
from mockservices.seed.checks import find_mistakes
from mockservices.seed.checks.sites import fault_mistakes
from mockservices.seed.dates import Calendar
from mockservices.seed.merging import Merger
from mockservices.seed.mistakes import Mistake, Origin, Report, dotted, seed_error
from mockservices.seed.models import FaultSpec, RepoSpec, SeedSpec, SiteSpec
from mockservices.seed.readers.text import KeyPath
from mockservices.seed.sources import SeedSource, read_source
from mockservices.seed.validation import STAND_IN, validate

DEFAULT_SEEDS = ("triage", "page")


@dataclass(frozen=True)
class ResolvedSeed:
    """The merged seed, with absolute paths and every number filled in, and the names of its sources."""

    spec: SeedSpec
    names: tuple[str, ...]
    _merger: Merger = field(repr=False, compare=False)

    def error_at(self, path: KeyPath, message: str) -> SeedError:
        """Return an error that gives the file and line of `path`, a key path in `spec`."""
        return seed_error([self._merger.report(Mistake(path, message))])


def resolve(
    *sources: SeedSource, pages: str | os.PathLike[str] | None = None, move_to_now: bool = False
) -> ResolvedSeed:
    """Read, check and merge seeds, or raise one SeedError that lists every mistake.

    `pages` is a folder to serve as MOCK_PAGE, in place of the site named `page`. With `move_to_now`, every date moves
    so that `clock` is the present.
    """
    sources = sources or (DEFAULT_SEEDS if pages is None else DEFAULT_SEEDS[:1])
    merger = Merger()
    reports: list[Report] = []
    bad_keys: set[tuple[str, KeyPath]] = set()
    names = []
    is_whole = True
    with collector_paused():
        documents = [read_source(source, position) for position, source in enumerate(sources, 1)]
        calendar = Calendar.of(((each.data or {}).get("clock") for each in documents), move_to_now=move_to_now)
        for source, document in zip(sources, documents, strict=True):
            origin = document.origin
            names.append(origin.name if isinstance(source, Mapping) else str(source))
            with calendar.in_use():
                seed, mistakes = (None, []) if document.data is None else validate(SeedSpec, document.data)
            if too_new := [mistake for mistake in mistakes if mistake.path == ("version",)]:
                seed, mistakes = None, too_new  # the keys that we do not know are then no mistakes
            reports += document.reports + [origin.report(mistake.path, mistake.message) for mistake in mistakes]
            for mistake in mistakes:  # and the entry that holds it, which now seems to lack the key
                bad_keys |= {(origin.name, mistake.path), (origin.name, mistake.path[:-1])}
            if seed is None:
                is_whole = False
            else:
                merger.add(seed if pages is None else _with_pages(seed, pages), origin, document.folder)
        if pages is not None and not any(site.name == "page" for site in merger.spec().sites):
            merger.add(SeedSpec(sites=(_page_site(pages),)), Origin("--pages"), Path())
        spec = merger.spec()
        if is_whole:
            found = (mistake for mistake in find_mistakes(spec) if not _follows_from(mistake, bad_keys, merger))
            reports += [merger.report(mistake) for mistake in found]
    if reports or merger.clashes:
        raise seed_error(reports + merger.clashes)
    return ResolvedSeed(spec, tuple(names), merger)


def check_fault(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Return a fault with every key, ready for JSON, or raise UsageError."""
    fault, mistakes = validate(FaultSpec, fields)
    if fault is not None and not (mistakes := mistakes or list(fault_mistakes(fault, ()))):
        return fault.model_dump(mode="json")
    raise UsageError("bad fault: " + " ".join(f"{dotted(m.path)}: {m.message}".removeprefix(": ") for m in mistakes))


def check_repo_name(name: str) -> str:
    """Return an OWNER/NAME argument, or raise UsageError."""
    repo, mistakes = validate(RepoSpec, {"name": name})
    if mistakes or repo is None:
        raise UsageError(f"the repository {mistakes[0].message}")
    return repo.name


def _page_site(pages: str | os.PathLike[str]) -> SiteSpec:
    root = Path(os.path.realpath(os.path.expanduser(pages)))
    if not os.path.isdir(root):
        raise SeedError(f"--pages: {os.fspath(pages)!r} is not a folder.")
    return SiteSpec(name="page", root=root)


def _with_pages(seed: SeedSpec, pages: str | os.PathLike[str]) -> SeedSpec:
    sites = tuple(_page_site(pages) if site.name == "page" else site for site in seed.sites)
    return seed.model_copy(update={"sites": sites})


def _follows_from(mistake: Mistake, bad_keys: set[tuple[str, KeyPath]], merger: Merger) -> bool:
    """Tell whether a mistake is only the echo of a value that was already reported."""
    if not bad_keys:
        return False
    places = (merger.origin_of(path) for path in (mistake.path, mistake.other) if path is not None)
    return STAND_IN in mistake.message or any((origin.name, path) in bad_keys for origin, path in places)
