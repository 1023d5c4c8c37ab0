/* Vector primitives for 64-bit NEON. avx2.h says what each one does. */
#include <arm_neon.h>

typedef uint8x16_t vec;
#define PART 16
enum { BYTES = 16, WORDS = 8 };

PE_INLINE vec v_load(const void *from) { return vld1q_u8((const uint8_t *)from); }
PE_INLINE void v_store(void *to, vec a) { vst1q_u8((uint8_t *)to, a); }
PE_INLINE vec v_and(vec a, vec b) { return vandq_u8(a, b); }
PE_INLINE vec v_or(vec a, vec b) { return vorrq_u8(a, b); }
PE_INLINE vec v_xor(vec a, vec b) { return veorq_u8(a, b); }
PE_INLINE vec v_without(vec a, vec b) { return vbicq_u8(a, b); }
PE_INLINE vec v_odd_of_three(vec a, vec b, vec c) { return v_xor(v_xor(a, b), c); }
PE_INLINE vec v_most_of_three(vec a, vec b, vec c) { return vbslq_u8(v_xor(a, b), c, a); }

PE_INLINE vec v_set8(int value) { return vdupq_n_u8((uint8_t)value); }
PE_INLINE vec v_repeat16(const uint8_t *sixteen) { return vld1q_u8(sixteen); }
PE_INLINE vec v_load_parts(const uint8_t *from, size_t gap) { return v_load(from); }
PE_INLINE vec v_load_sixteens(const uint8_t *from, size_t gap) { return v_load(from); }
PE_INLINE void v_store_parts(uint8_t *to, size_t gap, vec a) { v_store(to, a); }
PE_INLINE vec v_min8(vec a, vec b) { return vminq_u8(a, b); }
PE_INLINE vec v_max8(vec a, vec b) { return vmaxq_u8(a, b); }
PE_INLINE vec v_add8(vec a, vec b) { return vaddq_u8(a, b); }
PE_INLINE vec v_sub8(vec a, vec b) { return vsubq_u8(a, b); }
PE_INLINE vec v_equal8(vec a, vec b) { return vceqq_u8(a, b); }
PE_INLINE vec v_excess8(vec a, vec b) { return vqsubq_u8(a, b); }
PE_INLINE vec v_with_sign8(vec a, vec b) {
    int8x16_t sign = vreinterpretq_s8_u8(b);
    return vmulq_u8(a, vsubq_u8(vcltzq_s8(sign), vcgtzq_s8(sign)));
}
PE_INLINE vec v_shuffle(vec part, vec at) { return vqtbl1q_u8(part, at); }
PE_INLINE vec v_quarter(vec a) { return vshrq_n_u8(a, 2); }
PE_INLINE vec v_even_bytes(vec a, vec b) { return vuzp1q_u8(a, b); }
PE_INLINE vec v_odd_bytes(vec a, vec b) { return vuzp2q_u8(a, b); }
PE_INLINE vec v_narrow(vec a, vec b) { return v_even_bytes(a, b); }
PE_INLINE vec v_join_first(vec low, vec high) { return vzip1q_u8(low, high); }
PE_INLINE vec v_join_last(vec low, vec high) { return vzip2q_u8(low, high); }
PE_INLINE vec v_join_first_words(vec low, vec high) {
    return vreinterpretq_u8_u16(vzip1q_u16(vreinterpretq_u16_u8(low), vreinterpretq_u16_u8(high)));
}
PE_INLINE vec v_join_last_words(vec low, vec high) {
    return vreinterpretq_u8_u16(vzip2q_u16(vreinterpretq_u16_u8(low), vreinterpretq_u16_u8(high)));
}
PE_INLINE void v_store_in_order(uint16_t *to, vec first, vec last) {
    v_store(to, first);
    v_store(to + WORDS, last);
}

