"""GitHub's published descriptions, fetched from npm into `.tools/` at pinned versions. They are never committed."""

import os
import subprocess
import tarfile
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import orjson

TOOLS = Path(os.environ.get("MOCKSERVICES_TOOLS") or Path(__file__).resolve().parents[2] / ".tools")
GRAPHQL = "@octokit/graphql-schema@16.0.0"
OPENAPI = "@octokit/openapi@24.0.0"
WEBHOOKS = "@octokit/openapi-webhooks@12.1.0"
EXPRESSIONS = "@actions/expressions@0.3.61"


def _file(package: str, member: str) -> Path:
    target = TOOLS / "published" / f"{package.partition('/')[2]}-{Path(member).name}"
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            subprocess.run(["npm", "pack", "--silent", package], cwd=scratch, check=True, stdout=subprocess.DEVNULL)
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
                content = archive.extractfile(f"package/{member}")
                assert content is not None
                (Path(scratch) / "file").write_bytes(content.read())
            (Path(scratch) / "file").replace(target)
    return target


def graphql_sdl_path() -> Path:
    return _file(GRAPHQL, "schema.graphql")


def openapi_path() -> Path:
    return _file(OPENAPI, "generated/api.github.com.json")


def webhooks_path() -> Path:
    return _file(WEBHOOKS, "generated/api.github.com.json")


def expressions_path() -> Path:
    """The main module of GitHub's own evaluator of workflow expressions, for Node."""
    target = TOOLS / "published" / EXPRESSIONS.partition("/")[2]
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", f"{scratch}/new", EXPRESSIONS]
            subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
            with suppress(OSError):  # another of pytest's workers was quicker
                (Path(scratch) / "new").replace(target)
    return target / "node_modules/@actions/expressions/dist/index.js"


def introspection_path() -> Path:
    return _file(GRAPHQL, "schema.json")


@cache
def graphql_types() -> dict[str, Any]:
    content = orjson.loads(introspection_path().read_bytes())
    return {kind["name"]: kind for kind in content.get("data", content)["__schema"]["types"]}


@cache
def openapi() -> Any:
    return orjson.loads(openapi_path().read_bytes())


def followed(node: Any) -> Any:
    """What a `$ref` of the REST description points at, or the node itself."""
    while "$ref" in node:
        keys, node = node["$ref"].split("/")[1:], openapi()
        for key in keys:
            node = node[key]
    return node


if __name__ == "__main__":
    print(graphql_sdl_path(), introspection_path(), openapi_path(), webhooks_path(), expressions_path(), sep="\n")
