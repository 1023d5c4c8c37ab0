/* The primitives as plain loops, which compilers vectorise where they can. avx2.h says what each does. */

enum { BYTES = 16, WORDS = 8 };
typedef union {
    int16_t at[WORDS];
    uint8_t byte[BYTES];
} vec;

#define EACH_WORD(value)                                             \
    vec result;                                                      \
    for (int i = 0; i < WORDS; i++) result.at[i] = (int16_t)(value); \
    return result

#define EACH_BYTE(value)                                               \
    vec result;                                                        \
    for (int i = 0; i < BYTES; i++) result.byte[i] = (uint8_t)(value); \
    return result

PE_INLINE vec v_load(const void *from) {
    vec a;
    memcpy(&a, from, sizeof a);
    return a;
}
PE_INLINE void v_store(void *to, vec a) { memcpy(to, &a, sizeof a); }
PE_INLINE vec v_and(vec a, vec b) { EACH_WORD(a.at[i] & b.at[i]); }
PE_INLINE vec v_or(vec a, vec b) { EACH_WORD(a.at[i] | b.at[i]); }
PE_INLINE vec v_without(vec a, vec b) { EACH_WORD(a.at[i] & ~b.at[i]); }
PE_INLINE vec v_set8(int value) { EACH_BYTE(value); }
PE_INLINE vec v_add8(vec a, vec b) { EACH_BYTE(a.byte[i] + b.byte[i]); }
PE_INLINE vec v_sub8(vec a, vec b) { EACH_BYTE(a.byte[i] - b.byte[i]); }
PE_INLINE vec v_equal8(vec a, vec b) { EACH_BYTE(-(a.byte[i] == b.byte[i])); }
PE_INLINE vec v_excess8(vec a, vec b) { EACH_BYTE(a.byte[i] > b.byte[i] ? a.byte[i] - b.byte[i] : 0); }
PE_INLINE vec v_with_sign8(vec a, vec b) {
    EACH_BYTE((a.byte[i] & -((int8_t)b.byte[i] > 0)) - (a.byte[i] & -((int8_t)b.byte[i] < 0)));
}
PE_INLINE vec v_widen(vec a, int half) { EACH_WORD((int8_t)a.byte[WORDS * half + i]); }
PE_INLINE vec v_set16(int value) { EACH_WORD(value); }
PE_INLINE vec v_add16(vec a, vec b) { EACH_WORD(a.at[i] + b.at[i]); }
PE_INLINE vec v_sub16(vec a, vec b) { EACH_WORD(a.at[i] - b.at[i]); }
PE_INLINE vec v_mul16(vec a, vec b) { EACH_WORD(a.at[i] * b.at[i]); }
PE_INLINE vec v_max16(vec a, vec b) { EACH_WORD(a.at[i] > b.at[i] ? a.at[i] : b.at[i]); }
PE_INLINE vec v_equal16(vec a, vec b) { EACH_WORD(-(a.at[i] == b.at[i])); }
PE_INLINE vec v_greater16(vec a, vec b) { EACH_WORD(-(a.at[i] > b.at[i])); }
PE_INLINE vec v_lookup16(const uint8_t *low, const uint8_t *high, vec at) {
    EACH_WORD(low[at.at[i]] | high[at.at[i]] << 8);
}

typedef struct {
    int32_t at[WORDS];
} sums;
PE_INLINE sums s_zero(void) { return (sums){{0}}; }
PE_INLINE sums s_add_products(sums so_far, vec a, vec b) {
    for (int i = 0; i < WORDS; i++) so_far.at[i] += a.at[i] * b.at[i];
    return so_far;
}
PE_INLINE int64_t s_total(sums a) {
    int64_t total = 0;
    for (int i = 0; i < WORDS; i++) total += a.at[i];
    return total;
}

#include "simd/plain_quads.h"
