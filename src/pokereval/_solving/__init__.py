"""The two inner loops of a solver: numbering deals up to suits, and showdowns of every combo against a range."""
