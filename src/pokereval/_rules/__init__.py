"""The orders of hands, and the games."""
