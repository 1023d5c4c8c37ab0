"""Sphinx's settings for `make docs`."""

import pokereval

project, version = "pokereval", pokereval.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme = "furo"
default_role = "py:obj"
myst_heading_anchors = 3
# The docstrings give each type in words, and a record's attributes, so neither is repeated from the code.
autodoc_typehints = "none"
autodoc_default_options = {"members": True, "imported-members": True}
napoleon_use_ivar = True
napoleon_use_param = False
napoleon_use_rtype = False


def setup(app):
    app.connect("autodoc-skip-member", lambda app, what, name, value, skip, options: skip or _is_field(value))


def _is_field(value):
    return type(value).__name__ == "_tuplegetter"
