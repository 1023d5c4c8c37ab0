"""The ways to count a spot exactly. Each module's `plan` says whether it applies, what it costs and how it runs."""
