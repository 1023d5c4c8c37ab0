"""Exact equity and expected payouts over rows of known hands."""

cimport numpy as cnp
from libc.math cimport NAN, floor
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from pokereval._native.equity.counter cimport HEADS_UP_BOARDS, RunoutCounter, look_up_match
from pokereval._native.equity.scorer cimport thread_scratch
from pokereval._native.ranking.evaluator cimport CardSum, add_cards, is_valid, sum_cards
from pokereval._native.kernels cimport (PE_SEATS, PE_PLAYERS, PE_POT, pe_count_bits, pe_counts, pe_lowest_bit, pe_spot,
                                        pe_workspace)
from pokereval._native.pots.layers cimport Rake, layer_short_antes, rake_of, standing_seats
from pokereval._native.cards.rows cimport BUFFER, Rows, unpadded
from pokereval._native.pots.showdown cimport Deals, CheckedDeal

cnp.import_array()

cdef enum:
    # Rough nanoseconds. A run of rows ends once it has used its budget, since streets differ a thousandfold in cost.
    BUDGET = 20000000
    PREFLOP_PLAYER = 8000
    LATER_PLAYER = 200


cdef bint fill_spot(pe_spot *spot, const CheckedDeal *deal, uint32_t playing, uint64_t unseen,
                    int *seat_of) noexcept nogil:
    """False if there are too many players, or too few cards to finish the board."""
    cdef int seat
    spot.players, spot.own_size, spot.board_size, spot.wants_wins = 0, deal.own_size, deal.board_size, False
    spot.board_bits, spot.unseen = deal.board_bits, unseen
    memcpy(spot.board, deal.board, 8)
    while playing:
        if spot.players == PE_PLAYERS:
            return False
        seat = seat_of[spot.players] = pe_lowest_bit(playing)
        memcpy(spot.own[spot.players], deal.own[seat], 8)
        spot.own_bits[spot.players] = deal.own_bits[seat]
        spot.players += 1
        playing &= playing - 1
    return pe_count_bits(unseen) >= 5 - deal.board_size


cdef inline int64_t cost_of(const pe_spot *spot) noexcept nogil:
    return spot.players * (LATER_PLAYER if spot.board_size >= 3 else PREFLOP_PLAYER)


cdef Py_ssize_t look_up_rows(RunoutCounter counter, const uint8_t *hands, Py_ssize_t count, double *out) noexcept nogil:
    """Heads-up preflop rows, up to the first that is not two valid hands."""
    cdef Py_ssize_t row
    cdef uint32_t wins, ties
    cdef uint8_t cards[4]
    for row in range(count):
        memcpy(cards, hands + 4 * row, 4)
        if not is_valid(sum_cards(counter.sides[0].order, cards, 4)):
            return row
        look_up_match(counter.match_ups, cards[0], cards[1], cards[2], cards[3], &wins, &ties)
        out[2 * row] = <int>(2 * wins + ties) / (2.0 * HEADS_UP_BOARDS)
        out[2 * row + 1] = <int>(2 * (HEADS_UP_BOARDS - wins) - ties) / (2.0 * HEADS_UP_BOARDS)
    return count


def equity_rows(RunoutCounter counter not None, Deals deals not None, Rows dead not None, Py_ssize_t start,
                cnp.ndarray out not None, bint keeps_bad):
    """Fill the start of `out`, contiguous float64 (n, seats), from row `start` on. A bad row that is kept gets NaN.

    Returns how many rows were done, and whether the next one is bad.
    """
    cdef uint8_t hands_buffer[BUFFER]
    cdef uint8_t board_buffer[BUFFER]
    cdef uint8_t dead_buffer[BUFFER]
    cdef const uint8_t *hands
    cdef const uint8_t *board
    cdef const uint8_t *removed
    cdef pe_workspace *work = <pe_workspace *>thread_scratch(sizeof(pe_workspace))
    cdef double *equity = <double *>cnp.PyArray_DATA(out)
    cdef Py_ssize_t done = 0, count = min(out.shape[0], deals.block(), dead.block())
    cdef int64_t spent = 0
    cdef int i, seats = deals.seats
    cdef int seat_of[PE_PLAYERS]
    cdef bint is_bad = False
    cdef bint has_lookup = (counter.match_ups != NULL and seats == 2 and deals.hands.width == 4
                            and not deals.board.width + dead.width)
    cdef CheckedDeal deal
    cdef CardSum seen
    cdef pe_spot spot
    cdef pe_counts counts
    with nogil:
        while done < out.shape[0] and spent < BUDGET:
            count = min(out.shape[0] - done, deals.block(), dead.block())
            hands = deals.hands.read(start + done, count, hands_buffer)
            board = deals.board.read(start + done, count, board_buffer)
            removed = dead.read(start + done, count, dead_buffer)
            while count and spent < BUDGET:
                if has_lookup:
                    i = look_up_rows(counter, hands, count, equity)
                    hands, equity, done, count = hands + 4 * i, equity + 2 * i, done + i, count - i
                    if not count:
                        break
                is_bad = not deals.seat(hands, board, 0, &deal)
                if not is_bad:
                    seen = add_cards(counter.sides[0].order, CardSum(0, deal.seen, 0), removed,
                                     unpadded(removed, dead.width))
                    is_bad = not (is_valid(seen)
                                  and fill_spot(&spot, &deal, deal.live, counter.deck & ~seen.bits, seat_of)
                                  and spot.players >= 2)
                if is_bad and not keeps_bad:
                    with gil:
                        return done, True
                for i in range(seats):
                    equity[i] = NAN if is_bad else 0
                if not is_bad:
                    spot.pots, spot.pot_players[0] = 1, (1 << spot.players) - 1
                    counter.count(&spot, work, &counts)
                    for i in range(spot.players):
                        equity[seat_of[i]] = <double>counts.shares[0][i] / (PE_POT * counts.boards)
                    spent += cost_of(&spot)
                hands, board, removed = hands + deals.hands.width, board + deals.board.width, removed + dead.width
                equity, done, count = equity + seats, done + 1, count - 1
    return done, False


