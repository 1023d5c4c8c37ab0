# Turns a spot's totals into its answer, which is laid out by its request's output:
#
#     FIRST_SHARE, EVERY_SHARE, PAYOUTS   [seat], and then any weight
#     DETAILS                             [seat][the fields below]
#     BY_COMBO                            [combo], and then any weight of each
#     HISTOGRAMS                          [combo][bin]
#     ODDS                                [category], with five of a kind
#     POTENTIAL                           positive, negative
#
# A weight is that of the ways to deal the first player's opponents. For EVERY_SHARE it is that of the ways to deal all
# the players, and NaN where they were sampled.
from libc.math cimport NAN
from libc.string cimport memset

from pokereval._native.cards.subsets cimport choose
from pokereval._native.equity.costs cimport runouts_of_a_deal
from pokereval._native.equity.players cimport HandList
from pokereval._native.equity.spot cimport BY_COMBO, DETAILS, FIRST_SHARE, HISTOGRAMS, ODDS, PAYOUTS, POTENTIAL, Spot
from pokereval._native.equity.totals cimport DEALS, ERRORS, SHARES, TOTAL_ROWS, WINS
from pokereval._native.kernels cimport PE_CATEGORIES, PE_COMBOS, PE_POT

cdef enum:
    # A split game goes on with the wins and ties of its high and of its low.
    EQUITY_FIELD, STDERR_FIELD, DEALS_FIELD, WIN_FIELD, TIE_FIELD


cdef inline int field_count(const Spot *spot) noexcept nogil:
    return WIN_FIELD + (6 if spot.rules.orders[1] else 2)


cdef inline int answer_size(const Spot *spot) noexcept nogil:
    if spot.request.output == BY_COMBO:
        return PE_COMBOS * (1 + spot.request.with_weights)
    if spot.request.output == HISTOGRAMS:
        return PE_COMBOS * spot.request.bins
    if spot.request.output == DETAILS:
        return spot.request.seats * field_count(spot)
    if spot.request.output == ODDS:
        return PE_CATEGORIES + 1
    if spot.request.output == POTENTIAL:
        return 2
    return (1 if spot.request.output == FIRST_SHARE else spot.request.seats) + spot.request.with_weights


cdef inline int totals_size(const Spot *spot) noexcept nogil:
    if spot.request.output == HISTOGRAMS or spot.request.output == ODDS:
        return answer_size(spot)
    return 2 * PE_COMBOS if spot.request.output == BY_COMBO else TOTAL_ROWS * spot.players


