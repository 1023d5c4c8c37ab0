"""A game's lookup for counting runouts."""

cimport numpy as cnp
cimport cython
from libc.stdint cimport int16_t, uint16_t

from itertools import product

from pokereval._native.arrays cimport kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.ranking.evaluator cimport Evaluator
from pokereval._native.kernels cimport PE_PAIRS, PE_POT

cnp.import_array()

POT = PE_POT


def suit_patterns():
    """For the suits of four cards, as digits in base 4: a number that depends only on which of them are equal."""
    numbers = {}
    return [numbers.setdefault(tuple(map(suits.index, suits)), len(numbers)) for suits in product(range(4), repeat=4)]


PATTERN_OF = suit_patterns()


@cython.final
cdef class RunoutCounter:
    """`sides` holds (Evaluator, LaneLookup) for the high, and for the low if there is one.

    `with_first_card` is pe_side's, or None where a board never has one card.
    """

    def __init__(self, sides, with_first_card, match_ups):
        cdef Evaluator evaluator
        cdef pe_side *side
        cdef const int16_t *rows
        cdef int number, pair, card
        self.arrays = [sides]
        for number, (evaluator, lookup) in enumerate(sides):
            side = &self.sides[number]
            side.order = &evaluator.order
            if with_first_card is not None:
                side.with_first_card = <const uint16_t *>kept_data(self.arrays, with_first_card, cnp.NPY_UINT16)
            rows = <const int16_t *>kept_data(self.arrays, lookup.preflop, cnp.NPY_INT16)
            for pair in range(PE_PAIRS):
                side.preflop[pair] = rows + <Py_ssize_t>(lookup.preflop[0].size * int(lookup.preflop_row[pair]))
            rows = side.after_five = <const int16_t *>kept_data(self.arrays, lookup.flop, cnp.NPY_INT16)
            for pair in range(PE_PAIRS if evaluator.order.exactly_two else 0):
                side.after_one[pair] = rows + <Py_ssize_t>(lookup.flop[0].size * int(lookup.flop_row[pair]))
        if match_ups is not None:
            self.match_ups = <const uint32_t *>kept_data(self.arrays, match_ups, cnp.NPY_UINT32)
        for card in range(self.sides[0].order.lowest_card, 52):
            self.deck |= self.sides[0].order.bit[card]

    cdef bint can_look_up(self, int players, int board_size, uint64_t cards) noexcept nogil:
        """`cards` are those that are unseen or in the players' hands."""
        return self.match_ups != NULL and players == 2 and not board_size and cards == self.deck

    cdef void count(self, const pe_spot *spot, pe_workspace *work, pe_counts *counts) noexcept nogil:
        cdef uint32_t wins, ties
        if not (self.can_look_up(spot.players, spot.board_size, spot.unseen | spot.own_bits[0] | spot.own_bits[1])
                and spot.pots == 1 and spot.pot_players[0] == 3):
            kernels.count_spot(self.sides, spot, work, counts)
            return
        look_up_match(self.match_ups, spot.own[0][0], spot.own[0][1], spot.own[1][0], spot.own[1][1], &wins, &ties)
        counts.boards = HEADS_UP_BOARDS
        counts.wins[0], counts.wins[1] = wins, HEADS_UP_BOARDS - wins - ties
        for player in range(2):
            counts.paid[player] = counts.wins[player] + ties
            counts.shares[0][player] = (counts.wins[player] + counts.paid[player]) * (PE_POT // 2)
