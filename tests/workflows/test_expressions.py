"""What the comparison with GitHub's evaluator leaves out: templates, conditions and limits."""

import subprocess
import sys

import pytest

from mockservices.github.workflows.expressions import Evaluator, ExpressionError, Status


def test_templates():
    evaluator = Evaluator({"a": {"list": [1]}}, hash_files="+".join)
    assert evaluator.text("${{ 'it''s }} o''k' }}, ${{ a.none }}${{ a.list }} }}") == "it's }} o'k, Array }}"
    assert evaluator.expand({"${{ 1 }}": ["${{ a.list }}", " ${{ true }}"]}) == {"1": [[1], " true"]}
    assert evaluator.evaluate("hashFiles('a', 2)") == "a+2"


@pytest.mark.parametrize(
    ("condition", "when"),
    [
        (None, "success"),
        ("1 == 1", "success"),
        ("'always()' != ''", "success"),
        ("${{ false }}", ""),
        ("${{ false }} && ${{ false }}", "success"),
        ("failure()", "failure"),
        ("${{ !CANCELLED() }}", "success failure"),
        ("always()", "success failure cancelled"),
    ],
)
def test_a_condition_needs_success_unless_it_asks_for_a_status(condition, when):
    statuses = {name: Status(*(name == each for each in Status._fields)) for name in Status._fields}
    assert [name for name, each in statuses.items() if Evaluator({}, status=each).condition(condition)] == when.split()


@pytest.mark.parametrize(
    "expression",
    [
        "(" * 5000 + "1" + ")" * 5000,
        "!" * 5000 + "1",
        "1" + "==1" * 5000,
        "(" * 25 + "1" + ("==1" * 24 + ")") * 25,
        "'" + "a" * 21_000 + "'",
        "toJSON(" * 40 + "'\"'" + ")" * 40,
        "fromJSON('" + "[" * 10_000 + "]" * 10_000 + "')",
    ],
    ids=lambda text: text[:12],
)
def test_limits(expression):
    with pytest.raises(ExpressionError, match=r"Exceeded max|maximum allowed memory|nested more than"):
        Evaluator({}).evaluate(expression)


def test_half_of_a_surrogate_pair_becomes_text_that_can_be_stored():
    assert Evaluator({}).evaluate(r"""fromJSON('"\ud800"')""") == "?"


def test_it_needs_only_the_standard_library():
    script = """if True:
        import sys
        before = set(sys.modules)
        import mockservices.github.workflows.expressions
        print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["mockservices"]
