"""Chips into pots, and pots to seats. This module knows ranks, not cards. docs/pots.md states the rules."""

from libc.string cimport memcpy

from pokereval._native.kernels cimport pe_count_bits, pe_lowest_bit
from pokereval._native.pots.winners cimport pe_best_seats

cdef enum:
    MAX_BOARDS = 52

cdef enum:
    MAIN_SIDE, LOW_SIDE, BOTH_SIDES


cdef uint32_t standing_seats(const amount *bets, const amount *antes, int seats, uint32_t folded,
                             uint32_t has_cards) noexcept nogil:
    """The seats that close a pot. One that put nothing in is empty, unless it has cards and nobody still in has bet."""
    cdef uint32_t betting = 0, paying = 0
    cdef int seat
    for seat in range(seats):
        betting |= <uint32_t>(bets[seat] > 0) << seat
        paying |= <uint32_t>(antes[seat] > 0) << seat
    return ~folded & (betting | paying | (0 if betting & ~folded else has_cards))


cdef int layer_pots(const amount *bets, const amount *antes, int seats, uint32_t standing, amount *refunds,
                    amount *pots, uint32_t *eligible) noexcept nogil:
    """Fill in each seat's refund and the pots, main pot first, and return how many there are. Every ante is dead."""
    if seats == 6:  # the commonest table, whose loops then unroll
        return layers(bets, antes, 6, standing, refunds, pots, eligible)
    return layers(bets, antes, seats, standing, refunds, pots, eligible)


cdef inline int layers(const amount *bets, const amount *antes, int seats, uint32_t standing, amount *refunds,
                       amount *pots, uint32_t *eligible) noexcept nogil:
    cdef amount matched[PE_SEATS]
    cdef int rising[PE_SEATS]
    cdef amount highest = 0, second = 0, top = 0, floor = 0, chips = 0
    cdef int seat, other, place, count = 0
    cdef bint closes
    for seat in range(seats):
        second = max(second, min(highest, bets[seat]))
        highest = max(highest, bets[seat])
        chips += antes[seat]
    cdef amount lowest = second
    for seat in range(seats):
        matched[seat] = min(bets[seat], second)
        refunds[seat] = bets[seat] - matched[seat]
        top = max(top, matched[seat] * (standing >> seat & 1))
        lowest = min(lowest, matched[seat] if standing >> seat & 1 else lowest)
    if amount is int64_t and lowest == top:  # as in most hands at a table, there is no side pot
        for seat in range(seats):
            chips += matched[seat]
        pots[0], eligible[0] = chips, standing
        return chips > 0 and standing != 0
    # Bets are as good as random, so this sorts by counting and walks up them without a branch.
    for seat in range(seats):
        place = 0
        for other in range(seat):
            place += bets[other] <= bets[seat]
        for other in range(seat + 1, seats):
            place += bets[other] < bets[seat]
        rising[place] = seat
    for place in range(seats):
        seat = rising[place]
        chips += (matched[seat] - floor) * (seats - place)
        floor = matched[seat]
        # The top pot stays open, so that what folded seats paid above it joins it.
        closes = standing >> seat & (floor < top)
        pots[count], eligible[count] = chips, standing
        count += closes & (chips > 0)
        chips *= not closes
        standing ^= <uint32_t>closes << seat
    pots[count], eligible[count] = chips, standing
    return count + (chips > 0 and standing != 0)


cdef uint32_t short_of_ante(const amount *bets, const amount *antes, int seats, uint32_t without_bet) noexcept nogil:
    """Those of `without_bet` that paid less than some seat, unless one that bet or folded paid the same."""
    cdef uint32_t below_one = 0, paid_whole = 0
    cdef int seat, other, payers = 0
    cdef bint is_any_exempt = False
    for other in range(seats):
        is_any_exempt |= bets[other] > 0 and antes[other] == 0
        payers += antes[other] > 0 and not without_bet >> other & 1
        for seat in range(seats):
            below_one |= <uint32_t>(antes[seat] < antes[other]) << seat
            paid_whole |= <uint32_t>(antes[seat] == antes[other] and not without_bet >> other & 1) << seat
    if payers == 1 and is_any_exempt:  # a big-blind ante, which the others do not owe
        return 0
    return without_bet & below_one & ~paid_whole


