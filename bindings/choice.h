/* Chooses the kernels that the library ranks many hands with. */

typedef size_t rank_rows(const pe_order *order, pe_rows own, pe_rows board, size_t count, int16_t *out);

#ifdef __wasm__
rank_rows pe_rank_rows_wasm;
static rank_rows *const kernels_in_use[] = {pe_rank_rows_wasm, pe_rank_rows_portable, NULL};
#else
#include <stdlib.h>

static rank_rows *const widest_first[] = {
#if PE_X86
    pe_rank_rows_avx512, pe_rank_rows_avx2,
#elif PE_ARM
    pe_rank_rows_neon,
#endif
    pe_rank_rows_portable, NULL};

/* The scalar kernel serves a caller that runs before choose_kernels, such as another library's constructor. */
static rank_rows *const *kernels_in_use = &widest_first[sizeof widest_first / sizeof *widest_first - 2];

#if PE_X86
#include "backends/cpu_x86.h"
#endif

/* It runs when the library is loaded, before any thread of the program can call it. */
__attribute__((constructor)) static void choose_kernels(void) {
    const char *forced = getenv("POKEREVAL_BACKEND");
    if (forced && !strcmp(forced, "portable")) return;
#if PE_X86
    if (!cpu_runs_avx2()) return;
    int is_widest = cpu_runs_avx512() && !(forced && !strcmp(forced, "avx2"));
    kernels_in_use = widest_first + !is_widest;
#else
    kernels_in_use = widest_first;
#endif
}
#endif
