# Declarations of the headers in kernels/, which document them.
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t

cdef extern from "kernels.h" nogil:
    enum:
        PE_JOKER
        PE_NO_CARD
        PE_BAD_CARD
        PE_PAIRS
        PE_ROW
        PE_SEATS
        PE_PLAYERS
        PE_COMBOS
        PE_POT
        PE_CATEGORIES
        PE_SETS
        PE_MOST_IN_ROW
        PE_SPILL
        PE_FIVES_AT, PE_SIXES_AT
        PE_OF_ONE_SUIT, PE_NO_FACE
        PE_REACH_BYTES
        PE_CLASS_BLOCK
        PE_UNCLASSIFIED
        PE_NOTHING, PE_ACE_HIGH, PE_UNDERPAIR, PE_WEAK_PAIR, PE_SECOND_PAIR, PE_TOP_PAIR, PE_OVERPAIR, PE_TWO_PAIR
        PE_TRIPS, PE_SET
        PE_FLUSH_DRAW, PE_NUT_FLUSH_DRAW, PE_BACKDOOR_FLUSH_DRAW, PE_GUTSHOT, PE_OPEN_ENDED, PE_DOUBLE_GUTSHOT
        PE_WRAP, PE_BACKDOOR_STRAIGHT_DRAW, PE_OVERCARDS
        PE_STRAIGHTS
        PE_FLUSH_AT
        PE_OVER_FLUSH
        PE_SCORES, PE_WITH_TIES, PE_BY_STANDING
        PE_WIN
        PE_TIE
        PE_LOSE
        PE_NO_LOW
        PE_BEATS_BOTH, PE_TIES_FIRST, PE_TIES_SECOND, PE_TIES_BOTH
        PE_MOST_CONTESTS, PE_CONTEST_STEP, PE_SPARE_BIAS, PE_DEAL_UNITS, PE_CLASS_SCRATCH
        PE_ICM_ROWS
        PE_MOST_BACK_ENDS
    const uint64_t PE_NOT_IN_DECK

    ctypedef struct pe_layout:
        int width, item_size
        bint is_signed, has_whole_rows
        ptrdiff_t stride
        ptrdiff_t offsets[256]
        const uint8_t *end

    ctypedef struct pe_rows:
        const uint8_t *cards
        int size
        uintptr_t later
        size_t later_bytes

    pe_rows pe_rows_at(const uint8_t *cards, int size)
    pe_rows pe_rows_after(pe_rows rows, size_t count)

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
        const int16_t *badugi
        const int16_t *by_symbols
        const int16_t *by_mask
        const uint16_t *top_symbols
        uint64_t wild
        uint8_t wild_suits[16]

    void pe_prefetch(const void *start, ptrdiff_t bytes_on)
    int pe_lowest_bit(uint64_t bits)
    int pe_highest_bit(uint64_t bits)
    int pe_count_bits(uint64_t bits)
    unsigned pe_slot(const pe_order *order, uint64_t key, int cards)
    bint pe_is_hand(uint64_t key, uint64_t bits)
    unsigned pe_pair_slot(unsigned first, unsigned second)
    unsigned pe_long_suit(uint64_t key, unsigned least)
    unsigned pe_suit_ranks(uint64_t bits, int suit)
    int pe_rank_best_five(const pe_order *order, uint64_t key, uint64_t bits, int cards)
    int pe_rank_any(const pe_order *order, uint64_t jokers, uint64_t bits)
    int pe_rank_badugi(const pe_order *order, const uint8_t *hand)
    int pe_omaha_flush(const pe_order *order, unsigned own, unsigned board)
    const int16_t *pe_board_row(const pe_order *order, unsigned slot, int board_size)
    int pe_rank_omaha(const pe_order *order, const uint8_t *own, int own_size, uint64_t own_bits, uint64_t board_key,
                      uint64_t board_bits, int board_size)

    ctypedef struct pe_playing:
        uint8_t cards[104][256]
        uint8_t faces[5][256]
        uint8_t playing[5][256]
        int board_size, own_size

    void pe_lay_out_hand(pe_playing *block, const uint8_t *own, int own_size, const uint8_t *board, int board_size,
                         const uint8_t *faces)

    ctypedef struct pe_deals:
        uint8_t columns[308][256]
        uint8_t is_regular[256]
        uint8_t board_size[256]
        uint8_t hand_sizes[32][256]
        int16_t ranks[2][32][256]
        int seats, hand_size, board_width, sides, lowest_card, least_size, most_size

    ctypedef struct pe_side:
        const pe_order *order
        const int16_t *preflop[91]
        const int16_t *after_five
        const int16_t *after_one[91]
        const uint16_t *with_first_card
        const uint16_t *with_second_card
        uint8_t categories[9]
        int16_t category_floors[9]

    ctypedef struct pe_spot:
        int players, own_size, board_size, pots, to_come, wants_wins, wants_categories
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
        int64_t sides[4][10]
        int64_t categories[9]

    ctypedef struct pe_workspace:
        pass

    ctypedef struct pe_block:
        const pe_order *orders[2]
        int players, own_size, board_size, boards, rounds, sets, span, stride, ranged_count, free_count, gone_count
        uint8_t cards[57][256]
        uint8_t ranged[52]
        uint8_t free[52]
        uint8_t gone[52]

    ctypedef struct pe_sample:
        int64_t shares[10]
        int64_t wins[10]
        int64_t paid[10]
        int64_t sides[4][10]
        double squares[10]

    ctypedef struct pe_holding:
        uint8_t own[8]
        uint8_t board[8]
        int own_size, board_size, to_come
        uint64_t own_bits, board_bits, unseen

    ctypedef struct pe_levels:
        const pe_order *order
        const uint8_t *plain[6]
        const uint16_t *flush_row
        const uint8_t *flushes
        const uint16_t *with_two
        const uint8_t *holds
        const uint8_t *rank_bits

    ctypedef struct pe_combo_range:
        const double *weights
        uint8_t has[4][4][96]

    ctypedef struct pe_weighed:
        double scored, tied, met
        int combos

    ctypedef struct pe_combo_scores:
        int16_t at[4][4][96]

    ctypedef struct pe_held:
        uint64_t bits
        double weight, shared
        uint16_t slots[4]
        uint8_t low, high

    ctypedef struct pe_hand_sums:
        pass

    ctypedef struct pe_three_ranges:
        pe_hand_sums worse[3]
        pe_hand_sums equal[3]
        double outcomes[2][1327][4]
        pe_held hands[3][1327]
        int counts[3]
        int scored

    ctypedef struct pe_two_ranges:
        double weights[3][52][52]
        bint are_alike

    ctypedef struct pe_against_two:
        double sixths, met, product

    ctypedef struct pe_rank_sums:
        pass

    ctypedef struct pe_outcomes:
        double weight[3][4]
        int64_t deals

    ctypedef struct pe_runout_sets:
        pass

    ctypedef struct pe_contests:
        int count, width
        bint has_lows
        int16_t factors[592]
        uint8_t top_levels[592]
        uint8_t top_lows[592]

    ctypedef struct pe_record_slice:
        pass

    ctypedef struct pe_class_list:
        int count
        const uint8_t **records
        double *weights
        int32_t *listed
        pe_record_slice *slices

    ctypedef struct pe_omaha_block:
        const pe_contests *contests
        int first, stop, subsets
        bint is_swept
        pe_class_list ours, theirs
        double *scores
        double tallies[3][4]
        void *scratch

    ctypedef struct pe_finishing_sets:
        int players, places
        const int32_t *sets_of_size
        const int32_t *others
        const int32_t *larger

    ctypedef struct pe_class_block:
        int16_t ranks[512]

    ctypedef struct pe_lined_up:
        int live, groups
        uint16_t combos[1326]
        uint16_t group_ends[1326]
        uint8_t cards[1326][2]

    ctypedef struct pe_kernels:
        const char *name
        int vector_bits
        size_t (*rank_rows)(const pe_order *, pe_rows, pe_rows, size_t, int16_t *) noexcept nogil
        void (*rank_untidy)(const pe_order *, pe_rows, pe_rows, int, size_t, int16_t *) noexcept nogil
        size_t (*rank_untidy_rows)(const pe_order *, pe_rows, pe_rows, int, size_t, int16_t *) noexcept nogil
        void (*rank_omaha_seats)(const pe_order *, pe_deals *, int, int, size_t) noexcept nogil
        void (*find_playing)(const pe_order *, pe_playing *, size_t) noexcept nogil
        void (*check_deals)(pe_deals *, size_t) noexcept nogil
        void (*share_pots)(pe_deals *, size_t, double *) noexcept nogil
        void (*count_spot)(const pe_side *, const pe_spot *, pe_workspace *, pe_counts *) noexcept nogil
        void (*compare_hands)(const int16_t **, int, const int16_t **, int, int, pe_counts *) noexcept nogil
        void (*combos_against)(const pe_levels *, const pe_combo_range *, const pe_holding *, const uint8_t *, int, int,
                               pe_weighed *, pe_combo_scores *) noexcept nogil
        void (*sweep_three)(const pe_levels *, pe_three_ranges *, uint64_t, uint64_t, double) noexcept nogil
        pe_against_two (*against_two)(const pe_levels *, const pe_two_ranges *, const pe_holding *, const uint8_t *,
                                      int, pe_rank_sums *) noexcept nogil
        void (*omaha_unknown)(const pe_order *const *, const pe_holding *, const uint8_t *, int,
                              pe_outcomes *) noexcept nogil
        void (*omaha_against)(const pe_order *const *, const pe_holding *, const uint8_t *, const double *, size_t,
                              pe_runout_sets *, pe_outcomes *) noexcept nogil
        void (*omaha_block)(pe_omaha_block *) noexcept nogil
        void (*icm_by_sets)(const pe_finishing_sets *, const double *, const double *, double *,
                            double *) noexcept nogil
        void (*icm_at_time)(const double *, int, const double *, int, double, double, double *, double *) noexcept nogil
        void (*classify_block)(const pe_order *, const uint8_t *, int, const uint8_t *, int, int, int, pe_class_block *,
                               int8_t *, uint16_t *) noexcept nogil
        size_t (*sweep_floats)(const pe_lined_up *, const float *, size_t, float, int, float *, float *) noexcept nogil
        size_t (*sweep_doubles)(const pe_lined_up *, const double *, size_t, double, int, double *,
                                double *) noexcept nogil
        void (*deal_block)(uint64_t, int, const uint8_t *, int, int, int, uint8_t *) noexcept nogil
        int (*pack_rows)(const pe_layout *, const uint8_t *, size_t, uint8_t *) noexcept nogil
        void (*narrow_floats)(const double *, size_t, uint8_t *) noexcept nogil
        void (*repeat_rows)(const uint8_t *, int, size_t, int, uint8_t *) noexcept nogil
        void (*columns_of_rows)(pe_rows, size_t, uint8_t *) noexcept nogil
        void (*rows_of_columns)(const uint8_t *, int, size_t, uint8_t *) noexcept nogil
        void (*read_plain_texts)(const uint8_t *, const uint8_t *, int, int, uint8_t *, uint8_t *) noexcept nogil
        int (*sample_block)(pe_block *, uint64_t *, pe_sample *) noexcept nogil

    int pe_list_back_ends(const pe_kernels **best_first)
    const pe_kernels *pe_choose_back_end(const char *name)

cdef extern from "random.h" nogil:
    uint64_t pe_random(uint64_t *state)
    uint64_t pe_stream(uint64_t seed, uint64_t number)
    uint32_t pe_below(uint64_t *state, uint32_t bound)
