"""Ranks: the lookups and their hash, `rank`, one `Hand` with its name, and other evaluators' numbers."""


def __getattr__(name: str) -> object:
    """Released pickles name `rank` here. Importing it with the package would deadlock threads that import a module."""
    if name != "rank":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from pokereval._ranking.entry import rank

    return rank
