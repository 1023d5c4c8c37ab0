/* make c-library
 * cc examples/from_c.c -Ibuild/c build/c/libpokereval.a -o build/from_c && build/from_c */
#include <stdio.h>

#include "pokereval.h"

int main(void) {
    uint8_t hands[3][7];
    const char *texts[3] = {"AsKs Kh9s4d2c9d", "KdQc Kh9s4d2c9d", "KhQc Kh9s4d2c9d"};
    for (int seat = 0; seat < 3; seat++)
        if (pokereval_parse_cards(texts[seat], hands[seat], 7) != 7) return 1;

    int rank = pokereval_rank_hand(hands[0], 7);
    printf("rank %d, category %d\n", rank, pokereval_category(rank));

    /* The third hand has the king of hearts twice. */
    int16_t ranks[3];
    size_t invalid = pokereval_rank_hands((const uint8_t *)hands, 3, 7, ranks);
    printf("ranks %d %d %d, of which %d invalid\n", ranks[0], ranks[1], ranks[2], (int)invalid);
    return 0;
}
