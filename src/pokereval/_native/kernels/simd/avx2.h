/* Vector primitives for AVX2. A vector is two independent parts of 16 bytes; shuffles stay within a part. */
#include "simd/gather_x86.h"

typedef __m256i vec;
#define PART 16
enum { BYTES = 32, WORDS = 16 };

PE_INLINE vec v_load(const void *from) { return _mm256_loadu_si256((const __m256i *)from); }
PE_INLINE void v_store(void *to, vec a) { _mm256_storeu_si256((__m256i *)to, a); }
PE_INLINE vec v_and(vec a, vec b) { return _mm256_and_si256(a, b); }
PE_INLINE vec v_or(vec a, vec b) { return _mm256_or_si256(a, b); }
PE_INLINE vec v_xor(vec a, vec b) { return _mm256_xor_si256(a, b); }
PE_INLINE vec v_without(vec a, vec b) { return _mm256_andnot_si256(b, a); }
/* The bits that are set in an odd number of three vectors, and in most of them. */
PE_INLINE vec v_odd_of_three(vec a, vec b, vec c) { return v_xor(v_xor(a, b), c); }
PE_INLINE vec v_most_of_three(vec a, vec b, vec c) { return v_or(v_and(a, b), v_and(c, v_xor(a, b))); }

/* Bytes. */
PE_INLINE vec v_set8(int value) { return _mm256_set1_epi8((char)value); }
PE_INLINE vec v_repeat16(const uint8_t *sixteen) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)sixteen));
}
/* The parts of a vector, `gap` bytes apart in memory. */
PE_INLINE vec v_load_parts(const uint8_t *from, size_t gap) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)from)),
                                   _mm_loadu_si128((const __m128i *)(from + gap)), 1);
}
/* Each 16 bytes of a vector, `gap` bytes apart in memory. */
PE_INLINE vec v_load_sixteens(const uint8_t *from, size_t gap) { return v_load_parts(from, gap); }
/* The parts are stored in order, so a later one may overwrite the end of an earlier. */
PE_INLINE void v_store_parts(uint8_t *to, size_t gap, vec a) {
    _mm_storeu_si128((__m128i *)to, _mm256_castsi256_si128(a));
    _mm_storeu_si128((__m128i *)(to + gap), _mm256_extracti128_si256(a, 1));
}
PE_INLINE vec v_min8(vec a, vec b) { return _mm256_min_epu8(a, b); }
PE_INLINE vec v_max8(vec a, vec b) { return _mm256_max_epu8(a, b); }
PE_INLINE vec v_add8(vec a, vec b) { return _mm256_add_epi8(a, b); }
PE_INLINE vec v_sub8(vec a, vec b) { return _mm256_sub_epi8(a, b); }
PE_INLINE vec v_equal8(vec a, vec b) { return _mm256_cmpeq_epi8(a, b); }
PE_INLINE vec v_excess8(vec a, vec b) { return _mm256_subs_epu8(a, b); }    /* a - b, or 0 if b is the larger */
PE_INLINE vec v_with_sign8(vec a, vec b) { return _mm256_sign_epi8(a, b); } /* a, 0 or -a, by the sign of b */
/* `at` is below PART, or from 128 up for a result of 0. */
PE_INLINE vec v_shuffle(vec part, vec at) { return _mm256_shuffle_epi8(part, at); }
PE_INLINE vec v_quarter(vec a) { return _mm256_srli_epi16(a, 2); } /* the top two bits of a byte are unspecified */
PE_INLINE vec v_even_bytes(vec a, vec b) {
    return _mm256_packus_epi16(v_and(a, _mm256_set1_epi16(255)), v_and(b, _mm256_set1_epi16(255)));
}
PE_INLINE vec v_odd_bytes(vec a, vec b) {
    return _mm256_packus_epi16(_mm256_srli_epi16(a, 8), _mm256_srli_epi16(b, 8));
}
/* As v_even_bytes, but right only where every odd byte is 0. */
PE_INLINE vec v_narrow(vec a, vec b) { return _mm256_packus_epi16(a, b); }
/* Low and high bytes joined into words: the first eight of each 16 bytes, and the last eight. */
PE_INLINE vec v_join_first(vec low, vec high) { return _mm256_unpacklo_epi8(low, high); }
PE_INLINE vec v_join_last(vec low, vec high) { return _mm256_unpackhi_epi8(low, high); }
/* Likewise for words, into 32-bit numbers. */
PE_INLINE vec v_join_first_words(vec low, vec high) { return _mm256_unpacklo_epi16(low, high); }
PE_INLINE vec v_join_last_words(vec low, vec high) { return _mm256_unpackhi_epi16(low, high); }
/* Stores joined words in the order that their bytes had. */
PE_INLINE void v_store_in_order(uint16_t *to, vec first, vec last) {
    v_store(to, _mm256_permute2x128_si256(first, last, 0x20));
    v_store(to + WORDS, _mm256_permute2x128_si256(first, last, 0x31));
}

