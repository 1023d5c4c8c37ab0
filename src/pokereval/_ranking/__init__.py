"""Ranks: the lookups and their hash, `rank`, one `Hand` with its name, and other evaluators' numbers."""
