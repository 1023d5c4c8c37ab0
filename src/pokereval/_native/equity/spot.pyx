"""The enum `Output` of spot.pxd, for Python."""
