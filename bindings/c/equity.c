/* Exact equity: of known hands, and of one against a range. */
#include "deal.h"

enum { CACHE_LINE = 64 };
static const uint64_t WHOLE_DECK = 0x1fff1fff1fff1fff;

typedef struct {
    double weights[sizeof pe_any_hand.has];
    pe_combo_range range;
} weighted_range;

typedef union {
    pe_workspace counting;
    weighted_range against;
} scratch_space;

size_t pokereval_scratch_size(void) { return sizeof(scratch_space) + CACHE_LINE; }

static scratch_space *on_cache_line(void *scratch) {
    return (scratch_space *)((char *)scratch + -(uintptr_t)scratch % CACHE_LINE);
}

/* Checks the cards of a deal whose seats and sizes are right. The deck must last for `wanted` more. */
PE_INLINE int find_unseen(pe_deal deal, int wanted, const void *scratch, uint64_t *unseen, pokereval_error *error) {
    int status = pe_check_count("a list of dead cards", deal.dead_size, 0, 52, "cards", error);
    if (status) return status;
    if (!scratch) return pe_refuse(error, POKEREVAL_BAD_ARGUMENT, -1, "the scratch space is NULL");
    int held = deal.seats * deal.own_size, count = held + deal.board_size + deal.dead_size;
    uint64_t seen =
        pe_bits_of(deal.hands, held) | pe_bits_of(deal.board, deal.board_size) | pe_bits_of(deal.dead, deal.dead_size);
    if (!pe_are_cards(seen, count)) return pe_refuse_cards(&deal, error);
    if (52 - count < wanted)
        return pe_refuse(error, POKEREVAL_WRONG_COUNT, -1, "%d more cards are needed, but the deck has %d left", wanted,
                         52 - count);
    *unseen = WHOLE_DECK & ~seen;
    return POKEREVAL_OK;
}

PE_NO_INLINE void count_runouts(int game, pe_deal deal, uint64_t unseen, void *scratch, pokereval_chances *chances) {
    pe_spot spot = {.players = deal.seats,
                    .own_size = deal.own_size,
                    .board_size = deal.board_size,
                    .pots = 1,
                    .to_come = 5 - deal.board_size,
                    .wants_wins = 1,
                    .board_bits = pe_bits_of(deal.board, deal.board_size),
                    .unseen = unseen,
                    .pot_players = {(1u << deal.seats) - 1}};
    for (int i = 0; i < deal.board_size; i++) spot.board[i] = deal.board[i];
    for (int seat = 0; seat < deal.seats; seat++) {
        for (int i = 0; i < deal.own_size; i++) spot.own[seat][i] = deal.hands[seat * deal.own_size + i];
        spot.own_bits[seat] = pe_bits_of(spot.own[seat], deal.own_size);
    }

    pe_counts counts;
    const pe_side *sides = game == POKEREVAL_OMAHA ? pe_omaha_sides : pe_holdem_sides;
    PE_NEED_TABLES(holdem);
    if (game == POKEREVAL_OMAHA) PE_NEED_TABLES(omaha);
    PE_NEED_TABLES(lanes);
    pe_kernels_in_use->count_spot(sides, &spot, &on_cache_line(scratch)->counting, &counts);
    double boards = (double)counts.boards;
    for (int seat = 0; seat < deal.seats; seat++)
        chances[seat] = (pokereval_chances){counts.shares[0][seat] / (PE_POT * boards), counts.wins[seat] / boards,
                                            (counts.paid[seat] - counts.wins[seat]) / boards};
}

