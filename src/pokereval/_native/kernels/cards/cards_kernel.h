/* Deals a block of rows of cards, and narrows 64-bit cards to bytes. */
#include "cards/drawing.h"

/* Deals `count` rows of `size` cards, from the deck that starts at `lowest` less the `gone` cards, which rise.
 *
 * The cards are drawn as columns: each is a place among the cards left, and then steps over those before it. The
 * columns are gathered eight at a time into words, and each word is stored whole, with its spare bytes overwritten by
 * the next. */
void PE_KERNEL(deal_block)(uint64_t state, int lowest, const uint8_t *gone, int gone_count, int size, int count,
                           uint8_t *out) {
    int8_t drawn[52][PE_SETS], cards[56][PE_SETS];
    uint8_t rows[52 * PE_SETS + 8];
    uint64_t words[7][PE_SETS];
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
    int groups = (size + 7) / 8;
    memset(cards[size], 0, (8 * groups - size) * PE_SETS);
    for (int group = 0; group < groups; group++)
        for (int i = 0; i < PE_SETS; i++)
            PE_UNROLLED_FOR (int card = 0; card < 8; card++)
                ((int8_t *)words[group])[8 * i + card] = cards[8 * group + card][i];
    if (groups == 1)
        PE_UNROLLED_FOR (int i = 0; i < PE_SETS; i++) memcpy(rows + i * size, &words[0][i], 8);
    for (int i = 0; groups > 1 && i < PE_SETS; i++)
        for (int group = 0; group < groups; group++) memcpy(rows + i * size + 8 * group, &words[group][i], 8);
    memcpy(out, rows, (size_t)count * size);
}

/* Truncates `count` values, which need not be aligned. Returns 0 if one of them does not fit a byte. */
int PE_KERNEL(narrow_longs)(const char *values, size_t count, uint8_t *restrict out) {
    enum { STEP = 32, AHEAD = 2048 };
    uint64_t seen = 0;
    size_t done = 0;
#ifdef HAS_NARROW_LONGS
    longs all = l_set(0);
    for (; done + STEP <= count; done += STEP) {
        PE_UNROLLED_FOR (int line = 0; line < 8 * STEP; line += 64)
            PE_PREFETCH((const void *)((uintptr_t)values + 8 * done + AHEAD + line));
        v_store(out + done, l_narrow(values + 8 * done, &all));
    }
    uint64_t parts[LONGS];
    l_store(parts, all);
    for (int i = 0; i < LONGS; i++) seen |= parts[i];
#endif
    for (; done < count; done++) {
        uint64_t value;
        memcpy(&value, values + 8 * done, 8);
        seen |= value;
        out[done] = (uint8_t)value;
    }
    return seen <= 255;
}
