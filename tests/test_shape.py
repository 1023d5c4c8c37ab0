"""The public names, the direction of imports, and what importing costs."""

import inspect
import re
import sys
from graphlib import TopologicalSorter

import pytest

import pokereval as pe
from support import PUBLIC_MODULES, ROOT, public_names, python

# From the bottom up. A module imports only from its own line and earlier ones.
LAYERS = [
    "_version _native",
    "_base",
    "_migrations",
    "_rules",
    "_cards",
    "_ranking",
    "_ranges",
    "_pots",
    "_equity",
    "_holdings _table _solving",
    "_histories _bench",
    "compiled histories phh bench plots numba pettingzoo",
    "_answers",
    "_service",
    "_cli",
    "__init__ __main__",
]
SOURCE = ROOT / "src/pokereval"


def signature(function):
    plain = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    return str(inspect.Signature(plain))


def described(name, value):
    if not inspect.isclass(value):
        return [name + (signature(value) if callable(value) else "")]
    if issubclass(value, Exception):
        return [f"{name}({value.__base__.__name__})"]
    lines = [name + (signature(value) if value in (pe.Table, pe.Range, pe.Rake) else "")]
    members = {*vars(value), *getattr(value, "__annotations__", ()), *getattr(value, "__members__", ())}
    for member in sorted(member for member in members if not member.startswith("_") and not hasattr(int, member)):
        lines += described(f"{name}.{member}", getattr(value, member, None))
    return lines


RELEASED_INTERFACE = (ROOT / "tests/cases/interface.txt").read_text().splitlines()


def test_the_interface_of_the_environment_is_the_one_released():
    pytest.importorskip("pettingzoo")
    module = pe.pettingzoo
    interface = [line for name in module.__all__ for line in described(f"pettingzoo.{name}", getattr(module, name))]
    assert interface == [line for line in RELEASED_INTERFACE if line.startswith("pettingzoo.")]


def test_the_public_interface_is_the_one_released():
    interface = [line for name, value in public_names().items() for line in described(name, value)]
    assert interface == [line for line in RELEASED_INTERFACE if not line.startswith("pettingzoo.")]
    assert {name for name in vars(pe) if not name.startswith("_")} <= {
        *pe.__all__,
        *PUBLIC_MODULES,
        "compiled",
        "numba",
        "pettingzoo",
    }


def imports_by_module():
    """What each module imports from the package, in functions too."""
    paths = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".pyx", ".pxd")]
    names = {path: ".".join(path.relative_to(SOURCE).with_suffix("").parts) for path in paths}
    graph = {name: set() for name in names.values()}
    for path, name in names.items():
        for module, first in re.findall(
            r"(?m)^\s*from pokereval\.?([\w.]*) c?import \(?\s*(\w+)", path.read_text("utf-8")
        ):
            member = f"{module}.{first}".lstrip(".")
            graph[name].add(member if member in graph else module)
    return graph


def test_imports_point_down_the_layers_and_form_no_cycle():
    height = {name: number for number, line in enumerate(LAYERS) for name in line.split()}
    graph = imports_by_module()
    assert sum(map(len, graph.values())) > 400
    for module, imported in graph.items():
        for used in imported:
            own, other = module.split(".")[0], used.split(".")[0]
            assert own == other or height[other] < height[own], f"{module}: {used}"
    TopologicalSorter(graph).prepare()


def test_no_field_in_cython_is_named_as_a_macro_of_c():
    """Cython keeps a field's name. Only the headers of Windows and macOS would then break the build."""
    sources = "".join(path.read_text("utf-8") for path in SOURCE.rglob("*.p[xy][dx]"))
    sources = re.sub(r'(?s)""".*?"""', "", sources)
    bodies = re.findall(r"(?m)^cdef (?:struct|class) .*\n((?:    .*\n|\n)*)", sources)
    fields = re.findall(r"(?m)^    (?![ #]|def |.*\()([^#\n]+)", "".join(bodies))
    words = set(re.findall(r"\w+", " ".join(fields)))
    assert {"wanted_error", "arrays"} <= words
    assert not words & {"stdin", "stdout", "stderr", "errno"}


def test_few_private_modules_lie_loose():
    assert len(list(SOURCE.glob("_[a-z]*.py*"))) <= 10


def test_new_pickles_name_only_public_modules():
    for name, value in public_names().items():
        if callable(value):
            assert "._" not in value.__module__, name


def test_importing_builds_nothing_and_loads_no_extra():
    code = "import sys; print(*[m for m in sys.modules if m.startswith('pokereval.') or '.' not in m])"
    loaded = set(python(code).split())
    assert not loaded & {
        "click",
        "rich",
        "pandas",
        "pyarrow",
        "dask",
        "matplotlib",
        "pokereval._equity",
        "pokereval._table",
    }


@pytest.mark.parametrize("game", ["holdem", "omaha8", "stud8"])
def test_the_tables_of_a_game_stay_under_4_mb(game):
    code = f"""
import tracemalloc
tracemalloc.start()
size = {{"holdem": 2, "omaha8": 4, "stud8": 7}}[{game!r}]
(pe.showdown if size == 7 else pe.equity_many)(np.arange(2 * size).reshape(2, size), game={game!r})
print(sum(trace.size for trace in tracemalloc.take_snapshot().traces if trace.domain))
"""
    assert 500_000 < int(python(code)) < 4 << 20


@pytest.mark.parametrize(
    ("package", "module", "extra"),
    [("matplotlib", "plots", "plots"), ("numba", "numba", "numba"), ("pettingzoo", "pettingzoo", "rl")],
)
def test_a_missing_extra_names_the_install_command(monkeypatch, package, module, extra):
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.delitem(sys.modules, f"pokereval.{module}", raising=False)
    with pytest.raises(ImportError, match=re.escape(f'pip install ".[{extra}]"')):
        __import__(f"pokereval.{module}")


def test_batch_names_the_extra_that_it_needs(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert 'pip install ".[arrow]"' in cli("batch", __file__, "-o", "x.csv", "--hands", "x")[2]


@pytest.mark.parametrize(
    "folder", [path.parent.name for path in sorted(SOURCE.glob("_*/__init__.py")) if path.parent.name != "_cli"]
)
def test_a_package_imports_none_of_its_modules(folder):
    """Or two threads could take the locks of the package and of a module in opposite orders."""
    text = (SOURCE / folder / "__init__.py").read_text("utf-8")
    assert not re.search(r"(?m)^(from|import) ", text)


def test_an_eager_import_needs_no_extra():
    code = "import sys; print({'matplotlib', 'numba', 'pettingzoo'} & {*sys.modules}, 'Table' in vars(pe))"
    assert python(code, EAGER_IMPORT="1") == "set() True"
