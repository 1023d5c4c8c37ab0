# pokereval for Cython: `from pokereval.compiled cimport rank_hand`. No include path or library is needed.
#
# Cards are bytes, 4 * rank + suit. Ranks are those of pokereval.rank for high hands, and 0 for an invalid hand.
# The functions are safe from any thread. These declarations never change; new ones raise ABI_VERSION.
from libc.stdint cimport int16_t, uint8_t

cdef enum:
    ABI_VERSION = 1

# The ABI_VERSION of the installed library, which serves callers built against that version or an earlier one.
cdef int abi_version() noexcept nogil

# The best five of k cards, for k from 5 to 7.
cdef int rank_hand(const uint8_t *cards, int k) noexcept nogil

# The best hand of two of the k hole cards (4 to 6) and three of the b board cards (3 to 5).
cdef int rank_omaha(const uint8_t *hole, int k, const uint8_t *board, int b) noexcept nogil

# n packed hands of k cards, on the vector kernel. Returns how many were invalid.
cdef size_t rank_hands(const uint8_t *cards, size_t n, int k, int16_t *out) noexcept nogil
