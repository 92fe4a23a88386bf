"""How a query's parts are grouped. GitHub has an older syntax, and for issues an advanced, Boolean syntax."""

from mockservices.github.core.search.syntax import (
    All,
    AnyOf,
    Keyword,
    Node,
    Not,
    Qualifier,
    all_of,
    any_of,
    conjuncts,
    leaves,
)

SCOPES = ("repo", "user", "org", "owner")
VISIBILITIES = ("public", "private", "internal")
_ALTERNATIVES = ("author", "involves", "language", "license", "extension")


def is_scope(node: Node) -> bool:
    """Whether the node has only qualifiers that say where to search, such as `repo:`."""
    found = list(leaves(node))
    return bool(found) and all(isinstance(leaf, Qualifier) and leaf.name in SCOPES for leaf, _ in found)


def advanced(node: Node) -> Node:
    """`repo:a/b x OR y` looks for y in a/b too."""
    if not isinstance(node, AnyOf):
        return node
    scopes = [[part for part in conjuncts(branch) if is_scope(part)] for branch in node.parts]
    shared = [all_of(scope) for branch, scope in zip(node.parts, scopes, strict=True) if scope and not is_scope(branch)]
    if not shared:
        return node
    return any_of(
        [
            branch if scope else all_of([any_of(shared), branch])
            for branch, scope in zip(node.parts, scopes, strict=True)
        ]
    )


def older(node: Node) -> Node:
    """Qualifiers filter the whole query, and several of one kind, such as `repo:`, mean any of them."""
    groups: dict[object, list[Node]] = {}
    for position, part in enumerate(conjuncts(_filters_outside(node))):
        groups.setdefault(_kind(part) or position, []).append(part)
    return all_of(any_of(group) for group in groups.values())


def _filters_outside(node: Node) -> Node:
    """`a OR b is:open` is `(a OR b) is:open`. A qualifier stays inside only as an operand of the OR."""
    if not isinstance(node, AnyOf):
        return node
    outside: list[Node] = []
    branches: list[Node] = []
    for position, branch in enumerate(node.parts):
        parts = conjuncts(branch)
        if any(isinstance(leaf, Keyword) for leaf, _ in leaves(branch)):
            inside = [part for part in parts if not _is_filter(part)]
        elif 0 < position < len(node.parts) - 1:
            inside = list(parts)
        else:
            inside = [parts[0 if position else -1]]
        outside += [part for part in parts if part not in inside]
        branches.append(all_of(inside))
    return All((any_of(branches), *outside))


def _is_filter(node: Node) -> bool:
    return isinstance(node.part if isinstance(node, Not) else node, Qualifier)


def _kind(node: Node) -> str | None:
    if not isinstance(node, Qualifier):
        return None
    if node.name == "is" and node.values[0].lower() in VISIBILITIES:
        return "visibility"
    return "scope" if node.name in SCOPES else node.name if node.name in _ALTERNATIVES else None
