"""Check and time any evaluator on standard seeded workloads."""

from pokereval._bench.report import Report, Result
from pokereval._bench.running import run

__all__ = ["Report", "Result", "run"]
