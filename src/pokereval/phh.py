"""Read and write PHH, the open hand-history format."""

from pokereval._phh.history import History, loads, read
from pokereval._phh.writing import dumps

__all__ = ["History", "dumps", "loads", "read"]
