"""Tries each card, or each two, that a board has not shown. The cards that it is given must be valid."""

from libc.stdint cimport int16_t, uint8_t, uint32_t
from libc.string cimport memcpy

from pokereval._native.backend cimport kernels
from pokereval._native.kernels cimport PE_COMBOS, PE_SEATS, PE_SPILL, pe_rows_at
from pokereval._native.pots.winners cimport pe_best_seats, pe_share_pot
from pokereval._native.ranking.evaluator cimport Evaluator, rank_hand


def best_holding(Evaluator evaluator not None, bytes board not None, bytes unseen not None, int size):
    """The own cards and the rank of the best hand that two unseen cards make, the highest cards first.

    An Omaha hand is filled up with the lowest other cards, since no hand beats its own best two.
    """
    cdef uint8_t hands[6 * PE_COMBOS]
    cdef uint8_t boards[5 * PE_COMBOS + PE_SPILL]
    cdef uint8_t shown[PE_SPILL]
    cdef int16_t ranks[PE_COMBOS]
    cdef const uint8_t *cards = unseen
    cdef uint8_t *hand = hands
    cdef int first, second, place, other, count = 0, best = 0
    if len(board) > 5 or not 2 <= size <= 6 or not size <= len(unseen) <= 52:
        raise ValueError("not a board and its unseen cards")
    for first in reversed(range(len(unseen))):
        for second in reversed(range(first)):
            hand[0], hand[1], other = cards[first], cards[second], 0
            for place in range(2, size):
                other += other == second
                other += other == first
                hand[place], other = cards[other], other + 1
            hand, count = hand + size, count + 1
    memcpy(shown, <const char *>board, len(board))
    kernels.repeat_rows(shown, len(board), 1, count, boards)
    evaluator.rank_block(pe_rows_at(hands, size), pe_rows_at(boards, len(board)), False, count, ranks)
    cdef int16_t highest = 0
    for place in range(count):
        highest = max(highest, ranks[place])
    while best < count - 1 and ranks[best] != highest:
        best += 1
    return hands[best * size : (best + 1) * size], highest


cdef int share_now(Evaluator high, Evaluator low, list hands, const uint8_t *board, int size,
                   double *shares) except -1:
    """Of the pot, if the hand ended on this board."""
    cdef int16_t ranks[2][PE_SEATS]
    cdef uint32_t live = 0
    cdef bytes own
    cdef int seat
    for seat in range(len(hands)):
        own = hands[seat]
        live |= <uint32_t>(len(own) > 0) << seat
        ranks[0][seat] = rank_hand(high, own, len(own), board, size)
        ranks[1][seat] = 0 if low is None else rank_hand(low, own, len(own), board, size)
    pe_share_pot(len(hands), pe_best_seats(ranks[0], live), pe_best_seats(ranks[1], live), shares)
    return 0


def outs_by_seat(Evaluator high not None, Evaluator low, list hands not None, bytes board not None,
                 bytes unseen not None):
    """The next cards that raise each seat's share, and those of them that leave it short of the whole pot."""
    cdef uint8_t cards[5]
    cdef double now[PE_SEATS]
    cdef double then[PE_SEATS]
    cdef int seat, size = len(board)
    cdef uint8_t card
    if size > 4 or len(hands) > PE_SEATS:
        raise ValueError("not a table with a card to come")
    memcpy(cards, <const char *>board, size)
    share_now(high, low, hands, cards, size, now)
    found = [(bytearray(), bytearray()) for _ in hands]
    for card in unseen:
        cards[size] = card
        share_now(high, low, hands, cards, size + 1, then)
        for seat in range(len(hands)):
            if then[seat] > now[seat] + 1e-12:  # equal shares may be sums that round differently
                found[seat][0].append(card)
                if then[seat] < 1:
                    found[seat][1].append(card)
    return found
