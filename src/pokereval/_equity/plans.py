"""A plan is one way to answer a spot, with an estimate of its work, so that the cheapest can be chosen."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from pokereval._base.threads import Progress

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Plan(Generic[Answer]):
    cost_ns: float  # on one core; it comes from a count of the work and never from a clock, so all machines agree
    run: Callable[[int | None, Progress], Answer]  # given the workers and the progress


def cheapest(plans: Iterable[Plan[Answer]]) -> Plan[Answer]:
    return min(plans, key=lambda plan: plan.cost_ns)
