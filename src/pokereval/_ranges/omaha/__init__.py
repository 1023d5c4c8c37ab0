"""Weighted sets of Omaha hands: their notation, their suit classes, and MonkerSolver's files."""
