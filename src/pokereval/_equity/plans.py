"""A plan is one way to answer a spot, with an estimate of its work, so that the cheapest can be chosen."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from pokereval._base.limits import MOST_EXACT_NS
from pokereval._base.threads import Progress

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Plan(Generic[Answer]):
    cost_ns: float  # on one core; it comes from a count of the work and never from a clock, so all machines agree
    run: Callable[[int | None, Progress], Answer]  # given the workers and the progress


def cheapest(plans: Iterable[Plan[Answer]]) -> Plan[Answer]:
    return min(plans, key=lambda plan: plan.cost_ns)


def past_the_limit(cost_ns: float) -> str:
    """Put an estimate in words, for a count that is refused."""
    minutes = cost_ns / 60e9
    size, unit = (
        (minutes, "minutes")
        if minutes < 120
        else (minutes / 60, "hours")
        if minutes < 2880
        else (minutes / 1440, "days")
    )
    shown = f"{size:,.0f}" if size < 1e6 else f"{size:.0e}"
    return f"about {shown} {unit} of work for one core, past the limit of {MOST_EXACT_NS / 60e9:.0f} minutes"
