"""One record in gh's or REST's shape to the seed's keys. What has no place in a seed is counted in `lost`."""

from collections import Counter
from typing import Any

from mockservices.seed.importing.reactions import Reactions, has_reactions
from mockservices.seed.importing.records import Record
from mockservices.seed.models import GHOST
from mockservices.seed.readers.text import Bare

PULL_KEYS = frozenset(
    {"pull_request", "head", "base", "head_ref_name", "base_ref_name", "is_draft", "merged_at", "merged_by", "reviews"}
    | {"status_check_rollup", "review_requests", "additions", "deletions", "mergeable", "review_decision"}
)
_CHECK_STATUSES = ("queued", "in_progress", "completed")


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _field(value: Any, key: str) -> Any:
    """Return a key of an object, or the value itself if a `--jq` filter has already picked that key."""
    return value.get(key) if isinstance(value, dict) else value


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


class Translator:
    """Translates records, and gathers the people, labels and milestones that they mention, by lower-case name."""

    def __init__(self) -> None:
        self.users: dict[str, dict[str, Any]] = {}
        self.labels: dict[str, dict[str, Any]] = {}
        self.milestones: dict[str, dict[str, Any]] = {}
        self.changed: set[str] = set()  # the labels and milestones that are new or altered, for the caller to check
        self.lost: Counter[str] = Counter()
        self._reactions = Reactions(self.person, self.lost)

    def item(self, record: Record, is_pull: bool) -> dict[str, Any]:
        take = record.take
        address = record.address()
        item = {key: take(key) for key in ("title", "body", "created_at", "updated_at", "closed_at", "locked")}
        item |= {
            "number": take("number") or (address and address[2]),
            "author": self.person(take("author", "user")),
            "state": _lower(take("state")),
            "closed_by": self.person(take("closed_by")),
            "labels": [self.label(label) for label in as_list(take("labels"))],
            "assignees": [self.person(person) for person in as_list(take("assignees", "assignee"))],
            "milestone": self.milestone(take("milestone")),
            "reactions": self._reactions.of(record.fields) or None,
        }
        if not isinstance(record.fields.get("comments"), Bare):  # REST gives only their number
            item["comments"] = [self.comment(comment) for comment in as_list(take("comments"))]
        if take("closed") is True or item["closed_at"]:
            item["state"] = item["state"] or "closed"
        item |= self._pull(record, item["state"]) if is_pull else self._issue(record)
        return {key: value for key, value in item.items() if value not in (None, [])}

    def _issue(self, record: Record) -> dict[str, Any]:
        take = record.take
        return {
            "state_reason": take("state_reason"),
            "pinned": take("is_pinned"),
            "type": _field(take("issue_type", "type"), "name"),
            "parent": _field(take("parent"), "number")
            or str(take("parent_issue_url") or "").rpartition("/")[2]
            or None,
            "blocked_by": [_field(blocker, "number") for blocker in as_list(take("blocked_by"))],
        }

    def _pull(self, record: Record, state: str | None) -> dict[str, Any]:
        take = record.take
        merged_at = take("merged_at") or _field(record.fields.get("pull_request", {}), "merged_at")
        rollup = [entry for entry in as_list(take("status_check_rollup")) if isinstance(entry, dict)]
        asked = [_field(entry, "login") for entry in as_list(take("review_requests", "requested_reviewers"))]
        self.lost["requests for a review by a team"] += asked.count(None)
        reviews = [self.review(review) for review in as_list(take("reviews", "latest_reviews"))]
        return {
            "state": "merged" if take("merged") is True or merged_at else state,
            "head": _field(take("head_ref_name", "head"), "ref"),
            "base": _field(take("base_ref_name", "base"), "ref"),
            "draft": take("is_draft", "draft"),
            "merged_at": merged_at,
            "merged_by": self.person(take("merged_by")),
            "reviewers": [self.person(login) for login in asked if login],
            "reviews": [review for review in reviews if review is not None],
            "checks": [_check(entry) for entry in rollup if "context" not in entry],
            "statuses": [_status(entry) for entry in rollup if "context" in entry],
        }

    def comment(self, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        self.lost["marks that hide a comment"] += fields.get("is_minimized") is True
        author = self.person(fields.get("author", fields.get("user")))
        comment = {"author": author, "created_at": fields.get("created_at"), "body": fields.get("body", "")}
        return comment | {"reactions": self._reactions.of(fields)}

    def review(self, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        if _lower(fields.get("state")) == "pending":
            self.lost["reviews that were never submitted"] += 1
            return None
        self.lost["reviews' reactions"] += has_reactions(fields)
        author = self.person(fields.get("author", fields.get("user")))
        return {"author": author, **{key: fields.get(key) for key in ("state", "body", "submitted_at")}}

    def person(self, value: Any) -> Any:
        """Return a login as REST spells it. gh prints a bot as `app/name`, and a deleted account with no name."""
        if value is None:
            return None
        details = value if isinstance(value, dict) else {"login": value}
        login = details.get("login") or ""
        if not isinstance(login, str):
            return login
        if login in ("", "app/", GHOST):
            return GHOST
        if login.startswith("app/") or details.get("__typename") == "Bot":
            login = login.removeprefix("app/").removesuffix("[bot]") + "[bot]"
        user = self.users.setdefault(login.lower(), {"login": login})
        if details.get("name"):
            user["name"] = details["name"]
        if details.get("type") == "Bot" and not login.endswith("[bot]"):
            user["type"] = "bot"
        return login

    def label(self, value: Any) -> Any:
        return self._gather(self.labels, value, "name", ("color", "description"))

    def milestone(self, value: Any) -> Any:
        return self._gather(self.milestones, value, "title", ("number", "description", "state", "due_on"))

    def _gather(self, known: dict[str, dict[str, Any]], value: Any, key: str, more: tuple[str, ...]) -> Any:
        name = _field(value, key)
        if not isinstance(name, str):
            return value
        lowered = name.strip().lower()
        details = {detail: value[detail] for detail in more if isinstance(value, dict) and detail in value}
        if (entry := known.get(lowered, {key: name}) | details) != known.get(lowered):
            known[lowered] = entry
            self.changed.add(lowered)
        return name


def _check(entry: dict[str, Any]) -> dict[str, Any]:
    status, conclusion = _lower(entry.get("status", "completed")), _lower(entry.get("conclusion"))
    conclusion = conclusion if status == "completed" else None
    return {
        "name": entry.get("name"),
        "status": status if status in _CHECK_STATUSES else "queued",
        "conclusion": "failure" if conclusion == "startup_failure" else conclusion,
        "details_url": entry.get("details_url"),
    }


def _status(entry: dict[str, Any]) -> dict[str, Any]:
    state = _lower(entry.get("state"))
    details = {key: entry.get(key) for key in ("context", "description", "target_url")}
    return details | {"state": "pending" if state == "expected" else state}
