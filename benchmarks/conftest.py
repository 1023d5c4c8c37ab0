"""Times work per item, and ends with tables in which each row is a multiple of another."""

from collections import defaultdict
from typing import NamedTuple

import pytest

ROWS = defaultdict(list)
CELLS = {}


class Cell(NamedTuple):
    call: str
    rows: int
    data: str
    family: str
    form: str


@pytest.fixture
def record():
    """For what is timed in another process."""
    return lambda group, name, seconds, note="": ROWS[group].append((name, seconds * 1e9, note))


@pytest.fixture
def record_cell():
    def add(call, rows, data, family, form, seconds):
        CELLS[Cell(call, rows, data, family, form)] = seconds * 1e9 / rows

    return add


@pytest.fixture
def measure(benchmark, record):
    def run(group, name, job, items=1, rounds=None):
        benchmark.group = group
        result = benchmark.pedantic(job, rounds=rounds, warmup_rounds=1) if rounds else benchmark(job)
        if benchmark.stats:
            record(group, name, benchmark.stats["min"] / items)
        return result

    return run


def over_neighbours():
    """Give each cell's time over that of its fastest neighbour, with the cell and the neighbour."""
    alike = defaultdict(list)
    for cell in CELLS:
        alike[cell.call, cell.rows, cell.family].append(cell)
    for cells in alike.values():
        for cell in cells:
            neighbours = [other for other in cells if other.data == cell.data or other.form == cell.form]
            fastest = min(neighbours, key=CELLS.get)
            yield CELLS[cell] / CELLS[fastest], cell, fastest


def pytest_terminal_summary(terminalreporter):
    for group, rows in ROWS.items():
        terminalreporter.section(group, sep="-")
        for name, each, note in rows:
            line = f"{name:44}{each:18,.2f} ns{1e3 / each:12.4g} M/s{each / rows[0][1]:14,.2f} x  {note}"
            terminalreporter.line(line.rstrip())
    if CELLS:
        terminalreporter.section("each cell over its fastest neighbour, and its time for a row", sep="-")
    for ratio, cell, fastest in sorted(over_neighbours(), reverse=True):
        place = f"{cell.call:40}{cell.rows:10,}  {cell.data:8}{cell.form:28}"
        terminalreporter.line(f"{ratio:8,.1f} x  {place}{CELLS[cell]:14,.2f} ns  over {fastest.data} {fastest.form}")
