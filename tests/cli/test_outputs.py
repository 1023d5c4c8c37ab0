"""Every output appears whole or not at all, keeps its mode and its link, and costs the user no other file."""

import os
import signal
import struct
import subprocess
import sys
import time
from pathlib import Path

import pytest

from site_text import CASH, walks

PROGRAM = [sys.executable, "-m", "pokereval"]
BATCH = ["batch", "in.csv", "--hands", "a,b", "-o"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and signals")
each_writer = pytest.mark.parametrize(
    "command",
    [
        [*BATCH, "out.csv"],
        [*BATCH, "out.parquet"],
        ["replay", "hands.txt", "-o", "out.csv"],
        ["replay", "hands.txt", "--actions", "out.csv.gz"],
        ["replay", "hands.txt", "--plot", "out.png"],
        ["equity", "AsKs", "QdQc", "--board", "Kh9s4d", "--by-card", "-o", "out.tsv"],
        ["range", "AA", "--plot", "out.SVG"],
    ],
    ids=" ".join,
)


@pytest.fixture(autouse=True)
def inputs(cli):
    Path("in.csv").write_text("a,b\nAsKs,QdQc\n")
    Path("hands.txt").write_text(walks(2))


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@posix_only
@each_writer
def test_the_mode_and_the_link_stay(cli, command):
    Path("real").mkdir()
    real = Path("real/kept")
    real.write_text("old"), real.chmod(0o640), Path(command[-1]).symlink_to(real)
    assert cli(*command)[0] == 0
    assert Path(command[-1]).is_symlink() and real.read_bytes() != b"old" and real.stat().st_mode & 0o777 == 0o640
    assert len(files()) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="access lists are extended attributes only there")
def test_an_access_list_stays(cli):
    # The owner and user 1234 may read and write. The group may not, though the mode shows the list's mask in its place.
    entries = [(0x01, 6, -1), (0x02, 6, 1234), (0x04, 0, -1), (0x10, 6, -1), (0x20, 0, -1)]
    access = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    Path("out.csv").write_text("old"), os.utime("out.csv", (0, 0))
    try:
        os.setxattr("out.csv", "system.posix_acl_access", access)
    except OSError:
        pytest.skip("the file system has no access lists")
    assert cli(*BATCH, "out.csv")[0] == 0
    assert os.getxattr("out.csv", "system.posix_acl_access") == access and os.stat("out.csv").st_mtime > 0


@posix_only
@each_writer
def test_a_full_disk_leaves_the_old_output(cli, command):
    import resource

    assert cli(*command)[0] == 0  # matplotlib may write its cache of fonts now
    Path(command[-1]).write_text("old")
    before = files()
    done = subprocess.run(
        [*PROGRAM, *command],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
    )
    assert (done.returncode, files()) == (2, before)
    assert done.stderr == f"pokereval: {command[-1]}: File too large\n"


@pytest.mark.parametrize("paths", [["hands.csv"], ["."], ["hands.txt", "./hands.csv"]])
@pytest.mark.parametrize("flag", ["-o", "--actions"])
def test_no_output_replaces_a_history(cli, paths, flag):
    Path("hands.csv").write_text(walks(3))
    before = files()
    status, _, errors = cli("replay", *paths, flag, "hands.csv")
    assert (status, files()) == (2, before) and "would replace the input" in errors


@posix_only
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_nor_does_it_under_another_name(cli, link):
    link("in.csv", "out.csv"), link("hands.txt", "out.png")
    before = files()
    assert cli(*BATCH, "out.csv")[0] == cli("replay", "hands.txt", "--plot", "out.png")[0] == 2 and files() == before


def test_an_earlier_output_in_the_folder_that_is_read_is_replaced(cli):
    assert [cli("replay", ".", "-o", "out.csv")[0] for _ in range(2)] == [0, 0]


@posix_only
def test_a_pipe_is_not_replaced(cli):
    os.mkfifo("out.csv")
    assert "not a plain file" in cli(*BATCH, "out.csv")[2] and Path("out.csv").is_fifo()


@pytest.mark.parametrize("text", ["", "not a history\n", CASH[:500], CASH.replace("Hold'em No", "Badugi")])
def test_a_run_that_read_nothing_writes_nothing(cli, text):
    Path("hands.txt").write_text(text), Path("in.csv").write_text("a,b\n\n"), Path("out.csv").write_text("old")
    before = files()
    assert cli("replay", "hands.txt", "-o", "out.csv", "--actions", "new.csv", "--plot", "new.png")[0] == 2
    assert cli(*BATCH, "out.csv")[0] == 2 and files() == before


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_leaves_no_partial_file_and_the_partial_one_is_private(name):
    number = getattr(signal, name)
    Path("in.csv").write_text("a,b,c\n" + "AsKs,QdQc,7h6h\n" * 1_000_000), Path("out.csv").write_text("old")
    command = [*PROGRAM, "batch", "in.csv", "--hands", "a,b,c", "-o", "out.csv"]
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as run:
        while (
            not (partial := [path for path in Path().glob(".*.part") if path.stat().st_size > 1e5])
            and run.poll() is None
        ):
            time.sleep(0.01)
        mode = partial[0].stat().st_mode & 0o777
        run.send_signal(number)
    assert (run.returncode, mode) == (128 + number, 0o600)
    assert sorted(files()) == ["hands.txt", "in.csv", "out.csv"] and Path("out.csv").read_text() == "old"


@posix_only
def test_a_signal_ends_the_run_though_a_library_swallows_its_exception():
    code = """
import contextlib, signal, time, pokereval._cli as cli
def run():
    with contextlib.suppress(BaseException):
        signal.raise_signal(signal.SIGTERM)
    for _ in range(1000):
        time.sleep(0.01)
cli.run = run
cli.main()
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 128 + signal.SIGTERM
