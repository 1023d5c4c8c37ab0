/* The steps that every call on a deal shares. A check returns a status. */
#ifndef PE_DEAL_H
#define PE_DEAL_H

#include "errors.h"

/* As the caller gave it. The cards are read only once their counts have been checked. */
typedef struct {
    const uint8_t *hands, *board, *dead;
    int seats, own_size, board_size, dead_size;
    int is_one_hand; /* so that an error names no seat */
    uint32_t seats_out;
} pe_deal;

PE_INLINE int pe_check_count(const char *what, int count, int least, int most, const char *unit,
                             pokereval_error *error) {
    if (count >= least && count <= most) return POKEREVAL_OK;
    if (least == most)
        return pe_refuse(error, POKEREVAL_WRONG_COUNT, -1, "%s has %d %s, not %d", what, most, unit, count);
    return pe_refuse(error, POKEREVAL_WRONG_COUNT, -1, "%s has %d to %d %s, not %d", what, least, most, unit, count);
}

PE_INLINE int pe_check_hand_size(int game, int size, pokereval_error *error) {
    if (game == POKEREVAL_HOLDEM && size >= 4 && size <= 6)
        return pe_refuse(error, POKEREVAL_WRONG_COUNT, -1,
                         "a Hold'em hand has 2 own cards, not %d; for Omaha, name the game", size);
    if (game == POKEREVAL_HOLDEM) return pe_check_count("a Hold'em hand", size, 2, 2, "own cards", error);
    if (game == POKEREVAL_OMAHA) return pe_check_count("an Omaha hand", size, 4, 6, "cards", error);
    return pe_refuse(error, POKEREVAL_BAD_ARGUMENT, -1, "%d is not POKEREVAL_HOLDEM or POKEREVAL_OMAHA", game);
}

PE_INLINE int pe_check_board_size(int size, int least, pokereval_error *error) {
    return pe_check_count("a board", size, least, 5, "cards", error);
}

/* Names the first card that is repeated or is no card, in a deal that has one. */
int pe_refuse_cards(const pe_deal *deal, pokereval_error *error);

PE_INLINE uint64_t pe_bits_of(const uint8_t *cards, int size) {
    uint64_t bits = 0;
    for (int i = 0; i < size; i++) bits |= pe_holdem.bit[cards[i]];
    return bits;
}

/* Whether so many cards, which have these bits, are all different and in the deck. */
PE_INLINE int pe_are_cards(uint64_t bits, int count) {
    return !(bits & PE_NOT_IN_DECK) && pe_count_bits(bits) == count;
}

/* For a hand that has been checked. */
PE_INLINE int pe_rank_on_board(int game, const uint8_t *hand, int k, const uint8_t *board, int b) {
    uint8_t together[7];
    if (game == POKEREVAL_OMAHA) return pokereval_rank_omaha(hand, k, board, b);
    for (int i = 0; i < k + b && i < 7; i++) together[i] = i < k ? hand[i] : board[i - k];
    return pokereval_rank_hand(together, k + b);
}

#endif
