"""All that a release offered is still offered. Each `.txt` file here lists one release, and is never made again.

To freeze a release, run this at the top of a checkout of its commit:

    .venv/bin/python -m tests.release.collect > tests/release/$(git rev-parse --short HEAD).txt
"""

import subprocess
import sys

import pytest

from tests.release.collect import CATEGORIES
from tests.release.facts import RELEASES, broken, frozen
from tests.release.python_names import function
from tests.support.docs import ROOT


@pytest.mark.parametrize("category", CATEGORIES)
def test_what_was_released_is_still_offered(category):
    assert frozen(category)
    command = [sys.executable, "-m", "tests.release.collect", category]
    now = set(subprocess.check_output(command, cwd=ROOT, text=True).splitlines())
    found = [f"{path.stem}: {line}" for path in RELEASES for line in broken(frozen(category, [path]), now)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("later", "is_compatible"),
    [
        pytest.param(lambda a, b=1, *, c=2, d=3: 0, True, id="a new keyword"),
        pytest.param(lambda a, b=1, d=3, *, c=2: 0, True, id="a new last place"),
        pytest.param(lambda a=0, b=1, *, c=2: 0, True, id="no longer required"),
        pytest.param(lambda a, b=1, c=2: 0, True, id="no longer only a keyword"),
        pytest.param(lambda a, b=1: 0, False, id="removed"),
        pytest.param(lambda z, b=1, *, c=2: 0, False, id="renamed"),
        pytest.param(lambda a, d=3, b=1, *, c=2: 0, False, id="moved"),
        pytest.param(lambda a, *, b=1, c=2: 0, False, id="only a keyword"),
        pytest.param(lambda a, /, b=1, *, c=2: 0, False, id="no longer a keyword"),
        pytest.param(lambda a, b, *, c=2: 0, False, id="now required"),
        pytest.param(lambda a, b=1, *, c=2, d: 0, False, id="new and required"),
        pytest.param(lambda a, b=9, *, c=2: 0, False, id="another default"),
    ],
)
def test_which_changes_of_a_signature_pass(later, is_compatible):
    then = set(function("f", lambda a, b=1, *, c=2: 0))
    now = {*function("f", later), *function("added", lambda required: 0)}
    assert (broken(then, now) == []) == is_compatible
