/* The cards that play in a hand, and its name. */
#include "deal.h"

static int check_sizes(int game, int k, int b, pokereval_error *error) {
    if (game == POKEREVAL_HOLDEM && !b) return pe_check_count("a hand", k, 5, 7, "cards", error);
    int status = pe_check_hand_size(game, k, error);
    return status ? status : pe_check_board_size(b, 3, error);
}

int pokereval_best_five(int game, const uint8_t *hand, int k, const uint8_t *board, int b, int *rank, uint8_t five[5],
                        pokereval_error *error) {
    int status = check_sizes(game, k, b, error);
    if (status) return status;
    if (!pe_are_cards(pe_bits_of(hand, k) | pe_bits_of(board, b), k + b))
        return pe_refuse_cards(&(pe_deal){hand, board, NULL, 1, k, b, .is_one_hand = 1}, error);

    PE_NEED_TABLES(names);
    *rank = pe_rank_on_board(game, hand, k, board, b);
    pe_playing block;
    pe_lay_out_hand(&block, hand, k, board, b, pe_faces + 8 * *rank);
    pe_kernels_in_use->find_playing(game == POKEREVAL_OMAHA ? &pe_omaha : &pe_holdem, &block, 1);
    for (int i = 0; i < 5; i++) five[i] = block.playing[i][0];
    return POKEREVAL_OK;
}

static int is_same_text(const char *first, const char *second) {
    for (; *first && *first == *second; first++) second++;
    return *first == *second;
}

int pokereval_name(int rank, const char *language, const char **name, pokereval_error *error) {
    static const char *const codes[] = PE_LANGUAGE_CODES;
    if (pokereval_category(rank) < 0)
        return pe_refuse(error, POKEREVAL_BAD_ARGUMENT, -1, "%d is not a rank; ranks are 1 to %d", rank, PE_RANKS);
    for (size_t at = 0; language && at < sizeof codes / sizeof *codes; at++)
        if (is_same_text(language, codes[at])) {
            PE_NEED_TABLES(names);
            *name = (const char *)pe_name_letters + pe_name_starts[PE_RANKS * at + rank - 1];
            return POKEREVAL_OK;
        }
    return pe_refuse(error, POKEREVAL_BAD_ARGUMENT, -1, "the language must be one of " PE_LANGUAGE_LIST);
}
