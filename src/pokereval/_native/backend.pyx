"""Chooses the back end at import. Only the tests choose again."""

cimport cython

import os

from pokereval._native.kernels cimport (PE_PLAYERS, PE_SEATS, pe_avx2_kernels, pe_avx512_kernels, pe_neon_kernels,
                                        pe_portable_kernels)

SEATS, PLAYERS = PE_SEATS, PE_PLAYERS

cdef const pe_kernels *BEST_FIRST[4]
BEST_FIRST[:] = [pe_avx512_kernels(), pe_avx2_kernels(), pe_neon_kernels(), pe_portable_kernels()]
cdef dict PLACES = {BEST_FIRST[at].name.decode(): at for at in range(4) if BEST_FIRST[at] != NULL}
AVAILABLE = tuple(PLACES)
FORCED_AT_IMPORT = os.environ.get("POKEREVAL_BACKEND", "").strip().lower()


def choose(str wanted):
    """Use this back end from now on, or the best one for "". No kernel may be running."""
    global kernels
    if wanted and wanted not in PLACES:
        raise ImportError(f"POKEREVAL_BACKEND is {wanted!r}, but this processor runs only {' or '.join(AVAILABLE)}")
    kernels = BEST_FIRST[<int>PLACES[wanted or AVAILABLE[0]]]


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
