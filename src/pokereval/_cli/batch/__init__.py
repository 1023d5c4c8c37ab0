"""Tables in files: reading them in pieces, adding columns, and writing the result whole or not at all."""

from importlib.util import find_spec

from pokereval._errors import missing_extra

if not find_spec("pyarrow"):
    raise missing_extra("pyarrow", "arrow", "pokereval batch")
