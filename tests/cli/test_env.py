import json
import shlex
import shutil
import subprocess
import sys

import pytest

import mockservices
from tests.cli.support import comment, commented, fetch
from tests.support.docs import ROOT

HOSTILE = [
    "",
    "two  spaces\tand a tab",
    " padded ",
    "*",
    "a * b ? [a-z]* {x,y}",
    'it\'s "quoted"',
    "$(touch pwned) `touch pwned` $HOME ${HOME} (touch pwned)",
    "'; touch pwned; '",
    "line\nbreak\r\n\n",
    "\n",
    "back\\slash\\n\\",
    "-n",
    "%s %d 100%",
    "~ a:~ =ls !! #no",
    "\x01\x1b[31m\x7f",
    "naïve 日本 🎉",
    "\n1",
]
VALUES = {f"V{index}": value for index, value in enumerate(HOSTILE)}
DUMP = shlex.join([sys.executable, "-c", "import os, json; print(json.dumps(dict(os.environ)))"])
SHELLS = [
    pytest.param(name, marks=pytest.mark.skipif(not shutil.which(name), reason=f"{name} is not installed"))
    for name in ("bash", "zsh", "dash", "fish")
]


def load(shell, options=""):
    if shell == "fish":
        return f"mockservices env --format fish {options} | source"
    return f"eval $(mockservices env {options})"


def environments(cli, shell, *steps, **env):
    """The environment after each step."""
    output = cli.shell("\n".join(f"{step}\n{DUMP}" for step in steps), shell, **env)
    return [{**json.loads(line), "_": "", "SHLVL": ""} for line in output.splitlines()]


@pytest.fixture
def hostile(cli):
    (cli.cwd / "seed.json").write_text(json.dumps({"env": VALUES}))
    (cli.cwd / "V3='x';").touch()  # what a bare pattern would match
    cli("start", "--seed", "seed.json")


@pytest.mark.usefixtures("hostile")
@pytest.mark.parametrize("shell", SHELLS)
def test_any_value_survives_an_unquoted_eval(cli, shell):
    [found] = environments(cli, shell, load(shell))
    assert {name: found[name] for name in VALUES} == VALUES
    assert not (cli.cwd / "pwned").exists()


@pytest.mark.parametrize("shell", SHELLS)
def test_unset_puts_back_what_was_there(cli, shell):
    cli("start")
    own = {"GH_TOKEN": "my  real * token", "GH_HOST": "", "no_proxy": "*"}
    steps = ["true", load(shell, "--proxy"), load(shell, "--as alice"), "mockservices stop >&2", load(shell, "--unset")]
    before, proxied, plain, _, after = environments(cli, shell, *steps, **own)
    assert proxied["HTTPS_PROXY"] != before["HTTPS_PROXY"] == plain["HTTPS_PROXY"]
    assert "SSL_CERT_FILE" in proxied
    assert plain.get("SSL_CERT_FILE") == before.get("SSL_CERT_FILE")
    assert proxied["GH_TOKEN"] != plain["GH_TOKEN"]
    for loaded in (proxied, plain):
        assert own["GH_TOKEN"] not in loaded.values()
        assert "*" not in loaded["no_proxy"]
    assert after == before


def test_a_second_env_does_not_bring_back_a_route_to_github(cli):
    cli("start")
    rewrite = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "url.git@github.com:.insteadOf", "GIT_CONFIG_VALUE_0": "x"}
    _, again, after = environments(cli, "bash", load("sh"), load("sh"), load("sh", "--unset"), **rewrite)
    assert "insteadOf" not in again["GIT_CONFIG_KEY_0"]
    assert after["GIT_CONFIG_KEY_0"] == rewrite["GIT_CONFIG_KEY_0"]


def test_the_output_is_statements_only_and_shows_no_secret(cli):
    cli("start")
    done = cli.run("env", env={"GH_TOKEN": "secret", "no_proxy": "github.com"})
    assert all(line.endswith(";") for line in done.stdout.splitlines())
    assert "secret" not in done.stdout
    assert "no_proxy" in done.stderr


@pytest.mark.usefixtures("hostile")
def test_json_and_dotenv(cli):
    assert VALUES.items() <= cli.env().items()
    lines = cli("env", "--format", "dotenv").splitlines()
    assert {"GH_HOST=github.com", "V0=", "V3='*'", 'V8="line\\nbreak\\r\\n\\n"', 'V5="it\'s \\"quoted\\""'} <= set(
        lines
    )


def test_as_another_person(cli):
    cli("start")
    comment(cli.env("--as", "alice"), "mine")
    assert [action.actor for action in mockservices.attach().actions("issue.comment")] == ["alice"]
    assert "alicia" in cli.fails(1, "env", "--as", "alicia")


def test_proxy_answers_for_github(cli):
    cli("start")
    script = (
        'eval $(mockservices env --proxy); curl -sS -H "Authorization: token $GH_TOKEN" https://api.github.com/user'
    )
    assert json.loads(cli.shell(script))["login"] == "testuser"


@pytest.mark.usefixtures("with_gh")
def test_mount_gives_files_that_work_from_another_path(cli):
    cli("start")
    inside = cli.cwd / "inside"
    env = cli.env("--mount", "outside", "--mount-at", inside)
    (cli.cwd / "outside").rename(inside)
    assert all(value.startswith(str(inside)) for value in env.values() if value.startswith("/"))
    cli.shell("gh issue comment 1 -b mounted", **env)
    assert commented(mockservices.attach()) == ["mounted"]
    assert "BENCHMARK_PAGE" in fetch(env["MOCK_PAGE"])


def test_env_and_status_import_nothing_slow(cli):
    cli("start")
    for command in ("env", "status"):
        # -S, because an installation's .pth files may import anything.
        words = [sys.executable, "-S", "-X", "importtime", "-m", "mockservices", command]
        report = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=True).stderr
        imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
        assert "mockservices.daemon.control" in imported
        assert not imported & {"asyncio", "dataclasses", "pathlib", "shutil", "subprocess", "typing"}
