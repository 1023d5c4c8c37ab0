/* Deals and scores random runouts for a block of PE_SETS sets of hands, side by side.
 *
 * In: a pe_block whose known and ranged cards are filled in. Out: sums added to a pe_sample.
 *
 * The i-th free card is drawn as a place among the cards that are left, and then steps over each card that was taken
 * before it, which needs only compares and adds. The loops are plain and of fixed width, so compilers vectorise them
 * and every back end draws the same cards.
 *
 * One shuffle serves several rounds, each of which starts `stride` cards further on. So their boards share no card,
 * and much of the luck of one cancels that of the others. Each round by itself is still a uniform deal. */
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

/* Deals the first `count` cards of a shuffle of those that are left. */
PE_INLINE void shuffle_left(int lowest, int8_t used[][PE_SETS], int used_count, int count, generators *from,
                            uint64_t *state, int8_t deck[][PE_SETS]) {
    for (int card = 0; card < count; card++)
        draw_below(from, state, (uint16_t)(52 - lowest - used_count - card), deck[card]);
    for (int card = count - 1; card >= 0; card--) {
        _Alignas(BYTES) int8_t places[PE_SETS];
        memcpy(places, deck[card], PE_SETS);
        for (int earlier = card - 1; earlier >= 0; earlier--) step_over(places, deck[earlier]);
        for (int i = 0; i < PE_SETS; i++) places[i] = (int8_t)(places[i] + lowest);
        for (int taken = 0; taken < used_count; taken++) step_over(places, used[taken]);
        memcpy(deck[card], places, PE_SETS);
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
    _Alignas(BYTES) int8_t used[52][PE_SETS], deck[52][PE_SETS];
    int16_t counted[PE_SETS], pot = (int16_t)(block->boards * PE_POT);
    uint32_t won[PE_PLAYERS][PE_SETS];
    payouts paid;
    int players = block->players, has_low = block->orders[1] != NULL, used_count = sort_used(block, used);
    generators from = seeded_generators(state);
    for (int i = 0; i < PE_SETS; i++) counted[i] = (int16_t)-(i < block->sets);
    memset(won, 0, players * sizeof won[0]);

    int lowest = block->orders[0]->lowest_card, left = 52 - lowest - used_count;
    for (int round = 0; round < block->rounds; round++) {
        int first = round % (left < block->stride ? 1 : left / block->stride) * block->stride;
        int wanted = block->free_count + (block->rounds - 1 - round) * block->stride;
        if (!first && block->free_count)
            shuffle_left(lowest, used, used_count, wanted < left ? wanted : left, &from, state, deck);
        for (int i = 0; i < block->free_count; i++)
            memcpy(block->cards[block->free[i]], deck[first + i < left ? first + i : first + i - left], PE_SETS);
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
        /* A unit has under 2^32 in shares, and a block's squares add up to under 2^64. */
        uint32_t shares = 0;
        uint64_t squares = 0;
        for (int width = PE_SETS / 2; width >= PE_SETS / block->span; width /= 2)
            for (int i = 0; i < width; i++) won[p][i] = won[p][2 * i] + won[p][2 * i + 1];
        for (int i = 0; i < PE_SETS / block->span; i++) {
            shares += won[p][i];
            squares += (uint64_t)won[p][i] * won[p][i];
        }
        sample->shares[p] += shares;
        sample->squares[p] += (double)squares;
    }
    return 1;
}
