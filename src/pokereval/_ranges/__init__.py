"""Weighted sets of two-card hands, and their notation."""
