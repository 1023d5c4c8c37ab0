import os
import random
import shutil
import signal

import pytest

import pokereval as pe
from pokereval._equity.long_spots import remembered
from pokereval._native.backend import AVAILABLE, FORCED_AT_IMPORT, choose

os.environ["MPLBACKEND"] = "agg"
# A shell starts a background job with Ctrl-C ignored, which the programs that the tests start would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("kernel"):
        metafunc.parametrize("backend", [FORCED_AT_IMPORT] if FORCED_AT_IMPORT else AVAILABLE, indirect=True)


@pytest.fixture(autouse=True)
def backend(request, monkeypatch):
    """Puts a test that is marked `kernel`, and any interpreter that it starts, on one back end."""
    name = getattr(request, "param", FORCED_AT_IMPORT)
    monkeypatch.setenv("POKEREVAL_BACKEND", name)
    choose(name)
    remembered.clear()  # what another back end counted
    yield name
    choose(FORCED_AT_IMPORT)


@pytest.fixture
def rng(request, backend):
    """Seeded by the test's name, so that every run and every back end deals alike, and no two tests do."""
    return random.Random(request.node.name.replace(f"[{backend}]", "").replace(f"[{backend}-", "["))


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("POKEREVAL_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not installed, and POKEREVAL_CHROMIUM does not name a browser")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        # Chromium cannot start with the runtime that `make sanitize` preloads.
        yield driver.chromium.launch(executable_path=path, env=os.environ | {"LD_PRELOAD": ""})


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs the command line in an empty folder, and returns its status, output and errors."""
    from pokereval._cli import run

    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (run(list(map(str, arguments))), *capsys.readouterr())


@pytest.fixture
def results(tmp_path, monkeypatch):
    """Tabulate a text, saved as "hands" in the working folder, or a dict of files' names and contents."""
    monkeypatch.chdir(tmp_path)

    def results(files, call=pe.histories.results, **options):
        files = files if isinstance(files, dict) else {"hands": files}
        for name, content in files.items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return call(list(files), **options)

    return results
