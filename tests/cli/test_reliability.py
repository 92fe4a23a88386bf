import json
import os
import resource
import signal
import subprocess
import sys

import pytest

import mockservices
from mockservices.daemon.instance import Instance
from tests.cli.support import comment, commented, fetch, finish, is_alive, kill, new_comments, wait_until
from tests.support.docs import ROOT


def test_twenty_starts_under_one_name_give_one_server(cli):
    results = [finish(process) for process in [cli.spawn("start", "--json") for _ in range(20)]]
    [winner] = [json.loads(done.stdout) for done in results if done.returncode == 0]
    assert sum("already running" in done.stderr for done in results) == 19
    assert cli.json("status")["pid"] == winner["pid"]
    assert len(list(cli.home.glob("instances/default/start-*"))) == 1


def test_twenty_names_give_twenty_servers(cli):
    starting = [cli.spawn("start", "--json", "--seed", "page", "--name", f"n{index}") for index in range(20)]
    pages = {json.loads(finish(process).stdout)["sites"]["page"]["url"] for process in starting}
    assert len(pages) == 20
    assert all("BENCHMARK_PAGE" in fetch(url) for url in pages)
    assert cli("stop", "--all").count("Stopped") == 20


def test_replacing_at_once_leaves_one_server(cli):
    starting = [cli.spawn("start", "--json", "--replace", "--seed", "page") for _ in range(4)]
    pids = {json.loads(finish(process).stdout)["pid"] for process in starting}
    losers = pids - {cli.json("status")["pid"]}
    assert len(losers) == 3
    wait_until(lambda: not any(map(is_alive, losers)))


def test_after_a_kill_every_command_tells_the_truth(cli):
    pid = cli.json("start")["pid"]
    comment(cli.env(), "acknowledged")
    kill(pid)
    status = cli.run("status")
    assert status.returncode == 1
    assert "killed" in status.stdout
    for command in ("env", "reset"):
        assert "not running" in cli.fails(1, command)
    assert "not running" in cli("stop")
    assert "issue.comment" in cli("log")
    assert "acknowledged" in cli("diff")
    assert mockservices.attach().github.repo("testuser/my-project").issue(1).comments[-1].body == "acknowledged"
    cli("start")
    assert new_comments(cli.env()) == []
    [record] = cli.home.glob("records/default/*")
    assert commented(mockservices.load(record)) == ["acknowledged"]
    cli("stop")
    assert list(cli.scratch.iterdir()) == []


def test_no_command_can_signal_a_process_that_has_the_old_pid(cli):
    pid = cli.json("start")["pid"]
    kill(pid)
    (cli.cwd / "sitecustomize.py").write_text(
        "import sys\nsys.addaudithook(lambda event, _: event in ('os.kill', 'os.killpg') and open('signalled', 'w'))\n"
    )
    watched = {**os.environ, "PYTHONPATH": os.pathsep.join([str(cli.cwd), *sys.path])}

    def python(*words):
        subprocess.run([sys.executable, *words], env=watched, cwd=cli.cwd, check=True, capture_output=True)

    for words in ("stop", "stop --all", "start --replace"):
        python("-m", "mockservices", *words.split())
    assert not (cli.cwd / "signalled").exists()
    python("-c", "import os; os.kill(os.getpid(), 0)")
    assert (cli.cwd / "signalled").exists()


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_a_start_that_is_cut_short_leaves_no_server(cli, number):
    pid_file = cli.cwd / "pid"
    process = cli.spawn(
        "start", "--tunnel", "echo $$ > p; mv p pid; sleep 600", env={"MOCKSERVICES_TUNNEL_TIMEOUT": "600"}
    )
    wait_until(pid_file.exists)
    process.send_signal(number)
    assert "Traceback" not in finish(process).stderr
    wait_until(lambda: not is_alive(int(pid_file.read_text())))
    wait_until(lambda: not list(cli.home.glob("instances/default/start-*")))
    assert not Instance().is_running()
    cli("start")


def test_a_killed_pytest_leaves_no_server(cli):
    (cli.cwd / "test_killed.py").write_text(
        "import os, pathlib\n"
        "def test(mock_world):\n"
        "    pathlib.Path('url').write_text(mock_world.env['MOCK_PAGE'])\n"
        "    os.kill(os.getpid(), 9)\n"
    )
    alone = {**os.environ, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "mockservices.pytest_plugin"]
    assert subprocess.run(command, cwd=cli.cwd, env=alone, capture_output=True).returncode == -signal.SIGKILL
    with pytest.raises(OSError, match="refused"):
        fetch((cli.cwd / "url").read_text())


@pytest.mark.parametrize("option", ["--port", "--proxy-port"])
@pytest.mark.parametrize("where", [[], ["--foreground"]])
def test_a_taken_port(cli, taken_port, option, where):
    [line] = cli.fails(1, "start", option, taken_port, *where).splitlines()
    assert str(taken_port) in line
    assert cli.leftovers() == []


def test_a_failed_start_keeps_the_last_run(cli, taken_port):
    cli("start")
    comment(cli.env(), "still here")
    cli("stop")
    cli.fails(1, "start", "--port", taken_port)
    assert commented(mockservices.attach()) == ["still here"]


def test_a_state_folder_that_cannot_be_made(cli):
    (cli.cwd / "file").touch()
    [line] = cli.fails(1, "start", env={"MOCKSERVICES_HOME": str(cli.cwd / "file/state")}).splitlines()
    assert "MOCKSERVICES_HOME" in line


def test_a_read_only_state_folder(cli):
    cli.home.mkdir(mode=0o500)
    # Root ignores permissions, unless it gives that power up.
    as_anyone = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if as_anyone and subprocess.run(["sh", "-c", " ".join([*as_anyone, "true"])], capture_output=True).returncode:
        pytest.skip("root cannot be kept from writing here")
    done = subprocess.run([*as_anyone, cli.program, "start"], capture_output=True, text=True)
    assert done.returncode == 1
    assert f"Cannot write to the state folder {cli.home}: Permission denied" in done.stderr


@pytest.mark.parametrize("room", [0, 2000])
def test_a_full_disk_at_the_start(cli, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    [line] = cli.fails(1, "start", preexec_fn=limit, env={"PYTHONDONTWRITEBYTECODE": "1"}).splitlines()
    assert "Cannot write" in line
    assert cli.leftovers() == []


def test_a_record_that_cannot_be_written_loses_nothing(cli):
    cli("start")
    comment(cli.env(), "safe")
    (cli.home / "records").touch()
    assert "could not be written" in cli.fails(1, "stop")
    assert not Instance().is_running()
    assert commented(mockservices.attach()) == ["safe"]
    assert "could not be written" in cli.run("start").stderr
    (cli.home / "records").unlink()
    cli("start", "--replace")
    assert ["safe"] in [commented(mockservices.load(record)) for record in cli.home.glob("records/default/*")]


@pytest.mark.usefixtures("with_gh")
@pytest.mark.parametrize("folder", ["/".join(["long" * 20] * 4), 'it\'s  a "folder" * $x é'], ids=["long", "odd"])
def test_awkward_paths(cli, monkeypatch, folder):
    (place := cli.cwd / folder).mkdir(parents=True)
    monkeypatch.setenv("MOCKSERVICES_HOME", str(place / "state"))
    monkeypatch.setenv("TMPDIR", str(place))
    try:
        cli.shell(
            "set -e; mockservices start; eval $(mockservices env); gh issue comment 1 -b there; mockservices reset"
        )
    finally:
        cli("stop")
    first, _ = sorted(place.glob("state/records/default/*"))
    assert commented(mockservices.load(first)) == ["there"]
