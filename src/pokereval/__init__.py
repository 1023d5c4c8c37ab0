"""Rank poker hands, count equity and settle pots, in bulk over NumPy arrays."""

import os as _os
from importlib import import_module as _import_module
from threading import RLock as _RLock

import lazy_loader as _lazy_loader

from pokereval._migrations.modules import find_former_modules as _find_former_modules
from pokereval._native.backend import backend as backend
from pokereval._version import VERSION as __version__  # noqa: F401

# A fork waits for this, since a child could never finish an import that another thread had begun.
_importing = _RLock()
if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(
        before=_importing.acquire, after_in_parent=_importing.release, after_in_child=_importing._at_fork_reinit
    )

# The names in __init__.pyi are imported on first use. The back end is chosen now, as the environment stands.
_load, _, _names = _lazy_loader.attach_stub(__name__, __file__)
__all__ = sorted({*_names} - {"bench", "histories", "phh"})
_find_former_modules()


def __getattr__(name: str) -> object:
    with _importing:
        # These need extras, so they are kept from lazy_loader, which imports all that it knows under EAGER_IMPORT.
        if name in ("numba", "pettingzoo", "plots"):
            return _import_module(f"{__name__}.{name}")
        return _load(name)


def __dir__() -> list[str]:
    # Without numba and pettingzoo, or tools that read every attribute would fail where those are not installed.
    return sorted({*_names, "plots", "__version__"})
