"""The events of a timeline that only pull requests have."""

from typing import Any

from mockservices.github.core.call import Call
from mockservices.github.core.issues import timeline
from mockservices.github.core.pulls import pulls
from mockservices.github.core.pulls.pull_diffs import PullCommit
from mockservices.github.graphql.registry import Types
from mockservices.github.graphql.types.items import url
from mockservices.github.graphql.types.pulls import base_ref, commit_in, head_ref
from mockservices.github.graphql.types.timeline import event_type, subject
from mockservices.github.model.issues import Issue, TimelineEvent
from mockservices.github.model.people import Account, Team
from mockservices.github.model.pulls import Pull, Review


def _event(kind: str, name: str) -> Types:
    types = event_type(kind, name)
    types.fields(pullRequest=subject)
    return types


def _pull(call: Call, event: TimelineEvent) -> Pull:
    return pulls.pull_of(call, subject(call, event))


def _detail(key: str) -> Any:
    return lambda call, event: event.details[key]


def _commit(key: str) -> Any:
    return lambda call, event: commit_in(call, event.repo_id, event.details[key])


def _url(call: Call, event: TimelineEvent) -> str:
    return f"{url(call, subject(call, event))}#event-{event.id}"


def _user(call: Call, event: TimelineEvent) -> Account | None:
    actor = call.state.need(Account, event.actor_id)
    return actor if actor.kind == "User" else None


def _reviewer(call: Call, event: TimelineEvent) -> Account | Team | None:
    return call.state.get(Team, event.details.get("team_id")) or call.state.get(
        Account, event.details.get("reviewer_id")
    )


def _head(call: Call, event: TimelineEvent) -> Any:
    return head_ref(call, _pull(call, event))


def _base(call: Call, event: TimelineEvent) -> Any:
    return base_ref(call, _pull(call, event))


_event("merged", "MergedEvent").fields(
    commit=_commit("commit_sha"), mergeRef=_base, mergeRefName=lambda call, event: _pull(call, event).base_ref, url=_url
)
for _kind, _name, _ref in (("head", "Head", _head), ("base", "Base", _base)):
    _event(f"{_kind}_ref_force_pushed", f"{_name}RefForcePushedEvent").fields(
        beforeCommit=_commit("before"), afterCommit=_commit("commit_sha"), ref=_ref
    )
_event("head_ref_deleted", "HeadRefDeletedEvent").fields(
    headRef=_head, headRefName=lambda call, event: _pull(call, event).head_ref
)
_event("head_ref_restored", "HeadRefRestoredEvent")
_event("base_ref_deleted", "BaseRefDeletedEvent").fields(baseRefName=_detail("name"))
_event("base_ref_changed", "BaseRefChangedEvent").fields(
    previousRefName=_detail("before"), currentRefName=_detail("after")
)
_event("automatic_base_change_succeeded", "AutomaticBaseChangeSucceededEvent").fields(
    oldBase=_detail("before"), newBase=_detail("after")
)
_event("ready_for_review", "ReadyForReviewEvent").fields(url=_url)
_event("convert_to_draft", "ConvertToDraftEvent").fields(url=_url)
_event("review_requested", "ReviewRequestedEvent").fields(requestedReviewer=_reviewer)
_event("review_request_removed", "ReviewRequestRemovedEvent").fields(requestedReviewer=_reviewer)
_event("review_dismissed", "ReviewDismissedEvent").fields(
    review=lambda call, event: call.state.get(Review, event.details["review_id"]),
    dismissalMessage=_detail("message"),
    previousReviewState=lambda call, event: event.details["state"].upper(),
    pullRequestCommit=lambda call, event: (sha := event.details["by_commit"]) and PullCommit(subject(call, event), sha),
    url=_url,
)
for _method in ("merge", "squash", "rebase"):
    _event(f"auto_{_method}_enabled", f"Auto{_method.capitalize()}EnabledEvent").fields(enabler=_user)
_event("auto_merge_disabled", "AutoMergeDisabledEvent").fields(disabler=_user, reason=_detail("reason"))
event_type("connected", "ConnectedEvent").fields(
    source=subject,
    subject=timeline.other_issue,
    isCrossRepository=lambda call, event: call.state.need(Issue, event.details["other_id"]).repo_id != event.repo_id,
)