typedef vec marks;
PE_INLINE marks m_of(vec a) { return a; }
PE_INLINE marks m_set(int is_marked) { return v_set8(-is_marked); }
PE_INLINE marks m_and(marks a, marks b) { return v_and(a, b); }
PE_INLINE marks m_or(marks a, marks b) { return v_or(a, b); }
PE_INLINE marks m_if_equal(marks so_far, vec a, vec b) { return v_and(so_far, v_equal8(a, b)); }
PE_INLINE marks m_unless_equal(marks so_far, vec a, vec b) { return v_without(so_far, v_equal8(a, b)); }
PE_INLINE marks m_unless_below(marks so_far, vec a, vec b) { return v_and(so_far, vcgeq_u8(a, b)); }
PE_INLINE uint64_t m_bits(marks a) {
    static const uint8_t place[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    vec bits = v_and(a, v_load(place));
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
PE_INLINE int m_all(marks a) { return vminvq_u8(a) != 0; }
PE_INLINE vec v_where(marks chosen, vec yes, vec no) { return vbslq_u8(chosen, yes, no); }
PE_INLINE vec v_where_not(marks chosen, vec no) { return v_without(no, chosen); }

PE_INLINE int16x8_t as_words(vec a) { return vreinterpretq_s16_u8(a); }
PE_INLINE vec v_widen(vec a, int half) {
    return vreinterpretq_u8_s16(half ? vmovl_high_s8(vreinterpretq_s8_u8(a))
                                     : vmovl_s8(vget_low_s8(vreinterpretq_s8_u8(a))));
}
PE_INLINE vec v_set16(int value) { return vreinterpretq_u8_s16(vdupq_n_s16((int16_t)value)); }
PE_INLINE vec v_base32(vec a) {
    uint16x8_t both = vreinterpretq_u16_u8(a);
    return vreinterpretq_u8_u16(vmlsq_n_u16(both, vshrq_n_u16(both, 8), 256 - 32));
}
/* Unsigned, because these three are meant to wrap. */
#define WRAPPING(operation, a, b) vreinterpretq_u8_u16(operation(vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b)))
PE_INLINE vec v_add16(vec a, vec b) { return WRAPPING(vaddq_u16, a, b); }
PE_INLINE vec v_sub16(vec a, vec b) { return WRAPPING(vsubq_u16, a, b); }
PE_INLINE vec v_mul16(vec a, vec b) { return WRAPPING(vmulq_u16, a, b); }
PE_INLINE vec v_max16(vec a, vec b) { return vreinterpretq_u8_s16(vmaxq_s16(as_words(a), as_words(b))); }
PE_INLINE vec v_equal16(vec a, vec b) { return vreinterpretq_u8_u16(vceqq_s16(as_words(a), as_words(b))); }
PE_INLINE vec v_greater16(vec a, vec b) { return vreinterpretq_u8_u16(vcgtq_s16(as_words(a), as_words(b))); }
PE_INLINE vec v_lookup16(const uint8_t *low, const uint8_t *high, vec at) {
    return vtrn1q_u8(v_shuffle(v_repeat16(low), at), v_shuffle(v_repeat16(high), at));
}

typedef int32x4_t sums;
PE_INLINE sums s_zero(void) { return vdupq_n_s32(0); }
PE_INLINE sums s_add_products(sums so_far, vec a, vec b) {
    so_far = vmlal_s16(so_far, vget_low_s16(as_words(a)), vget_low_s16(as_words(b)));
    return vmlal_high_s16(so_far, as_words(a), as_words(b));
}
PE_INLINE int64_t s_total(sums a) { return vaddlvq_s32(a); }

typedef int16x8_t eight;
PE_INLINE eight e_gather(const int16_t *const *from) {
    eight words = vld1q_lane_s16(from[1], vld1q_dup_s16(from[0]), 1);
    words = vld1q_lane_s16(from[3], vld1q_lane_s16(from[2], words, 2), 3);
    words = vld1q_lane_s16(from[5], vld1q_lane_s16(from[4], words, 4), 5);
    return vld1q_lane_s16(from[7], vld1q_lane_s16(from[6], words, 6), 7);
}
PE_INLINE eight e_max(eight a, eight b) { return vmaxq_s16(a, b); }
PE_INLINE void e_store(int16_t *to, eight a) { vst1q_s16(to, a); }

#include "simd/plain_quads.h"
