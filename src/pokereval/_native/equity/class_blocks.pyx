"""Sorts two players' Omaha hands into classes, and the classes into blocks.

A class is a multiset of kinds of cards, and so is the key of a block. Both are numbered as slots are (see
docs/how-it-works.md). The functions return -1 where memory runs out.
"""

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from pokereval._native.cards.subsets cimport choose, next_subset
from pokereval._native.equity.class_costs cimport block_ns, usual_subsets
from pokereval._native.equity.contests cimport MOST_KINDS, NO_SUIT, kind_count, record_size, write_record
from pokereval._native.kernels cimport pe_lowest_bit

cdef uint32_t TERMS[6][MOST_KINDS]  # what a kind adds to the number of a multiset, by its place in rising order
TERMS = [[choose(kind + place, place + 1) for kind in range(MOST_KINDS)] for place in range(6)]


cdef inline uint32_t multiset_count(int suit, int size) noexcept nogil:
    return choose(kind_count(suit) + size - 1, size)


cdef inline void number_hands(const HandList *hands, int size, int suit, uint32_t *numbers, uint16_t *suits,
                              uint32_t *counts) noexcept nogil:
    """Find each hand's class and its suits, and count the hands of each class."""
    # With the stage's suit renamed as the highest, cards in rising order have their kinds in rising order.
    cdef int renaming = 0 if suit == NO_SUIT else suit ^ 3
    cdef uint8_t[52] kinds
    cdef Py_ssize_t hand
    cdef uint64_t bits
    cdef uint32_t number, own_suits
    cdef int i, card
    for card in range(52):
        kinds[card] = card >> 2 if suit == NO_SUIT else 2 * (card >> 2) + (card & 3 == 3)
    for hand in range(hands.count):
        bits = number = own_suits = 0
        for i in range(size):
            bits |= <uint64_t>1 << (hands.cards[hand * size + i] ^ renaming)
        for i in range(size):
            card, bits = pe_lowest_bit(bits), bits & bits - 1
            number, own_suits = number + TERMS[i][kinds[card]], own_suits | (card & 3) << 2 * i
        numbers[hand], suits[hand] = number, own_suits
        counts[number] += 1


cdef int list_classes(ClassBlocks *built, uint32_t **counts, uint32_t numbers) noexcept nogil:
    """List the classes that either player has. Each count of hands becomes the place of the first of them."""
    cdef uint8_t[8] places = [0, 1, 2, 3, 4, 5, 6, 7]
    cdef uint32_t[2] before = [0, 0]
    cdef uint32_t number
    cdef int i, p, listed = 0
    for number in range(numbers):
        built.class_count += counts[0][number] | counts[1][number] != 0
    built.kinds = <uint8_t *>malloc(8 * built.class_count + 1)
    for p in range(2):
        built.hands[p].starts = <uint32_t *>calloc(built.class_count + 1, sizeof(uint32_t))
    if built.kinds == NULL or built.hands[0].starts == NULL or built.hands[1].starts == NULL:
        return -1
    for number in range(numbers):
        if counts[0][number] | counts[1][number]:
            for i in range(built.size):
                built.kinds[8 * listed + i] = places[i] - i
            listed += 1
            for p in range(2):
                counts[p][number], before[p] = before[p], before[p] + counts[p][number]
                built.hands[p].starts[listed] = before[p]
        next_subset(places, built.size)
    return 0


cdef int place_hands(SortedHands *out, const HandList *hands, const uint32_t *numbers, const uint16_t *suits,
                     uint32_t *next_places) noexcept nogil:
    cdef Py_ssize_t hand
    cdef uint32_t place
    out.places = <uint32_t *>malloc(hands.count * sizeof(uint32_t) + 1)
    out.suits = <uint16_t *>malloc(hands.count * sizeof(uint16_t) + 1)
    out.weights = <double *>malloc(hands.count * sizeof(double) + 1) if hands.weights else NULL
    if out.places == NULL or out.suits == NULL or (hands.weights and out.weights == NULL):
        return -1
    for hand in range(hands.count):
        place = next_places[numbers[hand]]
        next_places[numbers[hand]] += 1
        out.places[place], out.suits[place] = hand, suits[hand]
        if hands.weights:
            out.weights[place] = hands.weights[hand]
    return 0


