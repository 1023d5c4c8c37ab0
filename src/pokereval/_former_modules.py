"""Lets released pickles load. They name the private modules where classes and functions were at the time."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each module that is gone, and the public one that has its names. A module that still has them needs no line.
_NOW_IN = {
    f"pokereval.{former}": public
    for public, formers in {
        "pokereval": "_bulk_ranking _converting _dealing _describe _draws _equity.api _equity.bulk _hands "
        "_pots.records _showdown",
        "pokereval.phh": "_phh _phh.history _phh.writing",
    }.items()
    for former in formers.split()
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


def install() -> None:
    sys.meta_path.append(_Finder())
