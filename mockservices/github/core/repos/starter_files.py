"""The files that a new repository can start with. GitHub has many more, and asking for another is unsupported."""

from mockservices.github.core.errors import Unsupported
from mockservices.github.core.repos import repo_facts

_IGNORED = {
    "Go": "*.exe *.dll *.so *.dylib *.test *.out go.work go.work.sum .env",
    "Java": "*.class *.log *.jar *.war *.ear hs_err_pid*",
    "Node": "node_modules/ logs *.log coverage dist .cache .npm *.tsbuildinfo .env",
    "Python": "__pycache__/ *.py[cod] *.so build/ dist/ *.egg-info/ .coverage .pytest_cache/ .env .venv venv/",
    "Rust": "debug/ target/ **/*.rs.bk *.pdb",
}
GITIGNORES = tuple(_IGNORED)
LICENSE = repo_facts.MIT
_LICENSE_TEXT = """\
MIT License

Copyright (c) {year} {holder}

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
"""


def gitignore(name: str) -> str:
    if name not in _IGNORED:
        raise Unsupported(f"the gitignore template {name!r}, only {', '.join(GITIGNORES)}")
    return "".join(f"{pattern}\n" for pattern in _IGNORED[name].split())


def license_text(key: str, year: str = "[year]", holder: str = "[fullname]") -> str:
    if key.lower() != LICENSE.key:
        raise Unsupported(f"the license template {key!r}, only {LICENSE.key}")
    return _LICENSE_TEXT.format(year=year, holder=holder)
