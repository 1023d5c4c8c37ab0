/* Gathers each back end's kernels, and offers them only where the processor can run them. */
#include "kernels.h"

#define ADDRESS(result, name, parameters, backend) pe_##name##_##backend,

const pe_kernels *pe_portable_kernels(void) {
    static const pe_kernels kernels = {"portable", 0, PE_EACH_KERNEL(ADDRESS, portable)};
    return &kernels;
}

#if PE_ARM
const pe_kernels *pe_neon_kernels(void) {
    static const pe_kernels kernels = {"neon", 128, PE_EACH_KERNEL(ADDRESS, neon)};
    return &kernels;
}
#else
const pe_kernels *pe_neon_kernels(void) { return NULL; }
#endif

#if PE_X86
#include "backends/cpu_x86.h"

const pe_kernels *pe_avx2_kernels(void) {
    static const pe_kernels kernels = {"avx2", 256, PE_EACH_KERNEL(ADDRESS, avx2)};
    const unsigned bmi_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8, xmm_ymm = 6;
    return cpu_has(bmi_avx2_bmi2, 0, xmm_ymm) ? &kernels : NULL;
}

static size_t rank_wide_then_narrow(const pe_order *order, pe_rows own, pe_rows board, size_t count, int16_t *out) {
    size_t done = pe_rank_rows_avx512(order, own, board, count, out);
    return done +
           pe_rank_rows_avx2(order, pe_rows_after(own, done), pe_rows_after(board, done), count - done, out + done);
}

/* The AVX2 back end, with rows of cards made and ranked in 64-byte vectors. */
const pe_kernels *pe_avx512_kernels(void) {
    const unsigned f_dq_bw_vl = 1u << 16 | 1u << 17 | 1u << 30 | 1u << 31, vbmi = 1u << 1, xmm_ymm_masks_zmm = 0xe6;
    static pe_kernels kernels;
    if (!pe_avx2_kernels() || !cpu_has(f_dq_bw_vl, vbmi, xmm_ymm_masks_zmm)) return NULL;
    kernels = *pe_avx2_kernels();
    kernels.name = "avx512";
    kernels.rank_rows = rank_wide_then_narrow;
    kernels.pack_rows = pe_pack_rows_avx512;
    kernels.deal_block = pe_deal_block_avx512;
    kernels.vector_bits = 512;
    return &kernels;
}
#else
const pe_kernels *pe_avx2_kernels(void) { return NULL; }
const pe_kernels *pe_avx512_kernels(void) { return NULL; }
#endif
