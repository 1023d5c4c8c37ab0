"""The public names, the direction of imports, and what importing costs."""

import inspect
import re
import sys
from pathlib import Path

import pytest

import pokereval as pe
from support import ROOT, python

# From the bottom up. A module imports only from earlier lines.
LAYERS = [
    "_version _errors _encodings _once _orders _native",
    "_frames",
    "_arguments",
    "_parallel _games _multisets",
    "_cards _lookup",
    "_sizes _lazy _dealing _wording _converting compiled",
    "_bulk_ranking _hands _seats _ranges",
    "_ranking _showdown _pots _draws",
    "_equity _describe",
    "_table",
    "_phh _batch _bench",
    "phh bench plots numba",
    "_cli",
    "__init__ __main__",
]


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


def public_interface():
    table = pe.Table([2, 2], seed=1)
    table.call()
    results = [pe.compare("AsKs", "QdQc", "2c3c4c"), pe.equity(["AsKs", "QdQc"]), table.legal, table.actions[0],
               table.settlement.pots[0].awards[0]]  # fmt: skip
    named = {name: getattr(pe, name) for name in pe.__all__}
    for module in ("bench", "phh", "plots"):
        named |= {f"{module}.{name}": getattr(getattr(pe, module), name) for name in getattr(pe, module).__all__}
    named |= {f"(result) {type(result).__name__}": type(result) for result in results}
    return [line for name, value in named.items() for line in described(name, value)]


def test_the_public_interface_is_the_one_released():
    assert public_interface() == (ROOT / "tests/cases/interface.txt").read_text().splitlines()
    assert {name for name in vars(pe) if not name.startswith("_")} <= {*pe.__all__, "bench", "compiled", "numba", "phh",
                                                                       "plots"}  # fmt: skip


def test_imports_point_one_way():
    height = {name: number for number, line in enumerate(LAYERS) for name in line.split()}
    source = ROOT / "src/pokereval"
    files = [path for path in source.rglob("*") if path.suffix in (".py", ".pyx", ".pxd")]
    assert len(files) > 50
    for path in files:
        own = Path(path.relative_to(source).parts[0]).stem
        for used in re.findall(
            r"^\s*(?:from|import) pokereval(?:\.| import )(\w+)", path.read_text("utf-8"), re.MULTILINE
        ):
            assert used == own or height[used] < height[own], f"{path}: {used}"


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
    assert 500_000 < int(python(code)) < 4_000_000


@pytest.mark.parametrize(("package", "module", "extra"), [("matplotlib", "plots", "plots"), ("numba", "numba", "numba"),
                                                          ("pyarrow", "_batch", "arrow")])  # fmt: skip
def test_a_missing_extra_names_the_install_command(monkeypatch, package, module, extra):
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.delitem(sys.modules, f"pokereval.{module}", raising=False)
    with pytest.raises(ImportError, match=re.escape(f'pip install ".[{extra}]"')):
        __import__(f"pokereval.{module}")


def test_the_back_end_can_be_chosen():
    assert python("print(pe.backend())", POKEREVAL_BACKEND="portable") == "portable"
    with pytest.raises(AssertionError, match="POKEREVAL_BACKEND is 'sse9'"):
        python("", POKEREVAL_BACKEND="sse9")