cdef int sort_hands(ClassBlocks *built, const HandList *lists, int suit) noexcept nogil:
    cdef uint32_t *numbers[2]
    cdef uint32_t *counts[2]
    cdef uint16_t *suits[2]
    cdef int p, status = 0
    for p in range(2):
        numbers[p] = <uint32_t *>malloc(lists[p].count * sizeof(uint32_t) + 1)
        suits[p] = <uint16_t *>malloc(lists[p].count * sizeof(uint16_t) + 1)
        counts[p] = <uint32_t *>calloc(multiset_count(suit, built.size), sizeof(uint32_t))
        if numbers[p] == NULL or suits[p] == NULL or counts[p] == NULL:
            status = -1
        elif built.size == 4:  # a constant size unrolls
            number_hands(&lists[p], 4, suit, numbers[p], suits[p], counts[p])
        else:
            number_hands(&lists[p], built.size, suit, numbers[p], suits[p], counts[p])
    status = status or list_classes(built, counts, multiset_count(suit, built.size))
    for p in range(2):
        status = status or place_hands(&built.hands[p], &lists[p], numbers[p], suits[p], counts[p])
        free(numbers[p])
        free(suits[p])
        free(counts[p])
    return status


cdef struct Key:
    # What is known of a block before it is listed.
    uint32_t members  # their number, and then the place of the next one
    uint32_t classes[2]
    uint32_t hands[2]  # each counted once for each of its subsets in the block
    uint32_t last_class  # from 1


cdef inline void find_keys(const ClassBlocks *built, int number, const uint32_t *first_keys,
                           uint32_t *keys) noexcept nogil:
    """Give the key of each choice of a class's cards. Keys are numbered by size, and those of a size follow on."""
    cdef uint8_t[64] sizes
    cdef int i, chosen, size
    keys[0] = sizes[0] = 0
    for i in range(built.size):
        for chosen in range(1 << i):
            size = sizes[chosen]
            keys[chosen | 1 << i] = keys[chosen] + first_keys[size + 1] - first_keys[size] + TERMS[size][
                built.kinds[8 * number + i]]
            sizes[chosen | 1 << i] = size + 1


cdef inline uint64_t choices_that_count(const ClassBlocks *built, int number) noexcept nogil:
    """A bit for each choice of a class's cards. A later stage needs none that leaves no room for two of its suit."""
    cdef uint8_t[64] others  # how many cards of other suits
    cdef uint64_t choices = 1
    cdef int i, chosen
    if built.contests.is_first_stage:
        return ~<uint64_t>0
    others[0] = 0
    for i in range(built.size):
        for chosen in range(1 << i):
            others[chosen | 1 << i] = others[chosen] + (built.kinds[8 * number + i] % 2 == 0)
            choices |= <uint64_t>(others[chosen | 1 << i] <= built.size - 2) << (chosen | 1 << i)
    return choices


cdef void count_members(const ClassBlocks *built, const uint32_t *first_keys, Key *every) noexcept nogil:
    cdef uint32_t[64] keys
    cdef uint32_t[2] hands
    cdef Key *key
    cdef uint64_t choices
    cdef int p, number, chosen
    for number in range(built.class_count):
        find_keys(built, number, first_keys, keys)
        choices = choices_that_count(built, number)
        for p in range(2):
            hands[p] = built.hands[p].starts[number + 1] - built.hands[p].starts[number]
        for chosen in range(1 << built.size):
            if not choices >> chosen & 1:
                continue
            key = &every[keys[chosen]]
            for p in range(2):
                key.classes[p] += (hands[p] != 0) & (key.last_class != <uint32_t>number + 1)
                key.hands[p] += hands[p]
            key.members, key.last_class = key.members + 1, number + 1


