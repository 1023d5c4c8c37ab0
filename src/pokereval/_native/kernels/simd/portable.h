/* The primitives in GCC's and Clang's vector extensions, which suit any processor. avx2.h says what each does. */

enum { BYTES = 16, WORDS = 8 };
/* Words, since most sums are: GCC copies a sum at each step of a loop that holds it in another type. */
typedef uint16_t vec __attribute__((vector_size(BYTES)));
typedef uint8_t bytes __attribute__((vector_size(BYTES)));
typedef int8_t signed_bytes __attribute__((vector_size(BYTES)));
typedef int16_t signed_words __attribute__((vector_size(BYTES)));
typedef int16_t two_vectors __attribute__((vector_size(2 * BYTES)));

PE_INLINE vec v_load(const void *from) {
    vec a;
    memcpy(&a, from, sizeof a);
    return a;
}
PE_INLINE void v_store(void *to, vec a) { memcpy(to, &a, sizeof a); }
PE_INLINE vec v_and(vec a, vec b) { return a & b; }
PE_INLINE vec v_or(vec a, vec b) { return a | b; }
PE_INLINE vec v_without(vec a, vec b) { return a & ~b; }
PE_INLINE vec v_set8(int value) { return (vec)((bytes){0} + (uint8_t)value); }
PE_INLINE vec v_add8(vec a, vec b) { return (vec)((bytes)a + (bytes)b); }
PE_INLINE vec v_sub8(vec a, vec b) { return (vec)((bytes)a - (bytes)b); }
PE_INLINE vec v_equal8(vec a, vec b) { return (vec)((bytes)a == (bytes)b); }
PE_INLINE vec v_excess8(vec a, vec b) { return v_sub8(a, b) & (vec)((bytes)a >= (bytes)b); }
PE_INLINE vec v_with_sign8(vec a, vec b) {
    return v_sub8(a & (vec)((signed_bytes)b > 0), a & (vec)((signed_bytes)b < 0));
}
PE_INLINE vec v_widen(vec a, int half) {
    union {
        two_vectors both;
        vec halves[2];
    } wide = {__builtin_convertvector((signed_bytes)a, two_vectors)};
    return wide.halves[half];
}
PE_INLINE vec v_set16(int value) { return (vec){0} + (uint16_t)value; }
PE_INLINE vec v_add16(vec a, vec b) { return a + b; }
PE_INLINE vec v_sub16(vec a, vec b) { return a - b; }
PE_INLINE vec v_mul16(vec a, vec b) { return a * b; }
PE_INLINE vec v_equal16(vec a, vec b) { return (vec)((signed_words)a == (signed_words)b); }
PE_INLINE vec v_greater16(vec a, vec b) { return (vec)((signed_words)a > (signed_words)b); }
PE_INLINE vec v_max16(vec a, vec b) {
#if defined(__SSE2__) && !defined(__clang__)
    return (vec)__builtin_ia32_pmaxsw128((signed_words)a, (signed_words)b); /* GCC does not find it by itself */
#else
    return b ^ ((a ^ b) & v_greater16(a, b));
#endif
}
PE_INLINE vec v_lookup16(const uint8_t *low, const uint8_t *high, vec at) {
    vec found = {0};
    for (int i = 0; i < WORDS; i++) found[i] = (uint16_t)(low[at[i]] | high[at[i]] << 8);
    return found;
}

typedef int32_t sums __attribute__((vector_size(BYTES)));
PE_INLINE sums s_zero(void) { return (sums){0}; }
PE_INLINE sums s_add_products(sums so_far, vec a, vec b) {
#ifdef __SSE2__
    return so_far + (sums)__builtin_ia32_pmaddwd128((signed_words)a, (signed_words)b);
#else
    for (int i = 0; i < WORDS; i++) so_far[i / 2] += ((signed_words)a)[i] * ((signed_words)b)[i];
    return so_far;
#endif
}
PE_INLINE int64_t s_total(sums a) { return (int64_t)a[0] + a[1] + a[2] + a[3]; }

#include "simd/plain_quads.h"
