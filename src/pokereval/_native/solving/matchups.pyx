"""One board's combos in order of rank, for kernels/solving/matchups_kernel.h to sweep."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, uint16_t
from libc.string cimport memcpy, memset

from pokereval._native.backend cimport kernels
from pokereval._native.kernels cimport PE_COMBOS, PE_REACH_BYTES, pe_long_suit, pe_lowest_bit, pe_slot, pe_suit_ranks
from pokereval._native.ranking.evaluator cimport CardSum, Evaluator, sum_cards

cnp.import_array()

cdef enum:
    FEW = 16
    RANK_WORDS = 117  # have a bit for each rank
    BLOCKED = 64 * RANK_WORDS - 1  # a rank above all


cdef void rank_combos(const pe_order *order, uint64_t board_key, uint64_t board_bits, uint64_t among,
                      int16_t *ranks) noexcept nogil:
    """With no board, all tie."""
    cdef int16_t plain[13][52]  # by one card's rank and the other card
    cdef int16_t least[52]
    cdef int left[13]
    cdef unsigned long_suit = pe_long_suit(board_key, 3)
    cdef int low, high, card, rank, suit = pe_lowest_bit(long_suit | 0x8000) // 4
    cdef int16_t *row
    memset(left, 0, sizeof(left))
    for high in range(52):
        least[high] = 0 if among >> (16 * (high & 3) + (high >> 2)) & 1 else BLOCKED
        left[high >> 2] += not least[high]
    for high in range(13):
        for low in range(high + 1):
            rank = 0
            if board_bits and left[low] and left[high] > (low == high):
                rank = order.ranks[7][pe_slot(order, board_key + order.key[4 * low] + order.key[4 * high], 7)]
            for card in range(4 * low, 4 * low + 4):
                plain[high][card] = max(rank, least[card])
    for high in range(52):
        row = ranks + high * (high - 1) // 2
        for low in range(high):
            row[low] = max(plain[high >> 2][low], least[high])
        if long_suit:
            for low in range(high):
                rank = order.flush[pe_suit_ranks(board_bits | order.bit[low] | order.bit[high], suit)]
                row[low] = max(row[low], rank)


cdef void line_up(const pe_order *order, uint64_t board_key, uint64_t board_bits, uint64_t among,
                  pe_lined_up *line) noexcept nogil:
    """Sort the combos by their ranks on a whole board, or on none. Those that are not `among` some cards go last."""
    cdef int16_t ranks[PE_COMBOS]
    cdef uint16_t places[64 * RANK_WORDS]  # by rank: how many have it, and then where the next of those goes
    cdef uint64_t used[RANK_WORDS]
    cdef int combo, word, rank, low, high, place = 0
    rank_combos(order, board_key, board_bits, among, ranks)
    memset(used, 0, sizeof(used))
    memset(places, 0, sizeof(places))
    for combo in range(PE_COMBOS):
        places[ranks[combo]] += 1
        used[ranks[combo] >> 6] |= <uint64_t>1 << (ranks[combo] & 63)
    line.groups, line.live = 0, PE_COMBOS - places[<int>BLOCKED]
    for word in range(RANK_WORDS):
        while used[word]:
            rank, used[word] = 64 * word + pe_lowest_bit(used[word]), used[word] & (used[word] - 1)
            places[rank], place = place, place + places[rank]
            if rank != BLOCKED:
                line.group_ends[line.groups], line.groups = place, line.groups + 1
    combo = 0
    for high in range(52):
        for low in range(high):
            place = places[ranks[combo]]
            places[ranks[combo]] = place + 1
            line.combos[place], line.cards[place][0], line.cards[place][1], combo = combo, low, high, combo + 1


cdef bint is_plain(value):
    """Say whether a value is an array of whole reach vectors, laid out as the kernel reads them."""
    return (cnp.PyArray_CheckExact(value) and cnp.PyArray_ISCARRAY_RO(value) and cnp.PyArray_NDIM(value) > 0
            and cnp.PyArray_DIM(value, cnp.PyArray_NDIM(value) - 1) == PE_COMBOS
            and cnp.PyArray_TYPE(value) in (cnp.NPY_FLOAT32, cnp.NPY_FLOAT64))


@cython.final
cdef class LinedUp:
    cdef pe_lined_up line

    def __init__(self, Evaluator evaluator not None, bytes river not None, bytes unseen not None):
        """`river` is a whole board, or empty."""
        cdef CardSum board = sum_cards(&evaluator.order, river, len(river))
        if len(river) not in (0, 5):
            raise ValueError("not a river")
        line_up(&evaluator.order, board.key, board.bits, sum_cards(&evaluator.order, unseen, len(unseen)).bits,
                &self.line)

    def sweep(self, cnp.ndarray reach not None, double largest, bint is_unblocked, cnp.ndarray out not None):
        """Fill `out` from `reach`, both contiguous, aligned and of one float type. Says if every value was in range."""
        cdef cnp.npy_intp size = 2 * min(PE_COMBOS * PE_REACH_BYTES, cnp.PyArray_NBYTES(reach)) + 64
        cdef cnp.ndarray store = cnp.PyArray_EMPTY(1, &size, cnp.NPY_UINT8, 0)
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
