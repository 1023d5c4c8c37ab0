/* The primitives that ranking needs, on 64-byte vectors. avx2.h says what each one does. */
#include "simd/gather_x86.h"

typedef __m512i vec;
enum { BYTES = 64, WORDS = 32 };

PE_INLINE vec v_load(const void *from) { return _mm512_loadu_si512(from); }
PE_INLINE void v_store(void *to, vec a) { _mm512_storeu_si512(to, a); }
PE_INLINE vec v_and(vec a, vec b) { return _mm512_and_si512(a, b); }
PE_INLINE vec v_or(vec a, vec b) { return _mm512_or_si512(a, b); }
PE_INLINE vec v_xor(vec a, vec b) { return _mm512_xor_si512(a, b); }
PE_INLINE vec v_without(vec a, vec b) { return _mm512_andnot_si512(b, a); }

PE_INLINE __m128i sixteen_at(const uint8_t *from) { return _mm_loadu_si128((const __m128i *)from); }
PE_INLINE vec v_set8(int value) { return _mm512_set1_epi8((char)value); }
PE_INLINE vec v_set128(uint64_t low, uint64_t high) { return _mm512_set4_epi64(high, low, high, low); }
PE_INLINE vec v_load_parts(const uint8_t *from, size_t gap) {
    vec parts = _mm512_inserti32x4(_mm512_castsi128_si512(sixteen_at(from)), sixteen_at(from + gap), 1);
    return _mm512_inserti32x4(_mm512_inserti32x4(parts, sixteen_at(from + 2 * gap), 2), sixteen_at(from + 3 * gap), 3);
}
PE_INLINE vec v_min8(vec a, vec b) { return _mm512_min_epu8(a, b); }
PE_INLINE vec v_max8(vec a, vec b) { return _mm512_max_epu8(a, b); }
PE_INLINE vec v_add8(vec a, vec b) { return _mm512_add_epi8(a, b); }
PE_INLINE vec v_sub8(vec a, vec b) { return _mm512_sub_epi8(a, b); }
PE_INLINE vec v_equal8(vec a, vec b) { return _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b)); }
PE_INLINE vec v_select(vec mask, vec yes, vec no) { return _mm512_ternarylogic_epi32(yes, no, mask, 0xe4); }
PE_INLINE vec v_shuffle(vec sixteen, vec at) { return _mm512_shuffle_epi8(sixteen, at); }
PE_INLINE vec v_quarter(vec a) { return _mm512_srli_epi16(a, 2); }
PE_INLINE uint64_t v_signs(vec a) { return _mm512_movepi8_mask(a); }
PE_INLINE int v_any_sign(vec a) { return v_signs(a) != 0; }
PE_INLINE vec v_even_bytes(vec a, vec b) {
    return _mm512_packus_epi16(v_and(a, _mm512_set1_epi16(255)), v_and(b, _mm512_set1_epi16(255)));
}
PE_INLINE vec v_odd_bytes(vec a, vec b) {
    return _mm512_packus_epi16(_mm512_srli_epi16(a, 8), _mm512_srli_epi16(b, 8));
}
PE_INLINE vec v_join_first(vec low, vec high) { return _mm512_unpacklo_epi8(low, high); }
PE_INLINE vec v_join_last(vec low, vec high) { return _mm512_unpackhi_epi8(low, high); }
PE_INLINE void v_store_joined(uint16_t *to, vec first, vec last) {
    v_store(to, _mm512_permutex2var_epi64(first, _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11), last));
    v_store(to + WORDS, _mm512_permutex2var_epi64(first, _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15), last));
}

PE_INLINE vec v_set16(int value) { return _mm512_set1_epi16((short)value); }
PE_INLINE vec v_add16(vec a, vec b) { return _mm512_add_epi16(a, b); }
PE_INLINE vec v_base32(vec a) { return _mm512_maddubs_epi16(a, v_set16(32 << 8 | 1)); }
