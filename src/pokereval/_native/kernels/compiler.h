/* What compilers spell differently: inlining, unrolling, prefetching and counting bits. */
#ifndef PE_COMPILER_H
#define PE_COMPILER_H

#include <stddef.h>
#include <stdint.h>
#if __STDC_HOSTED__
#include <string.h>
#else /* WebAssembly has no C library */
#define memcpy __builtin_memcpy
#define memset __builtin_memset
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define PE_INLINE static __forceinline
#define PE_NO_INLINE static __declspec(noinline)
#define PE_UNROLLED_FOR for
#define PE_ROLLED_FOR for
#define PE_PREFETCH(address) ((void)(address))
#define PE_PREFETCH_FAR(address) ((void)(address))
#define PE_HIDE(number) ((void)0)
#define PE_FENCE() ((void)0)
#define PE_FINISH(vector) ((void)0)
PE_INLINE int pe_lowest_bit(uint64_t bits) {
    unsigned long at;
    _BitScanForward64(&at, bits);
    return (int)at;
}
PE_INLINE int pe_highest_bit(uint64_t bits) {
    unsigned long at;
    _BitScanReverse64(&at, bits);
    return (int)at;
}
PE_INLINE int pe_count_bits(uint64_t bits) {
    int count = 0;
    for (; bits; bits &= bits - 1) count++;
    return count;
}
#else
#define PE_INLINE static inline __attribute__((always_inline))
#ifdef __clang__
#define PE_UNROLLED_FOR _Pragma("unroll") for
#define PE_ROLLED_FOR for
#define PE_NO_INLINE static __attribute__((noinline))
#else
#define PE_UNROLLED_FOR _Pragma("GCC unroll 32") for
/* GCC unrolls a short loop before it tries to vectorise it, and may then leave it scalar. */
#define PE_ROLLED_FOR _Pragma("GCC unroll 1") for
#define PE_NO_INLINE static __attribute__((noinline, noclone))
#endif
#define PE_PREFETCH(address) __builtin_prefetch(address)
#define PE_PREFETCH_FAR(address) __builtin_prefetch(address, 0, 2) /* into the second-level cache */
#define PE_HIDE(number) __asm__("" : "+r"(number))                 /* keeps its value from the compiler */
/* For the compiler alone, and for speed alone: no access to memory crosses a fence, and PE_FINISH is a fence before
 * which a vector must have been computed. */
#define PE_FENCE() __asm__ volatile("" ::: "memory")
#ifdef __aarch64__
#define PE_FINISH(vector) __asm__ volatile("" : "+w"(vector) : : "memory")
#elif defined(__wasm__)
#define PE_FINISH(vector) ((void)0) /* the engine orders the instructions anew */
#else
#define PE_FINISH(vector) __asm__ volatile("" : "+v"(vector) : : "memory")
#endif
PE_INLINE int pe_lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
PE_INLINE int pe_highest_bit(uint64_t bits) { return 63 - __builtin_clzll(bits); }
PE_INLINE int pe_count_bits(uint64_t bits) { return __builtin_popcountll(bits); }
#endif

/* The place may lie outside the array, where C allows no pointer arithmetic. */
PE_INLINE void pe_prefetch(const void *from, ptrdiff_t bytes_on) {
    PE_PREFETCH((const void *)((uintptr_t)from + (uintptr_t)bytes_on));
}

/* An unrolled loop whose `stop`, at most 16, is constant only once its function is inlined. Clang unrolls before it
 * inlines, and needs the fixed bound to do so. */
#define PE_EACH(i, start, stop)                    \
    PE_UNROLLED_FOR (int i = (start); i < 16; i++) \
        if (i < (stop))

/* A loop over the numbers of the bits that are set in `bits`, from the lowest. */
#define PE_EACH_BIT(name, bits)                                                                      \
    for (unsigned rest_##name = (bits), name; rest_##name && (name = pe_lowest_bit(rest_##name), 1); \
         rest_##name &= rest_##name - 1)

#endif
