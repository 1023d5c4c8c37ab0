"""Every example in the docstrings and the manual: Python after >>>, and pokereval commands after $."""

import doctest
import inspect
import re
import shlex
from enum import Enum
from typing import Any

import numpy as np
import pytest
from numpydoc.docscrape import NumpyDocString

import pokereval as pe
from support import ROOT, public_names

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def documented():
    """Every public function and class, and each class's own public members."""
    found = {name: value for name, value in public_names().items() if callable(value)}
    for name, owner in list(found.items()):
        for member, value in vars(owner).items() if inspect.isclass(owner) else ():
            if not member.startswith("_") and (inspect.isroutine(value) or isinstance(value, property)):
                found[f"{name}.{member}"] = getattr(owner, member)
    found["pettingzoo.env"] = pe.pettingzoo.env
    return found | {f"numba.{name}": getattr(pe.numba, name).py_func for name in pe.numba.__all__}


DOCUMENTED = documented()


def check(text, name, names):
    example = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    assert not doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(example).failed


@pytest.mark.parametrize("name", DOCUMENTED)
def test_docstrings_are_whole_and_their_examples_run(name):
    value = DOCUMENTED[name]
    assert value.__doc__
    parts = NumpyDocString(inspect.getdoc(value))
    listed = [entry.name for entry in parts["Parameters"] + parts["Attributes"] if entry.desc and entry.type]
    if inspect.isroutine(value):
        signature = inspect.signature(value)
        assert listed == [parameter for parameter in signature.parameters if parameter != "self"]
        assert signature.return_annotation is not Any
        assert signature.return_annotation is None or parts["Returns"] or parts["Yields"]
    elif inspect.isclass(value) and not issubclass(value, Exception | Enum):
        assert {parameter for parameter in inspect.signature(value).parameters if parameter[0] != "_"} <= {*listed}
    check(value.__doc__, name, {"pe": pe, "np": np})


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
