"""Hands and tie-breaks in words. `languages` is data; `sentences` chooses among it."""
