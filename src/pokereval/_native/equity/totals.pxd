# Every method adds up the same totals: float64 [row][player], with the rows below. For BY_COMBO they are [the first
# player's shares or everyone's][combo], for HISTOGRAMS [combo][bin], and for ODDS [category]. For POTENTIAL they are
# [gaining or losing ground][the weight that does, or that could].
from libc.stdint cimport uint8_t, uint32_t

from pokereval._native.equity.players cimport combo_of
from pokereval._native.kernels cimport PE_CATEGORIES, PE_COMBOS, PE_POT, pe_count_bits, pe_counts, pe_outcomes

cdef enum:
    # The player's shares, in PE_POT a deal. Then the deals that pay them all, and those that pay them anything: of the
    # pot, and in a split game of its high half and its low half. Then the standard error of a sampled share.
    # The last row starts with the number of deals.
    SHARES, WINS, PAID, HIGH_WINS, HIGH_PAID, LOW_WINS, LOW_PAID, ERRORS, DEALS, TOTAL_ROWS


cdef struct Winners:
    uint32_t high, low  # sets of players, on one board


cdef inline void add_counts(double *totals, int players, double weight, const pe_counts *counts) noexcept nogil:
    """All but the number of deals."""
    cdef int p, i
    for p in range(players):
        totals[SHARES * players + p] += weight * counts.shares[0][p]
        totals[WINS * players + p] += weight * counts.wins[p]
        totals[PAID * players + p] += weight * counts.paid[p]
        for i in range(4):
            totals[(HIGH_WINS + i) * players + p] += weight * counts.sides[i][p]


cdef inline void add_categories(double *totals, double weight, const pe_counts *counts) noexcept nogil:
    cdef int category
    for category in range(PE_CATEGORIES):
        totals[category] += weight * counts.categories[category]


cdef inline void add_winners(double *totals, int players, double weight, const Winners *winners,
                             int boards) noexcept nogil:
    """Add deals that have these winners on each board."""
    cdef uint32_t high = 0, low = 0, me
    cdef int p, b, share
    for b in range(boards):
        high, low = high | winners[b].high, low | winners[b].low
    for p in range(players):
        me, share = 1 << p, 0
        for b in range(boards):
            if winners[b].high & me:
                share += (PE_POT // 2 if winners[b].low else PE_POT) // pe_count_bits(winners[b].high)
            if winners[b].low & me:
                share += PE_POT // 2 // pe_count_bits(winners[b].low)
        totals[SHARES * players + p] += weight * share / boards
        totals[WINS * players + p] += weight * (high | low == me)
        totals[PAID * players + p] += weight * (share > 0)
        totals[HIGH_WINS * players + p] += weight * (high == me)
        totals[HIGH_PAID * players + p] += weight * (high >> p & 1)
        totals[LOW_WINS * players + p] += weight * (low == me)
        totals[LOW_PAID * players + p] += weight * (low >> p & 1)


cdef inline void add_by_winners(double *totals, const double *weights) noexcept nogil:
    """Add the deals of three players, by the set of those who win."""
    cdef Winners winners = Winners(0, 0)
    for winners.high in range(1, 8):
        add_winners(totals, 3, weights[winners.high], &winners, 1)


cdef inline void add_outcomes(double *totals, int players, double weight, const pe_outcomes *outcomes,
                              uint32_t player, Winners rivals) noexcept nogil:
    """Add a player's outcomes against the best of the others, who are `rivals`."""
    cdef uint32_t[3] high = [player, player | rivals.high, rivals.high]
    cdef uint32_t[4] low = [player, player | rivals.low, rivals.low, 0]
    cdef Winners winners
    cdef int i, j
    for i in range(3):
        for j in range(4):
            if outcomes.weight[i][j]:
                winners = Winners(high[i], low[j])
                add_winners(totals, players, weight * outcomes.weight[i][j], &winners, 1)


cdef inline void add_by_combo(double *totals, const uint8_t *cards, double won, double met) noexcept nogil:
    """Add the pots that a combo of the first player's wins, out of those that it plays for."""
    cdef int combo = combo_of(cards[0], cards[1])
    totals[combo] += PE_POT * won
    totals[PE_COMBOS + combo] += PE_POT * met


cdef inline void add_heads_up(double *totals, double won, double tied, double met) noexcept nogil:
    """Add the weight of the deals that the first of two players wins and ties, out of those met."""
    cdef double lost = max(met - won - tied, 0)
    totals[2 * SHARES] += PE_POT * (won + tied / 2)
    totals[2 * SHARES + 1] += PE_POT * (lost + tied / 2)
    totals[2 * WINS] += won
    totals[2 * WINS + 1] += lost
    totals[2 * PAID] += won + tied
    totals[2 * PAID + 1] += lost + tied
