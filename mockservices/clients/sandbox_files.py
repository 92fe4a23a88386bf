"""Which of the machine's files a sandbox shows, as arguments for bubblewrap."""

import os
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

_SYSTEM = ("/usr", "/etc", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
# An installation is these parts beside a `bin`, and not its whole folder, which may be a project or hold credentials.
_PARTS = ("bin", "lib", "lib64", "libexec", "include", "share", "ssl", "pyvenv.cfg")
_VERSION_MANAGERS_PARTS = ("bin", "libexec", "versions", "version", "installs", "plugins", "pyenv.d")


def system() -> Iterator[Path]:
    for path in map(Path, _SYSTEM):
        # Container images keep their application in /usr/src.
        yield from (each for each in path.iterdir() if each.name != "src") if path.name == "usr" else [path]


def installations(search_path: str) -> Iterator[Path]:
    """Those on a PATH, and the Python that runs us."""
    home = Path(os.path.expanduser("~"))
    folders = [Path(each) for each in search_path.split(os.pathsep) if os.path.isabs(each)]
    folders += [Path(sys.executable).parent, Path(os.path.realpath(sys.executable)).parent]
    for folder in folders:
        if home.is_relative_to(folder) or Path(tempfile.gettempdir()).is_relative_to(folder):
            continue
        yield folder
        prefix = folder.parent
        if folder.name == "shims":
            yield from (prefix / part for part in _VERSION_MANAGERS_PARTS)
        elif prefix == home / ".local":  # its `share` is the user's data
            yield prefix / "lib"
        elif folder.name == "bin" and prefix != home:
            yield from (prefix / part for part in _PARTS)
            with suppress(OSError, ValueError):  # a virtual environment needs the Python that it was made from
                for name, _, value in (
                    line.partition(" = ") for line in (prefix / "pyvenv.cfg").read_text().split("\n")
                ):
                    if name == "home" and os.path.isabs(value) and Path(value) not in folders:
                        folders.append(Path(value))


def private_files(folder: Path) -> Iterator[Path]:
    """Those that not everybody may read."""
    for parent, folders, files in os.walk(folder):
        for name in (*folders, *files):
            with suppress(OSError):
                if not os.lstat(os.path.join(parent, name)).st_mode & stat.S_IROTH:
                    yield Path(parent, name)


def mounts(shown: Iterable[Path], writable: Path | None, hidden: Iterable[Path]) -> list[str]:
    """Each path is at its own place inside. Where two overlap, the deeper one wins, and of equals the hidden one."""
    secret = {_real(path) for path in hidden if os.path.exists(path)}
    places: dict[Path, str] = {}
    for path in sorted({Path(os.path.abspath(each)) for each in shown if os.path.exists(each)}):
        is_there = any(parent in places for parent in path.parents)
        if not is_there:
            places[path] = "--ro-bind"
        elif not os.path.islink(path) and any(parent in secret for parent in _real(path).parents):
            places[_real(path)] = "--ro-bind"  # as a virtual environment in a seed's folder
    if writable is not None:
        places[writable] = "--bind"
    for place in list(places):
        source = _real(place)
        places |= {place / path.relative_to(source): "" for path in secret if path.is_relative_to(source)}
    arguments: list[str] = []
    covers: list[str] = []
    for place, kind in sorted(places.items()):
        above = next((places[parent] for parent in place.parents if parent in places), None)
        if kind:
            # bubblewrap would make the folders on the way private, and so closed to the user `nobody`.
            arguments += ["--perms", "0755", "--dir", str(place.parent), kind, str(place), str(place)]
        elif above and place.is_dir():
            arguments += ["--tmpfs", str(place)]
            covers += ["--remount-ro", str(place)]
        elif above:
            arguments += ["--ro-bind", os.devnull, str(place)]
    return arguments + covers


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
