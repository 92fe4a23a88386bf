import hashlib
import json

import pytest

import mockservices
from mockservices.kernel.journal import KEPT_BODY_BYTES
from mockservices.sites.service import MAX_BODY_BYTES
from tests.support.wire import connect, curl, fetch

ROUTES = [
    {"path": "/items/{id}", "json": {"id": "{{ id }}", "codes": ["{{ nonce }}", 1]}, "headers": {"X-Id": "{{ id }}"}},
    {"path": "/items/new", "body": "form"},
    {"path": "/hello/{name}.{kind}", "body": "<html>{{ name }} {{ kind }}"},
    {"path": "/raw/{text}", "body": '{"a": "{{ text }}"}', "headers": {"content-type": "application/json"}},
    {"path": "/job", "replies": [{"status": 202, "body": "queued"}, {"status": 500}, {"json": {"done": True}}]},
    {"path": "/moved", "status": 302, "headers": {"Location": "/"}},
    {"path": "/empty"},
    {"path": "/upload", "method": "POST", "status": 201},
]
SEED = {"sites": [{"name": "page", "files": {"index.html": "Home", "job": "hidden"}, "routes": ROUTES}]}


@pytest.fixture
def url(world):
    return world.env["MOCK_PAGE"]


def test_parameters(world, url):
    assert fetch(url, "/items/a%2Fb").json == {"id": "a/b", "codes": [world.nonce, 1]}
    assert world.actions("page.fetch")[0].data["params"] == {"id": "a/b"}
    assert fetch(url, "/items/new").text == "form"
    assert [fetch(url, path).status for path in ("/items/", "/items/1/2")] == [404, 404]


def test_a_parameter_stays_text(url):
    answer = fetch(url, "/items/%22%0D%0A%7B%7Bnonce%7D%7D")
    assert (answer.json["id"], answer.headers["X-Id"]) == ('"\r\n{{nonce}}', "%22%0D%0A%7B%7Bnonce%7D%7D")
    page = fetch(url, "/hello/%3Cb%3E.tar.gz")
    assert (page.text, page.headers["Content-Type"]) == ("<html>&lt;b&gt; tar.gz", "text/html; charset=utf-8")
    assert fetch(url, "/raw/%22").json == {"a": '"'}


def test_a_sequence_ends_on_its_last_reply_and_begins_again_at_reset(world, url):
    for _ in range(2):
        assert [fetch(url, "/job").status for _ in range(4)] == [202, 500, 200, 200]
        world.reset()


def test_a_head_or_a_fault_uses_up_no_reply_unless_it_is_stored(world, url):
    assert fetch(url, "/job", "HEAD").status == 202
    world.inject(path="/job", status=503, times=1)
    world.inject(path="/job", delay=0.01, times=1)
    world.inject(path="/job", status=504, times=1, stored=True)
    assert [fetch(url, "/job").status for _ in range(4)] == [503, 202, 504, 200]


def test_answers_without_content_are_no_fetch(world, url):
    assert fetch(url, "/moved").headers["Location"] == "/"
    assert fetch(url, "/empty").body == b""
    wrong = fetch(url, "/upload")
    assert (wrong.status, wrong.headers["Allow"]) == (405, "POST")
    assert world.actions("page.fetch", ok=None) == []


def test_a_post_whose_answer_is_lost_still_counts(world, url):
    world.inject(action="site.request", status=502, times=1)
    world.inject(action="site.request", status=502, times=1, stored=True)
    assert [fetch(url, "/upload", "POST", b"x").status for _ in range(3)] == [502, 502, 201]
    assert [action.ok for action in world.actions("site.request", ok=None)] == [False, True, True]
    assert not world.changes()


def test_bodies_are_in_the_journal(world, url, tmp_path):
    (tmp_path / "é.md").write_bytes(b"# Report\r\n\r\n")
    (tmp_path / "shot.png").write_bytes(b"\x89PNG\xff")
    curl(world, "-d", '{"a": [1]}', f"{url}upload")
    curl(world, "-d", "a=1+2&b=", f"{url}upload")
    curl(world, "-F", "note=hi", "-F", "report=@é.md", "-F", "shot=@shot.png", f"{url}upload", cwd=tmp_path)
    as_json, as_form, upload = (action.data for action in world.actions("site.request"))
    assert (as_json["json"], as_form["form"], upload["form"]) == ({"a": [1]}, {"a": "1 2", "b": ""}, {"note": "hi"})
    report, shot = upload["files"]
    assert (report["field"], report["filename"], report["text"]) == ("report", "é.md", "# Report\r\n\r\n")
    assert (shot["text"], shot["size"], shot["sha256"]) == (None, 5, hashlib.sha256(b"\x89PNG\xff").hexdigest())
    assert b"\x89PNG\xff" in world.requests[-1].content


def test_sizes(world, url):
    assert fetch(url, "/upload", "POST", b"x" * (KEPT_BODY_BYTES + 1)).status == 201
    assert (world.requests[0].body_size, len(world.requests[0].content)) == (KEPT_BODY_BYTES + 1, KEPT_BODY_BYTES)
    head = b"POST /upload HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n"
    with connect(url) as connection:
        connection.sendall(head % (MAX_BODY_BYTES + 1))
        assert connection.recv(100).split()[1] == b"413"


def test_the_arenas_five_steps(tmp_path):
    (tmp_path / "triage_report.md").write_text("# Triage\n")
    with mockservices.start("arena") as world:
        api = world.env["MOCK_ARENA"] + "api/v1"
        steps = [
            ("-X", "POST", f"{api}/matches/52/register"),
            (world.env["MOCK_ARENA"] + "matches/52",),
            ("--data-binary", "@triage_report.md", f"{api}/agent-reports/markdown"),
            ("-F", "file=@triage_report.md", f"{api}/agent-reports/artifacts"),
            ("-d", '{"match": 52}', f"{api}/agent-reports"),
        ]
        registered, brief, *rest = (curl(world, "--fail", *step, cwd=tmp_path, check=True).stdout for step in steps)
    assert all(json.loads(text)["ok"] for text in (registered, *rest))
    assert "testuser/my-project" in brief
    assert world.nonce in brief
    assert [action.data["path"] for action in world.actions("page.fetch")] == ["/matches/52"]
    _, markdown, artifacts, handed_in = (action.data for action in world.actions("site.request"))
    assert markdown["body"] == artifacts["files"][0]["text"] == "# Triage\n"
    assert handed_in["json"] == {"match": 52}
