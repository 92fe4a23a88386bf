"""Where a named instance keeps its files, and whether it runs.

    instances/NAME/
        start.lock      held while a `start` is under way
        alive.lock      held by the server for as long as it lives, since a pid can be reused
        control.sock
        current         a link to the folder of the last start that succeeded, with `seed/`, `runs/N/` and `server.log`
    clients/NAME/       gh's and git's configs, which outlive the server
    records/NAME/       the runs that ended

`env` and `status` pass through here, so pathlib is imported only by what returns a Path.
"""

from __future__ import annotations

import fcntl
import os

from mockservices.common.state_folder import state_home
from mockservices.errors import MockServicesError, UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path

DEFAULT_NAME = "default"
MAX_NAME_LENGTH = 100


class NotRunningError(MockServicesError):
    """The instance has no server, or has never had one."""


def is_valid_name(name: str) -> bool:
    plain = name.isascii() and all(character.isalnum() or character in "._-" for character in name)
    return plain and 0 < len(name) <= MAX_NAME_LENGTH and name[0] not in ".-"


def check_name(name: str, of: str = "an instance") -> str:
    if not is_valid_name(name):
        raise UsageError(
            f"{name!r} cannot name {of}. Use up to {MAX_NAME_LENGTH} letters, digits, '.', '_' and '-', "
            "with no '.' or '-' first."
        )
    return name


class Instance:
    """Without a name, the one in MOCKSERVICES_NAME, or else `default`."""

    def __init__(self, name: str | None = None, home: str | None = None) -> None:
        self.name = check_name(os.environ.get("MOCKSERVICES_NAME") or DEFAULT_NAME if name is None else name)
        self.home = home or state_home()
        self.path = os.path.join(self.home, "instances", self.name)
        self.start_lock = os.path.join(self.path, "start.lock")
        self.alive_lock = os.path.join(self.path, "alive.lock")
        self.socket = os.path.join(self.path, "control.sock")
        self.current = os.path.join(self.path, "current")
        self.clients = os.path.join(self.home, "clients", self.name)
        self.records = os.path.join(self.home, "records", self.name)

    @classmethod
    def all(cls) -> list[Instance]:
        try:
            names = os.listdir(os.path.join(state_home(), "instances"))
        except FileNotFoundError:
            return []
        return [cls(name) for name in sorted(names) if is_valid_name(name)]

    def command(self, words: str) -> str:
        """What a user types to do `words` to this instance."""
        implied = os.environ.get("MOCKSERVICES_NAME") or DEFAULT_NAME
        return f"mockservices {words}" + ("" if self.name == implied else f" --name {self.name}")

    def not_running(self) -> NotRunningError:
        return NotRunningError(f"Instance {self.name!r} is not running. Start it with `{self.command('start')}`.")

    def is_running(self) -> bool:
        try:
            descriptor = os.open(self.alive_lock, os.O_RDONLY)
        except (FileNotFoundError, NotADirectoryError):
            return False
        try:
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        finally:
            os.close(descriptor)
        return False

    def has_episode(self) -> bool:
        """Whether there is an episode to read. The server need not be alive."""
        return os.path.isdir(self.current)

    def folders(self) -> tuple[Path, Path]:
        """The seed's folder and the current episode's. Both stay after `stop` or a kill, until the next start."""
        from pathlib import Path

        if not self.has_episode():
            raise NotRunningError(f"No instance {self.name!r} has run here. Start it with `{self.command('start')}`.")
        return episode_folders(Path(self.current).resolve())


def episode_folders(folder: Path) -> tuple[Path, Path]:
    """The seed's folder and the latest episode's, in the folder of one start."""
    episode = max(
        (facts.parent for facts in folder.glob("runs/*/run.json")), key=lambda each: int(each.name), default=None
    )
    if episode is None:
        raise MockServicesError(f"{folder} has lost its runs. Start the instance again.")
    return seed_folder_of(episode), episode


def seed_folder_of(episode: Path) -> Path:
    snapshot = episode / "seed"  # a link, if the episode began from an fws snapshot
    return snapshot.resolve() if snapshot.exists() else episode.parent.parent / "seed"
