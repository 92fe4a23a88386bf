"""Prints what the package offers: all categories, or those named as arguments. See `test_releases.py`."""

import os
import sys
import tempfile

from tests.release import actions, commands, graphql_schema, python_names, rest_routes, seed_keys, variables

CATEGORIES = {
    "python": python_names.names,
    "pytest": python_names.plugin,
    "command": commands.facts,
    "seed": seed_keys.facts,
    "action": actions.facts,
    "variable": variables.facts,
    "rest": rest_routes.facts,
    "graphql": graphql_schema.facts,
}


def main(categories):
    with tempfile.TemporaryDirectory() as home:
        # The list must not depend on who asks, and no instance of theirs may be touched.
        kept = {name: os.environ[name] for name in ("PATH", "TMPDIR", "PYTHONDONTWRITEBYTECODE") if name in os.environ}
        os.environ.clear()
        os.environ.update(kept, HOME=home)
        for category in categories:
            print(*(f"{category} {fact}" for fact in sorted(set(CATEGORIES[category]()))), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:] or CATEGORIES)