cdef inline void clear_totals(const Spot *spot, double *totals) noexcept nogil:
    cdef int third
    if totals_size(spot) == 2 * TOTAL_ROWS:
        for third in range(3):  # pieces this small become plain stores, which is 10 ns quicker
            memset(totals + third * (2 * TOTAL_ROWS // 3), 0, 2 * TOTAL_ROWS // 3 * sizeof(double))
    else:
        memset(totals, 0, totals_size(spot) * sizeof(double))


cdef inline double weight_of(const Spot *spot, double shares, double scale) noexcept nogil:
    return shares / (PE_POT * runouts_of_a_deal(spot) * spot.board_count) * scale


cdef inline double opponents_weight(const Spot *spot) noexcept nogil:
    """Weigh the ways to deal the first player's opponents, of whom at most one has a range."""
    cdef const HandList *hands
    cdef double live, weight = spot.scale
    cdef int p, left = spot.unseen_count
    cdef Py_ssize_t hand
    for p in range(1, spot.players):
        if spot.ranges[p] != NULL:
            hands, live = &spot.ranges[p].hands, 0
            for hand in range(hands.count):
                live += 0 if hands.bits[hand] & ~spot.unseen else hands.weights[hand]
            weight, left = weight * live, left - spot.size
    for p in range(1, spot.players):
        if spot.ranges[p] == NULL:
            weight *= choose(left, spot.size - spot.known_size[p])
            left -= spot.size - spot.known_size[p]
    return weight


cdef inline void write_nothing(const Spot *spot, bint is_bad, double *out) noexcept nogil:
    """For a spot that is bad, or has no deal."""
    cdef int i, size = answer_size(spot)
    for i in range(size):
        out[i] = NAN
    if spot.request.with_weights and not is_bad:
        for i in range(PE_COMBOS if spot.request.output == BY_COMBO else size - 1, size):
            out[i] = 0


cdef inline bint write_combos(const Spot *spot, const double *totals, double scale, double *out) noexcept nogil:
    """Histograms may be written over their totals."""
    cdef int combo, i, bins = spot.request.bins
    cdef bint is_dealt = False
    cdef double met
    for combo in range(PE_COMBOS):
        if spot.request.output == BY_COMBO:
            met = max(totals[PE_COMBOS + combo], 0)
            out[combo] = min(max(totals[combo], 0) / met, 1) if met > 0 else NAN
            if spot.request.with_weights:
                out[PE_COMBOS + combo] = weight_of(spot, met, scale)
        else:
            met = 0
            for i in range(combo * bins, (combo + 1) * bins):
                met += totals[i]
            for i in range(combo * bins, (combo + 1) * bins):
                out[i] = totals[i] / met if met > 0 else NAN
        is_dealt |= met > 0
    return is_dealt


cdef inline bint write_odds(const Spot *spot, const double *totals, double *out) noexcept nogil:
    cdef double in_all = 0
    cdef int category
    for category in range(PE_CATEGORIES):
        in_all += totals[category]
    if not in_all:
        write_nothing(spot, False, out)
        return False
    for category in range(PE_CATEGORIES + 1):
        out[category] = totals[category] / in_all
    return True


cdef inline bint write_potential(const Spot *spot, const double *totals, double *out) noexcept nogil:
    cdef int way
    if not totals[1] + totals[3]:
        write_nothing(spot, False, out)
        return False
    for way in range(2):
        out[way] = min(max(totals[2 * way], 0) / totals[2 * way + 1], 1) if totals[2 * way + 1] else 0
    return True


cdef inline void write_details(const Spot *spot, const double *totals, double in_all, double *out) noexcept nogil:
    cdef int p, i, players = spot.players, fields = field_count(spot)
    cdef double wins, deals = in_all / PE_POT
    cdef double *own
    for i in range(spot.request.seats * fields):
        out[i] = 0
    for i in range(spot.request.seats):
        out[i * fields + DEALS_FIELD] = totals[DEALS * players]
    for p in range(players):
        own = out + spot.seats[p] * fields
        own[EQUITY_FIELD] = max(totals[SHARES * players + p], 0) / in_all
        own[STDERR_FIELD] = totals[ERRORS * players + p]
        for i in range(0, fields - WIN_FIELD, 2):
            wins = max(totals[(WINS + i) * players + p], 0)
            own[WIN_FIELD + i] = wins / deals
            own[TIE_FIELD + i] = max(totals[(WINS + i + 1) * players + p] - wins, 0) / deals


cdef inline bint write_answer(const Spot *spot, const double *totals, double scale, double *out) noexcept nogil:
    """Returns whether there was any deal. `scale` is what the weights in the totals were divided by.

    Some methods take weight off, and rounding may leave less than none.
    """
    cdef double in_all = 0
    cdef int p, players = spot.players
    cdef bint is_in_totals
    if spot.request.output == BY_COMBO or spot.request.output == HISTOGRAMS:
        return write_combos(spot, totals, scale, out)
    if spot.request.output == ODDS:
        return write_odds(spot, totals, out)
    if spot.request.output == POTENTIAL:
        return write_potential(spot, totals, out)
    if spot.request.output == PAYOUTS:  # `out` has the refunds already
        for p in range(players):
            out[spot.seats[p]] += totals[SHARES * players + p] / (PE_POT * totals[DEALS * players])
        return True
    for p in range(players):
        in_all += max(totals[SHARES * players + p], 0)
    if in_all < 1e-276:  # smaller numbers have lost digits
        write_nothing(spot, False, out)
        return False
    if spot.request.output == FIRST_SHARE:
        out[0] = max(totals[SHARES * players], 0) / in_all
        if spot.request.with_weights:
            # The totals of a sample have no weight, and those without a board count the first player's draws too.
            is_in_totals = spot.rules.whole_board and not totals[ERRORS * players]
            out[1] = weight_of(spot, in_all, scale) if is_in_totals else opponents_weight(spot)
    elif spot.request.output == DETAILS:
        write_details(spot, totals, in_all, out)
    else:
        if players < spot.request.seats:
            for p in range(spot.request.seats):
                out[p] = 0
        for p in range(players):
            out[spot.seats[p]] = max(totals[SHARES * players + p], 0) / in_all
        if spot.request.with_weights:
            out[spot.request.seats] = NAN if totals[ERRORS * players] else weight_of(spot, in_all, scale)
    return True
