"""An overlay behaves as a plain copy of its base would, and never changes the base."""

import orjson
from hypothesis import given, settings
from hypothesis import strategies as st

from mockservices.github.model.issues import EVENTS_OF_ISSUE, TimelineEvent
from mockservices.kernel.codec import apply_changes, as_change
from mockservices.kernel.state import State


def event(id, issue_id, second, **details):
    return TimelineEvent(
        id=id, repo_id=1, issue_id=issue_id, kind="x", actor_id=1, created_at=f"{second:02}", details=details
    )


events = st.builds(event, st.integers(1, 8), st.integers(1, 3), st.integers(0, 4))
steps = st.lists(st.one_of(events, st.integers(1, 8), st.just("look")), max_size=30)


def grouped(rows, issue_id):
    return sorted((row for row in rows if row.issue_id == issue_id), key=lambda row: (row.created_at, row.id))


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(events, max_size=8), steps)
def test_an_overlay_matches_a_dict(seeded, steps):
    base = State()
    for row in seeded:
        base.put(row)
    original = {row.id: row for row in seeded}
    state, model, lent = State(base), dict(original), []
    for step in [*steps, "look"]:
        if step == "look":
            for issue_id in (1, 2, 3):
                lent.append((state.find(EVENTS_OF_ISSUE, issue_id), grouped(model.values(), issue_id)))
        elif isinstance(step, int):
            assert state.assign(TimelineEvent, step, None) == model.pop(step, None)
        else:
            state.put(step)
            model[step.id] = step
    assert all(list(found) == expected for found, expected in lent)
    for copy in (state, state.fork(), state.flattened()):
        assert copy.all(TimelineEvent) == [model[id] for id in sorted(model)]
        assert list(copy.find(EVENTS_OF_ISSUE, 1)) == grouped(model.values(), 1)
    assert list(base.find(EVENTS_OF_ISSUE, 1)) == grouped(original.values(), 1)
    changed = {(before or after).id for before, after in state.differences()}
    assert changed == {id for id in range(1, 9) if original.get(id) != model.get(id)}


def test_a_row_comes_back_from_json_as_it_was():
    row, state = event(1, 1, 1, names=("a", "b"), label={"ids": (1,)}), State()
    apply_changes(state, orjson.loads(orjson.dumps([as_change(row)])))
    assert state.all(TimelineEvent) == [row]
