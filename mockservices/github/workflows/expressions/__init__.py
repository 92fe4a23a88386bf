"""The `${{ }}` language. It imports only the standard library, since the runner uses it inside the sandbox."""

from mockservices.github.workflows.expressions.evaluator import Evaluator, Status
from mockservices.github.workflows.expressions.syntax import STATUS_FUNCTIONS, check, check_condition
from mockservices.github.workflows.expressions.values import Budget, ExpressionError, is_truthy, to_json, to_text

__all__ = [
    "STATUS_FUNCTIONS",
    "Budget",
    "Evaluator",
    "ExpressionError",
    "Status",
    "check",
    "check_condition",
    "is_truthy",
    "to_json",
    "to_text",
]
