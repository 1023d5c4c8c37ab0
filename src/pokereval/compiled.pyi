# This module is for `cimport`: see compiled.pxd. It offers nothing to Python.
