/* SplitMix64: integer arithmetic alone, so that a seed means the same on every machine. */
#ifndef PE_RANDOM_H
#define PE_RANDOM_H

#include "compiler.h"

PE_INLINE uint64_t pe_mix(uint64_t word) {
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9ULL;
    word = (word ^ word >> 27) * 0x94d049bb133111ebULL;
    return word ^ word >> 31;
}

PE_INLINE uint64_t pe_random(uint64_t *state) { return pe_mix(*state += 0x9e3779b97f4a7c15ULL); }

/* The state of one of a seed's many unrelated streams. */
PE_INLINE uint64_t pe_stream(uint64_t seed, uint64_t number) { return pe_mix(seed ^ pe_random(&number)); }

/* Exactly uniform below `bound`: the few products that would favour some results are drawn again. */
PE_INLINE uint32_t pe_below(uint64_t *state, uint32_t bound) {
    for (;;) {
        uint64_t product = (pe_random(state) >> 32) * bound;
        if ((uint32_t)product >= bound || (uint32_t)product >= (0u - bound) % bound) return (uint32_t)(product >> 32);
    }
}

#endif
