import os
import random

import pytest

os.environ["MPLBACKEND"] = "agg"


@pytest.fixture
def rng(request):
    """Seeded by the test's name, so that every run deals alike and no two tests do."""
    return random.Random(request.node.name)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs the command line in an empty folder, and returns its status, output and errors."""
    from pokereval._cli import run

    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (run(list(map(str, arguments))), *capsys.readouterr())
