/* The kernels that a back end offers, as a struct of functions. But for scalar ranking, each is written once, over the
 * primitives in simd/, and its own header says what it computes. */
#ifndef PE_KERNELS_H
#define PE_KERNELS_H

#include "cards/layout.h"
#include "equity/against.h"
#include "holdings/classes.h"
#include "equity/counting.h"
#include "equity/omaha_classes.h"
#include "equity/sampling.h"
#include "equity/three_way.h"
#include "pots/deals.h"
#include "pots/icm.h"
#include "ranking/any.h"
#include "ranking/badugi.h"
#include "ranking/order.h"
#include "ranking/playing.h"
#include "solving/matchups.h"

#if defined(__x86_64__) || defined(_M_X64)
#define PE_X86 1
#else
#define PE_X86 0
#endif
#if defined(__aarch64__) && !defined(__AARCH64EB__)
#define PE_ARM 1
#else
#define PE_ARM 0
#endif

/* X(result, name, parameters, back end) for each kernel. bindings/ defines PE_FOR_BINDINGS, and builds only these. */
#define PE_EACH_SHARED_KERNEL(X, backend)                                                                      \
    X(size_t, rank_rows, (const pe_order *, pe_rows, pe_rows, size_t, int16_t *), backend)                     \
    X(void, find_playing, (const pe_order *, pe_playing *, size_t), backend)                                   \
    X(void, count_spot, (const pe_side *, const pe_spot *, pe_workspace *, pe_counts *), backend)              \
    X(void, combos_against,                                                                                    \
      (const pe_levels *, const pe_combo_range *, const pe_holding *, const uint8_t *, int, int, pe_weighed *, \
       pe_combo_scores *),                                                                                     \
      backend)

#ifdef PE_FOR_BINDINGS
#define PE_EACH_KERNEL PE_EACH_SHARED_KERNEL
#else
#define PE_EACH_KERNEL(X, backend)                                                                                    \
    PE_EACH_SHARED_KERNEL(X, backend)                                                                                 \
    X(void, rank_untidy, (const pe_order *, pe_rows, pe_rows, int, size_t, int16_t *), backend)                       \
    X(size_t, rank_untidy_rows, (const pe_order *, pe_rows, pe_rows, int, size_t, int16_t *), backend)                \
    X(void, rank_omaha_seats, (const pe_order *, pe_deals *, int, int, size_t), backend)                              \
    X(void, check_deals, (pe_deals *, size_t), backend)                                                               \
    X(void, share_pots, (pe_deals *, size_t, double *), backend)                                                      \
    X(void, compare_hands, (const int16_t *const *, int, const int16_t *const *, int, int, pe_counts *), backend)     \
    X(void, sweep_three, (const pe_levels *, pe_three_ranges *, uint64_t, uint64_t, double), backend)                 \
    X(pe_against_two, against_two,                                                                                    \
      (const pe_levels *, const pe_two_ranges *, const pe_holding *, const uint8_t *, int, pe_rank_sums *), backend)  \
    X(void, omaha_unknown, (const pe_order *const *, const pe_holding *, const uint8_t *, int, pe_outcomes *),        \
      backend)                                                                                                        \
    X(void, omaha_against,                                                                                            \
      (const pe_order *const *, const pe_holding *, const uint8_t *, const double *, size_t, pe_runout_sets *,        \
       pe_outcomes *),                                                                                                \
      backend)                                                                                                        \
    X(void, omaha_block, (pe_omaha_block *), backend)                                                                 \
    X(void, icm_by_sets, (const pe_finishing_sets *, const double *, const double *, double *, double *), backend)    \
    X(void, icm_at_time, (const double *, int, const double *, int, double, double, double *, double *), backend)     \
    X(void, classify_block,                                                                                           \
      (const pe_order *, const uint8_t *, int, const uint8_t *, int, int, int, pe_class_block *, int8_t *,            \
       uint16_t *),                                                                                                   \
      backend)                                                                                                        \
    X(size_t, sweep_floats, (const pe_lined_up *, const float *, size_t, float, int, float *, float *), backend)      \
    X(size_t, sweep_doubles, (const pe_lined_up *, const double *, size_t, double, int, double *, double *), backend) \
    X(void, deal_block, (uint64_t, int, const uint8_t *, int, int, int, uint8_t *), backend)                          \
    X(int, pack_rows, (const pe_layout *, const uint8_t *, size_t, uint8_t *), backend)                               \
    X(void, narrow_floats, (const double *, size_t, uint8_t *), backend)                                              \
    X(void, repeat_rows, (const uint8_t *, int, size_t, int, uint8_t *), backend)                                     \
    X(void, columns_of_rows, (pe_rows, size_t, uint8_t *), backend)                                                   \
    X(void, rows_of_columns, (const uint8_t *, int, size_t, uint8_t *), backend)                                      \
    X(void, read_plain_texts, (const uint8_t *, const uint8_t *, int, int, uint8_t *, uint8_t *), backend)            \
    X(int, sample_block, (pe_block *, uint64_t *, pe_sample *), backend)
#endif

#define PE_MEMBER(result, name, parameters, backend) result(*name) parameters;
#define PE_DECLARATION(result, name, parameters, backend) result pe_##name##_##backend parameters;
#define PE_ADDRESS(result, name, parameters, backend) pe_##name##_##backend,

typedef struct {
    const char *name;
    int vector_bits; /* of ranking; 0 where it is scalar, and the untidy kernels do nothing */
    PE_EACH_KERNEL(PE_MEMBER, )
} pe_kernels;

PE_EACH_KERNEL(PE_DECLARATION, portable)
PE_EACH_KERNEL(PE_DECLARATION, neon)
PE_EACH_KERNEL(PE_DECLARATION, avx2)
PE_EACH_KERNEL(PE_DECLARATION, avx512)

extern const pe_kernels pe_portable_kernels;

/* Lists the back ends that this processor can run, and returns how many they are. No kernel may be running. */
enum { PE_MOST_BACK_ENDS = 3 };
int pe_list_back_ends(const pe_kernels *best_first[PE_MOST_BACK_ENDS]);

/* The one of those that has this name, or NULL; for "", the best. */
const pe_kernels *pe_choose_back_end(const char *name);

#endif
