import os
import subprocess
import sys
from contextlib import contextmanager

from mockservices.common import scratch

HOLDER = """
import sys, threading, mockservices.common.scratch
world = mockservices.start("triage")
world.reset()
world.env
for thread in threading.enumerate():
    if thread.name == mockservices.common.scratch.SWEEPER:
        thread.join()
print(flush=True)
sys.stdin.read()
"""
FORKER = """
import os, sys
from mockservices.common.scratch import scratch_folder
parents = scratch_folder()
if not os.fork():
    scratch_folder()
    sys.exit()
os.wait()
assert parents.exists() and len(os.listdir(os.environ["TMPDIR"])) == 1
"""


@contextmanager
def holder(folder):
    env = {**os.environ, "TMPDIR": str(folder)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER], env=env, **pipes) as process:
        assert process.stdout.readline() == b"\n"
        yield process


def test_the_next_process_sweeps_up_after_a_killed_one(tmp_path):
    with holder(tmp_path):
        living = set(tmp_path.rglob("*"))
        with holder(tmp_path) as killed:
            killed.kill()
        assert set(tmp_path.rglob("*")) > living
        with holder(tmp_path):
            pass
        assert set(tmp_path.rglob("*")) == living
    assert list(tmp_path.iterdir()) == []


def test_nothing_else_is_swept(tmp_path):
    for name in ("mockservices-checkout/README.md", "elsewhere/owner.lock", "elsewhere/sub/file"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "mockservices-link").symlink_to(tmp_path / "elsewhere")
    before = set(tmp_path.rglob("*"))
    scratch.sweep(str(tmp_path))
    assert set(tmp_path.rglob("*")) == before


def test_a_forked_child_removes_only_its_own(tmp_path):
    subprocess.run([sys.executable, "-c", FORKER], env={**os.environ, "TMPDIR": str(tmp_path)}, check=True)
    assert list(tmp_path.iterdir()) == []