cdef void add_block(ClassBlocks *built, Key *key, int size, int suit) noexcept nogil:
    cdef Block *block = &built.blocks[built.block_count]
    cdef size_t classes = key.classes[0] + key.classes[1]
    block.first = built.blocks[built.block_count - 1].stop if built.block_count else 0
    block.stop, key.members = block.first + key.members, block.first
    block.size, block.classes = size, [key.classes[0], key.classes[1]]
    block.most_subsets = min(key.hands[0], <uint32_t>1 << 2 * size)
    block.cost_before = built.cost_ns
    block.cost_ns = <int64_t>block_ns(key.hands[0], key.hands[1], key.classes[0], key.classes[1],
                                      usual_subsets(kind_count(suit), size), built.contests.laid_out.count,
                                      built.contests.laid_out.has_lows)
    built.cost_ns, built.block_count = built.cost_ns + block.cost_ns, built.block_count + 1
    built.most_classes = max(built.most_classes, classes)
    built.most_weights = max(built.most_weights, (classes + 2) * (block.most_subsets + 1))


cdef int list_blocks(ClassBlocks *built, int suit, const uint32_t *first_keys, Key *every) noexcept nogil:
    cdef uint32_t[64] keys
    cdef Key *key
    cdef size_t blocks = 0, members = 0
    cdef uint32_t at
    cdef int size, number, chosen
    count_members(built, first_keys, every)
    for at in range(first_keys[built.size + 1]):
        if every[at].hands[0] and every[at].hands[1]:
            blocks, members = blocks + 1, members + every[at].members
    built.blocks = <Block *>malloc(blocks * sizeof(Block) + 1)
    built.members = <uint32_t *>malloc(members * sizeof(uint32_t) + 1)
    if built.blocks == NULL or built.members == NULL:
        return -1
    for size in range(built.size + 1):
        for at in range(first_keys[size], first_keys[size + 1]):
            if every[at].hands[0] and every[at].hands[1]:
                add_block(built, &every[at], size, suit)
    for number in range(built.class_count):
        find_keys(built, number, first_keys, keys)
        for chosen in range(1 << built.size):
            key = &every[keys[chosen]]
            if key.hands[0] and key.hands[1]:  # which is false for a choice that does not count
                built.members[key.members] = 64 * number + chosen
                key.members += 1
    return 0


cdef int build_blocks(ClassBlocks *built, const HandList *lists, int size) noexcept nogil:
    """`built` has its contests, and nothing else. Free it even if this fails."""
    cdef uint32_t[8] first_keys
    cdef size_t number, record_bytes = record_size(built.contests)
    cdef int i, suit = built.contests.suit
    built.size, first_keys[0] = size, 0
    for i in range(size + 1):
        first_keys[i + 1] = first_keys[i] + multiset_count(suit, i)
    if sort_hands(built, lists, suit):
        return -1
    built.records = <uint8_t *>malloc(built.class_count * record_bytes + 1)
    cdef Key *every = <Key *>calloc(first_keys[size + 1], sizeof(Key))
    cdef int status = -1 if built.records == NULL or every == NULL else list_blocks(built, suit, first_keys, every)
    free(every)
    if status:
        return -1
    for number in range(<size_t>built.class_count):
        write_record(built.contests, built.kinds + 8 * number, size, built.records + number * record_bytes)
    return 0


cdef void free_blocks(ClassBlocks *built) noexcept nogil:
    """Leave it empty, but for its contests."""
    cdef Contests *contests = built.contests
    cdef int p
    for p in range(2):
        free(built.hands[p].starts)
        free(built.hands[p].places)
        free(built.hands[p].suits)
        free(built.hands[p].weights)
    free(built.kinds)
    free(built.records)
    free(built.blocks)
    free(built.members)
    memset(built, 0, sizeof(ClassBlocks))
    built.contests = contests
