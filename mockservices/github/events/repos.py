"""Actions on repositories and their code."""

_MOVE = (
    "`ref` is its full name, `before` and `after` are SHAs or null, `forced` says that commits were lost,"
    " and `bypassed` lists the rules of protection that an admin's direct write got past."
)

ACTIONS = {
    "repo.read": "A repository's details were delivered.",
    "repo.list": "Repositories were listed. `owner` is whose, or null for the actor's own or a repository's forks.",
    "repo.create": "A repository was created. `private`, and `template` if it came from one.",
    "repo.edit": (
        "A repository's settings or topics were changed. Each new value is under its REST name: `description`,"
        " `homepage`, `topics`, `private`, `default_branch`, `is_template`, `has_issues`, `has_projects`, `has_wiki`,"
        " `has_discussions`, `allow_forking`, `allow_merge_commit`, `allow_squash_merge`, `allow_rebase_merge`,"
        " `allow_auto_merge`, `allow_update_branch`, `delete_branch_on_merge`, `merge_commit_title`,"
        " `merge_commit_message`, `squash_merge_commit_title`, `squash_merge_commit_message`, `advanced_security`,"
        " `secret_scanning`, `secret_scanning_push_protection`."
    ),
    "repo.rename": "A repository was renamed. The action's repo is the old full name, and `to` the new one.",
    "repo.archive": "A repository was archived.",
    "repo.unarchive": "A repository was taken out of the archive.",
    "repo.delete": "A repository was deleted.",
    "repo.fork": "A repository was forked. `fork` is the fork's full name. Asking again gives only `repo.read`.",
    "repo.sync": "A fork's `branch` was brought up to date with its parent's.",
    "repo.download": "An archive of the code was delivered. `ref`, `format`.",
    "deploy_key.list": "Deploy keys were listed, or one was delivered.",
    "deploy_key.create": "A deploy key was added. `title`, `read_only`.",
    "deploy_key.delete": "A deploy key was removed. `title`.",
    "autolink.list": "Autolinks were listed, or one was delivered.",
    "autolink.create": "An autolink was added. `key_prefix`, `url_template`.",
    "autolink.delete": "An autolink was removed. `key_prefix`.",
    "git.fetch": "git asked for objects, as a clone does, and a fetch or pull that finds something new.",
    "git.push": "git pushed one ref. " + _MOVE,
    "ref.list": "Branches, tags or other refs were listed, by the API or by git. `prefix`.",
    "ref.read": "One branch, tag or other ref was looked up. `ref`.",
    "ref.create": "A branch, tag or other ref was created, by any route. " + _MOVE,
    "ref.update": "A ref was moved, by any route: a push, a file written, a merge. The keys are those of `ref.create`.",
    "ref.delete": "A ref was deleted, by any route. The keys are those of `ref.create`.",
    "branch.rename": "A `branch` was renamed. `to`.",
    "branch.merge": "`head` was merged into the branch `base` with no pull request. `sha` is the merge commit.",
    "branch.link": "A `branch` was created for an issue, as by `gh issue develop`. `branch_repo` is where.",
    "branch.unlink": "A `branch` was unlinked from an issue, and stays.",
    "branch.protect": (
        "The protection of a `branch` was set or changed. Each new value is under its name in a seed:"
        " `required_approvals`, `required_checks`, `strict`, `enforce_admins`, `dismiss_stale_reviews`,"
        " `require_conversation_resolution`, `require_linear_history`, `allow_force_pushes`, `allow_deletions`."
    ),
    "branch.unprotect": "The protection of a `branch` was removed.",
    "branch.read_protection": "The protection of a `branch` was delivered.",
    "file.read": "A file's content was delivered by the API. `path` (null if asked for by SHA), `sha` of the blob.",
    "file.list": "A folder or tree was listed. `path` (null if it was asked for by SHA).",
    "file.write": "A file was created or replaced by the API. `path`, `branch`, `message`, `sha` of the commit.",
    "file.delete": "A file was deleted by the API. The keys are those of `file.write`.",
    "commit.list": "History was listed. `ref`.",
    "commit.read": "One commit was delivered. `sha`.",
    "commit.compare": "Two commits were compared. `base`, `head`.",
    "object.read": "An annotated tag was delivered. `sha`.",
    "object.create": "A git object was stored by the API, and no ref points at it yet. `type`, `sha`.",
}
