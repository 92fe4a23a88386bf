"""Parses the workflow files of a commit, each once for the whole process."""

from collections.abc import Iterator

from mockservices.github.core.call import Call
from mockservices.github.core.code import code
from mockservices.github.gitstore.memo import MEMO
from mockservices.github.gitstore.store import Store
from mockservices.github.model.repos import Repo
from mockservices.github.workflows import documents
from mockservices.github.workflows.documents import Invalid, OverLimit
from mockservices.github.workflows.expressions import Budget
from mockservices.github.workflows.workflow import FOLDER, Workflow, is_workflow_path, parse_workflow

MAX_FILES = 100
MAX_BYTES = 2 * 1024 * 1024  # of all the files of a commit, and of all that one workflow calls


class Reader:
    """For one write. It raises ExpressionError before it has read more than the cache of parsed files would hold."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self._budget = Budget(2 * MAX_BYTES + documents.MAX_BYTES)
        self._read: dict[str, Workflow | Invalid] = {}
        self._commits: dict[str, list[tuple[str, Workflow | Invalid]]] = {}

    def at_commit(self, repo: Repo, sha: str) -> list[tuple[str, Workflow | Invalid]]:
        """Each path, with its workflow or what is wrong with it."""
        if sha not in self._commits:
            self._commits[sha] = list(self._files(repo, sha))
        return self._commits[sha]

    def _files(self, repo: Repo, sha: str) -> Iterator[tuple[str, Workflow | Invalid]]:
        objects = code.store(self.call, repo)
        folder = objects.entry(sha, FOLDER)
        entries = objects.entries(folder.sha, f"{FOLDER}/") if folder and folder.kind == "tree" else ()
        self._budget.spend(min(10 * len(entries), MAX_BYTES))  # so that one commit always fits
        size = 0
        for count, entry in enumerate(each for each in entries if each.kind == "blob" and is_workflow_path(each.path)):
            size += min(objects.size(entry.sha), documents.MAX_BYTES)
            if count >= MAX_FILES or size > MAX_BYTES:
                limit = f"{MAX_FILES} workflow files, of {MAX_BYTES >> 20} MiB together"
                yield entry.path, OverLimit(f"A commit may have {limit}. This one and those after it were not read")
                return
            yield entry.path, self.parsed(objects, entry.sha)

    def parsed(self, objects: Store, blob: str) -> Workflow | Invalid:
        def parse() -> Workflow | Invalid:
            try:
                documents.check_size(objects.size(blob))
                return parse_workflow(objects.blob(blob))
            except Invalid as error:
                return type(error)(str(error))  # without the traceback, which holds the whole document

        if blob not in self._read:
            self._budget.spend(size := min(objects.size(blob), documents.MAX_BYTES))
            self._read[blob] = MEMO.get(("workflow", blob), parse, lambda _: 10 * size)
        return self._read[blob]
