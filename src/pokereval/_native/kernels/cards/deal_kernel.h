/* Deals a block of rows of cards. */
#include "cards/drawing.h"

/* Deals `count` rows of `size` cards, from the deck that starts at `lowest` less the `gone` cards, which rise.
 *
 * The cards are drawn as columns: each is a place among the cards left, and then steps over those before it. */
void PE_KERNEL(deal_block)(uint64_t state, int lowest, const uint8_t *gone, int gone_count, int size, int count,
                           uint8_t *out) {
    _Alignas(BYTES) int8_t drawn[52][PE_SETS], cards[52][PE_SETS];
    uint8_t rows[52 * PE_SETS + PE_SPILL];
    generators from = seeded_generators(&state);
    for (int card = 0; card < size; card++) {
        int8_t *places = cards[card];
        draw_below(&from, &state, (uint16_t)(52 - lowest - gone_count - card), drawn[card]);
        memcpy(places, drawn[card], PE_SETS);
        for (int earlier = card - 1; earlier >= 0; earlier--) step_over(places, drawn[earlier]);
        for (int i = 0; lowest && i < PE_SETS; i++) places[i] = (int8_t)(places[i] + lowest);
        for (int at = 0; at < gone_count; at++) {
            int8_t taken = (int8_t)gone[at];
            for (int i = 0; i < PE_SETS; i++) places[i] = (int8_t)(places[i] + (places[i] >= taken));
        }
    }
    PE_KERNEL(rows_of_columns)((const uint8_t *)cards, size, count, rows);
    memcpy(out, rows, (size_t)count * size);
}
