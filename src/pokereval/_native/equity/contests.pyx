"""Lists the contests of an Omaha board, and what a class of hands has in each.

A contest is for one half of the pot, or for both where they go alike, on all the runouts that have the same kinds of
cards. In a split game the second half goes by the low where there is one, and otherwise by the high: so a low counts as
a rank above every high. omaha_classes.h describes the records that are written here.
"""

from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memcpy, memset

from pokereval._native.equity.players cimport bit_of
from pokereval._native.equity.spot cimport open_cards
from pokereval._native.kernels cimport (PE_CONTEST_STEP, PE_PAIRS, PE_SPARE_BIAS, pe_board_row, pe_lowest_bit,
                                        pe_omaha_flush, pe_order, pe_pair_slot, pe_slot)

cdef enum:
    NO_KIND = MOST_KINDS  # in place of a card that the board has already
    HIGH_RANKS = 7463
    RANK_WORDS = 118  # have a bit for each high and each low


cdef struct Runouts:
    # All those of two kinds.
    int kinds[2]
    int unseen[2]  # the cards of each kind to choose from
    int factor  # 2, or 1 where a choice of two cards of one kind comes in both orders; negative to take them away
    bint has_flushes


cdef int list_runouts(const Spot *spot, int suit, bint is_first_stage, Runouts *out) noexcept nogil:
    cdef int unseen[MOST_KINDS + 1]
    cdef uint64_t cards = open_cards(spot, 0)
    cdef int card, first, second, left, count = 0
    memset(unseen, 0, sizeof(unseen))
    for card in range(52):
        if cards & bit_of(card) and (is_first_stage or card & 3 == suit):
            unseen[kind_of(card, suit)] += 1
    unseen[<int>NO_KIND] = 1
    for second in range(NO_KIND + 1):
        for first in range(second + 1):
            if (first != NO_KIND) + (second != NO_KIND) != spot.to_come:
                continue
            left = unseen[second] - (first == second != NO_KIND)
            if unseen[first] and left > 0:
                out[count].kinds, out[count].unseen = [first, second], [unseen[first], left]
                out[count].factor, out[count].has_flushes = 1 if first == second != NO_KIND else 2, suit != NO_SUIT
                count += 1
    if is_first_stage:
        return count
    for first in range(count):  # the first stage counted these without their flushes
        out[count + first] = out[first]
        out[count + first].factor, out[count + first].has_flushes = -out[first].factor, False
    return 2 * count


cdef inline int rank_of(int kind, int suit) noexcept nogil:
    return kind if suit == NO_SUIT else kind >> 1


cdef const int16_t *plain_ranks(const pe_order *order, const Spot *spot, int suit,
                                const Runouts *runouts) noexcept nogil:
    """Give the rank of each pair of own card ranks, flushes aside."""
    cdef uint64_t key = 0
    cdef int i, size = spot.board_size + spot.to_come
    for i in range(spot.board_size):
        key += order.key[spot.boards[0][i]]
    for i in range(spot.to_come):
        key += order.key[4 * rank_of(runouts.kinds[i], suit)]
    return pe_board_row(order, pe_slot(order, key, size), size)


cdef void spread_ranks(const int16_t *by_ranks, int suit, int16_t *by_kinds) noexcept nogil:
    cdef int high, low
    for high in range(kind_count(suit)):
        for low in range(high + 1):
            by_kinds[pe_pair_slot(high, low)] = max(by_ranks[pe_pair_slot(rank_of(high, suit), rank_of(low, suit))], 0)


cdef void rank_highs(const Spot *spot, int suit, const Runouts *runouts, int16_t *ranks) noexcept nogil:
    """Rank each pair of kinds."""
    cdef const pe_order *order = spot.rules.orders[0]
    cdef int i, high, low, pair
    spread_ranks(plain_ranks(order, spot, suit, runouts), suit, ranks)
    if not runouts.has_flushes:
        return
    cdef unsigned suited = pe_suit_ranks(spot.board_bits[0], suit)
    for i in range(spot.to_come):
        suited |= (runouts.kinds[i] & 1) << rank_of(runouts.kinds[i], suit)
    if pe_count_bits(suited) < 3:
        return
    for high in range(13):
        for low in range(high):
            if not suited & (1 << high | 1 << low):
                pair = pe_pair_slot(2 * high + 1, 2 * low + 1)
                ranks[pair] = max(ranks[pair], pe_omaha_flush(order, 1 << high | 1 << low, suited))


cdef bint rank_lows(const Spot *spot, int suit, const Runouts *runouts, int16_t *ranks) noexcept nogil:
    """Returns whether any pair of kinds makes a low."""
    cdef int16_t[PE_PAIRS] by_ranks
    cdef int pair, best = 0
    memset(by_ranks, 0, sizeof(by_ranks))
    if spot.rules.orders[1]:
        memcpy(by_ranks, plain_ranks(spot.rules.orders[1], spot, suit, runouts), sizeof(by_ranks))
        spread_ranks(by_ranks, suit, ranks)
    for pair in range(PE_PAIRS):
        best = max(best, by_ranks[pair])
    return best > 0


