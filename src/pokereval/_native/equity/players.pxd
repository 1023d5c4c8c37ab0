cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t

from pokereval._native.kernels cimport PE_ROW, pe_combo_range, pe_pair_slot


cdef enum:
    SAMPLE_SIZE = 128  # the most hands that guess_patterns takes


cdef struct HandList:
    Py_ssize_t count
    const uint8_t *cards  # [hand][card]
    const uint64_t *bits
    const double *weights


cdef struct Chances:
    # For drawing from a list. Both are NULL where its weights are equal.
    const double *reach  # the running sum of the chances
    const int32_t *guide  # for each of as many equal parts of that, the first entry in it


cdef struct RangeData:
    HandList hands  # each with its cards in rising order. The largest weight is 1.
    Chances chances
    double scale, least_weight  # scale: what the weights were divided by
    double rank_patterns  # about how many its hands have, if they are of Omaha
    int weight_runs  # of neighbours that weigh the same
    bint is_any_hand  # it has every hand, and all weigh the same
    int alike_suits  # symmetry.pyx fills it in; -1 until then
    uint64_t serial  # no two have the same
    const double *by_combo  # these two are for two-card hands only
    const pe_combo_range *by_suits
    void *owner  # its ListedRange


@cython.final
cdef class ListedRange:
    cdef RangeData data
    cdef list arrays
    cdef readonly object hands, bits, weights


@cython.final
cdef class Player:
    cdef readonly bytes cards
    cdef readonly int size
    cdef readonly object lister
    cdef uint8_t known[8]
    cdef int known_size
    cdef bint has_range
    cdef RangeData *ranges[8]  # by the size of a hand, once listed
    cdef dict listed

    cpdef ListedRange range_of(self, int size)


cdef double guess_patterns(const uint64_t *sample, int count, double hands) noexcept nogil
cdef Chances chances_of(list owner, const double *weights, Py_ssize_t count) except *


cdef inline uint64_t bit_of(int card) noexcept nogil:
    return <uint64_t>1 << (16 * (card & 3) + (card >> 2))


cdef inline uint64_t bits_of(const uint8_t *cards, Py_ssize_t count) noexcept nogil:
    cdef uint64_t bits = 0
    cdef Py_ssize_t i
    for i in range(count):
        bits |= bit_of(cards[i])
    return bits


cdef inline int list_cards(uint64_t bits, uint8_t *cards) noexcept nogil:
    """Write out a set of cards in rising order, and return how many they are."""
    cdef int card, count = 0
    for card in range(52):
        if bits & bit_of(card):
            cards[count], count = card, count + 1
    return count


cdef inline int combo_of(int first, int second) noexcept nogil:
    return max(first, second) * (max(first, second) - 1) // 2 + min(first, second)


cdef inline int place_by_suits(int first, int second) noexcept nogil:
    """A combo's place in a pe_combo_range or a pe_combo_scores."""
    cdef int low = min(first, second), high = max(first, second)
    return PE_ROW * (4 * (low & 3) + (high & 3)) + pe_pair_slot(low >> 2, high >> 2)
