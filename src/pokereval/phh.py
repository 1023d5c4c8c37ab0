"""Read and write PHH, the open hand-history format."""

from pokereval._histories.phh.history import History, loads, read
from pokereval._histories.phh.writing import dumps

__all__ = ["History", "dumps", "loads", "read"]
