"""What the seats of some rows have put in, as the pots of their spots."""

cimport cython
cimport numpy as cnp
from libc.math cimport floor
from libc.stdint cimport int64_t, uint32_t

from pokereval._native.arrays cimport kept_data
from pokereval._native.cards.rows cimport unpadded
from pokereval._native.equity.spot cimport BAD, GOOD, UNCONTESTED, read_spot, take_cards
from pokereval._native.kernels cimport PE_SEATS, pe_count_bits, pe_lowest_bit
from pokereval._native.pots.layers cimport layer_short_antes, rake_of, standing_seats

cnp.import_array()


@cython.final
cdef class StakeRows:
    """Arrays of (rows, seats) from `first_row` on, or if that is None one row for all. A unit is so many `chips`."""

    def __init__(self, bets, antes, folded, first_row, tuple rake not None, double chips):
        self.is_shared, self.first_row = first_row is None, first_row or 0
        self.arrays, self.rake, self.chips = [], Rake(rake[0], rake[1], rake[2], rake[3]), chips
        self.bets = <const double *>kept_data(self.arrays, bets, cnp.NPY_FLOAT64)
        self.antes = <const double *>kept_data(self.arrays, antes, cnp.NPY_FLOAT64)
        self.folded = <const uint8_t *>kept_data(self.arrays, folded, cnp.NPY_BOOL)

    cdef Fault read(self, Py_ssize_t row, Cards *cards, Spot *spot, double *payouts) noexcept nogil:
        """As read_spot, and write what is paid whatever comes."""
        cdef double bets[PE_SEATS]
        cdef double antes[PE_SEATS]
        cdef double pots[PE_SEATS]
        cdef uint32_t eligible[PE_SEATS]
        cdef double total = 0, kept = 1, chips
        cdef uint32_t folded = 0, live = 0, sizes = 0, standing
        cdef int seat, p, pot, count, seats = spot.request.seats
        row = 0 if self.is_shared else row - self.first_row
        for seat in range(seats):
            bets[seat], antes[seat] = self.bets[row * seats + seat], self.antes[row * seats + seat]
            total += bets[seat] + antes[seat]
            if not (bets[seat] >= 0 and antes[seat] >= 0 and total * self.chips < 2.0 ** 63):
                return BAD
            folded |= <uint32_t>(self.folded[row * seats + seat] != 0) << seat
            count = unpadded(cards.hands + seat * cards.hand_width, cards.hand_width)
            if count and not folded >> seat & 1:  # it needs a whole hand, even if it has put nothing in
                live, sizes = live | <uint32_t>1 << seat, sizes | 1 << count
        if sizes & (sizes - 1) or sizes & ~spot.rules.own_sizes:
            return BAD
        standing = standing_seats[double](bets, antes, seats, folded, live)
        cards.folded = ~standing
        cdef bint is_contested = pe_count_bits(standing) > 1
        if not standing or (read_spot(cards, spot) if is_contested else take_cards(cards, spot)) != GOOD:
            return BAD
        count, total = layer_short_antes[double](bets, antes, seats, standing, payouts, pots, eligible), 0
        for pot in range(count):
            total += pots[pot]
        if total:
            # A sum of decimals in binary may fall a hair short of its whole number of chips.
            chips = min(floor(total * self.chips + 1e-4), 2.0 ** 63 - 1024)
            kept = max(1 - rake_of(<int64_t>chips, &self.rake, spot.board_size >= 3 or is_contested)
                       / (total * self.chips), 0)
        if not is_contested:
            payouts[pe_lowest_bit(standing)] += total * kept
            return UNCONTESTED
        if spot.players < pe_count_bits(standing):
            return BAD
        spot.pots = count
        for pot in range(count):
            spot.pot_sizes[pot], spot.pot_players[pot] = pots[pot] * kept, 0
            for p in range(spot.players):
                spot.pot_players[pot] |= (eligible[pot] >> spot.seats[p] & 1) << p
        return GOOD
