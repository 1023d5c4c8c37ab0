/* Deals and scores random runouts for a block of PE_SETS sets of hands, side by side.
 *
 * In: a pe_block whose known and ranged cards are filled in. Out: sums added to a pe_sample.
 *
 * The i-th free card is drawn as a place among the cards that are left, and then steps over each card that was taken
 * before it, which needs only compares and adds. The loops are plain and of fixed width, so compilers vectorise them
 * and every back end draws the same cards. */
#include "cards/drawing.h"
#include "equity/shares.h"

/* Each set's known, dead and ranged cards, in rising order. Returns how many. */
PE_INLINE int sort_used(const pe_block *block, int8_t used[][PE_SETS]) {
    int count = 0;
    for (; count < block->gone_count; count++) memset(used[count], block->gone[count], PE_SETS);
    for (int r = 0; r < block->ranged_count; r++, count++) {
        uint8_t carried[PE_SETS];
        memcpy(carried, block->cards[block->ranged[r]], PE_SETS);
        for (int at = 0; at < count; at++)
            for (int i = 0; i < PE_SETS; i++) {
                uint8_t here = (uint8_t)used[at][i], card = carried[i];
                used[at][i] = (int8_t)(here < card ? here : card);
                carried[i] = here > card ? here : card;
            }
        memcpy(used[count], carried, PE_SETS);
    }
    return count;
}

PE_INLINE void deal_free(pe_block *block, int8_t used[][PE_SETS], int used_count, generators *from, uint64_t *state) {
    int8_t drawn[52][PE_SETS], places[PE_SETS];
    int lowest = block->orders[0]->lowest_card;
    for (int card = 0; card < block->free_count; card++) {
        draw_below(from, state, (uint16_t)(52 - lowest - used_count - card), drawn[card]);
        memcpy(places, drawn[card], PE_SETS);
        for (int earlier = card - 1; earlier >= 0; earlier--) step_over(places, drawn[earlier]);
        for (int i = 0; i < PE_SETS; i++) places[i] = (int8_t)(places[i] + lowest);
        for (int at = 0; at < used_count; at++) step_over(places, used[at]);
        memcpy(block->cards[block->free[card]], places, PE_SETS);
    }
}

/* From the ranking family of the same back end. */
size_t PE_KERNEL(rank_columns)(const pe_order *, const uint8_t *, int, const uint8_t *, int, int16_t *);

/* What each player is paid in one round: [the whole pot, the high half or the low half][player][set]. */
typedef struct {
    int16_t parts[3][PE_PLAYERS][PE_SETS], low_pot[PE_SETS];
} payouts;

/* Ranks the hands on one board, and adds its pot to `paid`. Returns 0 if a hand is invalid. */
PE_INLINE int pay_board(const pe_block *block, int board, int has_low, const int16_t *counted, payouts *paid) {
    int16_t ranks[2][PE_PLAYERS][PE_SETS];
    int players = block->players, first_own = block->boards * block->board_size;
    for (int side = 0; side <= has_low; side++)
        for (int p = 0; p < players; p++)
            if (PE_KERNEL(rank_columns)(block->orders[side], block->cards[first_own + p * block->own_size],
                                        block->own_size, block->cards[board * block->board_size], block->board_size,
                                        ranks[side][p]) != PE_SETS)
                return 0;
    for (int at = 0; at < PE_SETS; at += WORDS) {
        vec parts[3][PE_PLAYERS], best, low_pot = v_set16(0);
        for (int p = 0; p < players; p++) {
            parts[0][p] = v_load(ranks[0][p] + at);
            if (has_low) parts[2][p] = v_load(ranks[1][p] + at);
        }
        divide_pot(parts[0], parts[2], parts[1], players, has_low, &best);
        for (int p = 0; p < players; p++)
            for (int kind = 0; kind < (has_low ? 3 : 1); kind++) {
                vec part = v_and(parts[kind][p], v_load(counted + at));
                if (board) part = v_add16(part, v_load(paid->parts[kind][p] + at));
                if (kind == 2) low_pot = v_add16(low_pot, part);
                v_store(paid->parts[kind][p] + at, part);
            }
        if (has_low) v_store(paid->low_pot + at, low_pot);
    }
    return 1;
}

PE_INLINE void count_sides(const payouts *paid, int p, int boards, pe_sample *sample) {
    int16_t counts[4] = {0}, high_pot = (int16_t)(boards * PE_HALF_POT);
    for (int i = 0; i < PE_SETS; i++) {
        int16_t high = paid->parts[1][p][i], low = paid->parts[2][p][i];
        counts[0] += high == high_pot;
        counts[1] += high > 0;
        counts[2] += (low > 0) & (low == paid->low_pot[i]);
        counts[3] += low > 0;
    }
    for (int i = 0; i < 4; i++) sample->sides[i][p] += counts[i];
}

/* Adds the block's deals to `sample`. Returns 0 if it met an invalid hand, which would be a fault of the caller's. */
int PE_KERNEL(sample_block)(pe_block *block, uint64_t *state, pe_sample *sample) {
    int8_t used[52][PE_SETS];
    int16_t counted[PE_SETS], pot = (int16_t)(block->boards * PE_POT);
    uint32_t won[PE_PLAYERS][PE_SETS];
    payouts paid;
    int players = block->players, has_low = block->orders[1] != NULL, used_count = sort_used(block, used);
    generators from = seeded_generators(state);
    for (int i = 0; i < PE_SETS; i++) counted[i] = (int16_t)-(i < block->sets);
    memset(won, 0, players * sizeof won[0]);

    for (int round = 0; round < block->rounds; round++) {
        deal_free(block, used, used_count, &from, state);
        for (int board = 0; board < block->boards; board++)
            if (!(has_low ? pay_board(block, board, 1, counted, &paid) : pay_board(block, board, 0, counted, &paid)))
                return 0;
        for (int p = 0; p < players; p++) {
            int16_t wins = 0, any = 0;
            for (int i = 0; i < PE_SETS; i++) {
                int16_t part = paid.parts[0][p][i];
                won[p][i] += (uint16_t)part;
                wins += part == pot;
                any += part > 0;
            }
            if (has_low) count_sides(&paid, p, block->boards, sample);
            sample->wins[p] += wins;
            sample->paid[p] += any;
        }
    }
    for (int p = 0; p < players; p++) {
        uint32_t shares = 0;
        uint64_t squares = 0;
        for (int i = 0; i < PE_SETS; i++) {
            shares += won[p][i];
            squares += (uint64_t)won[p][i] * won[p][i];
        }
        sample->shares[p] += shares;
        sample->squares[p] += (int64_t)squares;
    }
    return 1;
}
