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

#include "cpu_x86.h"

const pe_kernels *pe_avx2_kernels(void) {
    const unsigned bmi_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8, xmm_ymm = 6;
    return cpu_has(bmi_avx2_bmi2, 0, xmm_ymm) ? &kernels : NULL;
}
#else
const pe_kernels *pe_avx2_kernels(void) { return NULL; }
#endif
