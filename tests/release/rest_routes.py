"""The REST routes in docs/support.md that a world serves, by asking it."""

import re

import mockservices
from tests.release.facts import DOCS, frozen_matches
from tests.support.clients import Api

REPO = "/repos/{owner}/{repo}"
VALUES = {"owner": "testuser", "repo": "my-project", "username": "alice", "branch": "main", "ref": "main"}
VALUES |= {"template_owner": "testuser", "template_repo": "my-project"}
VALUES |= {"license": "mit", "name": "Python"}  # another licence or .gitignore is unsupported, as a lost route is
# A route in GitHub's description that we lack answers 501. These are not in it, so their loss would be a 404.
UNDESCRIBED = {
    ("POST", "/user-attachments/assets?repository_id={repository_id}"),
    *(("GET", path) for path in ("/api/v3/user", "/repositories/{repository_id}", f"{REPO}/statuses/{{ref}}")),
    *(("GET", f"{REPO}/{end}") for end in ("legacy.zip/{ref}", "legacy.tar.gz/{ref}", "git/refs/heads/{branch}")),
    *(("GET", f"{REPO}/{end}") for end in ("contents", "tarball", "zipball", "git/refs", "git/matching-refs")),
}


def facts():
    rows = re.findall(r"^\| `(/\S*)` \| ([A-Z, ]+) \|$", (DOCS / "support.md").read_text(), re.MULTILINE)
    routes = {(method, path) for path, methods in rows for method in methods.split(", ")}
    routes |= {(method, path) for path, method in frozen_matches("rest", r"(\S+): serves (\w+)")}
    with mockservices.start("triage") as world:
        api = Api(world)
        values = VALUES | {"repository_id": str(api.get(REPO.format(**VALUES))["id"])}
        for method, template in sorted(routes | UNDESCRIBED):
            status = api.request(method, re.sub(r"{(\w+)}", lambda name: values.get(name[1], "1"), template)).status
            if status < 500 and not (status == 404 and (method, template) in UNDESCRIBED):
                yield f"{template}: serves {method}"
            if method != "GET" and status < 300:  # it may have deleted what the next one needs
                world.reset()
