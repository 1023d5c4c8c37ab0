"""One board's combos in order of rank, for kernels/solving/matchups_kernel.h to sweep."""

cimport cython
cimport numpy as cnp

import numpy as np

from pokereval._native.backend cimport kernels
from pokereval._native.kernels cimport PE_COMBOS, PE_REACH_BYTES, pe_lined_up

cnp.import_array()


@cython.final
cdef class LinedUp:
    cdef pe_lined_up line

    def __init__(self, list combos not None, list cards not None, list group_ends not None):
        self.line.combos, self.line.cards = combos, cards
        self.line.groups, self.line.live = len(group_ends), max(group_ends, default=0)
        for group, end in enumerate(group_ends[:PE_COMBOS]):
            self.line.group_ends[group] = end

    def sweep(self, cnp.ndarray reach not None, double largest, bint is_unblocked, cnp.ndarray out not None):
        """Fill `out` from `reach`, both contiguous, aligned and of one float type. Says if every value was in range."""
        cdef cnp.ndarray store = np.empty(2 * PE_COMBOS * PE_REACH_BYTES + 64, np.uint8)
        cdef void *scratch = <void *>((<size_t>cnp.PyArray_DATA(store) | 63) + 1)
        cdef size_t done, rows = cnp.PyArray_SIZE(reach) // PE_COMBOS
        with nogil:
            if cnp.PyArray_TYPE(reach) == cnp.NPY_FLOAT32:
                done = kernels.sweep_floats(&self.line, <float *>cnp.PyArray_DATA(reach), rows, largest, is_unblocked,
                                            <float *>scratch, <float *>cnp.PyArray_DATA(out))
            else:
                done = kernels.sweep_doubles(&self.line, <double *>cnp.PyArray_DATA(reach), rows, largest, is_unblocked,
                                             <double *>scratch, <double *>cnp.PyArray_DATA(out))
        return done == rows
