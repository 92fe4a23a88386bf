"""From whatever a user names as a seed to a built one."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

from mockservices.errors import SeedError
from mockservices.evidence.files import looks_like_record
from mockservices.kernel.built_seed import Seed

SeedSource = str | os.PathLike[str] | Mapping[str, Any] | Seed


def load_seed(*sources: SeedSource, pages: str | os.PathLike[str] | None = None) -> Seed:
    """Read, check and build seeds once, so that each `start(seed)` is nearly free.

    A source is a built-in name, a YAML or JSON file, a folder with a `seed.yaml`, a dict, or a record. Several merge.
    With none, it is `triage` and `page`. `pages` is a folder to serve as `MOCK_PAGE`.
    """
    files = [source for source in sources if not isinstance(source, Seed)]
    if len(files) < len(sources):
        if len(sources) > 1 or pages is not None:
            raise SeedError("A loaded Seed cannot be merged. Give all the sources to one load_seed() call.")
        assert isinstance(sources[0], Seed)
        return sources[0]
    if record := _record_among(files):
        from mockservices.worlds.resumed_seed import resume

        return resume(record, pages)
    from mockservices.github.seeding.build import build
    from mockservices.seed.loading import resolve

    return build(resolve(*files, pages=pages))


def _record_among(sources: Sequence[object]) -> str | None:
    from mockservices.seed.sources import builtin_seeds

    named = (each for each in sources if isinstance(each, str | os.PathLike) and each not in builtin_seeds())
    record = next(filter(looks_like_record, map(os.path.expanduser, named)), None)
    if record is not None and len(sources) > 1:
        raise SeedError(f"{record} is a record, which cannot be merged with other seeds. Give it alone.")
    return record
