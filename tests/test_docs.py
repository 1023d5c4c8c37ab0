"""What help() prints, and every example in the docstrings and the manual: Python after >>>, and commands after $."""

import dataclasses
import doctest
import inspect
import pydoc
import re
import shlex
from enum import Enum
from typing import Any, get_type_hints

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


def hints(value):
    """The evaluated annotations. The package imports pyarrow only on use, so that name has to be supplied."""
    is_arrow = value in (pe.histories.results, pe.histories.actions)
    return get_type_hints(value, localns={"pyarrow": pytest.importorskip("pyarrow")} if is_arrow else None)


def functions_of(value):
    """A function itself, or those behind the methods and properties that help() shows of a class."""
    if not inspect.isclass(value):
        return [value]
    shown = [member for name, member in vars(value).items() if not name.startswith("_") or name.endswith("__")]
    found = [getattr(member, "fget", getattr(member, "__func__", member)) for member in shown]
    return [function for function in found if inspect.isfunction(function)]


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
        assert listed == [parameter for parameter in inspect.signature(value).parameters if parameter != "self"]
        returned = hints(value).get("return")
        assert returned is not Any
        assert returned is type(None) or parts["Returns"] or parts["Yields"]
    elif inspect.isclass(value) and not issubclass(value, Exception | Enum):
        assert {parameter for parameter in inspect.signature(value).parameters if parameter[0] != "_"} <= {*listed}
    check(value.__doc__, name, {"pe": pe, "np": np})


@pytest.mark.parametrize("name", [name for name, value in DOCUMENTED.items() if callable(value)])
def test_help_shows_signatures_that_can_be_read(name):
    """A module fails this if a public signature names a long type alias and its annotations are not postponed."""
    value = DOCUMENTED[name]
    text = re.sub(r"__annotations__ = .*", "", pydoc.render_doc(value, renderer=pydoc.plaintext))
    assert not re.search(r"(pokereval|numpy)[\w.]*\._[a-z]|ForwardRef", text)
    for function in functions_of(value):
        signature = inspect.signature(function)
        for parameter in signature.parameters.values():
            assert len(str(parameter)) <= 90
        assert len(inspect.formatannotation(signature.return_annotation)) <= 70


@pytest.mark.parametrize("name", [name for name, value in DOCUMENTED.items() if inspect.isclass(value)])
def test_the_annotations_of_a_class_can_be_evaluated(name):
    owner = DOCUMENTED[name]
    found = hints(owner)
    for field in dataclasses.fields(owner) if dataclasses.is_dataclass(owner) else ():
        assert field.type == found[field.name]
    for function in functions_of(owner):
        hints(function)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_pages(cli, page):
    text = page.read_text("utf-8")
    assert "```python" not in text, "write examples as pycon, so that they run"
    if "import polars" in text:
        pytest.importorskip("polars")
    check("\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL)), page.name, {"pe": pe, "np": np})
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for command, expected in re.findall(r"^\$ pokereval (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            _, out, errors = cli(*shlex.split(command))
            assert (out + errors).split() == expected.split()
    for link in re.findall(r"\]\(([^):#]+)[)#]", text):
        assert (page.parent / link).exists()