int pokereval_equity(int game, const uint8_t *hands, int seats, int k, const uint8_t *board, int b, const uint8_t *dead,
                     int d, void *scratch, pokereval_chances *chances, pokereval_error *error) {
    pe_deal deal = {hands, board, dead, seats, k, b, d};
    uint64_t unseen = 0;
    int status = pe_check_count("a question of equity", seats, 2, PE_PLAYERS, "hands", error);
    if (!status) status = pe_check_hand_size(game, k, error);
    if (!status) status = pe_check_board_size(b, 0, error);
    if (!status) status = find_unseen(deal, 5 - b, scratch, &unseen, error);
    if (status) return status;
#ifndef __wasm__ /* where a page would wait longer for the stored results than for many counts */
    if (game == POKEREVAL_HOLDEM && seats == 2 && !b && !d) {
        pe_match match = pe_look_up_match(&pe_heads_up, hands, hands + 2);
        double wins = match.wins, ties = match.ties, boards = PE_HEADS_UP_BOARDS, losses = boards - wins - ties;
        chances[0] = (pokereval_chances){(wins + ties / 2) / boards, wins / boards, ties / boards};
        chances[1] = (pokereval_chances){(losses + ties / 2) / boards, losses / boards, ties / boards};
        return POKEREVAL_OK;
    }
#endif
    count_runouts(game, deal, unseen, scratch, chances);
    return POKEREVAL_OK;
}

/* The bits of the doubles from 0 up are in the same order as they are, and quicker to compare. -0 becomes 0. */
PE_INLINE uint64_t bits_of_weight(double weight) {
    uint64_t bits;
    weight += 0.0;
    memcpy(&bits, &weight, sizeof bits);
    return bits;
}

static int spread_weights(const double *weights, weighted_range *out, pokereval_error *error) {
    uint64_t in_any = 0, in_all = UINT64_MAX; /* bits of the weights above 0 */
    memset(out, 0, sizeof *out);
    for (int combo = 0; combo < PE_COMBOS; combo++) {
        uint64_t bits = bits_of_weight(weights[combo]);
        int place = pe_combo_places[combo];
        if (bits > bits_of_weight(1))
            return pe_refuse(error, POKEREVAL_BAD_WEIGHTS, -1, "weight %d is not from 0 to 1", combo);
        out->weights[place] = weights[combo];
        ((uint8_t *)out->range.has)[place] = bits != 0;
        in_any |= bits;
        in_all &= bits ? bits : UINT64_MAX;
    }
    /* Hands that all weigh the same are counted, which is quicker and rounds nothing. */
    out->range.weights = in_any == in_all ? NULL : out->weights;
    return POKEREVAL_OK;
}

int pokereval_equity_against(const uint8_t *hand, int k, const uint8_t *board, int b, const uint8_t *dead, int d,
                             const double *weights, void *scratch, double *equity, pokereval_error *error) {
    pe_deal deal = {hand, board, dead, 1, k, b, d, .is_one_hand = 1};
    uint64_t unseen = 0;
    int status = pe_check_hand_size(POKEREVAL_HOLDEM, k, error);
    if (!status) status = pe_check_board_size(b, 3, error);
    if (!status) status = find_unseen(deal, 2 + 5 - b, scratch, &unseen, error);
    if (status) return status;

    PE_NEED_TABLES(holdem);
    PE_NEED_TABLES(levels);
    const pe_combo_range *range = &pe_any_hand;
    if (weights) {
        weighted_range *weighted = &on_cache_line(scratch)->against;
        status = spread_weights(weights, weighted, error);
        if (status) return status;
        range = &weighted->range;
    }

    /* The kernel takes the hand out of the unseen cards itself, and wants its lower card first. */
    pe_holding table = {
        .board_size = b, .to_come = 5 - b, .board_bits = pe_bits_of(board, b), .unseen = unseen | pe_bits_of(hand, 2)};
    for (int i = 0; i < b; i++) table.board[i] = board[i];
    uint8_t low = hand[0] < hand[1] ? hand[0] : hand[1], rising[2] = {low, (uint8_t)(hand[0] + hand[1] - low)};
    pe_weighed found;
    pe_kernels_in_use->combos_against(&pe_holdem_levels, range, &table, rising, 1, PE_SCORES, &found, NULL);
    if (!found.met) return pe_refuse(error, POKEREVAL_BAD_WEIGHTS, -1, "no hand that can be dealt has a weight");
    int left = pe_count_bits(unseen) - 2, runouts = b == 3 ? left * (left - 1) / 2 : b == 4 ? left : 1;
    double share = found.scored / (2 * found.met * runouts);
    *equity = share < 1 ? share : 1; /* the two sums of weights round apart */
    return POKEREVAL_OK;
}
