/* Opens a family of kernels: a .c file that setup.py compiles once for each back end, with PE_BACKEND_<NAME> defined.
 *
 * It includes that back end's vector primitives, and lets the functions up to backends/end.h use its instructions,
 * while the rest of the extension runs on any processor. Only MSVC gets a flag for that. PE_IS_BUILT is 0 where the
 * target has no such back end, and PE_KERNEL(name) is the name of an entry point in this one. */
#include "kernels.h"

#if defined(PE_BACKEND_AVX512)
#define PE_IS_BUILT PE_X86
#define PE_KERNEL(name) pe_##name##_avx512
#define PE_TARGET "avx2,avx512bw,avx512dq,avx512vl,avx512vbmi,bmi,bmi2,popcnt"
#define PE_PRIMITIVES "simd/avx512.h"
#elif defined(PE_BACKEND_AVX2)
#define PE_IS_BUILT PE_X86
#define PE_KERNEL(name) pe_##name##_avx2
#define PE_TARGET "avx2,bmi,bmi2,popcnt"
#define PE_PRIMITIVES "simd/avx2.h"
#elif defined(PE_BACKEND_NEON)
#define PE_IS_BUILT PE_ARM
#define PE_KERNEL(name) pe_##name##_neon
#define PE_PRIMITIVES "simd/neon.h"
#elif defined(PE_BACKEND_WASM)
#define PE_IS_BUILT 1
#define PE_KERNEL(name) pe_##name##_wasm
#define PE_PRIMITIVES "simd/wasm.h"
#else
#define PE_IS_BUILT 1
#define PE_KERNEL(name) pe_##name##_portable
#if defined(__GNUC__) && !defined(PE_PLAIN_LOOPS)
#define PE_PRIMITIVES "simd/portable.h"
#else
#define PE_PRIMITIVES "simd/loops.h"
#endif
#define NO_BYTE_SHUFFLE
#endif

#if PE_IS_BUILT
#ifdef PE_TARGET
#include <immintrin.h>
#if defined(__clang__) && defined(_MSC_VER) && defined(PE_BACKEND_AVX512)
#include <avx512vbmiintrin.h> /* there, immintrin.h declares only what /arch enables */
#elif defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off) /* with /arch, MSVC before 2022 would fuse multiplications and additions */
#endif
#define PE_PRAGMA(words) _Pragma(#words)
#if defined(__clang__)
#define PE_ALLOW(features) PE_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#elif defined(__GNUC__)
#define PE_ALLOW(features) PE_PRAGMA(GCC push_options) PE_PRAGMA(GCC target(features))
#else
#define PE_ALLOW(features)
#endif
PE_ALLOW(PE_TARGET)
#endif
#include "simd/byte_table.h"
#include PE_PRIMITIVES
#endif
