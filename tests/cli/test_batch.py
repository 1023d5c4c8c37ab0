import csv
import gzip
import json
import threading

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import pokereval as pe
from support import FILES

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
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        gzip.compress(CLEAN.encode("utf-16"), mtime=0),
        CLEAN.replace(',"a, b"', ', "a, b"').encode(),
        ("sep=;\nhero\n" + CLEAN.replace(",", ";").replace("a; b", "a, b")).encode(),
        CLEAN.replace("QdQc,,", "DQ CQ,N/A,").encode(),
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
    assert (summary["rows"], summary["columns"]) == (150_000, ["rank_2", "name", "best_five"])
    written = pq.read_table(tmp_path / "out.parquet")
    assert written.select(range(3)).equals(table)
    assert np.array_equal(written["rank_2"], pe.rank(cards))
    assert written["name"][149_999].as_py() == pe.evaluate(cards[-1]).name()
    assert written["best_five"][149_999].as_py() == pe.format_cards(pe.evaluate(cards[-1]).cards)


def test_both_sides_of_a_split_game(cli, tmp_path):
    (tmp_path / "in.csv").write_text("hand\nAs2s3s4s5s\nAsKsQsJsTs\n")
    cli("batch", "in.csv", "-o", "out.tsv", "--hands", "hand", "--game", "stud8")
    assert rows_of(tmp_path / "out.tsv", "\t")[2] == [
        "AsKsQsJsTs",
        "7462",
        "royal flush",
        "As Ks Qs Js Ts",
        "0",
        "",
        "",
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("4,AsKs,QdZz,,", "column 'villain': 'QdZz' at position 0: 'Zz' is no card"),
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


def test_a_spreadsheet_with_one_card_a_column(cli, tmp_path):
    lines = ["Spots;;;;;;;;;;", "C1;C2;V1;V2;F1;F2;F3;Turn;River;a;b", "As;Ks;Qd;Qc;-;-;-;;;;",
             "SA;SK;DQ;CQ;Kh;9s;4d;NA;;;Qh", "As;Ks;Qd;Qc;Kh;9s;4d;;2c;;", "As;;Qd;Qc;;;;;;;"]  # fmt: skip
    (tmp_path / "in.csv").write_text("\r\n".join(lines), "utf-8-sig", newline="")
    joins = "--hands c1+c2,v1+v2 --board f1,f2,f3,turn,river --dead a,b --on-error keep"
    assert cli("batch", "in.csv", "-o", "out.csv.gz", *joins.split())[0] == 0
    header, *rows = csv.reader(gzip.decompress((tmp_path / "out.csv.gz").read_bytes()).decode().splitlines())
    assert header[11:] == ["C1+C2_equity", "V1+V2_equity", "error"]
    expected = pe.equity_many([["AsKs", "QdQc"]] * 2, [None, "Kh9s4d"], dead=[None, ["Qh"]])
    assert [list(map(float, row[11:13])) for row in rows[:2]] == expected.tolist()
    assert rows[2][13].endswith("'Turn', 'River': cell 4 of 5 is empty, but a later one has a card")
    assert rows[3][13].startswith("columns 'C1', 'C2': holdem takes 2 own cards")


def test_a_column_whose_name_has_a_joiner_is_one_column(cli, tmp_path):
    (tmp_path / "in.csv").write_text('a+b,"x,y"\nAsKs,QsJsTs\n')
    cli("batch", "in.csv", "-o", "out.csv", "--hands", "a+b", "--board", "x,y")
    assert rows_of(tmp_path / "out.csv")[1][2] == "7462"


@pytest.mark.parametrize(("name", "line"), [("stray_quote.csv", 2), ("ditto.tsv", 3), ("header.csv", 1)])
def test_rows_inside_a_stray_quotation_mark_are_not_lost(cli, tmp_path, name, line):
    (tmp_path / "header.csv").write_text('hero,villain,board,"note\nAsKs,QdQc,,6 ft 2"\n7h7d,AcKd,,\n')
    source = name if name == "header.csv" else FILES / name
    status, _, errors = cli("batch", source, "-o", "out.csv", *SEATS, "--on-error", "keep")
    assert status == 2 and f"line {line}: a quotation mark" in errors


def test_a_note_may_span_lines(cli, tmp_path):
    note = "he had\nAsKs\nwell, yes, no, maybe, ok"
    (tmp_path / "in.csv").write_text(CLEAN.replace("a, b", note), "utf-8", newline="")
    assert cli("batch", "in.csv", "-o", "out.csv", *SEATS)[0] == 0
    assert [row[4] for row in rows_of(tmp_path / "out.csv")] == ["note", "José", note, ""]


@pytest.mark.parametrize(("encoding", "line"), [("cp1251", 2), ("utf-16-le", 1), ("utf-16-be", 1)])
def test_an_encoding_without_a_mark_is_read_only_if_it_is_named(cli, tmp_path, encoding, line):
    (tmp_path / "in.csv").write_text(CLEAN.replace("José", "Иван"), encoding)
    status, _, errors = cli("batch", "in.csv", "-o", "out.csv", *SEATS)
    assert status == 2 and f"in.csv: line {line}: some bytes do not fit" in errors and "--encoding" in errors
    out = cli("batch", "in.csv", "-o", "out.csv", *SEATS, "--encoding", encoding, "--json")[1]
    assert (json.loads(out)["encoding"], rows_of(tmp_path / "out.csv")[1][4]) == (encoding, "Иван")


@pytest.mark.parametrize("saved", ["utf-8-sig", "utf-16"])
def test_a_mark_wins_over_the_encoding_that_is_named(cli, tmp_path, saved):
    (tmp_path / "in.csv").write_text(CLEAN, saved)
    assert cli("batch", "in.csv", "-o", "out.csv", *SEATS, "--encoding", "cp1251")[0] == 0
    assert [row[::4] for row in rows_of(tmp_path / "out.csv")[:2]] == [["id", "note"], ["007", "José"]]


def test_bytes_that_fit_no_encoding_are_refused(cli, tmp_path):
    errors = cli("batch", FILES / "mixed_encoding.csv", "-o", "out.csv", *SEATS, "--on-error", "keep")[2]
    assert "some bytes do not fit" in errors
    (tmp_path / "in.csv").write_text(CLEAN, "utf-32")
    assert "save the file as UTF-8" in cli("batch", "in.csv", "-o", "out.csv", *SEATS)[2]
    assert "'base64' is not an encoding" in cli("batch", "in.csv", "-o", "out.csv", *SEATS, "--encoding", "base64")[2]
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_without_a_header_the_columns_are_numbered(cli, tmp_path, delimiter):
    villain = '"QQ+,AK,AQ,AJ"' if delimiter == "," else "QQ+,AK,AQ,AJ"
    (tmp_path / "in.csv").write_text(f"\n7h7d#{villain}#Kh9s4d\nAsKs#QdQc#\n".replace("#", delimiter))
    assert cli("batch", "in.csv", "-o", "out.csv", "--hands", "1,2", "--board", "3", "--no-header")[0] == 0
    header, *rows = rows_of(tmp_path / "out.csv")
    assert header == ["1", "2", "3", "1_equity", "2_equity"]
    expected = pe.equity_many([["7h7d", "QQ+,AK,AQ,AJ"], ["AsKs", "QdQc"]], ["Kh9s4d", None])
    assert [list(map(float, row[3:])) for row in rows] == expected.tolist()
    assert "--no-header" in cli("batch", "in.csv", "-o", "out.csv", "--hands", "1,2")[2]


def test_without_a_header_a_number_to_play_against_may_be_a_column(cli, tmp_path):
    (tmp_path / "in.csv").write_text("AsKs,Kh9s4d2c5h,QQ+\n")
    command = ["batch", "in.csv", "-o", "out.csv", "--hands", "1", "--board", "2", "--no-header", "--against"]
    assert "could be a column or a number" in cli(*command, "3")[2]
    for against, opponents in [("2", 2), ("2.0", 2), ("column3", "QQ+")]:
        assert cli(*command, against)[0] == 0
        assert float(rows_of(tmp_path / "out.csv")[1][3]) == pe.equity_against(
            "AsKs", "Kh9s4d2c5h", opponents=opponents
        )


def test_a_range_to_play_against_does_not_move_the_header(cli, tmp_path):
    (tmp_path / "in.csv").write_text("id,hero,note\n" + "".join(f"{row},AsKs,\n" for row in range(1, 31)))
    assert "wrote 30 rows" in cli("batch", "in.csv", "-o", "out.csv", "--hands", "hero", "--against", "22+,AK")[1]


@pytest.mark.parametrize(("game", "player"), [("holdem", "QQ+"), ("holdem", "As??"), ("omaha", "15%"), ("stud", "any")])
def test_a_stray_quotation_mark_swallows_no_rows_of_ranges(cli, tmp_path, game, player):
    rows = "".join(f"{note},{player},random\n" for note in ['"6 max', "x", 'tall 6"', "z"])
    (tmp_path / "in.csv").write_text("note,a,b\n" + rows)
    assert "line 2: a quotation mark" in cli("batch", "in.csv", "-o", "out.csv", "--hands", "a,b", "--game", game)[2]


@pytest.mark.parametrize(
    ("text", "columns", "opponent"),
    [
        ('a,b\nAsKs,"AA,KK,\nQQ,JJ,\nTT,99"\n', "--hands a,b", "99+"),
        ('a,b\nAsKs,"AA,KK,\nQQ,JJ,\nTT,99"\n', "--hands a --against b", "99+"),
        ("Report,a\nid,a,b\n1,AsKs,QQ\n", "--hands a --against b", "QQ"),
        ("AsKs,QQ,a;b;c;d\n", "--hands 1,2 --no-header", "QQ"),
        ("AsKs;;QQ+,AK,AQ,AJ\n", "--hands 1,2,3 --no-header", "QQ+,AJ+"),
    ],
)
def test_separators_inside_cells_and_names_in_a_title_do_not_mislead(cli, tmp_path, text, columns, opponent):
    (tmp_path / "in.csv").write_text(text)
    assert cli("batch", "in.csv", "-o", "out.csv", *columns.split())[0] == 0
    header, row = rows_of(tmp_path / "out.csv")
    first = next(at for at, name in enumerate(header) if name.endswith("_equity"))
    assert float(row[first]) == pytest.approx(pe.equity(["AsKs", opponent]).equity[0])


def test_spaces_before_a_cell_are_kept_unless_it_is_quoted(cli, tmp_path):
    (tmp_path / "in.csv").write_text('a,b,note\nAsKs, "QQ+,AK",x\nAsKs,QQ, indented\nAsKs,QQ," say ""hi"""\n')
    assert cli("batch", "in.csv", "-o", "out.csv", "--hands", "a,b")[0] == 0
    rows = [row[1:3] for row in rows_of(tmp_path / "out.csv")[1:]]
    assert rows == [["QQ+,AK", "x"], ["QQ", " indented"], ["QQ", ' say "hi"']]


def test_lists_and_bytes_of_parquet_are_written_as_text(cli, tmp_path):
    columns = {"own": [["Jc", "4c"]], "shared": [["9c", "2c", "Kc"]], "note": [b"=1+1"], "more": [{"a": [1, None]}]}
    pq.write_table(pa.table(columns), tmp_path / "in.parquet")
    assert cli("batch", "in.parquet", "-o", "out.csv", "--hands", "own", "--board", "shared")[0] == 0
    own, _, note, more, rank, *_ = rows_of(tmp_path / "out.csv")[1]
    assert (pe.format_cards(own), note, json.loads(more)) == ("Jc 4c", "'=1+1", {"a": [1, None]})
    assert int(rank) == pe.rank("Jc4c9c2cKc")


def test_a_gzip_file_that_is_cut_off_is_refused(cli, tmp_path):
    (tmp_path / "in.csv.gz").write_bytes(gzip.compress(CLEAN.encode())[:-9])
    status, _, errors = cli("batch", "in.csv.gz", "-o", "out.csv", *SEATS)
    assert status == 2 and "gzip file is damaged" in errors
