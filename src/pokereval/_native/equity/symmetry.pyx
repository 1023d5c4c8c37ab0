"""The one search for suits that can be swapped without changing an answer.

Two suits are alike in something if swapping them leaves it as it is. A set of such pairs has a bit for each of PAIRS.
"""

from libc.string cimport memcpy

from itertools import combinations, permutations

from pokereval._native.equity.players cimport HandList, RangeData, combo_of
from pokereval._native.kernels cimport pe_stream

cdef enum:
    EVERY_PAIR = 63

cdef uint8_t PAIRS[6][2]
cdef uint8_t RENAMINGS[24][4]
cdef int PAIRS_NEEDED[24]  # by renaming: the pairs of a suit and its new name
pairs, renamings = list(combinations(range(4), 2)), list(permutations(range(4)))
PAIRS, RENAMINGS = pairs, renamings
PAIRS_NEEDED = [sum([1 << at for at, (a, b) in enumerate(pairs) if new[a] == b or new[b] == a]) for new in renamings]


cdef inline uint64_t renamed(uint64_t bits, const uint8_t *suits) noexcept nogil:
    return ((bits & 0xffff) << 16 * suits[0] | (bits >> 16 & 0xffff) << 16 * suits[1]
            | (bits >> 32 & 0xffff) << 16 * suits[2] | bits >> 48 << 16 * suits[3])


cdef inline uint64_t swapped(uint64_t bits, int pair) noexcept nogil:
    cdef int first = 16 * PAIRS[pair][0], second = 16 * PAIRS[pair][1]
    cdef uint64_t differing = (bits >> first ^ bits >> second) & 0xffff
    return bits ^ (differing << first | differing << second)


cdef int alike_in_cards(uint64_t bits) noexcept nogil:
    cdef int pair, alike = 0
    for pair in range(6):
        alike |= (swapped(bits, pair) == bits) << pair
    return alike


cdef inline uint64_t hash_of(const HandList *hands, int pair) noexcept nogil:
    """The hands are in no order that a swap keeps, so this is a sum. A `pair` of -1 swaps nothing."""
    cdef uint64_t weight, total = 0
    cdef Py_ssize_t hand
    for hand in range(hands.count):
        memcpy(&weight, &hands.weights[hand], 8)
        total += pe_stream(weight, hands.bits[hand] if pair < 0 else swapped(hands.bits[hand], pair))
    return total


cdef int alike_in_range(RangeData *data) noexcept nogil:
    cdef uint64_t unswapped
    cdef int pair, like_clubs, alike = 0
    if data.alike_suits < 0:  # threads that race find the same
        unswapped = hash_of(&data.hands, -1)
        for pair in range(6):
            # The first three pairs have clubs. A suit that is like clubs is like the same suits as they are.
            like_clubs = (alike >> PAIRS[pair][0] - 1 & 1) + (alike >> PAIRS[pair][1] - 1 & 1) if pair > 2 else 0
            if like_clubs == 2 or (like_clubs == 0 and hash_of(&data.hands, pair) == unswapped):
                alike |= 1 << pair
        data.alike_suits = alike
    return data.alike_suits


cdef inline int alike_in_ranges(const Spot *spot, int alike) noexcept nogil:
    cdef int p
    for p in range(spot.players):
        if alike and spot.ranges[p] != NULL:
            alike &= alike_in_range(spot.ranges[p])
    return alike


cdef void find_renamings(const Spot *spot, Renamings *found) noexcept nogil:
    cdef int i, alike = alike_in_cards(spot.unseen) & alike_in_cards(spot.board_bits[0])
    for i in range(spot.players):
        alike &= alike_in_cards(spot.known_bits[i])
    alike, found.count = alike_in_ranges(spot, alike), 0
    for i in range(24):
        if not PAIRS_NEEDED[i] & ~alike:
            memcpy(found.suits[found.count], RENAMINGS[i], 4)
            found.count += 1


