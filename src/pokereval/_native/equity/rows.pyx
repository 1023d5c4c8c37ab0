"""Rows of known hands, boards and dead cards: what kind each is, and the loop that hands them to a scorer.

A row's kind has all that the choice of a method depends on. From its lowest bit: 1; the size of the board, in three
bits; the number of dead cards, in six; and the size of each hand, in three. Empty seats are passed over.
"""

cimport cython
cimport numpy as cnp
from libc.math cimport NAN
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

import numpy as np

from pokereval._native.arrays cimport data_of
from pokereval._native.cards.rows cimport BUFFER, Rows, unpadded
from pokereval._native.cards.subsets cimport choose
from pokereval._native.equity.scorer cimport Scorer, Spot, bit_of, thread_scratch
from pokereval._native.kernels cimport PE_COMBOS, PE_PLAYERS, pe_lowest_bit, pe_order, pe_stream, pe_suit_ranks
from pokereval._native.ranking.evaluator cimport CardSum, Evaluator, add_cards, is_valid, sum_cards

cnp.import_array()

cdef enum:
    STEP_NS = 20000000
    UNKNOWN = -1  # in a memo


def kind_parts(uint64_t kind):
    """Give a kind's sizes of hands, its size of board, and its number of dead cards."""
    return [kind >> at & 7 for at in range(10, 40, 3) if kind >> at], kind >> 1 & 7, kind >> 4 & 63


cdef struct Row:
    int hand_count, board_size
    uint8_t hands[PE_PLAYERS][8]
    uint64_t bits[PE_PLAYERS]
    int sizes[PE_PLAYERS]
    int seats[PE_PLAYERS]
    uint8_t board[8]
    uint64_t board_bits, unseen


@cython.final
cdef class SpotRows:
    cdef Rows hands, board, dead
    cdef Evaluator evaluator
    cdef uint64_t deck

    def __init__(self, Evaluator evaluator not None, Rows hands not None, Rows board not None, Rows dead not None):
        cdef int card
        self.evaluator, self.hands, self.board, self.dead = evaluator, hands, board, dead
        for card in range(evaluator.order.lowest_card, 52):
            self.deck |= bit_of(card)

    cdef inline uint64_t read(self, Py_ssize_t number, uint8_t *buffer, Row *row) noexcept nogil:
        """Copy and check one row, and return its kind; 0 if it is bad. Its sizes may still not suit the game."""
        cdef const pe_order *order = &self.evaluator.order
        cdef const uint8_t *cards = self.board.read(number, 1, buffer)
        cdef int seat, i, size = unpadded(cards, self.board.width), count = 0
        cdef uint64_t kind = 1 | size << 1
        cdef CardSum seen
        if size > 5:
            return 0
        for i in range(size):
            row.board[i] = cards[i]
        seen = sum_cards(order, row.board, size)
        row.board_size, row.board_bits = size, seen.bits
        cards = self.hands.read(number, 1, buffer)
        for seat in range(self.hands.hands):
            size = unpadded(cards, self.hands.hand_size)
            if size > 7 or (size and count == PE_PLAYERS):
                return 0
            if size:
                for i in range(size):
                    row.hands[count][i] = cards[i]
                row.sizes[count], row.seats[count], row.bits[count] = size, seat, seen.bits
                seen = add_cards(order, seen, row.hands[count], size)
                row.bits[count] ^= seen.bits
                kind, count = kind | <uint64_t>size << (10 + 3 * count), count + 1
            cards += self.hands.hand_size
        if self.dead.width:
            cards = self.dead.read(number, 1, buffer)
            size = unpadded(cards, self.dead.width)
            seen, kind = add_cards(order, seen, cards, size), kind | size << 4
        row.hand_count, row.unseen = count, self.deck & ~seen.bits
        return kind if is_valid(seen) else 0

    def kinds(self, cnp.ndarray numbers not None, bytes held not None):
        """Give the kinds of some rows, with 0 for one that is bad or has a card that is `held` already."""
        cdef const Py_ssize_t *wanted = <Py_ssize_t *>data_of(numbers, cnp.NPY_INTP)
        cdef cnp.ndarray found = np.empty(numbers.shape[0], np.uint64)
        cdef uint64_t *kinds = <uint64_t *>cnp.PyArray_DATA(found)
        cdef uint64_t others = sum_cards(&self.evaluator.order, held, len(held)).bits
        cdef uint8_t buffer[BUFFER]
        cdef Py_ssize_t i
        cdef Row row
        with nogil:
            for i in range(numbers.shape[0]):
                kinds[i] = self.read(wanted[i], buffer, &row)
                if others and kinds[i] and others & ~row.unseen:
                    kinds[i] = 0
        return found


