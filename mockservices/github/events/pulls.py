"""Actions that only pull requests have, and those on checks."""

ACTIONS = {
    "pull.diff": "Changed lines were delivered. Data: `format` (`diff`, `patch` or `files`).",
    "pull.commits": "Its commits were listed, or some of them: gh asks for the last one to reach its checks.",
    "pull.list_files": "The paths that it changes were listed. Their lines are `pull.diff`.",
    "pull.read_review": "The body of a review was delivered. Data: `id`.",
    "pull.read_review_comment": "The body of an inline comment was delivered. Data: `id`.",
    "pull.set_base": "Its base branch was changed. Data: `base`.",
    "pull.allow_edits": "Maintainers were let into its branch, or shut out. Data: `allowed`.",
    "pull.list_reviews": "Its reviews or inline comments were listed, even if there were none.",
    "pull.list_templates": "The repository's pull request templates were delivered.",
    "pull.ready": "A draft was marked as ready for review.",
    "pull.draft": "It was turned into a draft.",
    "pull.request_review": "Reviews were requested. Data: `reviewers`, `teams`.",
    "pull.unrequest_review": "Requests for review were withdrawn. Data: `reviewers`, `teams`.",
    "pull.start_review": "A pending review, which only its author sees, was begun. Data: `body`, `id`.",
    "pull.review": "A review was sent. Data: `state` (`approved`, `changes_requested`, `commented`), `body`, `id`.",
    "pull.edit_review": "A review's body was changed. Data: `body`, `id`.",
    "pull.delete_review": "A pending review was discarded. Data: `id`.",
    "pull.dismiss_review": "A review was dismissed. Data: `message`, `id`.",
    "pull.review_comment": (
        "An inline comment was added. Data: `body`, `path`, `line`, `in_reply_to`, `id`, and `pending`, which is true "
        "if it waited for its review to be submitted."
    ),
    "pull.edit_review_comment": "An inline comment was changed. Data: `body`, `id`.",
    "pull.delete_review_comment": "An inline comment was deleted. Data: `id`.",
    "pull.resolve_thread": "A review thread was resolved. Data: `path`, `line`.",
    "pull.unresolve_thread": "A review thread was reopened. Data: `path`, `line`.",
    "pull.update_branch": "The head was brought up to date with the base. Data: `method` (`merge` or `rebase`), `sha`.",
    "pull.merge": (
        "It was merged. Data: `method` (`merge`, `squash`, `rebase`, or `push` if its commits reached the base in "
        "another way), `sha`, `auto`, and `bypassed`, which is true if an admin overrode the branch's protection."
    ),
    "pull.enable_auto_merge": "Auto-merge was turned on. Data: `method`.",
    "pull.disable_auto_merge": "Auto-merge was turned off.",
    "pull.revert": "A pull request that undoes it was opened. Data: `revert`, the new one's number.",
    "attachment.create": "An image or video was uploaded, as by gh's `--attach`. Data: `name`, `size`, `url`.",
    "attachment.read": "An uploaded image or video was delivered. Data: `name`.",
    "check.read": "A commit's statuses or check runs were delivered. Data: `sha`.",
    "check.status": "A commit status was set. Data: `sha`, `context`, `state`.",
    "check.create": "A check run was created. Data: `sha`, `name`, `status`, `conclusion`.",
    "check.edit": "A check run was changed. Data: `sha`, `name`, `status`, `conclusion`.",
}
