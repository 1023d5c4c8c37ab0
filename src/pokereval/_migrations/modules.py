"""The private modules in which pickles of release 154a489 look for classes.

These must keep their classes, or else be added to `_NOW_IN`: _bench.report, _equity.result, _pots.amounts,
_ranges.value, _table.referee, and _table.table for Table and Action. So must _histories.record, for release a35a8a3.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each module that is gone, and the public one that has its classes.
_NOW_IN = {
    "pokereval._hands": "pokereval",
    "pokereval._pots.records": "pokereval",
    "pokereval._phh": "pokereval.phh",
    "pokereval._phh.history": "pokereval.phh",
}


class _Finder:
    """Answers an import that nothing else did, with a module that passes each name on to its public home."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in _NOW_IN else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        home = import_module(_NOW_IN[module.__name__])
        vars(module)["__getattr__"] = lambda name: getattr(home, name)


def find_former_modules() -> None:
    sys.meta_path.append(_Finder())
