/* Draws PE_SETS uniform places among the cards that are left, side by side. The loops are plain and of fixed width, so
 * compilers vectorise them and every back end draws the same cards. */
#include "random.h"

enum { STREAMS = 16 };

typedef struct {
    uint32_t a[STREAMS], b[STREAMS], c[STREAMS], step;
} generators; /* SFC32, side by side */

PE_INLINE void random_words(generators *from, uint16_t *words) {
    uint32_t drawn[PE_SETS / 2];
    generators g = *from;
    for (int at = 0; at < PE_SETS / 2; at += STREAMS, g.step++)
        for (int i = 0; i < STREAMS; i++) {
            uint32_t word = drawn[at + i] = g.a[i] + g.b[i] + g.step;
            g.a[i] = g.b[i] ^ g.b[i] >> 9;
            g.b[i] = g.c[i] + (g.c[i] << 3);
            g.c[i] = (g.c[i] << 21 | g.c[i] >> 11) + word;
        }
    *from = g;
    memcpy(words, drawn, sizeof drawn);
}

/* Exactly uniform below `bound`, as in pe_below. */
PE_INLINE void draw_below(generators *from, uint64_t *state, uint16_t bound, int8_t *restrict out) {
    uint16_t words[PE_SETS], unfair = (uint16_t)(65536u % bound), least = 65535;
    random_words(from, words);
    for (int i = 0; i < PE_SETS; i++) {
        uint16_t rest = (uint16_t)(words[i] * bound);
        out[i] = (int8_t)(uint16_t)((uint32_t)words[i] * bound >> 16);
        least = rest < least ? rest : least;
    }
    for (int i = 0; least < unfair && i < PE_SETS; i++)
        if ((uint16_t)(words[i] * bound) < unfair) out[i] = (int8_t)pe_below(state, bound);
}

/* From a place in a deck that lacks the `taken` card to the place in the deck that has it. */
PE_INLINE void step_over(int8_t *restrict places, const int8_t *restrict taken) {
    for (int i = 0; i < PE_SETS; i++) places[i] = (int8_t)(places[i] + 1 - (taken[i] > places[i]));
}

PE_INLINE generators seeded_generators(uint64_t *state) {
    generators from;
    for (int i = 0; i < STREAMS; i++) {
        uint64_t word = pe_random(state);
        from.a[i] = (uint32_t)word;
        from.b[i] = (uint32_t)(word >> 32);
        from.c[i] = (uint32_t)pe_random(state);
    }
    from.step = 1;
    return from;
}
