/* What a back end offers. Each backend_*.c compiles the same kernels over its own vector primitives. */
#ifndef PE_KERNELS_H
#define PE_KERNELS_H

#include "pe_counting.h"
#include "pe_order.h"
#include "pe_sampling.h"
#include "pe_sweeping.h"

typedef struct {
    const char *name;
    int vector_bits; /* of rank_rows */

    /* Checks and ranks hands a vector at a time, and returns how many it did: it stops short of the tail, and of the
     * first vector with a bad or padded hand. NULL in the portable back end. */
    size_t (*rank_rows)(const pe_order *order, const uint8_t *own, int own_size, const uint8_t *board, int board_size,
                        size_t count, int16_t *out);

    /* Likewise for tables of two-card hands on five-card boards, giving each seat's share of the pot, or else
     * (where `shares` is NULL) its rank. */
    size_t (*showdown_rows)(const pe_order *order, const uint8_t *hands, int seats, const uint8_t *boards, size_t count,
                            double *shares, int16_t *ranks);

    /* Counts every runout of a valid spot. `sides` are the high and the low. */
    void (*count_spot)(const pe_side *sides, const pe_spot *spot, pe_workspace *work, pe_counts *counts);

    /* See versus_kernel.h, sweep_kernel.h and sample_kernel.h. */
    void (*meet)(const int16_t *const *earlier, int last, const int16_t *const *hands, int hand_count, int width,
                 pe_counts *counts);
    void (*sweep)(const pe_batch *batch, const int64_t *weights, double unit, double *records);
    int (*sample_block)(pe_block *block, uint64_t *state, pe_sample *sample);
} pe_kernels;

/* Each is NULL where this processor cannot run it. */
const pe_kernels *pe_avx512_kernels(void);
const pe_kernels *pe_avx2_kernels(void);
const pe_kernels *pe_neon_kernels(void);
const pe_kernels *pe_portable_kernels(void);

#endif