/* A yes or a no for each byte. */
typedef vec marks;
PE_INLINE marks m_of(vec a) { return a; } /* each byte is 0 or 255 */
PE_INLINE marks m_set(int is_marked) { return v_set8(-is_marked); }
PE_INLINE marks m_and(marks a, marks b) { return v_and(a, b); }
PE_INLINE marks m_or(marks a, marks b) { return v_or(a, b); }
PE_INLINE marks m_if_equal(marks so_far, vec a, vec b) { return v_and(so_far, v_equal8(a, b)); }
PE_INLINE marks m_unless_equal(marks so_far, vec a, vec b) { return v_without(so_far, v_equal8(a, b)); }
PE_INLINE marks m_unless_below(marks so_far, vec a, vec b) { return v_and(so_far, v_equal8(v_max8(a, b), a)); }
PE_INLINE uint64_t m_bits(marks a) { return (uint32_t)_mm256_movemask_epi8(a); }
PE_INLINE int m_all(marks a) { return _mm256_movemask_epi8(a) == -1; }
PE_INLINE vec v_where(marks chosen, vec yes, vec no) { return _mm256_blendv_epi8(no, yes, chosen); }
PE_INLINE vec v_where_not(marks chosen, vec no) { return v_without(no, chosen); } /* and elsewhere 0 */

/* Signed 16-bit words. */
/* The first or second half of a vector's signed bytes, as words. */
PE_INLINE vec v_widen(vec a, int half) {
    return _mm256_cvtepi8_epi16(half ? _mm256_extracti128_si256(a, 1) : _mm256_castsi256_si128(a));
}
PE_INLINE vec v_set16(int value) { return _mm256_set1_epi16((short)value); }
PE_INLINE vec v_add16(vec a, vec b) { return _mm256_add_epi16(a, b); }
PE_INLINE vec v_base32(vec a) { return _mm256_maddubs_epi16(a, v_set16(32 << 8 | 1)); } /* low byte + 32 * high byte */
PE_INLINE vec v_sub16(vec a, vec b) { return _mm256_sub_epi16(a, b); }
PE_INLINE vec v_mul16(vec a, vec b) { return _mm256_mullo_epi16(a, b); }
PE_INLINE vec v_max16(vec a, vec b) { return _mm256_max_epi16(a, b); }
PE_INLINE vec v_equal16(vec a, vec b) { return _mm256_cmpeq_epi16(a, b); }
PE_INLINE vec v_greater16(vec a, vec b) { return _mm256_cmpgt_epi16(a, b); }
/* Sixteen words given as their low and high bytes. Entry 0 must be 0. */
PE_INLINE vec v_lookup16(const uint8_t *low, const uint8_t *high, vec at) {
    return v_or(v_shuffle(v_repeat16(low), at), v_shuffle(v_repeat16(high), _mm256_slli_epi16(at, 8)));
}

/* Sums of products of words, kept in at least four 32-bit parts, each of which must stay under 2^31. */
typedef __m256i sums;
PE_INLINE sums s_zero(void) { return _mm256_setzero_si256(); }
PE_INLINE sums s_add_products(sums so_far, vec a, vec b) { return _mm256_add_epi32(so_far, _mm256_madd_epi16(a, b)); }
PE_INLINE int64_t s_total(sums a) {
    __m256i wide = _mm256_cvtepu32_epi64(_mm_add_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1)));
    __m128i two = _mm_add_epi64(_mm256_castsi256_si128(wide), _mm256_extracti128_si256(wide, 1));
    return _mm_cvtsi128_si64(two) + _mm_extract_epi64(two, 1);
}

/* Four doubles. Every back end adds them up in the same order. */
typedef __m256d quad;
PE_INLINE quad q_load(const double *from) { return _mm256_loadu_pd(from); }
PE_INLINE void q_store(double *to, quad a) { _mm256_storeu_pd(to, a); }
PE_INLINE quad q_set(double value) { return _mm256_set1_pd(value); }
PE_INLINE quad q_add(quad a, quad b) { return _mm256_add_pd(a, b); }
PE_INLINE quad q_sub(quad a, quad b) { return _mm256_sub_pd(a, b); }
PE_INLINE quad q_mul(quad a, quad b) { return _mm256_mul_pd(a, b); }
PE_INLINE double q_total(quad a) {
    __m128d two = _mm_add_pd(_mm256_castpd256_pd128(a), _mm256_extractf128_pd(a, 1));
    return _mm_cvtsd_f64(_mm_add_sd(two, _mm_unpackhi_pd(two, two)));
}
