"""Every way to give each player one of their hands, with the runouts of each counted exactly."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport uint32_t
from libc.string cimport memcpy, memset

import numpy as np

from pokereval._native.equity.counter cimport HEADS_UP_BOARDS, RunoutCounter, Workspace, look_up_match, thread_workspace
from pokereval._native.equity.totals cimport TOTAL_ROWS, add_counts
from pokereval._native.kernels cimport pe_counts, pe_spot

cnp.import_array()


@cython.final
cdef class PossibleHands:
    """Each player's (uint8 hands, float64 weights), all valid and clear of the board and the dead cards."""

    def __init__(self, players, bytes board not None, bytes unseen not None):
        cdef cnp.ndarray cards, weights, bits
        cdef Holdings *held
        cdef Py_ssize_t hand, i
        if not 0 < len(players) <= PE_PLAYERS or len(board) > 5:
            raise ValueError("not a spot")
        self.arrays = []
        for hands, weighing in players:
            cards, weights = np.ascontiguousarray(hands, np.uint8), np.ascontiguousarray(weighing, np.float64)
            bits = np.zeros(len(cards), np.uint64)
            self.arrays += [cards, weights, bits]
            self.own_size, held = cards.shape[1], &self.holdings[self.players]
            held.count, held.cards = len(cards), <const uint8_t *>cnp.PyArray_DATA(cards)
            held.bits = <const uint64_t *>cnp.PyArray_DATA(bits)
            held.weights = <const double *>cnp.PyArray_DATA(weights)
            for hand in range(held.count):
                for i in range(self.own_size):
                    (<uint64_t *>held.bits)[hand] |= bit_of(held.cards[hand * self.own_size + i])
            self.players += 1
        for card in board:
            self.board[self.board_size] = card
            self.board_size += 1
            self.board_bits |= bit_of(card)
        for card in unseen:
            self.unseen |= bit_of(card)


def count_assignments(RunoutCounter counter not None, PossibleHands possible not None, Py_ssize_t start,
                      Py_ssize_t stop):
    """Totals over some assignments, numbered with the last player's hand varying fastest.

    Returns the totals that totals.pxd describes, and the number of deals.
    """
    cdef cnp.ndarray result = np.zeros((TOTAL_ROWS, possible.players))
    cdef double *totals = <double *>cnp.PyArray_DATA(result)
    cdef Workspace work = thread_workspace()
    cdef Assignment at = numbered(possible, possible.players, start)
    cdef Py_ssize_t deals = 0
    cdef int p, players = possible.players
    cdef uint64_t held
    cdef double weight
    cdef pe_spot spot
    cdef pe_counts counts
    spot.players, spot.own_size = players, possible.own_size
    spot.board_size, spot.board_bits = possible.board_size, possible.board_bits
    spot.pots, spot.pot_players[0], spot.wants_wins = 1, (1 << players) - 1, True
    memcpy(spot.board, possible.board, 8)
    memset(&counts, 0, sizeof(counts))
    with nogil:
        for _ in range(stop - start):
            held = cards_held(possible, &at, &weight)
            if held:
                spot.unseen = possible.unseen & ~held
                for p in range(players):
                    spot.own_bits[p] = possible.holdings[p].bits[at.hand[p]]
                    memcpy(spot.own[p], possible.holdings[p].cards + at.hand[p] * possible.own_size, possible.own_size)
                counter.count(&spot, work.space, &counts)
                add_counts(totals, players, weight, &counts)
                deals += counts.boards
            advance(possible, &at)
    return result, deals


def look_up_combo_counts(RunoutCounter counter not None, PossibleHands possible not None):
    """Heads-up preflop: each of the first player's hands' weighted (wins, ties, losses)."""
    cdef const Holdings *ours = &possible.holdings[0]
    cdef const Holdings *theirs = &possible.holdings[1]
    cdef cnp.ndarray result = np.zeros((ours.count, 3))
    cdef double *outcomes = <double *>cnp.PyArray_DATA(result)
    cdef double won, tied, lost
    cdef Py_ssize_t i, j
    cdef uint32_t wins, ties
    if counter.match_ups == NULL:
        raise ValueError("this game has no lookup of match-ups")
    with nogil:
        for i in range(ours.count):
            won = tied = lost = 0
            for j in range(theirs.count):
                if not ours.bits[i] & theirs.bits[j]:
                    look_up_match(counter.match_ups, ours.cards[2 * i], ours.cards[2 * i + 1], theirs.cards[2 * j],
                                  theirs.cards[2 * j + 1], &wins, &ties)
                    won += theirs.weights[j] * wins
                    tied += theirs.weights[j] * ties
                    lost += theirs.weights[j] * (HEADS_UP_BOARDS - wins - ties)
            outcomes[3 * i], outcomes[3 * i + 1], outcomes[3 * i + 2] = won, tied, lost
    return result
