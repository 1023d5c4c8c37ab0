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
    return cpu_runs_avx2() ? &kernels : NULL;
}

static size_t rank_wide_then_narrow(const pe_order *order, pe_rows own, pe_rows board, size_t count, int16_t *out) {
    size_t done = pe_rank_rows_avx512(order, own, board, count, out);
    return done +
           pe_rank_rows_avx2(order, pe_rows_after(own, done), pe_rows_after(board, done), count - done, out + done);
}

static void rank_untidy_wide_or_narrow(const pe_order *order, pe_rows own, pe_rows board, int own_is_padded,
                                       size_t count, int16_t *out) {
    if (order->by_symbols || order->badugi) pe_rank_untidy_avx2(order, own, board, own_is_padded, count, out);
    else pe_rank_untidy_avx512(order, own, board, own_is_padded, count, out);
}

/* The AVX2 back end, with rows of cards made, ranked and shown down in 64-byte vectors. */
const pe_kernels *pe_avx512_kernels(void) {
    static pe_kernels kernels;
    if (!cpu_runs_avx512()) return NULL;
    kernels = *pe_avx2_kernels();
    kernels.name = "avx512";
    kernels.rank_rows = rank_wide_then_narrow;
    kernels.rank_untidy = rank_untidy_wide_or_narrow;
    kernels.rank_untidy_rows = pe_rank_untidy_rows_avx512;
    kernels.rank_omaha_seats = pe_rank_omaha_seats_avx512;
    kernels.find_playing = pe_find_playing_avx512;
    kernels.check_deals = pe_check_deals_avx512;
    kernels.share_pots = pe_share_pots_avx512;
    kernels.pack_rows = pe_pack_rows_avx512;
    kernels.narrow_floats = pe_narrow_floats_avx512;
    kernels.repeat_rows = pe_repeat_rows_avx512;
    kernels.columns_of_rows = pe_columns_of_rows_avx512;
    kernels.rows_of_columns = pe_rows_of_columns_avx512;
    kernels.read_plain_texts = pe_read_plain_texts_avx512;
    kernels.deal_block = pe_deal_block_avx512;
    kernels.vector_bits = 512;
    return &kernels;
}
#else
const pe_kernels *pe_avx2_kernels(void) { return NULL; }
const pe_kernels *pe_avx512_kernels(void) { return NULL; }
#endif
