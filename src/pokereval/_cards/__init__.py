"""Cards as users give them: reading every accepted form, and saying what is wrong with the rest."""
