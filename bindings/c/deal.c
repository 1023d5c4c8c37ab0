/* Finds the bad card of a deal. */
#include "deal.h"

typedef struct {
    uint64_t seen;
    int place_of[52];
    int has_one_place;
} dealt_cards;

static int deal_out(dealt_cards *dealt, const uint8_t *cards, int size, int place, pokereval_error *error) {
    for (int i = 0; i < size; i++) {
        int card = cards[i];
        if (card >= 52 && dealt->has_one_place)
            return pe_refuse(error, POKEREVAL_NOT_A_CARD, card, "%d is not a card; cards are 0 to 51", card);
        if (card >= 52)
            return pe_refuse(error, POKEREVAL_NOT_A_CARD, card, "%p: %d is not a card; cards are 0 to 51", place, card);
        if (dealt->seen >> card & 1) {
            int earlier = dealt->place_of[card];
            if (dealt->has_one_place) return pe_refuse(error, POKEREVAL_REPEATED_CARD, card, "%c appears twice", card);
            if (earlier == place)
                return pe_refuse(error, POKEREVAL_REPEATED_CARD, card, "%p: %c appears twice", place, card);
            return pe_refuse(error, POKEREVAL_REPEATED_CARD, card, "%p: %c appears twice (see %p)", place, card,
                             earlier);
        }
        dealt->seen |= 1ULL << card;
        dealt->place_of[card] = place;
    }
    return POKEREVAL_OK;
}

int pe_refuse_cards(const pe_deal *deal, pokereval_error *error) {
    dealt_cards dealt = {.has_one_place = deal->is_one_hand && !deal->dead_size};
    int status = deal_out(&dealt, deal->board, deal->board_size, PE_BOARD, error);
    for (int seat = 0; !status && seat < deal->seats; seat++) {
        if (deal->seats_out >> seat & 1) continue;
        int place = deal->is_one_hand ? PE_ONLY_HAND : seat;
        status = deal_out(&dealt, deal->hands + seat * deal->own_size, deal->own_size, place, error);
    }
    return status ? status : deal_out(&dealt, deal->dead, deal->dead_size, PE_DEAD, error);
}
