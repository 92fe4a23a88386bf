"""Variables as statements for a shell.

The sh form must survive an unquoted `eval $(...)`, where the shell joins lines, folds white space and expands patterns
before it sees any quote. So each statement ends in `;`, and a value that is not plain is spelt in octal.

What a variable held before is kept in a shell variable that is not exported: it may be the user's real token, which
neither the agent nor our output should show. `LOADED` lists the variables that are ours at present.
"""

from __future__ import annotations

import os

from mockservices.errors import UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

LOADED = "MOCKSERVICES_LOADED"
_EARLIER = "_mockservices_was_"
# `user_env.adapt` mends these once and then finds nothing wrong, so a second `env` must not put the user's back.
_MENDED = ("no_proxy", "NO_PROXY", "GIT_CONFIG_")
_PLAIN = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:@,+")


def loaded_names(environ: Mapping[str, str]) -> list[str]:
    return [name for name in environ.get(LOADED, "").split(",") if _is_name(name)]


class Sh:
    @staticmethod
    def remember(name: str) -> str:
        return f': "${{{_EARLIER}{name}=${{{name}-}}}}";'

    @staticmethod
    def restore(name: str) -> str:
        kept = _EARLIER + name
        return f'unset {name}; if test "${{{kept}+x}}"; then export {name}="${kept}"; unset {kept}; fi;'

    @staticmethod
    def export(name: str, value: str) -> str:
        raw = os.fsencode(value)
        if _PLAIN.issuperset(raw):
            return f"export {name}={value};"
        spelt = "".join(chr(byte) if byte in _PLAIN - {ord("-")} else f"\\{byte:03o}" for byte in raw)
        if value.endswith("\n"):  # which $(...) would strip
            return f'export {name}="$(printf \'{spelt}x\')"; export {name}="${{{name}%x}}";'
        return f"export {name}=\"$(printf '{spelt}')\";"


class Fish:
    @staticmethod
    def remember(name: str) -> str:
        return f"set -q {_EARLIER}{name}; or set -gu {_EARLIER}{name} ${name};"

    @staticmethod
    def restore(name: str) -> str:
        kept = _EARLIER + name
        return f"set -eg {name}; if set -q {kept}; set -gx {name} ${kept}; set -eg {kept}; end;"

    @staticmethod
    def export(name: str, value: str) -> str:
        spelt = "".join(chr(byte) if byte in _PLAIN else f"\\X{byte:02x}" for byte in os.fsencode(value))
        return f"set -gx {name} {spelt or _quoted('')};"


Shell = type[Sh] | type[Fish]
SHELLS: dict[str, Shell] = {"sh": Sh, "fish": Fish}


def load(shell: Shell, variables: Mapping[str, str], environ: Mapping[str, str]) -> list[str]:
    """Statements that set `variables`, in a shell whose environment is `environ`."""
    check_names(variables)
    loaded = loaded_names(environ)
    staying = [name for name in loaded if name not in variables and name.startswith(_MENDED)]
    return [
        *(shell.restore(name) for name in loaded if name not in variables and name not in staying),
        *(shell.remember(name) for name in variables if name in environ and name not in loaded),
        *(shell.export(name, value) for name, value in variables.items()),
        shell.export(LOADED, ",".join([*variables, *staying])),
    ]


def unload(shell: Shell, environ: Mapping[str, str]) -> list[str]:
    return [shell.restore(name) for name in (*loaded_names(environ), LOADED)]


def dotenv(variables: Mapping[str, str]) -> list[str]:
    check_names(variables)
    return [f"{name}={_dotenv_value(value)}" for name, value in variables.items()]


def _dotenv_value(value: str) -> str:
    if _PLAIN.issuperset(os.fsencode(value)):
        return value
    if not any(character in value for character in "'\\\r\n"):
        return _quoted(value)
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"}
    return '"' + "".join(escapes.get(character, character) for character in value) + '"'


def _quoted(text: str) -> str:
    return f"'{text}'"


def _is_name(name: str) -> bool:
    return name.isascii() and name.isidentifier()


def check_names(names: Iterable[str]) -> None:
    """A seed's names have been checked, but a record may come from anywhere."""
    for name in names:
        if not _is_name(name):
            raise UsageError(f"The seed's `env` has {name!r}, which cannot name a variable.")