cdef int layer_short_antes(const amount *bets, const amount *antes, int seats, uint32_t standing, amount *refunds,
                           amount *pots, uint32_t *eligible) noexcept nogil:
    """As layer_pots, but a seat that is all-in for part of the ante closes a pot of that much of each ante."""
    cdef amount left[PE_SEATS]
    cdef amount level = 0, uncalled = 0
    cdef uint32_t part_payers = 0, closing, paying = 0
    cdef int seat, count = 0
    for seat in range(seats):
        part_payers |= <uint32_t>(bets[seat] == 0 and antes[seat] > 0) << seat
    if part_payers & standing:
        part_payers = short_of_ante(bets, antes, seats, part_payers & standing)
    if not part_payers & standing:
        return layer_pots(bets, antes, seats, standing, refunds, pots, eligible)
    memcpy(left, antes, seats * sizeof(amount))
    while part_payers & standing:
        closing = 0
        for seat in range(seats):
            if (part_payers & standing) >> seat & 1:
                if not closing or left[seat] < level:
                    level, closing = left[seat], 0
                closing |= <uint32_t>(left[seat] == level) << seat
        if closing == standing:  # what folded seats paid above the top pot joins it
            break
        pots[count], eligible[count] = 0, standing
        for seat in range(seats):
            pots[count] += min(left[seat], level)
            left[seat] -= min(left[seat], level)
        standing, count = standing ^ closing, count + 1
    for seat in range(seats):
        paying |= <uint32_t>(bets[seat] > 0 or left[seat] > 0) << seat
    seat = pe_lowest_bit(standing)
    if paying == <uint32_t>1 << seat:  # nobody matched the rest of this ante
        uncalled, left[seat] = left[seat], 0
    count += layer_pots(bets, left, seats, standing, refunds, pots + count, eligible + count)
    refunds[seat] += uncalled
    return count


cdef int64_t portion(uint64_t whole, uint64_t part, uint64_t parts) noexcept nogil:
    """whole * part // parts, exactly, for part <= parts < 2**63."""
    cdef uint64_t quotient = 0, remainder = 0
    cdef int bit
    if (whole | part) >> 32 == 0:
        return whole * part // parts
    for bit in range(62, -1, -1):
        quotient, remainder = 2 * quotient, 2 * remainder
        if remainder >= parts:
            quotient, remainder = quotient + 1, remainder - parts
        remainder += part * (whole >> bit & 1)
        if remainder >= parts:
            quotient, remainder = quotient + 1, remainder - parts
    return quotient


cdef int64_t rake_of(int64_t total, const Rake *rake, bint saw_flop) noexcept nogil:
    if not rake.numerator or (rake.needs_flop and not saw_flop):
        return 0
    return min(portion(total, rake.numerator, rake.denominator), rake.cap)


cdef void add_house_money(Layers *pots, int64_t chips) noexcept nogil:
    if chips:
        pots.chips[0], pots.count = (pots.chips[0] if pots.count else 0) + chips, max(pots.count, 1)


cdef inline void take_rake(const Layers *pots, const Rake *rake, bint saw_flop, int64_t *taken) noexcept nogil:
    cdef int64_t total = 0, due, left
    cdef int pot
    for pot in range(pots.count):
        total += pots.chips[pot]
    due = left = rake_of(total, rake, saw_flop)
    for pot in range(pots.count):
        taken[pot] = portion(pots.chips[pot], due, total) if due else 0
        left -= taken[pot]
    for pot in range(left):
        taken[pot] += 1


cdef inline void split(Award prize, uint32_t winners, const Showing *showing, int64_t *payouts,
                       Receipt *receipt) noexcept nogil:
    """Share a prize, whose seat is not filled in."""
    if not winners & (winners - 1) and receipt == NULL:
        payouts[pe_lowest_bit(winners)] += prize.chips
        return
    cdef int ways = pe_count_bits(winners), seat
    cdef int64_t each = prize.chips // ways, odd = prize.chips - each * ways
    # Twice around the table, less the seats up to the button: so the lowest bit is the first winner on its left.
    cdef uint64_t order = (winners | <uint64_t>winners << showing.seats) >> (showing.button + 1)
    for _ in range(ways):
        seat = showing.button + 1 + pe_lowest_bit(order)
        prize.seat = seat - showing.seats if seat >= showing.seats else seat
        order &= order - 1
        prize.chips = each + (odd > 0)
        odd -= 1
        payouts[prize.seat] += prize.chips
        if receipt != NULL:
            receipt.awards[receipt.count] = prize
            receipt.count += 1


