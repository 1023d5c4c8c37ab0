"""Compiled code. It is handed lookups and knows no game."""
