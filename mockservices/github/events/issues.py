"""Events on issues, and on what issues and pull requests share."""

from mockservices.kernel.events import Key, declare, one_of

_LABELS, _LOGINS = Key(list, "names"), Key(list, "logins")
_REACTION: dict[str, type | Key] = {"content": str, "comment_id": Key(int, "unless it is on the item itself")}
_OTHER_ISSUE = Key(str, "as `owner/repo#1`")


def _shared(verb: str, meaning: str, /, **keys: type | Key) -> None:
    for noun in ("issue", "pull"):
        declare(f"{noun}.{verb}", meaning, **keys)


_shared("list", "A list was delivered.")
_shared("read", "The body was delivered.", via=one_of("item", "list", "search"))
_shared(
    "look_up", "Always refused: a GraphQL look-up that asked for no body, as gh makes before a write, found nothing."
)
_shared("read_comment", "The text of one comment was delivered.", id=int)
_shared("list_comments", "A list of comments was delivered, even an empty one.")
_shared("list_events", "Events or a timeline were delivered.")
_shared("list_reactions", "Single reactions were listed, on the item or on one of its comments.")
declare(
    "issue.create", "It was opened. Its labels, assignees and the like give their own actions.", title=str, body=str
)
declare("pull.create", "It was opened.", title=str, body=str, head=str, base=str, draft=bool)
_shared("edit", "The title or the body was set. The data has what was sent.", title=str, body=str)
_shared("comment", "A comment was added.", body=str, id=int)
_shared("edit_comment", "A comment was changed.", id=int, body=str)
_shared("delete_comment", "A comment was deleted.", id=int)
_shared("hide_comment", "A comment was hidden.", id=int, reason=str)
_shared("unhide_comment", "A hidden comment was shown again.", id=int)
_shared("label", "Labels were added.", labels=_LABELS)
_shared("unlabel", "Labels were removed.", labels=_LABELS)
_shared("assign", "People were assigned.", assignees=_LOGINS)
_shared("unassign", "People were unassigned.", assignees=_LOGINS)
_shared("set_milestone", "The milestone was set.", milestone=Key(str, "its title, or null"))
_shared(
    "close", "It was closed.", reason=one_of("completed", "not_planned", "duplicate", note="null for a pull request")
)
_shared("reopen", "It was reopened.")
_shared("lock", "The conversation was locked.", reason=str)
_shared("unlock", "The conversation was unlocked.")
_shared("react", "A reaction was added.", **_REACTION)
_shared("unreact", "A reaction was removed.", **_REACTION)

declare("issue.pin", "It was pinned.")
declare("issue.unpin", "It was unpinned.")
declare("issue.transfer", "It was moved to another repository.", to=Key(str, "the repository"), new_number=int)
declare("issue.delete", "It was deleted.")
declare("issue.set_type", "The type was set.", type=Key(str, "its name, or null"))
declare("issue.add_sub_issue", "It got a sub-issue.", issue=_OTHER_ISSUE)
declare("issue.remove_sub_issue", "It lost a sub-issue.", issue=_OTHER_ISSUE)
declare("issue.move_sub_issue", "One of its sub-issues was moved among the others.", issue=_OTHER_ISSUE)
declare("issue.add_blocker", "It was marked as blocked by another issue.", issue=_OTHER_ISSUE)
declare("issue.remove_blocker", "It is no longer blocked by another issue.", issue=_OTHER_ISSUE)
declare("issue.list_assignable", "Who can be assigned was listed or checked.")
declare("issue.list_links", "Its sub-issues, its blockers or what it blocks were listed.")
declare("issue.list_templates", "The repository's issue templates were delivered.")

declare("label.list", "Labels were listed. With a number, those of that item.")
declare("label.read", "One label was delivered.", name=str)
declare("label.create", "A label was created.", name=str, color=str, description=str)
declare(
    "label.edit", "A label was changed. The data has what was sent.", name=str, new_name=str, color=str, description=str
)
declare("label.delete", "A label was deleted.", name=str)

_MILESTONE = dict.fromkeys(("title", "description", "state", "due_on"), str)
declare("milestone.list", "Milestones were listed.")
declare("milestone.read", "One milestone was delivered.", milestone=Key(str, "its title"))
declare("milestone.create", "A milestone was created. The data has what was sent.", **_MILESTONE)
declare(
    "milestone.edit",
    "A milestone was changed. The data has what was sent.",
    milestone=Key(str, "its title before"),
    **_MILESTONE,
)
declare("milestone.delete", "A milestone was deleted.", milestone=Key(str, "its title"))

declare("issue_type.list", "An organisation's issue types were listed.", org=str)
declare("issue_type.create", "An issue type was created.", org=str, name=str)
declare("issue_type.edit", "An issue type was changed.", org=str, name=str, new_name=str)
declare("issue_type.delete", "An issue type was deleted.", org=str, name=str)
