"""The runs of a repository's own workflows."""

from collections.abc import Sequence

from mockservices.kernel.events import Event
from mockservices.kernel.scheduler import Prepare
from mockservices.kernel.transaction import Transaction

DUE_WORK: dict[str, Prepare] = {}


def react(transaction: Transaction, events: Sequence[Event]) -> None:
    pass
