"""Chooses the back end at import. Only the tests choose again."""

cimport cython

import os

from pokereval._native.kernels cimport PE_MOST_BACK_ENDS, PE_PLAYERS, PE_SEATS, pe_choose_back_end, pe_list_back_ends

SEATS, PLAYERS = PE_SEATS, PE_PLAYERS

cdef const pe_kernels *BEST_FIRST[PE_MOST_BACK_ENDS]
AVAILABLE = tuple([BEST_FIRST[at].name.decode() for at in range(pe_list_back_ends(BEST_FIRST))])
FORCED_AT_IMPORT = os.environ.get("POKEREVAL_BACKEND", "").strip().lower()


def choose(str wanted):
    """Use this back end from now on, or the best one for "". No kernel may be running."""
    global kernels
    if wanted and wanted not in AVAILABLE:
        raise ImportError(f"POKEREVAL_BACKEND is {wanted!r}, but this processor runs only {' or '.join(AVAILABLE)}")
    kernels = pe_choose_back_end(wanted.encode())


choose(FORCED_AT_IMPORT)


@cython.binding(True)
def backend():
    """Name the kernels in use. The environment variable POKEREVAL_BACKEND, set before import, forces one.

    Returns
    -------
    {"avx2", "avx512", "neon", "portable"}
        The back end.
    """
    return kernels.name.decode()


backend.__module__ = "pokereval"


def vector_bits():
    return kernels.vector_bits
