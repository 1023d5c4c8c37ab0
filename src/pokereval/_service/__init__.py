"""`pokereval serve`: the calls over HTTP, and the calculator that is built on them."""
