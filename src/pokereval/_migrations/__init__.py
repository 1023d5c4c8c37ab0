"""All that opens what earlier releases stored. tests/cases/released has a sample of each kind."""
