"""Weights by combo, in the order of COMBOS."""

cimport numpy as cnp
from libc.string cimport memset

from pokereval._native.arrays cimport data_of
from pokereval._native.kernels cimport PE_COMBOS

cnp.import_array()


def weights_among(cnp.ndarray weights, bytes cards not None):
    """Keep the weights of the combos that are made of some cards, and divide them by the largest.

    None is a weight of 1 for all. Returns the new weights, how many are not 0, the least of those, and the divisor.
    """
    cdef cnp.npy_intp size = PE_COMBOS
    cdef const double *given = NULL if weights is None else <double *>data_of(weights, cnp.NPY_FLOAT64)
    cdef cnp.ndarray found = cnp.PyArray_ZEROS(1, &size, cnp.NPY_FLOAT64, 0)
    cdef double *kept = <double *>cnp.PyArray_DATA(found)
    cdef double is_among[256]
    cdef int low, high, combo = 0, count = 0, whole = 0
    cdef double least = 1, largest = 0
    if given != NULL and cnp.PyArray_SIZE(weights) != PE_COMBOS:
        raise ValueError("not a weight for each combo")
    memset(is_among, 0, sizeof(is_among))
    for low in cards:
        is_among[low & 255] = 1
    for high in range(52):
        for low in range(high):
            kept[combo + low] = is_among[low] * is_among[high] * (given[combo + low] if given != NULL else 1)
        combo += high
    for combo in range(PE_COMBOS):
        count, whole = count + (kept[combo] > 0), whole + (kept[combo] == 1)
    if count == whole:
        return found, count, 1.0, float(count > 0)
    for combo in range(PE_COMBOS):
        largest, least = max(largest, kept[combo]), min(least, kept[combo] or 1)
    for combo in range(PE_COMBOS):
        kept[combo] /= largest
    return found, count, least / largest, largest
