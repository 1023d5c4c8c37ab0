"""`pokereval batch`: reads a file of spots in pieces, adds columns, and writes the result whole or not at all."""
