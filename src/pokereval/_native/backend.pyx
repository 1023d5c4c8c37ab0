"""Chooses the back end, once, at import."""

cimport cython

import os

from pokereval._native.kernels cimport (PE_PLAYERS, PE_SEATS, pe_avx2_kernels, pe_avx512_kernels, pe_neon_kernels,
                                        pe_portable_kernels)

SEATS, PLAYERS = PE_SEATS, PE_PLAYERS


cdef const pe_kernels *choose(str wanted) except NULL:
    cdef const pe_kernels *candidates[3]
    cdef int i
    if not wanted and pe_avx512_kernels() != NULL:
        return pe_avx512_kernels()
    candidates[:] = [pe_avx2_kernels(), pe_neon_kernels(), pe_portable_kernels()]
    names = []
    for i in range(3):
        if candidates[i] != NULL:
            names.append(candidates[i].name.decode())
            if wanted in ("", candidates[i].name.decode()):
                return candidates[i]
    raise ImportError(f"POKEREVAL_BACKEND is {wanted!r}, but this processor runs only {' or '.join(names)}")


kernels = choose(os.environ.get("POKEREVAL_BACKEND", "").strip().lower())


@cython.binding(True)
def backend():
    """Name the kernels in use. The environment variable POKEREVAL_BACKEND, set before import, forces one.

    Returns
    -------
    {"avx2", "neon", "portable"}
        "avx2" ranks in 512-bit vectors where the processor has them, unless POKEREVAL_BACKEND=avx2.
    """
    return kernels.name.decode()


backend.__module__ = "pokereval"


def vector_bits():
    return kernels.vector_bits
