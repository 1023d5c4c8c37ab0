/* The primitives that ranking, showdowns and the making of rows need, in AVX-512 with VBMI. avx2.h says what each one
 * does. A vector is a single part, since VBMI shuffles all 64 bytes. */
#include "simd/gather_x86.h"

typedef __m512i vec;
#define PART 64
enum { BYTES = 64, WORDS = 32 };

PE_INLINE vec v_load(const void *from) { return _mm512_loadu_si512(from); }
PE_INLINE void v_store(void *to, vec a) { _mm512_storeu_si512(to, a); }
PE_INLINE vec v_and(vec a, vec b) { return _mm512_and_si512(a, b); }
PE_INLINE vec v_or(vec a, vec b) { return _mm512_or_si512(a, b); }
PE_INLINE vec v_xor(vec a, vec b) { return _mm512_xor_si512(a, b); }
PE_INLINE vec v_without(vec a, vec b) { return _mm512_andnot_si512(b, a); }
PE_INLINE vec v_odd_of_three(vec a, vec b, vec c) { return _mm512_ternarylogic_epi32(a, b, c, 0x96); }
PE_INLINE vec v_most_of_three(vec a, vec b, vec c) { return _mm512_ternarylogic_epi32(a, b, c, 0xe8); }

PE_INLINE vec v_set8(int value) { return _mm512_set1_epi8((char)value); }
PE_INLINE vec v_repeat16(const uint8_t *sixteen) {
    return _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)sixteen));
}
PE_INLINE vec v_load_parts(const uint8_t *from, size_t gap) { return v_load(from); }
PE_INLINE vec v_load_sixteens(const uint8_t *from, size_t gap) {
    vec all = v_repeat16(from);
    PE_EACH (i, 1, 4)
        all = _mm512_mask_broadcast_i32x4(all, 15 << 4 * i, _mm_loadu_si128((const __m128i *)(from + i * gap)));
    return all;
}
PE_INLINE void v_store_parts(uint8_t *to, size_t gap, vec a) { v_store(to, a); }
PE_INLINE vec v_min8(vec a, vec b) { return _mm512_min_epu8(a, b); }
PE_INLINE vec v_max8(vec a, vec b) { return _mm512_max_epu8(a, b); }
PE_INLINE vec v_add8(vec a, vec b) { return _mm512_add_epi8(a, b); }
PE_INLINE vec v_sub8(vec a, vec b) { return _mm512_sub_epi8(a, b); }
PE_INLINE vec v_equal8(vec a, vec b) { return _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b)); }
PE_INLINE vec v_excess8(vec a, vec b) { return _mm512_subs_epu8(a, b); }
PE_INLINE vec v_shuffle(vec part, vec at) { return _mm512_permutexvar_epi8(at, part); }

#define EVEN_PLACE(at, unused, odd) (2 * (at) + (odd))
CONSTANT_BYTES EVERY_OTHER[2][TABLE_BYTES] = {BYTE_TABLE(EVEN_PLACE, 0, 0), BYTE_TABLE(EVEN_PLACE, 0, 1)};
PE_INLINE vec v_even_bytes(vec a, vec b) { return _mm512_permutex2var_epi8(a, v_load(EVERY_OTHER[0]), b); }
PE_INLINE vec v_odd_bytes(vec a, vec b) { return _mm512_permutex2var_epi8(a, v_load(EVERY_OTHER[1]), b); }
PE_INLINE vec v_narrow(vec a, vec b) { return v_even_bytes(a, b); }
PE_INLINE vec v_join_first(vec low, vec high) { return _mm512_unpacklo_epi8(low, high); }
PE_INLINE vec v_join_last(vec low, vec high) { return _mm512_unpackhi_epi8(low, high); }
PE_INLINE vec v_join_first_words(vec low, vec high) { return _mm512_unpacklo_epi16(low, high); }
PE_INLINE vec v_join_last_words(vec low, vec high) { return _mm512_unpackhi_epi16(low, high); }
PE_INLINE void v_store_in_order(uint16_t *to, vec first, vec last) {
    v_store(to, _mm512_permutex2var_epi64(first, _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11), last));
    v_store(to + WORDS, _mm512_permutex2var_epi64(first, _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15), last));
}

typedef __mmask64 marks;
PE_INLINE marks m_of(vec a) { return _mm512_movepi8_mask(a); }
PE_INLINE marks m_set(int is_marked) { return -(marks)is_marked; }
PE_INLINE marks m_and(marks a, marks b) { return a & b; }
PE_INLINE marks m_or(marks a, marks b) { return a | b; }
PE_INLINE marks m_if_equal(marks so_far, vec a, vec b) { return _mm512_mask_cmpeq_epi8_mask(so_far, a, b); }
PE_INLINE marks m_unless_equal(marks so_far, vec a, vec b) { return _mm512_mask_cmpneq_epi8_mask(so_far, a, b); }
PE_INLINE marks m_unless_below(marks so_far, vec a, vec b) { return _mm512_mask_cmpge_epu8_mask(so_far, a, b); }
PE_INLINE uint64_t m_bits(marks a) { return a; }
PE_INLINE int m_all(marks a) { return _kortestc_mask64_u8(a, a); }
PE_INLINE vec v_where(marks chosen, vec yes, vec no) { return _mm512_mask_mov_epi8(no, chosen, yes); }
PE_INLINE vec v_where_not(marks chosen, vec no) { return _mm512_maskz_mov_epi8(~chosen, no); }

PE_INLINE vec v_set16(int value) { return _mm512_set1_epi16((short)value); }
PE_INLINE vec v_add16(vec a, vec b) { return _mm512_add_epi16(a, b); }
PE_INLINE vec v_base32(vec a) { return _mm512_maddubs_epi16(a, v_set16(32 << 8 | 1)); }
PE_INLINE vec v_sub16(vec a, vec b) { return _mm512_sub_epi16(a, b); }
PE_INLINE vec v_equal16(vec a, vec b) { return _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(a, b)); }
PE_INLINE vec v_greater16(vec a, vec b) { return _mm512_movm_epi16(_mm512_cmpgt_epi16_mask(a, b)); }
PE_INLINE vec v_max16(vec a, vec b) { return _mm512_max_epi16(a, b); }

/* Only this back end can shuffle a whole row of PE_ROW words. Each 16 bytes get eight entries of one row: rows[0],
 * rows[16], rows[32] and rows[48]. */
PE_INLINE vec v_from_rows(const int16_t *const *rows, vec at) {
    vec early = at, late = at;
    PE_EACH (i, 0, 4) {
        const int16_t *row = rows[16 * i];
        early = _mm512_mask2_permutex2var_epi16(v_load(row), early, 0xffu << 8 * i, v_load(row + WORDS));
        late = _mm512_mask_permutexvar_epi16(late, 0xffu << 8 * i, at, v_load(row + 2 * WORDS));
    }
    return _mm512_mask_mov_epi16(early, _mm512_test_epi16_mask(at, v_set16(2 * WORDS)), late);
}
/* In each 16 bytes, word i becomes the largest of the eight words that vector i has there. It overwrites them. */
PE_INLINE vec v_largest_of_eight(vec *words) {
    PE_UNROLLED_FOR (int round = 0; round < 3; round++)
        PE_UNROLLED_FOR (int i = 0; i < 4; i++) {
            int half = 4 >> round;
            if (i < half)
                words[i] = v_max16(_mm512_unpacklo_epi16(words[i], words[i + half]),
                                   _mm512_unpackhi_epi16(words[i], words[i + half]));
        }
    return words[0];
}
