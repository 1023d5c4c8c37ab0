"""Compiled reading and dealing of cards."""
