"""Every example in the docstrings and the manual: Python after >>>, and pokereval commands after $."""

import doctest
import re
import shlex

import numpy as np
import pytest

import pokereval as pe
from support import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
DOCUMENTED = [name for name in pe.__all__ if ">>>" in (getattr(pe, name).__doc__ or "") and name != "COMBOS"]


def check(text, name, names):
    example = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    assert not doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(example).failed


@pytest.mark.parametrize("name", DOCUMENTED)
def test_docstrings(name):
    check(getattr(pe, name).__doc__, name, {"pe": pe})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_pages(cli, page):
    text = page.read_text("utf-8")
    assert "```python" not in text, "write examples as pycon, so that they run"
    check("\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL)), page.name, {"pe": pe, "np": np})
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for command, expected in re.findall(r"^\$ pokereval (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            _, out, errors = cli(*shlex.split(command))
            assert (out + errors).split() == expected.split()
    for link in re.findall(r"\]\(([^):#]+)[)#]", text):
        assert (page.parent / link).exists()
