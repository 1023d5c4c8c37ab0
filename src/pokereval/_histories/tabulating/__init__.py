"""From many passages to columns: on every core, with each hand once, and in order of time."""