cdef inline void award_pot(int pot, int64_t chips, uint32_t claiming, const Showing *showing, int64_t *payouts,
                           Receipt *receipt) noexcept nogil:
    cdef int board, seats = showing.seats
    cdef int64_t part = chips
    cdef uint32_t high, low
    if not claiming & (claiming - 1):
        split(Award(chips, pot, 0, MAIN_SIDE, 0), claiming, showing, payouts, receipt)
        return
    for board in range(showing.boards):
        if showing.boards > 1:
            part = chips // showing.boards + (board < chips % showing.boards)
        high = pe_best_seats(showing.high + board * seats, claiming)
        low = 0 if showing.low == NULL else pe_best_seats(showing.low + board * seats, claiming)
        if low and low != high:
            split(Award(part - part // 2, pot, 0, MAIN_SIDE, board), high, showing, payouts, receipt)
            split(Award(part // 2, pot, 0, LOW_SIDE, board), low, showing, payouts, receipt)
        else:
            split(Award(part, pot, 0, BOTH_SIDES if low else MAIN_SIDE, board), high, showing, payouts, receipt)


cdef void pay_pots(const Layers *pots, const Showing *showing, const Rake *rake, int64_t *payouts,
                   Receipt *receipt) noexcept nogil:
    """Take the rake, and add every pot to `payouts`. A receipt, if there is one, gets the details."""
    cdef int64_t rakes[PE_SEATS]
    cdef int64_t *taken = &rakes[0] if receipt == NULL else &receipt.rakes[0]
    cdef bint has_one_ranking = showing.high != NULL and showing.low == NULL and showing.boards == 1
    cdef uint32_t claiming, others, leaders = 0, above = 0
    cdef int pot, i
    take_rake(pots, rake, showing.saw_flop, taken)
    for pot in reversed(range(pots.count)):
        claiming = pots.eligible[pot]
        for i in range(showing.muck_count):
            others = claiming & ~(<uint32_t>1 << showing.muck_order[i])
            if others:
                claiming = others
        if has_one_ranking and not showing.muck_count:
            # Each pot is open to all the seats of the one above it, and whoever lost that one loses this one too.
            leaders, above = pe_best_seats(showing.high, leaders | claiming & ~above), claiming
            claiming = leaders or claiming
        award_pot(pot, pots.chips[pot] - taken[pot], claiming, showing, payouts, receipt)


cdef tuple seats_of(uint32_t mask):
    return tuple([seat for seat in range(PE_SEATS) if mask >> seat & 1])


cdef class Pots:
    """One hand's pots. The amounts are whole chips, none negative, whose total fits int64."""

    cdef Layers pots
    cdef int64_t returned[PE_SEATS]
    cdef int seats
    cdef readonly tuple standing

    def __init__(self, list bets not None, list antes not None, uint32_t folded, uint32_t has_cards,
                 int64_t house_money, bint antes_are_dead):
        cdef int64_t bet[PE_SEATS]
        cdef int64_t ante[PE_SEATS]
        cdef int seat
        if not len(bets) == len(antes) <= PE_SEATS:
            raise ValueError("not one amount a seat")
        self.seats = len(bets)
        for seat in range(self.seats):
            bet[seat], ante[seat] = bets[seat], antes[seat]
        cdef uint32_t standing = standing_seats[int64_t](bet, ante, self.seats, folded, has_cards)
        self.standing = seats_of(standing)
        cdef Layers *pots = &self.pots
        if antes_are_dead:
            pots.count = layer_pots[int64_t](bet, ante, self.seats, standing, self.returned, pots.chips, pots.eligible)
        else:
            pots.count = layer_short_antes[int64_t](bet, ante, self.seats, standing, self.returned, pots.chips,
                                                    pots.eligible)
        add_house_money(pots, house_money)

    def refunds(self):
        return [self.returned[seat] for seat in range(self.seats)]

    def layers(self):
        """(chips, eligible seats) for each pot."""
        return [(self.pots.chips[pot], seats_of(self.pots.eligible[pot])) for pot in range(self.pots.count)]

    def award(self, list high not None, list low not None, muck_order, int button, tuple rake not None,
              bint saw_flop):
        """The payouts, and (rake, awards) for each pot. `high` and `low` are flat [board][seat] ranks."""
        cdef int16_t high_ranks[MAX_BOARDS * PE_SEATS]
        cdef int16_t low_ranks[MAX_BOARDS * PE_SEATS]
        cdef int64_t payouts[PE_SEATS]
        cdef bytes mucks = bytes(muck_order)
        cdef Rake terms = Rake(rake[0], rake[1], rake[2], rake[3])
        cdef Showing showing = Showing(self.seats, button, len(high) // self.seats, &high_ranks[0], &low_ranks[0],
                                       <const int8_t *><const char *>mucks, len(mucks), saw_flop)
        cdef Receipt receipt
        cdef Award *award
        cdef int i
        if not len(high) == len(low) <= MAX_BOARDS * self.seats:
            raise ValueError("too many boards")
        for i in range(len(high)):
            high_ranks[i], low_ranks[i] = high[i], low[i]
        memcpy(payouts, self.returned, sizeof(payouts))
        room = bytearray(2 * len(high) * self.pots.count * sizeof(Award))
        receipt.awards, receipt.count = <Award *><char *>room, 0
        pay_pots(&self.pots, &showing, &terms, payouts, &receipt)
        pots = [(receipt.rakes[i], []) for i in range(self.pots.count)]
        for i in range(receipt.count):
            award = &receipt.awards[i]
            pots[award.pot][1].append((award.seat, award.chips, award.side, award.board))
        return [payouts[i] for i in range(self.seats)], pots
