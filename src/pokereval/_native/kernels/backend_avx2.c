/* The kernels for x86-64 with AVX2. Only the functions between the pragmas use its instructions. */
#include "pe_kernels.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <immintrin.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

#define BACKEND "avx2"
#include "vector_avx2.h"
#include "backend_body.h"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

#ifdef _MSC_VER
static void identify(unsigned leaf, unsigned words[4]) { __cpuidex((int *)words, (int)leaf, 0); }
static unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }
#else
#include <cpuid.h>
static void identify(unsigned leaf, unsigned words[4]) { __cpuid_count(leaf, 0, words[0], words[1], words[2], words[3]); }
static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

const pe_kernels *pe_avx2_kernels(void) {
    const unsigned popcnt_osxsave_avx = 1u << 23 | 1u << 27 | 1u << 28, bmi_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8;
    const unsigned xmm_ymm = 6;
    unsigned words[4];
    identify(0, words);
    if (words[0] < 7) return NULL;
    identify(1, words);
    /* The processor's having AVX2 is not enough: the operating system must save the wide registers too. */
    if ((words[2] & popcnt_osxsave_avx) != popcnt_osxsave_avx || (saved_registers() & xmm_ymm) != xmm_ymm) return NULL;
    identify(7, words);
    return (words[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2 ? &kernels : NULL;
}
#else
const pe_kernels *pe_avx2_kernels(void) { return NULL; }
#endif
