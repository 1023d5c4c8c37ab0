import csv
import json
import threading

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import pokereval as pe

CLEAN = 'id,hero,villain,board,note\n007,AsKs,QdQc,,José\n2,AsKs,QdQc,Kh 9s 4d,"a, b"\n3,7h6h,2c2d,Kh9s4d5h,\n'
SEATS = ["--hands", "hero,villain", "--board", "board"]
EXPECTED = pe.equity_many([["AsKs", "QdQc"]] * 2 + [["7h6h", "2c2d"]], [None, "Kh9s4d", "Kh9s4d5h"])


def rows_of(path, delimiter=","):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(",", ";").replace("a; b", "a, b").encode(),
        CLEAN.replace(",", "\t").replace("a\t b", "a, b").encode(),
        ("All-ins, March\n\n" + CLEAN).encode(),
        CLEAN.replace("\n", "\n\n,,,,\n").encode(),
        CLEAN.replace("hero,villain,board", "Hero, VILLAIN ,Board").encode(),
        CLEAN.replace("AsKs", "A♠ K♠").encode(),
        CLEAN.removesuffix(",\n").encode(),
    ],
    ids=lambda saved: "",
)
def test_files_as_people_save_them(cli, tmp_path, saved):
    (tmp_path / "in.csv").write_bytes(saved)
    assert cli("batch", "in.csv", "-o", "out.csv", *SEATS)[0] == 0
    _, *rows = rows_of(tmp_path / "out.csv")
    assert [[row[0], row[4]] for row in rows] == [["007", "José"], ["2", "a, b"], ["3", ""]]
    assert [list(map(float, row[5:])) for row in rows] == EXPECTED.tolist()


def test_parquet_keeps_its_columns_over_many_pieces(cli, tmp_path):
    cards = pe.deal(150_000, 7, seed=1)
    table = pa.table({"n": np.arange(len(cards)), "rank": np.ones(len(cards)), "hand": pe.format_cards(cards)})
    pq.write_table(table, tmp_path / "in.parquet")
    summary = json.loads(cli("batch", "in.parquet", "-o", "out.parquet", "--hands", "hand", "--json")[1])
    assert (summary["rows"], summary["columns"]) == (150_000, ["rank_2", "name"])
    written = pq.read_table(tmp_path / "out.parquet")
    assert written.select(range(3)).equals(table)
    assert np.array_equal(written["rank_2"], pe.rank(cards))
    assert written["name"][149_999].as_py() == pe.evaluate(cards[-1]).name()


def test_both_sides_of_a_split_game(cli, tmp_path):
    (tmp_path / "in.csv").write_text("hand\nAs2s3s4s5s\nAsKsQsJsTs\n")
    cli("batch", "in.csv", "-o", "out.tsv", "--hands", "hand", "--game", "stud8")
    assert rows_of(tmp_path / "out.tsv", "\t")[2] == ["AsKsQsJsTs", "7462", "royal flush", "0", ""]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("4,AsKs,QdXx,,", "column 'villain': cannot read 'Xx'"),
        ("4,AsKs,QdQc,As2c3c,", "column 'hero': As appears twice (see column 'board')"),
        ("4,AsKs,,,", "columns 'hero', 'villain': equity needs 2"),
        ("4,AsKs,QdQc", "column 'board': the row ends before it"),
        ("4,AsKs,QdQc,,,extra", "6 cells under 5 headers, with 'extra' left over"),
    ],
)
def test_a_bad_row(cli, tmp_path, row, cause):
    (tmp_path / "in.csv").write_text(f"Title\n{CLEAN}\n{row}\n5,AsKs,QdQc,,\n", "utf-8")
    (tmp_path / "out.csv").write_text("before")
    status, _, errors = cli("batch", "in.csv", "-o", "out.csv", *SEATS)
    assert status == 2 and f"in.csv: line 7, {cause}" in errors
    assert ((tmp_path / "out.csv").read_text(), len(list(tmp_path.iterdir()))) == ("before", 2)
    assert cli("batch", "in.csv", "-o", "out.csv", *SEATS, "--on-error", "keep")[0] == 0
    *_, bad, good = rows_of(tmp_path / "out.csv")
    assert bad[5:7] == ["", ""] and bad[7].startswith(cause)
    assert (float(good[5]), good[7]) == (EXPECTED[0, 0], "")


def test_an_open_quotation_mark_swallows_no_rows(cli, tmp_path):
    (tmp_path / "in.csv").write_text(CLEAN.replace("José", '"oops').replace('"a, b"', "x"))
    status, _, errors = cli("batch", "in.csv", "-o", "out.csv", *SEATS)
    assert status == 2 and "line 2: a quotation mark" in errors


def test_text_stays_text_in_a_spreadsheet(cli, tmp_path):
    (tmp_path / "in.csv").write_text("hand,=a,b\nAsKsQsJsTs,=1+1,-1.5\n")
    cli("batch", "in.csv", "-o", "out.csv", "--hands", "hand")
    assert [row[1:3] for row in rows_of(tmp_path / "out.csv")] == [["'=a", "b"], ["'=1+1", "-1.5"]]
    cli("batch", "in.csv", "-o", "out.csv", "--hands", "hand", "--verbatim")
    assert rows_of(tmp_path / "out.csv")[1][1] == "=1+1"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o in.csv --hands hero,villain", "replace the input"),
        ("-o out.xlsx --hands hero,villain", "must end in"),
        ("-o out.csv --hands hero,nobody", "no column called 'nobody'"),
        ("-o out.csv --hands hero,hero", "named twice"),
        ("-o out.csv --hands hero,villain --game razz", "does not cover razz"),
    ],
)
def test_refusals(cli, tmp_path, arguments, cause):
    (tmp_path / "in.csv").write_text(CLEAN, "utf-8")
    status, _, errors = cli("batch", "in.csv", *arguments.split())
    assert status == 2 and cause in errors
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


@pytest.mark.parametrize("failing", [0, 1, 2])
def test_a_failed_write_of_any_piece_keeps_the_old_output(cli, tmp_path, monkeypatch, failing):
    source, output = tmp_path / "in.parquet", tmp_path / "out.parquet"
    pq.write_table(pa.table({"hand": ["AsKsQsJsTs"] * 150_000}), source)
    output.write_bytes(b"old")
    pieces, write = iter(range(3)), pq.ParquetWriter.write_table

    def write_or_fail(writer, rows):
        if next(pieces) == failing:
            raise OSError("No space left on device")
        write(writer, rows)

    monkeypatch.setattr(pq.ParquetWriter, "write_table", write_or_fail)
    status, _, errors = cli("batch", source, "-o", output, "--hands", "hand")
    assert status == 2
    assert "No space left" in errors
    assert output.read_bytes() == b"old"
    assert sorted(tmp_path.iterdir()) == [source, output]


def test_one_worker_starts_no_thread(cli, tmp_path, monkeypatch):
    source, output = tmp_path / "in.csv", tmp_path / "out.parquet"
    source.write_text(CLEAN, "utf-8")
    monkeypatch.setattr(threading.Thread, "start", lambda thread: pytest.fail(f"{thread} was started"))
    assert cli("batch", source, "-o", output, *SEATS, "--workers", "1")[0] == 0
    assert pq.read_table(output)["hero_equity"].to_pylist() == EXPECTED[:, 0].tolist()
