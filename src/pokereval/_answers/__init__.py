"""The answers that the command line and the service share, and how any result becomes data for JSON."""
