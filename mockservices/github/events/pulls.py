"""Events that only pull requests have, and those on checks."""

from mockservices.kernel.events import Key, declare, one_of

declare("pull.diff", "Changed lines were delivered.", format=one_of("diff", "patch", "files"))
declare("pull.commits", "Its commits were listed, or some of them: gh asks for the last one to reach its checks.")
declare("pull.list_files", "The paths that it changes were listed. Their lines are `pull.diff`.")
declare("pull.read_review", "The body of a review was delivered.", id=int)
declare("pull.read_review_comment", "The body of an inline comment was delivered.", id=int)
declare("pull.set_base", "Its base branch was changed.", base=str)
declare("pull.allow_edits", "Edits by maintainers were allowed or forbidden.", allowed=bool)
declare("pull.list_reviews", "Its reviews or inline comments were listed, even if there were none.")
declare("pull.list_templates", "The repository's pull request templates were delivered.")
declare("pull.ready", "A draft was marked as ready for review.")
declare("pull.draft", "It was turned into a draft.")

declare("pull.request_review", "Reviews were requested.", reviewers=list, teams=list)
declare("pull.unrequest_review", "Requests for review were withdrawn.", reviewers=list, teams=list)
declare("pull.start_review", "A pending review, which only its author sees, was begun.", body=str, id=int)
declare(
    "pull.review", "A review was sent.", state=one_of("approved", "changes_requested", "commented"), body=str, id=int
)
declare("pull.edit_review", "A review's body was changed.", body=str, id=int)
declare("pull.delete_review", "A pending review was discarded.", id=int)
declare("pull.dismiss_review", "A review was dismissed.", message=str, id=int)
declare(
    "pull.review_comment",
    "An inline comment was added.",
    body=str,
    path=str,
    line=int,
    in_reply_to=int,
    id=int,
    pending=Key(bool, "true if it waited for its review to be submitted"),
)
declare("pull.edit_review_comment", "An inline comment was changed.", body=str, id=int)
declare("pull.delete_review_comment", "An inline comment was deleted.", id=int)
declare("pull.resolve_thread", "A review thread was resolved.", path=str, line=int)
declare("pull.unresolve_thread", "A review thread was reopened.", path=str, line=int)

declare(
    "pull.update_branch", "The head was brought up to date with the base.", method=one_of("merge", "rebase"), sha=str
)
declare(
    "pull.merge",
    "It was merged.",
    method=one_of("merge", "squash", "rebase", "push", note="the last if its commits reached the base in another way"),
    sha=str,
    auto=bool,
    bypassed=Key(bool, "true if an admin overrode the branch's protection"),
)
declare("pull.enable_auto_merge", "Auto-merge was turned on.", method=str)
declare("pull.disable_auto_merge", "Auto-merge was turned off.")
declare("pull.revert", "A pull request that undoes it was opened.", revert=Key(int, "the new one's number"))

declare("attachment.create", "An image or video was uploaded, as by gh's `--attach`.", name=str, size=int, url=str)
declare("attachment.read", "An uploaded image or video was delivered.", name=str)

declare("check.read", "A commit's statuses or check runs were delivered.", sha=str)
declare("check.status", "A commit status was set.", sha=str, context=str, state=str)
declare("check.create", "A check run was created.", sha=str, name=str, status=str, conclusion=str)
declare("check.edit", "A check run was changed.", sha=str, name=str, status=str, conclusion=str)
