"""Times work per item, and ends with a table in which each row is a multiple of the first of its group."""

from collections import defaultdict

import pytest

ROWS = defaultdict(list)


@pytest.fixture
def record():
    """For what is timed in another process."""
    return lambda group, name, seconds, note="": ROWS[group].append((name, seconds * 1e9, note))


@pytest.fixture
def measure(benchmark, record):
    def run(group, name, job, items=1, rounds=None):
        benchmark.group = group
        result = benchmark.pedantic(job, rounds=rounds, warmup_rounds=1) if rounds else benchmark(job)
        if benchmark.stats:
            record(group, name, benchmark.stats["min"] / items)
        return result

    return run


def pytest_terminal_summary(terminalreporter):
    for group, rows in ROWS.items():
        terminalreporter.section(group, sep="-")
        for name, each, note in rows:
            line = f"{name:44}{each:18,.2f} ns{1e3 / each:12.4g} M/s{each / rows[0][1]:14,.2f} x  {note}"
            terminalreporter.line(line.rstrip())
