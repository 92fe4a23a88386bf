"""What a responder can do. Each step only translates for the core, which checks the person's rights."""

from collections.abc import Callable, Mapping
from typing import Any

from mockservices.github.core.call import Call
from mockservices.github.core.code import code, files
from mockservices.github.core.errors import NotFound
from mockservices.github.core.issues import assignees, comments, issue_changes, labels
from mockservices.github.core.pulls import item_states, pull_merge
from mockservices.github.core.reviews import review_comments, reviews
from mockservices.github.core.reviews.review_places import Place
from mockservices.github.model.pulls import ReviewThread
from mockservices.github.responders.subject import Subject

Step = Mapping[str, Any]


def comment(call: Call, subject: Subject, step: Step) -> None:
    comments.add(call, subject.item(), step["body"])


def reply(call: Call, subject: Subject, step: Step) -> None:
    found = _threads(call, subject, step)
    if not found:
        raise NotFound("There is no review thread to reply in.")
    for thread in found:
        reviews.comment(call, subject.pull(), step["body"], thread)


def resolve(call: Call, subject: Subject, step: Step) -> None:
    for thread in _threads(call, subject, step):
        review_comments.resolve(call, thread, True)


def review(call: Call, subject: Subject, step: Step) -> None:
    inline = [
        (each["body"], Place(path=each["path"], line=each.get("line"), whole_file="line" not in each))
        for each in step["comments"]
    ]
    reviews.create(call, subject.pull(), step["state"], step["body"], inline=inline)


def label(call: Call, subject: Subject, step: Step) -> None:
    if step["remove"]:
        labels.remove(call, subject.item(), step["remove"])
    if step["add"]:
        labels.add(call, subject.item(), step["add"])


def assign(call: Call, subject: Subject, step: Step) -> None:
    if step["remove"]:
        assignees.remove(call, subject.item(), step["remove"])
    if step["add"]:
        assignees.add(call, subject.item(), step["add"])


def close(call: Call, subject: Subject, step: Step) -> None:
    item_states.close(call, subject.item(), reason=step.get("reason"))


def reopen(call: Call, subject: Subject, step: Step) -> None:
    item_states.reopen(call, subject.item())


def merge(call: Call, subject: Subject, step: Step) -> None:
    pull_merge.merge(call, subject.pull(), pull_merge.MergeOptions(step["method"]))


def issue(call: Call, subject: Subject, step: Step) -> None:
    metadata = issue_changes.Metadata(labels=step["labels"], assignees=step["assignees"])
    issue_changes.create(call, subject.repo(), step["title"], step["body"], metadata)


def commit(call: Call, subject: Subject, step: Step) -> None:
    repo, branch, _ = subject.head()
    changes = {path: None if text is None else text.encode() for path, text in step["files"].items()}
    who = code.signature(call)
    files.commit(call, repo, branch, changes, step["message"], author=who, committer=who)


def _threads(call: Call, subject: Subject, step: Step) -> list[ReviewThread]:
    """Those at `path`, or that of the comment that set the responder off, or else the person's own open ones."""
    pull = subject.pull()
    found = review_comments.threads(call, pull)
    if "path" in step:
        return [each for each in found if each.path == step["path"] and step.get("line", each.line) == each.line]
    posts = {thread: review_comments.of_thread(call, thread) for thread in found}
    if subject.comment_id is not None:
        return [thread for thread in found if any(post.id == subject.comment_id for post in posts[thread])]
    return [thread for thread in found if thread.resolved_by_id is None and posts[thread][0].author_id == call.user.id]


STEPS: dict[str, Callable[[Call, Subject, Step], None]] = {
    step.__name__: step
    for step in (comment, reply, resolve, review, label, assign, close, reopen, merge, issue, commit)
}
