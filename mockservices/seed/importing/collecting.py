"""Records from any number of files to one set of issues and pull requests."""

import re
from dataclasses import dataclass, field
from typing import Any

from mockservices.seed.importing.records import Record
from mockservices.seed.importing.translating import PULL_KEYS, Translator
from mockservices.seed.mistakes import Report, dotted
from mockservices.seed.models import CommentSpec, IssueSpec, LabelSpec, MilestoneSpec, PullSpec, ReviewSpec
from mockservices.seed.readers.text import Bare
from mockservices.seed.validation import validate
from mockservices.seed.values import Spec

# What a world works out for itself, so that leaving it out loses nothing.
_DERIVED = re.compile(
    r"(.*_)?(id|url|oid|sha|count|summary|association)|_.*|score|repository|pull_request|is_pull_request|comments"
    r"|reactions|reaction_groups|mergeable.*|merge_state_status|review_decision|rebaseable|sub_issues|blocking"
    r"|head_repository.*|is_cross_repository|(closing_issues|closed_by_pull_requests)_references"
)


@dataclass
class Item:
    """An issue or pull request in the seed's keys, and the first record that told of it."""

    record: Record
    is_pull: bool
    fields: dict[str, Any] = field(default_factory=dict)
    is_from_fork: bool = False
    comment_count: int = 0


class Collection:
    """Joins what several records say of one number, as when `gh api` gives issues, pulls and comments apart."""

    def __init__(self, records: list[Record], reports: list[Report]) -> None:
        self.translator = Translator()
        self.lost = self.translator.lost
        self.items: dict[object, Item] = {}
        self._reports = reports
        self._source: str | None = None
        posts = []
        for record in records:
            if not self._is_from_one_repository(record):
                continue
            keys = record.fields.keys()
            if "diff_hunk" in keys:
                self.lost["inline review comments, which need the original diff"] += 1
            elif {"open_issues", "due_on"} & keys:
                self.translator.milestone(record.fields)
            elif {"title", "number"} & keys:
                self._add_item(record)
            elif {"content", "user"} <= keys:
                self.lost["entries of `gh api .../reactions`, which do not say what they are on"] += 1
            elif "color" in keys:
                self.translator.label(record.fields)
            elif {"issue_url", "pull_request_url"} & keys and record.address():
                posts.append(record)
            else:
                advice = "If it is an issue or a pull request, ask gh for at least `--json number,title`."
                reports.append(
                    record.report(f"cannot tell what this is: it has {', '.join(keys) or 'no keys'}. {advice}")
                )
            self._check_gathered(record)
        for record in posts:
            self._add_post(record)
        for item in self.items.values():
            self._finish(item)

    def _is_from_one_repository(self, record: Record) -> bool:
        address = record.address()
        self._source = self._source or (address and address[0]) or None
        if address and address[0] != self._source:
            message = f"this is from {address[0]}, and earlier items from {self._source}. Import one at a time."
            self._reports.append(record.report(message))
            return False
        return True

    def _add_item(self, record: Record) -> None:
        fields, address = record.fields, record.address()
        says_pull = fields.get("is_pull_request") is True or str(fields.get("state")).lower() == "merged"
        is_pull = says_pull or bool(address and address[1]) or not PULL_KEYS.isdisjoint(fields)
        translated = self.translator.item(record, is_pull)
        item = self.items.setdefault(str(translated.get("number", id(record))), Item(record, is_pull))
        title = item.fields.get("title")
        if title and translated.get("title", title) != title:
            first = item.record.report("").place
            self._reports.append(record.report(f"the number {translated['number']} has another title in {first}."))
        if item.fields.get("state") == "merged":  # the issues API may know only that it is closed
            translated.pop("state", None)
        item.fields |= translated
        item.is_pull |= is_pull
        homes = [side.get("repo") if isinstance(side := fields.get(key), dict) else None for key in ("head", "base")]
        item.is_from_fork |= fields.get("is_cross_repository") is True or homes[0] != homes[1]
        count = fields.get("comments_count", fields.get("comments"))
        if isinstance(count, Bare) and count.isdigit():
            item.comment_count = int(count[:12])
        for key in fields.keys() - record.used:
            if fields[key] not in (False, "0") and not _DERIVED.fullmatch(key):
                self.lost[f"values of the field {key}"] += 1

    def _add_post(self, record: Record) -> None:
        address = record.address()
        item = self.items.get(str(address[2])) if address else None
        is_review = "pull_request_url" in record.fields
        if item is None or (is_review and not item.is_pull):
            self.lost["comments and reviews on items that are not in the input"] += 1
            return
        post = (self.translator.review if is_review else self.translator.comment)(record.fields)
        if post and self._checked(ReviewSpec if is_review else CommentSpec, post, record) is not None:
            item.fields.setdefault("reviews" if is_review else "comments", []).append(post)

    def _check_gathered(self, record: Record) -> None:
        """Check each label and milestone while we know the record that described it."""
        for model, known in ((LabelSpec, self.translator.labels), (MilestoneSpec, self.translator.milestones)):
            for name in self.translator.changed & known.keys():
                self._checked(model, known[name], record)
        self.translator.changed.clear()

    def _finish(self, item: Item) -> None:
        model = PullSpec if item.is_pull else IssueSpec
        fields = {key: value for key, value in item.fields.items() if key in model.model_fields}
        item.fields = self._checked(model, fields, item.record) or {}
        for key, date in (("comments", "created_at"), ("reviews", "submitted_at")):
            posts = item.fields.get(key, [])
            if all(date in post for post in posts):  # two files may both hold them
                unique = {
                    (post[date], post.get("author", "").removesuffix("[bot]"), post.get("body")): post for post in posts
                }
                posts[:] = sorted(unique.values(), key=lambda post: post[date])
            for post in posts:  # gh prints the bots that comment as if they were people
                if (bot := f"{post.get('author')}[bot]").lower() in self.translator.users:
                    post["author"] = bot
        absent = max(item.comment_count - len(item.fields.get("comments", ())), 0)
        self.lost["comments that the input only counts (add the output of `gh api .../issues/comments`)"] += absent

    def _checked(self, model: type[Spec], fields: dict[str, Any], record: Record) -> dict[str, Any] | None:
        spec, mistakes = validate(model, fields)
        for mistake in mistakes:
            self._reports.append(record.report(f"{dotted(mistake.path)}: {mistake.message}", mistake.path[0]))
        return None if mistakes or spec is None else spec.model_dump(mode="json", exclude_defaults=True)