cdef int write_levels(const int16_t *ranks, int pairs, uint8_t *levels, int width) noexcept nogil:
    """Number the different ranks in order, with 1 for a rank of 0, and return the top number."""
    cdef uint64_t[RANK_WORDS] present
    cdef uint8_t[64 * RANK_WORDS] level_of
    cdef uint64_t bits
    cdef int pair, word, top = 0
    memset(present, 0, sizeof(present))
    present[0] = 1
    for pair in range(pairs):
        present[ranks[pair] >> 6] |= <uint64_t>1 << (ranks[pair] & 63)
    for word in range(RANK_WORDS):
        bits = present[word]
        while bits:
            top += 1
            level_of[64 * word + pe_lowest_bit(bits)] = top
            bits &= bits - 1
    for pair in range(pairs):
        levels[pair * width] = level_of[ranks[pair]]
    return top


cdef void add_contest(Contests *out, const Runouts *runouts, int halves, const int16_t *ranks,
                      int pairs) noexcept nogil:
    cdef int i, at = out.laid_out.count, width = out.laid_out.width
    out.laid_out.factors[at] = runouts.factor * halves
    out.laid_out.top_levels[at] = write_levels(ranks, pairs, &out.levels[at], width)
    out.unseen_spare[at] = runouts.unseen[0] + PE_SPARE_BIAS | runouts.unseen[1] + PE_SPARE_BIAS << 4
    for i in range(2):
        if runouts.kinds[i] != NO_KIND:
            out.spare_taken[runouts.kinds[i] * width + at] += 2 << 4 * i
    out.laid_out.count += 1


cdef void clear_contests(Contests *out, int count, bint has_lows) noexcept nogil:
    cdef int width = (count + PE_CONTEST_STEP - 1) // PE_CONTEST_STEP * PE_CONTEST_STEP
    out.laid_out.count, out.laid_out.width, out.laid_out.has_lows = 0, width, has_lows
    memset(out.laid_out.factors, 0, width * sizeof(int16_t))
    memset(out.laid_out.top_levels, 1, width)
    memset(out.laid_out.top_lows, 1, width)
    memset(out.unseen_spare, 0, width)
    memset(out.spare_taken, 0, MOST_KINDS * width)
    memset(out.levels, 1, KIND_PAIRS * width)
    memset(out.lows, 1, KIND_PAIRS * width * has_lows)


cdef void list_contests(const Spot *spot, int suit, bint is_first_stage, bint has_lows, Contests *out) noexcept nogil:
    """With `has_lows`, a contest is always for the whole pot, and has the lows beside the highs."""
    cdef Runouts[KIND_PAIRS] every
    cdef int16_t[KIND_PAIRS] highs, lows
    cdef int at, pair, count = list_runouts(spot, suit, is_first_stage, every), contests = count
    cdef int pairs = kind_count(suit) * (kind_count(suit) + 1) // 2
    if not has_lows:
        for at in range(count):
            contests += rank_lows(spot, suit, &every[at], lows)
    out.suit, out.is_first_stage = suit, is_first_stage
    clear_contests(out, contests, has_lows)
    for at in range(count):
        rank_highs(spot, suit, &every[at], highs)
        if not rank_lows(spot, suit, &every[at], lows):
            add_contest(out, &every[at], 2, highs, pairs)
        elif has_lows:
            out.laid_out.top_lows[at] = write_levels(lows, pairs, &out.lows[at], out.laid_out.width)
            add_contest(out, &every[at], 2, highs, pairs)
        else:
            add_contest(out, &every[at], 1, highs, pairs)
            for pair in range(pairs):
                highs[pair] = HIGH_RANKS + lows[pair] if lows[pair] else highs[pair]
            add_contest(out, &every[at], 1, highs, pairs)


cdef inline void best_of_pairs(const uint8_t *by_pair, int width, const uint8_t *kinds, int size,
                               uint8_t *best) noexcept nogil:
    cdef const uint8_t *row
    cdef int i, j, at
    memset(best, 0, width)
    for i in range(1, size):
        for j in range(i):
            row = by_pair + pe_pair_slot(kinds[i], kinds[j]) * width
            for at in range(width):
                best[at] = max(best[at], row[at])


cdef void write_record(const Contests *contests, const uint8_t *kinds, int size, uint8_t *record) noexcept nogil:
    cdef int i, at, width = contests.laid_out.width
    cdef const uint8_t *taken
    best_of_pairs(contests.levels, width, kinds, size, record)
    if contests.laid_out.has_lows:
        best_of_pairs(contests.lows, width, kinds, size, record + 2 * width)
    record += width
    memcpy(record, contests.unseen_spare, width)
    for i in range(size):
        taken = &contests.spare_taken[kinds[i] * width]
        for at in range(width):
            record[at] -= taken[at]
