# Declarations of the headers in kernels/, which document them.
from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from "kernels.h" nogil:
    enum:
        PE_NO_CARD
        PE_BAD_CARD
        PE_PAIRS
        PE_ROW
        PE_SEATS
        PE_PLAYERS
        PE_COMBOS
        PE_POT
        PE_SETS
        PE_BATCH
        PE_WEIGHT_BITS
    const uint64_t PE_NOT_IN_DECK

    ctypedef struct pe_order:
        uint64_t key[256]
        uint64_t bit[256]
        const uint16_t *low_part
        const uint16_t *high_part[8]
        const int16_t *ranks[8]
        const int16_t *flush
        int lowest_card, has_flushes, first_flush, first_straight_flush, straight_count, exactly_two
        uint16_t straights[10]
        const uint16_t *row_of[6]
        const int16_t *rows
        const uint16_t *top_two
        const uint16_t *top_three

    int pe_lowest_bit(uint64_t bits)
    int pe_count_bits(uint64_t bits)
    unsigned pe_slot(const pe_order *order, uint64_t key, int cards)
    bint pe_is_hand(uint64_t key, uint64_t bits)
    unsigned pe_pair_slot(unsigned first, unsigned second)
    unsigned pe_long_suit(uint64_t key, unsigned least)
    unsigned pe_suit_ranks(uint64_t bits, int suit)
    int pe_rank_best_five(const pe_order *order, uint64_t key, uint64_t bits, int cards)
    int pe_rank_omaha(const pe_order *order, const uint8_t *own, int own_size, uint64_t own_bits, uint64_t board_key,
                    uint64_t board_bits, int board_size)

    ctypedef struct pe_side:
        const pe_order *order
        const int16_t *preflop[91]
        const int16_t *after_five
        const int16_t *after_one[91]

    ctypedef struct pe_spot:
        int players, own_size, board_size, pots, wants_wins
        uint8_t own[10][8]
        uint8_t board[8]
        uint64_t own_bits[10]
        uint64_t board_bits, unseen
        unsigned pot_players[10]

    ctypedef struct pe_counts:
        int64_t boards
        int64_t shares[10][10]
        int64_t wins[10]
        int64_t paid[10]

    ctypedef struct pe_workspace:
        pass

    ctypedef struct pe_block:
        const pe_order *orders[2]
        int players, own_size, rounds, sets, ranged_count, free_count, gone_count
        uint8_t cards[57][256]
        uint8_t ranged[52]
        uint8_t free[52]
        uint8_t gone[52]

    ctypedef struct pe_sample:
        int64_t shares[10]
        int64_t wins[10]
        int64_t paid[10]
        int64_t squares[10]

    ctypedef struct pe_entry:
        uint64_t word
        uint8_t low, high
        int16_t hand, rank

    ctypedef struct pe_line:
        pe_entry *first
        pe_entry *end

    ctypedef struct pe_batch:
        int runouts, first_flush
        pe_line plain
        uint64_t absent[16]
        pe_line flushes[16]

    ctypedef struct pe_kernels:
        const char *name
        int vector_bits
        size_t (*rank_rows)(const pe_order *, const uint8_t *, int, const uint8_t *, int, size_t, int16_t *) noexcept nogil
        size_t (*showdown_rows)(const pe_order *, const uint8_t *, int, const uint8_t *, size_t, double *, int16_t *) noexcept nogil
        void (*count_spot)(const pe_side *, const pe_spot *, pe_workspace *, pe_counts *) noexcept nogil
        void (*compare_hands)(const int16_t **, int, const int16_t **, int, int, pe_counts *) noexcept nogil
        void (*sweep)(const pe_batch *, const int64_t *, double, double *) noexcept nogil
        int (*sample_block)(pe_block *, uint64_t *, pe_sample *) noexcept nogil

    const pe_kernels *pe_avx512_kernels()
    const pe_kernels *pe_avx2_kernels()
    const pe_kernels *pe_neon_kernels()
    const pe_kernels *pe_portable_kernels()

cdef extern from "random.h" nogil:
    uint64_t pe_random(uint64_t *state)
    uint64_t pe_stream(uint64_t seed, uint64_t number)
    uint32_t pe_below(uint64_t *state, uint32_t bound)
