/* The AVX2 back end, with its ranking kernel compiled again for 64-byte vectors. */
#include "pe_kernels.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512bw,avx512vl,bmi,bmi2,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx512bw,avx512vl,bmi,bmi2,popcnt")
#endif

#include "vector_avx512.h"
#include "rank_kernel.h"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

#include "cpu_x86.h"

static const pe_kernels *narrow;
static pe_kernels kernels;

static size_t rank_wide_then_narrow(const pe_order *order, const uint8_t *own, int own_size, const uint8_t *board,
                                    int board_size, size_t count, int16_t *out) {
    size_t done = rank_rows(order, own, own_size, board, board_size, count, out);
    return done + narrow->rank_rows(order, own + done * own_size, own_size, board + done * board_size, board_size,
                                    count - done, out + done);
}

const pe_kernels *pe_avx512_kernels(void) {
    /* VBMI is not used, but the processors that lack it slow their clocks under wide vectors. */
    const unsigned f_bw_vl = 1u << 16 | 1u << 30 | 1u << 31, vbmi = 1u << 1, xmm_ymm_masks_zmm = 0xe6;
    narrow = pe_avx2_kernels();
    if (!narrow || !cpu_has(f_bw_vl, vbmi, xmm_ymm_masks_zmm)) return NULL;
    kernels = *narrow;
    kernels.rank_rows = rank_wide_then_narrow;
    kernels.vector_bits = 8 * BYTES;
    return &kernels;
}
#else
const pe_kernels *pe_avx512_kernels(void) { return NULL; }
#endif
