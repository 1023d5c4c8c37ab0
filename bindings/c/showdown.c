/* Shares one pot among the best hands. */
#include "deal.h"
#include "pots/winners.h"

static int is_out(const uint8_t *hand, int size) {
    for (int i = 0; i < size; i++)
        if (hand[i] != POKEREVAL_NO_CARD) return 0;
    return 1;
}

int pokereval_showdown(int game, const uint8_t *hands, int seats, int k, const uint8_t *board, int b, double *shares,
                       pokereval_error *error) {
    int status = pe_check_count("a showdown", seats, 1, PE_SEATS, "seats", error);
    if (!status) status = pe_check_hand_size(game, k, error);
    if (!status) status = pe_check_board_size(b, 5, error);
    if (status) return status;

    uint32_t live = 0;
    uint64_t seen = pe_bits_of(board, b);
    for (int seat = 0; seat < seats; seat++) {
        if (is_out(hands + seat * k, k)) continue;
        live |= 1u << seat;
        seen |= pe_bits_of(hands + seat * k, k);
    }
    if (!live) return pe_refuse(error, POKEREVAL_WRONG_COUNT, -1, "no seat has cards");
    if (!pe_are_cards(seen, b + k * pe_count_bits(live)))
        return pe_refuse_cards(&(pe_deal){hands, board, NULL, seats, k, b, .seats_out = ~live}, error);

    int16_t ranks[PE_SEATS];
    PE_EACH_BIT (seat, live) ranks[seat] = (int16_t)pe_rank_on_board(game, hands + seat * k, k, board, b);
    pe_share_pot(seats, pe_best_seats(ranks, live), 0, shares);
    return POKEREVAL_OK;
}
