"""Writing a record: one zip with all that it takes to read or resume an episode. docs/evidence.md has the format."""

import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import orjson

from mockservices.evidence.files import replacing
from mockservices.evidence.sources import FolderSource, Source
from mockservices.kernel.content import DIGEST
from mockservices.sites.roots import locate, open_in_place
from mockservices.version import __version__

FORMAT = "mockservices-record"
VERSION = 2
MOST_SITE_BYTES = 64 * 1024 * 1024
MOST_SITE_FILES = 10_000
# Objects only: a repository's config, hooks and alternates could run programs or read other folders.
_GIT_OBJECT = r"git/\d+/objects/([0-9a-f]{2}/[0-9a-f]{38}|pack/[\w-]+\.(pack|idx))"
STORED_FILE = re.compile(f"{_GIT_OBJECT}|content/{DIGEST.pattern}", re.ASCII)


def write_record(seed_folder: Path, episode_folder: Path, target: Path) -> Path:
    """Save an instance's episode, atomically. Its journal may still be growing."""
    return save(FolderSource(seed_folder, episode_folder), target)


def save(source: Source, target: Path) -> Path:
    # First the journal: objects are stored before the line that names them, so none that it needs can be missed.
    journal = source.read(0)
    with tempfile.TemporaryDirectory(prefix="mockservices-") as scratch:
        if isinstance(source, FolderSource):
            seed_folder = source.seed_folder
        else:
            source.seed.write_folder(seed_folder := Path(scratch, "seed"))
        files = {f"seed/{name}": seed_folder / name for name in ("settings.json", "entities.jsonl")}
        files |= {f"seed/{name}": path for name, path in stored_files(seed_folder)}
        files |= {f"run/{name}": path for name, path in stored_files(source.episode_folder)}
        pages: dict[str, Path] = {}
        kept_sites = []
        for position in range(len(source.settings.sites)):
            root = source.site_root(position)
            if root is not None and (found := _site_files(root)) is not None:
                pages |= {f"sites/{position}/{name}": path for name, path in found.items()}
                kept_sites.append(position)
        manifest = {"format": FORMAT, "version": VERSION, "written_by": __version__, "sites": kept_sites}
        with replacing(target) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            archive.writestr("manifest.json", orjson.dumps(manifest))
            archive.writestr("run/run.json", orjson.dumps(source.facts))
            archive.writestr("run/journal.jsonl", journal)
            for name, path in files.items():
                _copy(os.open(path, os.O_RDONLY), archive, name)
            for name, path in pages.items():
                try:
                    descriptor = open_in_place(str(path))
                except OSError:  # the agent has just removed the page, or put a link in its place
                    continue
                _copy(descriptor, archive, name)
    return target


def _copy(descriptor: int, archive: zipfile.ZipFile, name: str) -> None:
    with open(descriptor, "rb") as content, archive.open(name, "w", force_zip64=True) as member:
        shutil.copyfileobj(content, member)


def stored_files(folder: Path) -> Iterator[tuple[str, Path]]:
    """The git objects and the content of a seed's or an episode's folder."""
    # Unlike glob, os.walk goes on when a push removes its temporary folder.
    for parent, _, names in chain(os.walk(folder / "git"), os.walk(folder / "content")):
        for path in (Path(parent, name) for name in sorted(names)):
            name = path.relative_to(folder).as_posix()
            is_arriving = path.suffix == ".pack" and f"{path.stem}.idx" not in names
            if STORED_FILE.fullmatch(name) and not is_arriving:
                yield name, path


def _site_files(root: Path) -> dict[str, Path] | None:
    """What a site serves from its folder, or None if that is gone or too large to keep."""
    if locate(str(root), "") is None:
        return None
    found: dict[str, Path] = {}
    size = 0
    folders = [(root, "", [root])]
    try:
        while folders:
            folder, prefix, parents = folders.pop()
            for entry in sorted(folder.iterdir()):
                real = locate(str(root), str(entry))
                if real is None or not entry.name.isprintable() or not os.access(real, os.R_OK):
                    continue
                path = Path(real)
                if path.is_dir() and path not in parents:
                    folders.append((path, f"{prefix}{entry.name}/", [*parents, path]))
                elif path.is_file():
                    found[prefix + entry.name] = path
                    size += path.stat().st_size
                if size > MOST_SITE_BYTES or len(found) + len(folders) > MOST_SITE_FILES:
                    return None
    except OSError:
        return None
    return found
