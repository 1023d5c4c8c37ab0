"""Rank poker hands, count equity and settle pots, in bulk over NumPy arrays."""

import lazy_loader as _lazy_loader

from pokereval import _former_modules
from pokereval._native.backend import backend as backend
from pokereval._version import VERSION as __version__  # noqa: F401

# The names in __init__.pyi are imported on first use. The back end is chosen now, as the environment stands.
__getattr__, _, _names = _lazy_loader.attach_stub(__name__, __file__)
__all__ = sorted({*_names} - {"bench", "histories", "numba", "pettingzoo", "phh", "plots"})
_former_modules.install()


def __dir__() -> list[str]:
    # These are left out, or tools that read every attribute would fail where their extras are not installed.
    return sorted({*_names, "__version__"} - {"numba", "pettingzoo"})
