"""Work that starts from a file, or from a new interpreter. Peak memory is read from /proc, so it needs Linux."""

import runpy
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import pokereval as pe

BARE = """
table = pq.read_table("in.parquet")
pe.equity_many(table.select(["hero", "villain"]), table["board"])
pq.write_table(table, "out.parquet")
"""
BATCH = 'assert not run("batch in.parquet -o out.parquet --hands hero,villain --board board".split())'


def in_new_process(setup, code, folder=None):
    """The best seconds of three runs, and the peak memory in MB."""
    program = f"""import re, time
{setup}
start = time.perf_counter()
{code}
print(time.perf_counter() - start, re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""
    runs = [subprocess.check_output([sys.executable, "-c", program], cwd=folder).split()[-2:] for _ in range(3)]
    return min(float(seconds) for seconds, _ in runs), max(int(peak) for _, peak in runs) // 1024


@pytest.mark.parametrize("shown", [0, 3])
@pytest.mark.parametrize("count", [1_000_000, 10_000_000])
def test_batch(record, tmp_path, count, shown):
    cards = pe.deal(count, 4 + shown, seed=1)
    parts = {"hero": cards[:, :2], "villain": cards[:, 2:4], "board": cards[:, 4:]}
    pq.write_table(
        pa.table({name: pe.format_cards(part, sep="") for name, part in parts.items()}), tmp_path / "in.parquet"
    )
    setup = "import pyarrow.parquet as pq, pyarrow.dataset, pokereval as pe; from pokereval._cli import run"
    for name, code in {"read, call and write": BARE, "pokereval batch": BATCH}.items():
        seconds, peak = in_new_process(setup, code, tmp_path)
        record(
            f"{count:,} Parquet rows {'on the flop' if shown else 'preflop'}, a row",
            name,
            seconds / count,
            f"{peak} MB",
        )


def test_a_million_tables(record):
    code = """tables = pe.Tables(1_000_000, [200] * 6, seed=1)
for _ in range(24):
    tables.step(pe.Tables.CALL)"""
    seconds, peak = in_new_process("import pokereval as pe", code)
    record("a million six-seat tables, a hand", "dealt and checked down", seconds / 1e6, f"{peak} MB")


def test_starting(record):
    record("starting", "import, after NumPy's", in_new_process("import numpy", "import pokereval")[0])
    for game, cards in {"holdem": "AsKs", "omaha": "AsKsQsJs"}.items():
        first = f"pe.rank({cards!r}, '2c3c4c', game={game!r})"
        record("starting", f"the first rank of {game}", in_new_process("import pokereval as pe", first)[0])


@pytest.mark.parametrize("reader", ["pokereval", "pokerkit"])
def test_replay(measure, tmp_path, monkeypatch, reader):
    path = tmp_path / "hands.phhs"
    monkeypatch.setattr(sys, "argv", ["bots", str(path)])
    runpy.run_path(Path(__file__).parent.parent / "examples/bots.py")

    def job():
        if reader == "pokereval":
            return [history.replay().stacks for history in pe.phh.read(path)]
        with path.open("rb") as file:
            return [list(history)[-1].stacks for history in pytest.importorskip("pokerkit").HandHistory.load_all(file)]

    assert len(measure("reading and replaying, a hand", reader, job, 100)) == 100
