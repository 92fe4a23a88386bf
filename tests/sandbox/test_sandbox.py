"""Each wall of the sandbox, against files and servers that the test sets up, as this user and as an ordinary one."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

import mockservices
from mockservices.clients.sandbox import inherited_variables
from tests.support.sandbox import Sleeper, eventually, needs_bubblewrap

pytestmark = needs_bubblewrap
ORDINARY = {"user": 4242, "group": 4242, "extra_groups": []}
SYSTEM_PATH = "/usr/bin:/bin"


class Shell:
    """`folder` is the test's own. It holds a copy of our code, since another user may not be let into the checkout."""

    def __init__(self, folder, python, user):
        self.folder, self._python, self._user = folder, python, user
        package = Path(mockservices.__file__).parent
        shutil.copytree(package / "clients", folder / "code/mockservices/clients")
        for name in ("__init__.py", "errors.py"):
            shutil.copy(package / name, folder / "code/mockservices")
        shutil.copy(Path(__file__).with_name("driver.py"), folder / "code")

    def file(self, name, text="content"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o777)
        path.parent.chmod(0o777)
        return path

    def start(self, script, **sandbox):
        given = json.dumps({"variables": {"PATH": SYSTEM_PATH}, **sandbox}, default=str)
        command = [self._python, self.folder / "code/driver.py", script, given]
        env = {"PATH": os.environ["PATH"], "HOME": str(self.folder / "home"), "USERS_OWN": "private"}
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, cwd=self.folder, env=env, **output, **self._user)

    def __call__(self, script, **sandbox):
        return self.start(script, **sandbox).communicate()[0]


def _python_of_an_ordinary_user():
    for python in (sys.executable, "/usr/bin/python3"):
        with suppress(OSError):
            if subprocess.call([python, "-c", "import tomllib"], cwd="/", **ORDINARY) == 0:
                return python
    pytest.skip("an ordinary user can run no Python 3.11 here")


@pytest.fixture(params=["this user", "an ordinary user"])
def shell(request):
    if request.param == "an ordinary user" and os.getuid() != 0:
        pytest.skip("this user is one")
    how = (sys.executable, {}) if request.param == "this user" else (_python_of_an_ordinary_user(), ORDINARY)
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Shell(Path(folder), *how)


def test_only_the_folder_the_home_and_the_temporary_folder_can_be_written(shell):
    work, shared, other = (shell.file(f"{name}/file").parent for name in ("work", "shared", "other"))
    script = f"""
        ls -A ~; cat {shared}/file; echo; test -e {other} || echo no other
        for place in . ~ /tmp {shared} / /dev; do touch $place/new 2>/dev/null && echo $place; done"""
    assert shell(script, folder=work, shared=[shared]).split("\n") == [
        "content", "no other", ".", "/home/runner", "/tmp", "",
    ]  # fmt: skip
    assert (work / "new").exists()
    assert not (shared / "new").exists()


def test_what_is_hidden_stays_so_under_a_shared_path_a_link_and_the_folder(shell):
    for name in ("shared/open", "shared/seed.yaml", "shared/state/journal", "work/seed.yaml"):
        shell.file(name, f"content of {name}\n")
    root = shell.folder
    (root / "link").symlink_to(root / "shared")
    walls = {"folder": root / "work", "shared": [root / "shared", root / "link"]}
    hidden = [root / "link/seed.yaml", root / "shared/state", root / "work/seed.yaml"]
    script = f"cd {root}; cat {{shared,link}}/{{open,seed.yaml,state/journal}} work/seed.yaml 2>/dev/null"
    assert len(shell(script, **walls).splitlines()) == 7
    assert shell(script, **walls, hidden=hidden) == "content of shared/open\n" * 2


def test_an_installation_on_path_is_shown_and_the_rest_of_its_folder_is_not(shell):
    tool = shell.file("project/bin/tool", '#!/bin/sh\ncat "$(dirname "$0")/../lib/data"')
    shell.file("project/lib/data", "from lib\n")
    shell.file("project/grader.py")
    shell.file("home/notes")
    path = f"{tool.parent}:{shell.folder}/home:{SYSTEM_PATH}"
    seen = shell(
        f"tool; ls {shell.folder}/project; test -e {shell.folder}/home || echo no home", variables={"PATH": path}
    )
    assert seen.split("\n") == ["from lib", "bin", "lib", "no home", ""]


def test_the_built_in_seeds_are_hidden(shell):
    seed = shell.file("code/mockservices/builtin_seeds/triage/seed.yaml")
    package = seed.parents[2]
    assert shell(f"ls {package}/errors.py; ls -A {package}/builtin_seeds") == f"{package}/errors.py\n"


def test_it_is_never_root_to_files_that_only_root_may_read(shell):
    private = shell.file("shared/private")
    private.chmod(0o600)
    seen = shell(f"cat {private}; grep CapEff /proc/self/status", shared=[private.parent])
    assert "CapEff:\t0000000000000000" in seen
    assert ("Permission denied" in seen) == (os.getuid() == 0)


def test_only_the_given_addresses_answer(shell):
    with socket.create_server(("127.0.0.1", 0)) as outside, socket.create_server(("127.0.0.1", 0)) as world:
        ports = [each.getsockname()[1] for each in (world, outside)]
        script = "".join(f"cat < /dev/tcp/127.0.0.1/{port};" for port in ports)
        seen = shell(script, addresses=[("127.0.0.1", ports[0])])
        assert seen.startswith("world\n")
        assert "Connection refused" in seen
        outside.setblocking(False)
        with pytest.raises(BlockingIOError):
            outside.accept()


def test_it_has_only_the_variables_and_descriptors_that_it_is_given(shell):
    variables = inherited_variables({"PATH": SYSTEM_PATH, "LC_TIME": "C", "MOCKSERVICES_HOME": "/x", "API_KEY": "k"})
    names = {line.partition("=")[0] for line in shell("env", variables=variables).splitlines()}
    assert names - {"PWD", "SHLVL", "_"} == {"PATH", "LANG", "LC_TIME", "HOME"}
    assert shell("ls /proc/$$/fd; true").split() == ["0", "1", "2"]


def test_it_sees_only_its_own_processes_and_they_end_with_the_command(shell):
    ours, theirs = Sleeper(), Sleeper()
    with subprocess.Popen(ours.command.split()) as outside:
        seen = shell(f"setsid {theirs.command} & sleep 0.2; cat /proc/[0-9]*/cmdline")
        outside.kill()
    assert f"sleep\0{theirs.seconds}" in seen
    assert ours.seconds not in seen
    eventually(lambda: not theirs.count())


def test_its_processes_end_when_their_owner_is_killed(shell):
    sleeper = Sleeper()
    with shell.start(f"setsid {sleeper.command} & {sleeper.command}; true") as owner:
        eventually(lambda: sleeper.count() == 2)
        owner.kill()
        eventually(lambda: not sleeper.count())


def test_disk_memory_and_processes_are_limited(shell):
    limits = {"home_bytes": 2**20, "temporary_bytes": 2**20, "process_bytes": 100 * 2**20, "processes": 12}
    script = """
        for place in ~ /tmp; do head -c 2M /dev/zero > $place/big; done
        dd if=/dev/zero of=/dev/null bs=200M count=1
        sh -c 'for i in $(seq 20); do sleep 1 & done; echo all started'"""
    seen = shell(script, limits=limits)
    assert seen.count("No space left on device") == 2
    assert "memory exhausted" in seen
    assert "fork" in seen
    assert "all started" not in seen
