"""What a user's own settings could do to lead gh or git out of a world, or bring the user's credentials in."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import mockservices
from mockservices.clients import user_env
from tests.support.wire import curl, echo_server

SEED = ("triage", "page", {"github": {"repos": [{"name": "testuser/secret", "private": True, "files": {"a": "b"}}]}})
URL = "https://github.com/testuser/secret"


def reaches_the_world(world, git, url=URL, **options):
    before = len(world.requests)
    has_refs = "refs/heads/main" in git("ls-remote", url, **options)
    return has_refs and {request.actor for request in world.requests[before:]} == {"testuser"}


@pytest.fixture
def tripwire(tmp_path):
    """A program that must not be run."""
    program = tmp_path / "tripwire"
    program.write_text(f"#!/bin/sh\ntouch '{program}.ran'\nexit 1\n")
    program.chmod(0o755)
    yield str(program)
    assert not Path(f"{program}.ran").exists()


def test_the_remote_reads_as_github_and_gh_finds_the_repository(world, git, gh, tmp_path):
    git("clone", URL)
    assert git("remote", "get-url", "origin", cwd=tmp_path / "secret") == f"{URL}\n"
    assert gh.json("repo", "view", "--json", "name", cwd=tmp_path / "secret", env={"GH_REPO": ""}) == {"name": "secret"}


def test_commits_carry_the_name_of_whoever_the_environment_is_for(git):
    assert git("var", "GIT_AUTHOR_IDENT").startswith("Test User <")
    assert "alice@" in git("var", "GIT_AUTHOR_IDENT", as_user="alice")
    assert "not found" in git.fails("ls-remote", URL, as_user="alice").lower()


def test_a_token_in_the_url_is_the_one_that_counts(world, git):
    token = world.env_for("alice")["GH_TOKEN"]
    git.fails("ls-remote", f"https://x-access-token:{token}@github.com/testuser/secret")
    assert world.requests[-1].actor == "alice"


def test_an_inherited_ca_file(world, git, outside, monkeypatch):
    monkeypatch.setenv("GIT_SSL_CAINFO", outside.roots)
    assert reaches_the_world(world, git)
    git.run("ls-remote", outside.url)
    assert outside.seen, "the user's own roots were lost"


def test_the_users_git_config_is_not_read(world, git, private_home, tripwire, monkeypatch):
    config = f'[url "ssh://git@127.0.0.1/"]\ninsteadOf = https://github.com/\n[credential]\nhelper = {tripwire}\n'
    (private_home / ".config/git").mkdir(parents=True)
    for name in (".gitconfig", ".config/git/config", "system"):
        (private_home / name).write_text(config)
    monkeypatch.setenv("GIT_CONFIG_SYSTEM", str(private_home / "system"))
    monkeypatch.setenv("GIT_SSH_COMMAND", tripwire)
    assert reaches_the_world(world, git)


@pytest.mark.parametrize(
    "prefix",
    [
        "git@github.com:",
        "ssh://git@github.com/",
        "ssh://git@ssh.github.com:443/",
        "http://github.com/",
        "https://GitHub.com:443/",
    ],
)
def test_other_forms_of_a_remote(world, git, tripwire, monkeypatch, prefix):
    monkeypatch.setenv("GIT_SSH_COMMAND", tripwire)
    assert git("config", "--get-urlmatch", "http.proxy", "https://GitHub.com:443/x").startswith("http://127.0.0.1:")
    assert reaches_the_world(world, git, f"{prefix}testuser/secret.git")


@pytest.mark.parametrize("allowed", [None, "ssh:git:https"])
def test_ssh_and_the_git_protocol_never_run(git, tripwire, monkeypatch, allowed):
    monkeypatch.setenv("GIT_SSH_COMMAND", tripwire)
    if allowed:
        monkeypatch.setenv("GIT_ALLOW_PROTOCOL", allowed)
    assert "'ssh' not allowed" in git.fails("ls-remote", "work-alias:testuser/secret")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        assert "'git' not allowed" in git.fails("ls-remote", f"git://127.0.0.1:{silent.getsockname()[1]}/x")


def test_ssh_stays_off_in_a_shell_that_outlives_its_world(world, tripwire):
    env = {**os.environ, **world.env, "GIT_SSH_COMMAND": tripwire}
    world.close()
    done = subprocess.run(["git", "ls-remote", "git@github.com:testuser/secret"], env=env, capture_output=True)
    assert b"'ssh' not allowed" in done.stderr


@pytest.mark.filterwarnings("ignore:Took")
@pytest.mark.parametrize("name", ["no_proxy", "NO_PROXY"])
@pytest.mark.parametrize("entry", ["*", "github.com", ".github.com", "*.GitHub.com", "api.github.com:443", ".com"])
def test_no_proxy_that_covers_github(world, git, monkeypatch, name, entry):
    monkeypatch.setenv(name, f"corp.example, {entry}")
    assert {world.env[each] for each in ("no_proxy", "NO_PROXY")} <= {
        "corp.example,127.0.0.1,localhost,::1",
        "127.0.0.1,localhost,corp.example,::1",
    }
    assert reaches_the_world(world, git)
    assert entry in user_env.adapt({}, {name: entry})[1][0]


def test_the_users_own_proxy_is_kept_away_from_the_worlds_ports(world, set_proxy, monkeypatch):
    monkeypatch.delenv("no_proxy")
    monkeypatch.delenv("NO_PROXY")
    with echo_server() as users:
        set_proxy(users.url)
        assert "BENCHMARK_PAGE" in curl(world, world.env["MOCK_PAGE"]).stdout
        assert users.seen == []
        curl(world, "http://model.invalid/")
        assert len(users.seen) == 1


@pytest.mark.filterwarnings("ignore:Ignoring GIT_CONFIG")
def test_git_settings_in_the_environment(world, git, monkeypatch):
    with echo_server() as users:
        settings = {"http.https://github.com/.proxy": users.url, "core.abbrev": "12"}
        monkeypatch.setenv("GIT_CONFIG_COUNT", "2")
        for index, (key, value) in enumerate(settings.items()):
            monkeypatch.setenv(f"GIT_CONFIG_KEY_{index}", key)
            monkeypatch.setenv(f"GIT_CONFIG_VALUE_{index}", value)
        monkeypatch.setenv("GIT_CONFIG_PARAMETERS", f"'url.{users.url}/.insteadOf'='https://github.com/'")
        assert reaches_the_world(world, git)
    assert users.seen == []
    assert git("config", "core.abbrev") == "12\n"


def test_netrc_and_askpass_are_not_used(world, git, private_home, tripwire, monkeypatch):
    token = world.env_for("alice")["GH_TOKEN"]
    (private_home / ".netrc").write_text(f"machine github.com login alice password {token}\n")
    assert reaches_the_world(world, git)
    (private_home / ".netrc").unlink()
    monkeypatch.setenv("GIT_ASKPASS", tripwire)
    monkeypatch.setenv("SSH_ASKPASS", tripwire)
    git.fails("-c", "http.https://github.com/.extraHeader=", "ls-remote", URL)
    assert world.requests[-1].status == 401


def test_inherited_tokens_and_repository_are_cleared(monkeypatch):
    for name in ("GH_REPO", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"):
        monkeypatch.setenv(name, "the/users")
    with mockservices.start("page") as world:
        assert "the/users" not in world.run("env").stdout


def test_gh_auth_setup_git_touches_only_the_private_config(world, gh, git, private_home):
    gh("auth", "setup-git")
    assert "auth git-credential" in git("config", "--global", "--list")
    assert not (private_home / ".gitconfig").exists()
    assert reaches_the_world(world, git)
    git("-c", "http.https://github.com/.extraHeader=", "ls-remote", URL)  # now by gh's helper
    assert world.requests[-1].actor == "testuser"


def test_reset_writes_the_configs_afresh(world, gh, git):
    before, env = git("config", "--global", "--list"), world.env
    gh("auth", "setup-git")
    gh("config", "set", "git_protocol", "ssh", "--host", "github.com")
    gh("alias", "set", "mine", "issue list")
    git("config", "--global", "user.name", "Somebody")
    assert gh("config", "get", "http_unix_socket").endswith("gh.sock\n")
    world.reset()
    assert (git("config", "--global", "--list"), world.env) == (before, env)
    assert gh("config", "get", "git_protocol", "--host", "github.com") == "https\n"
    assert "mine" not in gh.run("alias", "list").stdout
    assert gh.json("api", "user")["login"] == "testuser"


def test_each_world_has_its_own_token_since_gh_caches_by_it(world, seed):
    with mockservices.start(seed) as other:
        assert other.env["GH_TOKEN"] != world.env["GH_TOKEN"]


@pytest.mark.parametrize("name", ["x" * 120, 'it\'s "odd" \\ #é😀'])
def test_a_long_or_odd_temporary_folder(seed, gh_program, tmp_path_factory, monkeypatch, name):
    folder = tmp_path_factory.mktemp("t") / name
    folder.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    with mockservices.start(seed) as world:
        assert world.run(gh_program.path, "api", "user", "--jq", ".login").stdout == "testuser\n"
        assert world.run("git", "ls-remote", URL).returncode == 0
        path = world.run(gh_program.path, "config", "get", "http_unix_socket").stdout.strip()
        assert Path(path).is_socket()
    assert not Path(path).parent.exists()


@pytest.mark.filterwarnings("ignore:Took")
@pytest.mark.parametrize("proxy", [False, True])
def test_loading_twice_changes_nothing(world, outside, monkeypatch, proxy):
    monkeypatch.setenv("GIT_SSL_CAINFO", outside.roots)
    monkeypatch.setenv("no_proxy", "github.com,corp.example")
    once = world.env_for(None, proxy=proxy)
    for name, value in once.items():
        monkeypatch.setenv(name, value)
    assert world.env_for(None, proxy=proxy) == once


def test_the_users_roots_outlive_a_stopped_world(seed, outside, monkeypatch):
    monkeypatch.setenv("CURL_CA_BUNDLE", outside.roots)
    with mockservices.start(seed) as first:
        for name, value in first.proxy_env.items():
            monkeypatch.setenv(name, value)
    with mockservices.start(seed) as second:
        assert curl(second, outside.url, proxy=True).returncode == 0


def test_warnings_about_proxies():
    ours = {user_env.WORLD_PROXY: "http://b", "GH_CONFIG_DIR": "b", user_env.UPSTREAM["https"]: "http://corp"}
    assert user_env.adapt(ours, {"https_proxy": "http://me:secret@corp"})[1] == []
    assert "start the world again" in user_env.adapt(ours, {"https_proxy": "http://other"})[1][0]
    loaded = {user_env.WORLD_PROXY: "http://a", "HTTPS_PROXY": "http://a", "GH_CONFIG_DIR": "a"}
    assert "another world" in user_env.adapt({"GITHUB_API_URL": "http://b:1"}, loaded)[1][0]


def test_adapting_imports_nothing_more():
    program = (
        "import os, sys, mockservices; a = set(sys.modules)\n"
        "import mockservices.clients.user_env; print(*set(sys.modules) - a)"
    )
    root = os.path.dirname(os.path.dirname(mockservices.__file__))
    imported = subprocess.check_output([sys.executable, "-S", "-c", program], cwd=root, text=True).split()
    modules = ("clients.user_env", "github.hosts")
    assert set(imported) == {f"mockservices.{name}" for each in modules for name in (each, each.partition(".")[0])}


def test_another_worlds_route_for_git_gives_way_without_a_warning():
    own, first, second = "'user.name'='A B'", *(user_env.git_proxy_settings(f"http://localhost:{n}") for n in (1, 2))
    inherited = {user_env.GIT_SETTINGS: f"{own} {first}"}
    for variables, expected in (({}, own), ({user_env.GIT_SETTINGS: second}, f"{own} {second}")):
        adapted, warnings = user_env.adapt(variables, inherited)
        assert (adapted[user_env.GIT_SETTINGS], warnings) == (expected, [])
