"""Compiled code. It is handed tables and knows no game."""
