"""Large seeds."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing

import mockservices
from scripts.lib.bench.instances import Client, backlog, issue_list_query
from scripts.lib.bench.measuring import Row, in_a_new_process, medians, memory_mb, milliseconds

_different = itertools.count()  # as in an episode, no request repeats


def _loading(folder: str) -> tuple[float, float]:
    mockservices.load_seed("triage")  # the imports are not the seed's cost
    before = memory_mb()
    return milliseconds(lambda: mockservices.load_seed(folder)), memory_mb("VmHWM") - before


def _reads(stack: ExitStack, issues: int) -> dict[str, Callable[[], float]]:
    env = stack.enter_context(mockservices.start(backlog(issues))).env
    client, path = stack.enter_context(closing(Client(env))), f"/repos/{env['GH_REPO']}/issues"
    query = issue_list_query(env["GH_REPO"])
    client.send(f"{path}/500/comments", {"body": "An overlay must not slow a read down."})
    reads = {
        "GET one issue": lambda: client.send(f"{path}/500?n={next(_different)}"),
        "the first page over REST": lambda: client.send(f"{path}?n={next(_different)}"),
        "the first page of `gh issue list`": lambda: client.send("/graphql", {**query, "n": next(_different)}),
    }
    return {name: lambda read=read: milliseconds(read) for name, read in reads.items()}


def rows() -> Iterator[Row]:
    yield Row("`seed generate`, 10,000 issues", milliseconds(lambda: backlog.__wrapped__(10_000)), "ms")
    (small_time, small_memory), (time, memory) = (in_a_new_process(_loading, backlog(n)) for n in (10_000, 100_000))
    yield Row("100,000 issues: load time", time, "ms", small_time, "10,000 issues", at_most=12)
    yield Row("100,000 issues: peak memory", memory, "MB", small_memory, "10,000 issues", at_most=12)
    with ExitStack() as stack:
        few, many = _reads(stack, 1000), _reads(stack, 100_000)
        for name in few:
            figure, baseline = medians(200, many[name], few[name])
            yield Row(f"100,000 issues: {name}", figure, "ms", baseline, "1,000 issues", at_most=2)
