/* make c-library
 * cc examples/from_c.c -Ibuild/c build/c/libpokereval.a -o build/from_c && build/from_c */
#include <stdio.h>
#include <stdlib.h>

#include "pokereval.h"

static void print_odds(const char *two_hands, const char *flop, void *scratch) {
    uint8_t hands[4], board[3];
    if (pokereval_parse_cards(two_hands, hands, 4) != 4 || pokereval_parse_cards(flop, board, 3) != 3) {
        puts("those are not two hands and a flop");
        return;
    }

    pokereval_chances chances[2];
    pokereval_error error;
    int status = pokereval_equity(POKEREVAL_HOLDEM, hands, 2, 2, board, 3, NULL, 0, scratch, chances, &error);
    for (int seat = 0; seat < 2 && !status; seat++) {
        int rank;
        uint8_t five[5];
        const char *name;
        status = pokereval_best_five(POKEREVAL_HOLDEM, hands + 2 * seat, 2, board, 3, &rank, five, &error);
        if (!status) status = pokereval_name(rank, "en", &name, &error);
        if (!status) printf("seat %d: %.1f%%, %s\n", seat, 100 * chances[seat].equity, name);
    }
    if (status) puts(error.message);
}

int main(void) {
    void *scratch = calloc(1, pokereval_scratch_size());
    print_odds("AsKs QdQc", "Qs 9s 4d", scratch);
    print_odds("AsKs QsQc", "Qs 9s 4d", scratch); /* the queen of spades comes twice */
    free(scratch);
    return 0;
}
