"""Compiled code. It imports nothing from the rest of the package, which hands it each order's lookups."""
