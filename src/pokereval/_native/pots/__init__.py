"""Compiled showdowns and pots."""