cdef int times_counted(const Renamings *renamings, const uint64_t *sets, int count) noexcept nogil:
    """How many deals one stands for, given as some sets of cards; 0 if another stands for it."""
    cdef int i, at, unchanged = 1
    for i in range(1, renamings.count):
        at = 0
        while at < count and renamed(sets[at], renamings.suits[i]) == sets[at]:
            at += 1
        if at == count:
            unchanged += 1
        elif renamed(sets[at], renamings.suits[i]) < sets[at]:
            return 0
    return renamings.count // unchanged


cdef void rename_combos(const uint8_t *suits, const double *values, int width, double *out) noexcept nogil:
    """Give each combo the `width` values of the combo that it becomes."""
    cdef int low, high, combo, i
    for high in range(52):
        for low in range(high):
            combo = combo_of(low & ~3 | suits[low & 3], high & ~3 | suits[high & 3])
            for i in range(width):
                out[i] = values[combo * width + i]
            out += width


cdef inline void put_in_order(uint64_t *first, uint64_t *second, bint may_swap) noexcept nogil:
    if may_swap:
        first[0], second[0] = min(first[0], second[0]), max(first[0], second[0])


cdef inline void name_suits(const uint64_t *sets, int count, int alike, uint8_t *suits) noexcept nogil:
    """Put suits that are alike in order by a hash of their cards in some sets. `suits` gets their new names."""
    cdef uint64_t clubs = 0, diamonds = 0, hearts = 0, spades = 0, mixer = 0x9e3779b97f4a7c15u
    cdef int i
    for i in range(count):
        if sets[i]:
            clubs, diamonds = clubs * mixer + (sets[i] & 0xffff), diamonds * mixer + (sets[i] >> 16 & 0xffff)
            hearts, spades = hearts * mixer + (sets[i] >> 32 & 0xffff), spades * mixer + (sets[i] >> 48)
    # Each hash carries its suit in its two lowest bits. The pairs are those of PAIRS, in the same order.
    clubs, diamonds, hearts, spades = clubs << 2, diamonds << 2 | 1, hearts << 2 | 2, spades << 2 | 3
    put_in_order(&clubs, &diamonds, alike & 1)
    put_in_order(&clubs, &hearts, alike & 2)
    put_in_order(&clubs, &spades, alike & 4)
    put_in_order(&diamonds, &hearts, alike & 8)
    put_in_order(&diamonds, &spades, alike & 16)
    put_in_order(&hearts, &spades, alike & 32)
    suits[clubs & 3], suits[diamonds & 3], suits[hearts & 3], suits[spades & 3] = 0, 1, 2, 3


cdef int write_key(const Spot *spot, uint64_t *key, uint8_t *suits) noexcept nogil:
    """Describe a spot in words that spots share only if they have the same answer, and return how many they are.

    Suits that its ranges treat alike are first put in order. `suits` gets their new names.
    """
    cdef uint64_t seated = <uint64_t>spot.size << 32, gone = spot.rules.deck & ~spot.unseen
    cdef int i, sets = 3 + spot.players
    for i in range(spot.players):
        key[4 + i] = spot.known_bits[i]
        seated, gone = seated | <uint64_t>1 << spot.seats[i], gone & ~key[4 + i]
    key[2], key[3] = spot.board_bits[0], spot.board_bits[1] if spot.board_count > 1 else 0
    key[0], key[1] = seated, gone & ~(key[2] | key[3])
    name_suits(key + 1, sets, alike_in_ranges(spot, EVERY_PAIR), suits)
    for i in range(1, 1 + sets):
        if key[i]:
            key[i] = renamed(key[i], suits)
    for i in range(spot.players):
        if spot.ranges[i] != NULL:
            key[4 + i] = spot.ranges[i].serial | <uint64_t>1 << 63
    memcpy(&key[1 + sets], &spot.scale, 8)
    return 2 + sets