cdef int number_hand(Row *row, uint64_t deck, bint is_symmetric) noexcept nogil:
    """Number the hand of a row that has no other cards. If suits are all alike, it is first given the usual ones."""
    cdef unsigned ranks[4]
    cdef int i, j, card, count = 0, number = 0
    if not row.hand_count:
        return 0
    for i in range(4):
        ranks[i] = pe_suit_ranks(row.bits[0], i)
        for j in range(i if is_symmetric else 0, 0, -1):
            ranks[j - 1], ranks[j] = max(ranks[j - 1], ranks[j]), min(ranks[j - 1], ranks[j])
    row.bits[0] = ranks[0] | <uint64_t>ranks[1] << 16 | <uint64_t>ranks[2] << 32 | <uint64_t>ranks[3] << 48
    row.unseen = deck & ~row.bits[0]
    for i in range(4):
        while ranks[i]:
            card, ranks[i], j = 4 * pe_lowest_bit(ranks[i]) + i, ranks[i] & (ranks[i] - 1), count
            while j and row.hands[0][j - 1] > card:
                row.hands[0][j], j = row.hands[0][j - 1], j - 1
            row.hands[0][j], count = card, count + 1
    for i in range(count):
        number += choose(row.hands[0][i], i + 1)
    return number


@cython.final
cdef class RowScorer:
    """Scores rows of one kind, in which other players have the given `seats`.

    The players of a row are its hands and then those others, and the scorer has them in the given `order`. For rows
    that have one hand and no other cards, a `memo` has room for the totals of each hand, and starts as -1.
    """

    cdef Scorer scorer
    cdef cnp.ndarray memo
    cdef uint64_t kind, held
    cdef int order[PE_PLAYERS]
    cdef int seats[PE_PLAYERS]
    cdef int players, width
    cdef bint is_by_combo, is_symmetric
    cdef double row_ns, least_weight

    def __init__(self, uint64_t kind, Scorer scorer, list order not None, list seats not None, bytes held not None,
                 bint is_by_combo, double row_ns, double least_weight, cnp.ndarray memo, bint is_symmetric):
        """Totals under `least_weight` may have been lost to underflow, and are left to `by_spot`."""
        self.kind, self.scorer, self.memo, self.players = kind, scorer, memo, len(order)
        self.order, self.seats = (order + [0] * PE_PLAYERS)[:PE_PLAYERS], (seats + [0] * PE_PLAYERS)[:PE_PLAYERS]
        self.is_by_combo, self.width = is_by_combo, 2 * PE_COMBOS if is_by_combo else len(order)
        self.row_ns, self.least_weight, self.is_symmetric = row_ns, least_weight, is_symmetric
        for card in held:
            self.held |= bit_of(card)

    cdef inline bint add_up(self, const Row *row, Spot *spot, void *scratch, double *totals) noexcept nogil:
        """Fill in the totals by the scorer, and say whether it could."""
        cdef double weight = 0
        cdef int p
        for p in range(self.players):
            if self.order[p] < row.hand_count:
                memcpy(spot.known[p], row.hands[self.order[p]], 8)
                spot.known_bits[p] = row.bits[self.order[p]]
        memcpy(spot.board, row.board, 8)
        spot.board_bits, spot.unseen = row.board_bits, row.unseen & ~self.held
        for p in range(self.width):
            totals[p] = 0
        if self.scorer.add(spot, 0, self.scorer.parts, scratch, totals):
            return False
        for p in range(self.width if self.least_weight else 0):
            weight += totals[p]
        return weight >= self.least_weight

    cdef double add_up_slowly(self, by_spot, const Row *row, uint64_t stream, double *totals) except -1:
        """Fill in the totals, and return their scale."""
        cdef int p
        hands = tuple([row.hands[p][:row.sizes[p]] for p in range(row.hand_count)])
        unseen = bytes([p for p in range(52) if row.unseen & ~self.held & bit_of(p)])
        found, scale = by_spot(hands, row.board[:row.board_size], unseen, stream)
        for p in range(self.width):
            totals[p] = found[p if self.is_by_combo else self.order[p]]
        return scale

    cdef inline double write(self, const Row *row, const double *totals, double *shares, int seats) noexcept nogil:
        """Write each seat's share, NaN if there was no deal, and return the weight of the deals."""
        cdef double weight = 0
        cdef int p, seat
        for p in range(self.players):
            weight += max(totals[p], 0)
        for seat in range(seats):
            shares[seat] = 0 if weight else NAN
        for p in range(self.players if weight else 0):
            seat = self.order[p]
            seat = row.seats[seat] if seat < row.hand_count else self.seats[seat - row.hand_count]
            if seat < seats:
                shares[seat] = max(totals[p], 0) / weight
        return weight

    def score(self, SpotRows rows not None, cnp.ndarray numbers not None, uint64_t seed, uint64_t first_row,
              cnp.ndarray shares not None, cnp.ndarray weights, double usual_scale, by_spot):
        """Fill in the `shares` of some rows by seat or by combo, and any `weights` of their deals, times their scale.

        With no scorer or no answer from it, `by_spot(hands, board, unseen, stream)` gives the totals and their scale.
        A sampled row's stream depends on its number plus `first_row`. Returns how many rows were done, which is fewer
        once a step's time has been spent, or if the next has changed since it was checked.
        """
        cdef const Py_ssize_t *wanted = <Py_ssize_t *>data_of(numbers, cnp.NPY_INTP)
        cdef double *out = <double *>data_of(shares, cnp.NPY_FLOAT64)
        cdef double *weight = NULL if weights is None else <double *>data_of(weights, cnp.NPY_FLOAT64)
        cdef double *memo = NULL if self.memo is None else <double *>data_of(self.memo, cnp.NPY_FLOAT64)
        cdef void *scratch = NULL if self.scorer is None else thread_scratch(self.scorer.scratch_size)
        cdef double totals[2 * PE_COMBOS]
        cdef uint8_t buffer[BUFFER]
        cdef double *kept = NULL
        cdef double spent = 0, in_all, scale
        cdef Py_ssize_t number, done = 0
        cdef int i, columns = shares.shape[1]
        cdef bint is_known
        cdef Spot spot
        cdef Row row
        memset(totals, 0, sizeof(totals))
        memset(&row, 0, sizeof(row))
        if scratch != NULL:
            spot = self.scorer.spot
        with nogil:
            while done < numbers.shape[0] and spent < STEP_NS and rows.read(wanted[done], buffer, &row) == self.kind:
                number, done, is_known, scale = wanted[done], done + 1, memo != NULL, usual_scale
                if memo != NULL:
                    # Threads can only write the same values there.
                    kept = memo + number_hand(&row, rows.deck, self.is_symmetric) * self.width
                    for i in range(self.width):
                        totals[i] = kept[i]
                        is_known &= totals[i] != UNKNOWN
                if self.held & ~row.unseen:
                    memset(totals, 0, self.width * sizeof(double))
                elif not is_known:
                    spot.random, spent = pe_stream(seed, first_row + number), spent + self.row_ns
                    if scratch == NULL or not self.add_up(&row, &spot, scratch, totals):
                        with gil:
                            scale = self.add_up_slowly(by_spot, &row, spot.random, totals)
                    for i in range(0 if memo == NULL else self.width):
                        kept[i] = max(totals[i], 0)
                if self.is_by_combo:
                    for i in range(PE_COMBOS):
                        in_all = totals[PE_COMBOS + i]
                        out[number * PE_COMBOS + i] = min(max(totals[i], 0) / in_all, 1) if in_all > 0 else NAN
                        if weight != NULL:
                            weight[number * PE_COMBOS + i] = in_all * scale
                else:
                    in_all = self.write(&row, totals, out + number * columns, columns)
                    if weight != NULL:
                        weight[number] = in_all * scale
        return done
