"""The examples of docs/secrets.md."""

import shutil

import pytest

from tests.support.docs import blocks

PAGE = "docs/secrets.md"


@pytest.mark.skipif(not shutil.which("gh"), reason="gh is not installed")
def test_the_examples_run(world, tmp_path):
    done = world.run("sh", "-ec", blocks(PAGE, "sh")[0], cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    exec(blocks(PAGE, "python")[0], {"world": world})
