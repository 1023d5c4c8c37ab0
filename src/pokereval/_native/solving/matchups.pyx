"""One board's combos in order of rank, for kernels/solving/matchups_kernel.h to sweep."""

cimport cython
cimport numpy as cnp
from libc.string cimport memcpy

import numpy as np

from pokereval._native.backend cimport kernels
from pokereval._native.kernels cimport PE_COMBOS, PE_REACH_BYTES, pe_lined_up

cnp.import_array()

cdef enum:
    FEW = 16


cdef bint is_plain(value):
    """Say whether a value is an array of whole reach vectors, laid out as the kernel reads them."""
    return (cnp.PyArray_CheckExact(value) and cnp.PyArray_ISCARRAY_RO(value) and cnp.PyArray_NDIM(value) > 0
            and cnp.PyArray_DIM(value, cnp.PyArray_NDIM(value) - 1) == PE_COMBOS
            and cnp.PyArray_TYPE(value) in (cnp.NPY_FLOAT32, cnp.NPY_FLOAT64))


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

    def sweep_few(self, reach, bint is_unblocked, out):
        """Sweep a few plain vectors without the checks in Python, which cost more. Gives None for any other call."""
        if not is_plain(reach) or cnp.PyArray_SIZE(reach) > FEW * PE_COMBOS:
            return None
        cdef bint is_single = cnp.PyArray_TYPE(reach) == cnp.NPY_FLOAT32
        if out is not None and not (is_plain(out) and cnp.PyArray_ISWRITEABLE(out) and cnp.PyArray_SAMESHAPE(out, reach)
                                    and cnp.PyArray_TYPE(out) == cnp.PyArray_TYPE(reach)):
            return None
        cdef cnp.ndarray result = cnp.PyArray_EMPTY(cnp.PyArray_NDIM(reach), cnp.PyArray_DIMS(reach),
                                                    cnp.PyArray_TYPE(reach), 0)
        if not self.sweep(reach, 1e30 if is_single else 1e300, is_unblocked, result):
            return None
        if out is None:
            return result
        memcpy(cnp.PyArray_DATA(out), cnp.PyArray_DATA(result), cnp.PyArray_NBYTES(result))
        return out
