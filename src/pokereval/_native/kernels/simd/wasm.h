/* The primitives of the kernels that bindings/ builds, in WebAssembly's 128-bit SIMD. avx2.h says what each one does.
 */
#include <wasm_simd128.h>

typedef v128_t vec;
#define PART 16
enum { BYTES = 16, WORDS = 8 };

PE_INLINE vec v_load(const void *from) {
    PE_HIDE(from); /* Clang would make constants of the byte tables, which V8 builds anew at each use */
    return wasm_v128_load(from);
}
/* Volatile, or Clang would keep a vector of slots out of memory, and pick out each with shuffles. */
typedef volatile vec stored_vec __attribute__((aligned(1), may_alias));
PE_INLINE void v_store(void *to, vec a) { *(stored_vec *)to = a; }
PE_INLINE vec v_and(vec a, vec b) { return wasm_v128_and(a, b); }
PE_INLINE vec v_or(vec a, vec b) { return wasm_v128_or(a, b); }
PE_INLINE vec v_xor(vec a, vec b) { return wasm_v128_xor(a, b); }
PE_INLINE vec v_without(vec a, vec b) { return wasm_v128_andnot(a, b); }
PE_INLINE vec v_odd_of_three(vec a, vec b, vec c) { return v_xor(v_xor(a, b), c); }
PE_INLINE vec v_most_of_three(vec a, vec b, vec c) { return v_or(v_and(a, b), v_and(c, v_xor(a, b))); }

PE_INLINE vec v_set8(int value) { return wasm_i8x16_splat((int8_t)value); }
PE_INLINE vec v_load_parts(const uint8_t *from, size_t gap) { return v_load(from); }
PE_INLINE vec v_min8(vec a, vec b) { return wasm_u8x16_min(a, b); }
PE_INLINE vec v_max8(vec a, vec b) { return wasm_u8x16_max(a, b); }
PE_INLINE vec v_add8(vec a, vec b) { return wasm_i8x16_add(a, b); }
PE_INLINE vec v_sub8(vec a, vec b) { return wasm_i8x16_sub(a, b); }
PE_INLINE vec v_equal8(vec a, vec b) {
    vec equal = wasm_i8x16_eq(a, b);
    PE_HIDE(equal); /* Clang would turn each `and` with it into a select, which is three instructions on x86 */
    return equal;
}
PE_INLINE vec v_excess8(vec a, vec b) { return wasm_u8x16_sub_sat(a, b); }
PE_INLINE vec v_with_sign8(vec a, vec b) {
    vec is_negative = wasm_i8x16_lt(b, v_set8(0));
    PE_HIDE(is_negative);
    return v_without(v_sub8(v_xor(a, is_negative), is_negative), v_equal8(b, v_set8(0)));
}
PE_INLINE vec v_shuffle(vec part, vec at) { return wasm_i8x16_swizzle(part, at); }
PE_INLINE vec v_quarter(vec a) { return wasm_u16x8_shr(a, 2); }
PE_INLINE vec v_even_bytes(vec a, vec b) {
    return wasm_u8x16_narrow_i16x8(v_and(a, wasm_i16x8_splat(255)), v_and(b, wasm_i16x8_splat(255)));
}
PE_INLINE vec v_odd_bytes(vec a, vec b) { return wasm_u8x16_narrow_i16x8(wasm_u16x8_shr(a, 8), wasm_u16x8_shr(b, 8)); }
PE_INLINE vec v_join_first(vec low, vec high) {
    return wasm_i8x16_shuffle(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}
PE_INLINE vec v_join_last(vec low, vec high) {
    return wasm_i8x16_shuffle(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}
PE_INLINE void v_store_in_order(uint16_t *to, vec first, vec last) {
    v_store(to, first);
    v_store(to + WORDS, last);
}

typedef vec marks;
PE_INLINE marks m_of(vec a) { return a; }
PE_INLINE marks m_set(int is_marked) { return v_set8(-is_marked); }
PE_INLINE marks m_unless_equal(marks so_far, vec a, vec b) { return v_without(so_far, v_equal8(a, b)); }
PE_INLINE marks m_unless_below(marks so_far, vec a, vec b) { return v_and(so_far, v_equal8(v_max8(a, b), a)); }
PE_INLINE uint64_t m_bits(marks a) { return wasm_i8x16_bitmask(a); }
PE_INLINE int m_all(marks a) { return m_bits(a) == 0xffff; }
PE_INLINE vec v_where(marks chosen, vec yes, vec no) { return wasm_v128_bitselect(yes, no, chosen); }
PE_INLINE vec v_where_not(marks chosen, vec no) { return v_without(no, chosen); }

PE_INLINE vec v_widen(vec a, int half) {
    return half ? wasm_i16x8_extend_high_i8x16(a) : wasm_i16x8_extend_low_i8x16(a);
}
PE_INLINE vec v_set16(int value) { return wasm_i16x8_splat((int16_t)value); }
PE_INLINE vec v_add16(vec a, vec b) { return wasm_i16x8_add(a, b); }
PE_INLINE vec v_base32(vec a) {
    return wasm_i16x8_sub(a, wasm_i16x8_mul(wasm_u16x8_shr(a, 8), wasm_i16x8_splat(256 - 32)));
}
PE_INLINE vec v_sub16(vec a, vec b) { return wasm_i16x8_sub(a, b); }
PE_INLINE vec v_mul16(vec a, vec b) { return wasm_i16x8_mul(a, b); }
PE_INLINE vec v_max16(vec a, vec b) { return wasm_i16x8_max(a, b); }
PE_INLINE vec v_equal16(vec a, vec b) {
    vec equal = wasm_i16x8_eq(a, b);
    PE_HIDE(equal);
    return equal;
}
PE_INLINE vec v_greater16(vec a, vec b) {
    vec greater = wasm_i16x8_gt(a, b);
    PE_HIDE(greater);
    return greater;
}
PE_INLINE vec v_lookup16(const uint8_t *low, const uint8_t *high, vec at) {
    return v_or(v_shuffle(v_load(low), at), v_shuffle(v_load(high), wasm_i16x8_shl(at, 8)));
}

typedef v128_t sums;
PE_INLINE sums s_zero(void) { return wasm_i32x4_splat(0); }
PE_INLINE sums s_add_products(sums so_far, vec a, vec b) { return wasm_i32x4_add(so_far, wasm_i32x4_dot_i16x8(a, b)); }
PE_INLINE int64_t s_total(sums a) {
    v128_t two = wasm_i64x2_add(wasm_i64x2_extend_low_i32x4(a), wasm_i64x2_extend_high_i32x4(a));
    return wasm_i64x2_extract_lane(two, 0) + wasm_i64x2_extract_lane(two, 1);
}

typedef v128_t eight;
PE_INLINE eight e_gather(const int16_t *const *from) {
    eight words = wasm_v128_load16_lane(from[1], wasm_v128_load16_splat(from[0]), 1);
    words = wasm_v128_load16_lane(from[3], wasm_v128_load16_lane(from[2], words, 2), 3);
    words = wasm_v128_load16_lane(from[5], wasm_v128_load16_lane(from[4], words, 4), 5);
    return wasm_v128_load16_lane(from[7], wasm_v128_load16_lane(from[6], words, 6), 7);
}
PE_INLINE eight e_max(eight a, eight b) { return wasm_i16x8_max(a, b); }
PE_INLINE void e_store(int16_t *to, eight a) { v_store(to, a); }
