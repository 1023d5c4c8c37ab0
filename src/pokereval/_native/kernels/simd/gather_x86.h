/* Eight signed words, read from eight places. A load into each lane beats the processors' own gathers. */
#include <immintrin.h>

typedef __m128i eight;

PE_INLINE eight e_gather(const int16_t *const *from) {
    eight words = _mm_insert_epi16(_mm_cvtsi32_si128((uint16_t)*from[0]), *from[1], 1);
    words = _mm_insert_epi16(_mm_insert_epi16(words, *from[2], 2), *from[3], 3);
    words = _mm_insert_epi16(_mm_insert_epi16(words, *from[4], 4), *from[5], 5);
    return _mm_insert_epi16(_mm_insert_epi16(words, *from[6], 6), *from[7], 7);
}
PE_INLINE eight e_max(eight a, eight b) { return _mm_max_epi16(a, b); }
PE_INLINE void e_store(int16_t *to, eight a) { _mm_storeu_si128((__m128i *)to, a); }
