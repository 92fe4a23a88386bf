"""Events of GitHub Actions."""

from mockservices.kernel.events import Key, declare

# What the world does by itself. A filter finds these only by their exact names, or they would pass for the agent's.
BOOKKEEPING = frozenset(["run.create", "run.complete", "job.complete"])

_PATH = Key(str, "its path")
_RUN: dict[str, type | Key] = {"id": Key(int, "the run's"), "workflow": Key(str, "its name"), "sha": str}
_JOB: dict[str, type | Key] = {"id": Key(int, "the job's"), "name": str, "run_id": int}
_BY_NAME = "Only its exact name finds it."

declare("workflow.list", "Workflows were listed.")
declare("workflow.read", "One workflow's details were delivered.", workflow=_PATH)
declare("workflow.read_permissions", "Whether Actions is enabled was delivered.")
declare("workflow.enable", "A workflow was enabled.", workflow=_PATH)
declare("workflow.disable", "A workflow was disabled.", workflow=_PATH)
declare(
    "workflow.dispatch",
    "A workflow was started by hand.",
    workflow=_PATH,
    ref=Key(str, "its full name"),
    sha=str,
    inputs=Key(dict, "as text, with the defaults"),
)

declare("run.list", "Workflow runs were listed.")
declare("run.read", "A run or its jobs were delivered.", **_RUN)
declare(
    "run.rerun",
    "A run was started again, in whole or in part.",
    **_RUN,
    jobs=Key(list, "the names of those to do again"),
    job_ids=Key(list, "their ids in the attempt before"),
    debug=bool,
)
declare("run.cancel", "A run was cancelled.", **_RUN)
declare("run.delete", "A run was deleted. Its checks stay.", **_RUN)
declare("run.delete_logs", "A run's logs were deleted.", **_RUN)
declare("run.create", f"A run was set off. {_BY_NAME}", **_RUN, event=str, branch=str)
declare("run.complete", f"A run ended. {_BY_NAME}", **_RUN, event=str, branch=str, conclusion=str)
declare("job.complete", f"A job ended. {_BY_NAME}", **_JOB, conclusion=str)
declare("job.read_log", "A job's log was delivered: by itself, in its run's zip, or on its page.", **_JOB)

declare("artifact.list", "Artifacts were listed, or one's details were delivered.")
declare("artifact.download", "An artifact's files were delivered.", id=int, name=str)
declare("artifact.delete", "An artifact was deleted.", id=int, name=str)
declare("cache.list", "Caches were listed, or their size was delivered.")
declare("cache.delete", "A cache was deleted.", id=int, key=str)
