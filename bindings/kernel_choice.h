/* Chooses the kernels that the library ranks many hands with: a list from the widest to the scalar one, and NULL. */
#ifndef PE_KERNEL_CHOICE_H
#define PE_KERNEL_CHOICE_H

#include "kernels.h"

typedef size_t rank_rows(const pe_order *order, pe_rows own, pe_rows board, size_t count, int16_t *out);

#ifdef __wasm__
rank_rows pe_rank_rows_wasm;
static rank_rows *const kernels_in_use[] = {pe_rank_rows_wasm, pe_rank_rows_portable, NULL};
#else
#include <stdlib.h>
#include <string.h>
#if PE_X86
#include "backends/cpu_x86.h"
#endif

/* The scalar kernel serves a caller that runs before choose_kernels, such as another library's constructor. */
static rank_rows *const scalar[] = {pe_rank_rows_portable, NULL};
static rank_rows *const *kernels_in_use = scalar;

static int is_forced(const char *backend) {
    const char *forced = getenv("POKEREVAL_BACKEND");
    return forced && !strcmp(forced, backend);
}

/* It runs when the library is loaded, so no call has to wait for it or race with it. */
__attribute__((constructor)) static void choose_kernels(void) {
    if (is_forced("portable")) return;
#if PE_X86
    static rank_rows *const avx2[] = {pe_rank_rows_avx2, pe_rank_rows_portable, NULL};
    static rank_rows *const avx512[] = {pe_rank_rows_avx512, pe_rank_rows_avx2, pe_rank_rows_portable, NULL};
    if (cpu_runs_avx2()) kernels_in_use = avx2;
    if (cpu_runs_avx512() && !is_forced("avx2")) kernels_in_use = avx512;
#elif PE_ARM
    static rank_rows *const neon[] = {pe_rank_rows_neon, pe_rank_rows_portable, NULL};
    kernels_in_use = neon;
#endif
}
#endif

#endif
