"""The compiled inner loops of a solver."""
