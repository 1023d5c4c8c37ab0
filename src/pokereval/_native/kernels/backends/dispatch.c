/* Gathers each back end's kernels, and chooses among those that the processor can run. */
#include <string.h>

#include "kernels.h"

const pe_kernels pe_portable_kernels = {"portable", 0, PE_EACH_KERNEL(PE_ADDRESS, portable)};

#if PE_ARM
static const pe_kernels neon = {"neon", 128, PE_EACH_KERNEL(PE_ADDRESS, neon)};
#endif

#if PE_X86
#include "backends/cpu_x86.h"

static const pe_kernels avx2 = {"avx2", 256, PE_EACH_KERNEL(PE_ADDRESS, avx2)};

static size_t rank_wide_then_narrow(const pe_order *order, pe_rows own, pe_rows board, size_t count, int16_t *out) {
    size_t done = pe_rank_rows_avx512(order, own, board, count, out);
    return done +
           pe_rank_rows_avx2(order, pe_rows_after(own, done), pe_rows_after(board, done), count - done, out + done);
}

#ifndef PE_FOR_BINDINGS
static void rank_untidy_wide_or_narrow(const pe_order *order, pe_rows own, pe_rows board, int own_is_padded,
                                       size_t count, int16_t *out) {
    if (order->by_symbols || order->badugi) pe_rank_untidy_avx2(order, own, board, own_is_padded, count, out);
    else pe_rank_untidy_avx512(order, own, board, own_is_padded, count, out);
}
#endif

/* The AVX2 back end, with rows of cards made, ranked and shown down in 64-byte vectors. */
static const pe_kernels *avx512(void) {
    static pe_kernels kernels;
    kernels = avx2;
    kernels.name = "avx512";
    kernels.vector_bits = 512;
    kernels.rank_rows = rank_wide_then_narrow;
#ifndef PE_FOR_BINDINGS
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
#endif
    return &kernels;
}
#endif

int pe_list_back_ends(const pe_kernels *best_first[PE_MOST_BACK_ENDS]) {
    int count = 0;
#if PE_X86
    if (cpu_runs_avx512()) best_first[count++] = avx512();
    if (cpu_runs_avx2()) best_first[count++] = &avx2;
#elif PE_ARM
    best_first[count++] = &neon;
#endif
    best_first[count++] = &pe_portable_kernels;
    return count;
}

const pe_kernels *pe_choose_back_end(const char *name) {
    const pe_kernels *best_first[PE_MOST_BACK_ENDS];
    int count = pe_list_back_ends(best_first);
    for (int at = 0; at < count; at++)
        if (!*name || !strcmp(name, best_first[at]->name)) return best_first[at];
    return NULL;
}
