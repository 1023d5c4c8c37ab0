"""Compiled matching of Omaha patterns."""