cdef struct Terms:
    Rake rake
    double chips  # in one unit of money


cdef int64_t expect_row(RunoutCounter counter, Deals deals, pe_workspace *work, const uint8_t *hands,
                        const uint8_t *board, const uint8_t *dead, int dead_size, const double *given_bets,
                        const double *given_antes, const uint8_t *folds, const Terms *terms,
                        double *payouts) noexcept nogil:
    """The cost of the row, or -1 if it is bad."""
    cdef double bets[PE_SEATS]
    cdef double antes[PE_SEATS]
    cdef double pots[PE_SEATS]
    cdef uint32_t eligible[PE_SEATS]
    cdef int seat_of[PE_PLAYERS]
    cdef double total = 0, kept = 1, chips
    cdef uint32_t folded = 0, standing
    cdef int i, pot, count
    cdef CheckedDeal deal
    cdef pe_spot spot
    cdef pe_counts counts
    for i in range(deals.seats):
        bets[i], antes[i] = given_bets[i], given_antes[i]
        total += bets[i] + antes[i]
        if not (bets[i] >= 0 and antes[i] >= 0 and total * terms.chips < 2.0 ** 63):
            return -1
        folded |= <uint32_t>(folds[i] != 0) << i
    if not deals.seat(hands, board, folded, &deal):
        return -1
    cdef CardSum seen = add_cards(counter.sides[0].order, CardSum(0, deal.seen, 0), dead,
                                  unpadded(dead, dead_size))
    if not is_valid(seen):
        return -1
    standing = standing_seats[double](bets, antes, deals.seats, folded, deal.live)
    if not standing:
        return -1
    count, total = layer_short_antes[double](bets, antes, deals.seats, standing, payouts, pots, eligible), 0
    for pot in range(count):
        total += pots[pot]
    if total:
        # A sum of decimals in binary may fall a hair short of its whole number of chips.
        chips = min(floor(total * terms.chips + 1e-4), 2.0 ** 63 - 1024)
        kept = max(1 - rake_of(<int64_t>chips, &terms.rake, deal.board_size >= 3 or standing & (standing - 1))
                   / (total * terms.chips), 0)
    if not standing & (standing - 1):
        payouts[pe_lowest_bit(standing)] += total * kept
        return LATER_PLAYER

    if standing & ~deal.live or not fill_spot(&spot, &deal, standing, counter.deck & ~seen.bits, seat_of):
        return -1
    spot.pots = count
    for pot in range(count):
        spot.pot_players[pot] = 0
        for i in range(spot.players):
            spot.pot_players[pot] |= (eligible[pot] >> seat_of[i] & 1) << i
    counter.count(&spot, work, &counts)
    for pot in range(count):
        for i in range(spot.players):
            payouts[seat_of[i]] += pots[pot] * kept * (<double>counts.shares[pot][i] / (PE_POT * counts.boards))
    return cost_of(&spot) * max(count, 1)


def expect_rows(RunoutCounter counter not None, Deals deals not None, Rows dead not None, Py_ssize_t start,
                cnp.ndarray bets not None, cnp.ndarray antes not None, cnp.ndarray folded not None, tuple rake not None,
                double chips, cnp.ndarray out not None, bint keeps_bad):
    """As equity_rows, for expected payouts. The arrays are contiguous and as long as `out`."""
    cdef uint8_t hands_buffer[BUFFER]
    cdef uint8_t board_buffer[BUFFER]
    cdef uint8_t dead_buffer[BUFFER]
    cdef pe_workspace *work = <pe_workspace *>thread_scratch(sizeof(pe_workspace))
    cdef Terms terms = Terms(Rake(rake[0], rake[1], rake[2], rake[3]), chips)
    cdef Py_ssize_t done = 0, at
    cdef int64_t spent = 0, cost = 0
    cdef int seat
    with nogil:
        while done < out.shape[0] and spent < BUDGET:
            at = done * deals.seats
            cost = expect_row(counter, deals, work, deals.hands.read(start + done, 1, hands_buffer),
                              deals.board.read(start + done, 1, board_buffer), dead.read(start + done, 1, dead_buffer),
                              dead.width, <double *>cnp.PyArray_DATA(bets) + at,
                              <double *>cnp.PyArray_DATA(antes) + at, <uint8_t *>cnp.PyArray_DATA(folded) + at, &terms,
                              <double *>cnp.PyArray_DATA(out) + at)
            if cost < 0 and not keeps_bad:
                break
            if cost < 0:
                cost = LATER_PLAYER
                for seat in range(deals.seats):
                    (<double *>cnp.PyArray_DATA(out))[at + seat] = NAN
            done, spent = done + 1, spent + cost
    return done, cost < 0
