/* Draws PE_SETS uniform places among the cards that are left, side by side. The loops are plain and of fixed width, so
 * compilers vectorise them and every back end draws the same cards. */
#include "random.h"

enum { STREAMS = 16 };

typedef struct {
    _Alignas(BYTES) uint32_t a[STREAMS];
    uint32_t b[STREAMS], c[STREAMS], step;
} generators; /* SFC32, side by side */

PE_NO_INLINE void random_words(generators *restrict from, uint32_t *restrict drawn) {
    for (int at = 0; at < PE_SETS / 2; at += STREAMS, from->step++)
        PE_ROLLED_FOR (int i = 0; i < STREAMS; i++) {
            uint32_t word = drawn[at + i] = from->a[i] + from->b[i] + from->step;
            from->a[i] = from->b[i] ^ from->b[i] >> 9;
            from->b[i] = from->c[i] + (from->c[i] << 3);
            from->c[i] = (from->c[i] << 21 | from->c[i] >> 11) + word;
        }
}

/* Exactly uniform below `bound`, as in pe_below. */
PE_INLINE void draw_below(generators *from, uint64_t *state, uint16_t bound, int8_t *restrict out) {
    _Alignas(BYTES) union {
        uint32_t pairs[PE_SETS / 2];
        uint16_t words[PE_SETS];
    } drawn;
    uint16_t unfair = (uint16_t)(65536u % bound), least = 65535;
    random_words(from, drawn.pairs);
    for (int i = 0; i < PE_SETS; i++) {
        uint16_t rest = (uint16_t)(drawn.words[i] * bound);
        out[i] = (int8_t)(uint16_t)((uint32_t)drawn.words[i] * bound >> 16);
        least = rest < least ? rest : least;
    }
    if (least >= unfair) return;
    uint8_t is_unfair[PE_SETS];
    for (int i = 0; i < PE_SETS; i++) is_unfair[i] = (uint16_t)(drawn.words[i] * bound) < unfair;
    for (uint8_t *at = is_unfair; (at = memchr(at, 1, is_unfair + PE_SETS - at)); at++)
        out[at - is_unfair] = (int8_t)pe_below(state, bound);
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
