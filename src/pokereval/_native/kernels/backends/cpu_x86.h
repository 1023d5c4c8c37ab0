/* What this x86-64 processor can run. Include it outside any target pragma. */
#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
static void identify(unsigned leaf, unsigned words[4]) { __cpuidex((int *)words, (int)leaf, 0); }
static unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }
#else
#include <cpuid.h>
static void identify(unsigned leaf, unsigned words[4]) {
    __cpuid_count(leaf, 0, words[0], words[1], words[2], words[3]);
}
static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

/* The processor's having the instructions, as bits of leaf 7, is not enough: the operating system must save their
 * registers too. */
static int cpu_has(unsigned ebx, unsigned ecx, unsigned registers) {
    const unsigned popcnt_osxsave_avx = 1u << 23 | 1u << 27 | 1u << 28;
    unsigned words[4];
    identify(0, words);
    if (words[0] < 7) return 0;
    identify(1, words);
    if ((words[2] & popcnt_osxsave_avx) != popcnt_osxsave_avx || (saved_registers() & registers) != registers) return 0;
    identify(7, words);
    return (words[1] & ebx) == ebx && (words[2] & ecx) == ecx;
}

static int cpu_runs_avx2(void) {
    const unsigned bmi_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8, xmm_ymm = 6;
    return cpu_has(bmi_avx2_bmi2, 0, xmm_ymm);
}

static int cpu_runs_avx512(void) {
    const unsigned f_dq_bw_vl = 1u << 16 | 1u << 17 | 1u << 30 | 1u << 31, vbmi = 1u << 1, xmm_ymm_masks_zmm = 0xe6;
    return cpu_runs_avx2() && cpu_has(f_dq_bw_vl, vbmi, xmm_ymm_masks_zmm);
}
