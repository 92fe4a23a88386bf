"""Artifacts and caches. They are stored through the core, as a job's supervisor does it."""

import io
import zipfile

import pytest

from mockservices.github.core import lookup
from mockservices.github.core.actions import artifacts, caches, progress
from mockservices.github.core.call import Call
from mockservices.github.core.code import code
from mockservices.github.core.errors import Refusal
from mockservices.kernel.journal import JournalEntry
from mockservices.kernel.transact import Result, transact
from mockservices.worlds import event_loop
from tests.actions.shop import A, follow, shop

SEED = shop(ci=[])


def in_job(world, work, ref="refs/heads/main", base_ref=None):
    """What `work(call, job)` gives, or the message of its refusal."""
    found = []

    def run_job(call):
        repo = lookup.repo(call, "acme/shop")
        where = {"sha": code.resolve(call, repo), "branch": "main", "ref": ref, "base_ref": base_ref}
        run = progress.create_run(
            call, repo, engine="seed", path="dynamic/B", name="B", event="push", actor_id=repo.owner_id, **where
        )
        job = progress.start_job(call, progress.add_job(call, run, "build"))
        try:
            found.append(work(call, job))
        except Refusal as refusal:
            found.append(refusal.message)
        progress.finish_run(call, run)
        return Result()

    event_loop.run(transact(Call(world._live.episode, JournalEntry("world", origin="workflow")), run_job))
    return found[-1]


def upload(world, name, **options):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("out/report.txt", "3 passed")
    return in_job(world, lambda call, job: artifacts.upload(call, job, name, buffer.getvalue(), **options))


def save(world, key, ref="refs/heads/main", content=b"x"):
    return in_job(world, lambda call, job: caches.save(call, job, key, "v1", content), ref)


def restore(world, keys, ref="refs/heads/main", base_ref=None, version="v1"):
    found = in_job(world, lambda call, job: caches.restore(call, job, keys, version), ref, base_ref)
    return found and found.key


def test_gh_downloads_an_artifact(gh, world, tmp_path):
    gh("run", "download", upload(world, "report").run_id)
    assert (tmp_path / "report/out/report.txt").read_text() == "3 passed"
    assert world.actions("artifact.download", name="report")
    assert world.changes() == []


def test_artifacts_are_listed_expire_and_are_deleted(api, world):
    short, other = upload(world, "report", retention_days=1), upload(world, "wheel")
    assert [each["name"] for each in api.get(f"{A}/artifacts")["artifacts"]] == ["wheel", "report"]
    shown = api.get(f"{A}/artifacts/{short.id}")
    assert api.get(f"{A}/artifacts?name=report")["artifacts"] == [shown]
    assert api.get(f"{A}/runs/{short.run_id}/artifacts?direction=asc")["artifacts"] == [shown]
    assert len(follow(api, shown["archive_download_url"]).body) == shown["size_in_bytes"]
    world.advance(86400)
    assert api.request("GET", shown["archive_download_url"]).status == 410
    assert api.as_user("visitor").request("DELETE", shown["url"]).status == 403
    api.delete(shown["url"])
    assert [str(change) for change in world.changes()] == [
        'acme/shop:artifact:report: artifact deleted (name "report")'
    ]
    api.delete(f"{A}/runs/{other.run_id}")
    assert api.get(f"{A}/artifacts")["total_count"] == 0


def test_an_upload_is_refused(world, monkeypatch):
    def twice(call, job):
        artifacts.upload(call, job, "a", b"1")
        artifacts.upload(call, job, "a", b"2", overwrite=True)
        assert len(artifacts.of_run(call, progress.run_at_work(call, job))) == 1
        artifacts.upload(call, job, "a", b"3")

    def too_late(call, job):
        artifacts.upload(call, progress.finish_job(call, job, "success"), "a", b"")

    assert "already exists" in in_job(world, twice)
    assert "not in progress" in in_job(world, too_late)
    assert "not valid" in upload(world, "../up")
    monkeypatch.setattr(artifacts, "MAX_BYTES", 10)
    assert "quota" in upload(world, "large")


def test_a_cache_is_seen_from_its_branch_and_those_that_build_on_it(world):
    for key, branch in [("pip-1", "main"), ("pip-12", "main"), ("pip-side", "side")]:
        save(world, key, f"refs/heads/{branch}")
    assert restore(world, ["pip-1"]) == "pip-1"
    assert restore(world, ["pip-9", "pip-"]) == "pip-12"
    assert restore(world, ["pip-1"], version="v2") is None
    assert restore(world, ["pip-side"]) is None
    assert restore(world, ["pip-"], "refs/heads/other") == "pip-12"
    assert restore(world, ["pip-"], "refs/pull/1/merge", "refs/heads/side") == "pip-side"
    assert "already exists" in save(world, "pip-1")


def test_a_full_repository_loses_the_cache_that_was_used_longest_ago(api, world, monkeypatch):
    monkeypatch.setattr(caches, "MAX_BYTES_OF_REPO", 2)
    save(world, "used")
    save(world, "idle")
    world.advance(5)
    restore(world, ["used"])
    save(world, "new")
    assert [each["key"] for each in api.get(f"{A}/caches")["actions_caches"]] == ["new", "used"]


def test_caches_are_filtered_sorted_and_deleted(api, world):
    large = save(world, "npm", content=b"xxx")
    save(world, "pip")
    save(world, "pip", "refs/heads/side", b"xx")

    def sizes(query):
        return [each["size_in_bytes"] for each in api.get(f"{A}/caches?{query}")["actions_caches"]]

    assert (sizes("sort=size_in_bytes&direction=asc"), sizes("key=pi"), sizes("ref=side")) == ([1, 2, 3], [2, 1], [2])
    assert api.get(f"{A}/cache/usage")["active_caches_size_in_bytes"] == 6
    assert [api.request("DELETE", f"{A}/caches{query}").status for query in ("", "?key=pi")] == [422, 404]
    assert api.delete(f"{A}/caches?key=pip&ref=refs/heads/side")["total_count"] == 1
    api.delete(f"{A}/caches/{large.id}")
    assert sizes("") == [1]
    assert [change.target for change in world.changes()] == ["acme/shop:cache:npm", "acme/shop:cache:pip"]


def test_gh_lists_and_deletes_caches(gh, api, world):
    if gh.is_old:
        pytest.skip("this gh has no cache command")
    for key in ("pip", "npm", "go"):
        save(world, key)
    gh("cache", "delete", "npm")
    assert gh.json("cache", "list", "--json", "key") == [{"key": "go"}, {"key": "pip"}]
    gh("cache", "delete", "--all")
    assert api.get(f"{A}/caches")["total_count"] == 0
