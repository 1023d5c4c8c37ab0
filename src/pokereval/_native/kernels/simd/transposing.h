/* Copies a square of 32 bytes a side from rows to columns. The strides are in elements. */
#ifdef PE_BACKEND_AVX2
PE_INLINE void transpose_of_floats(const float *from, int from_stride, float *to, int to_stride) {
    PE_UNROLLED_FOR (int half = 0; half < 8; half += 4) {
        __m256 rows[4];
        PE_UNROLLED_FOR (int i = 0; i < 4; i++)
            rows[i] = _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(from + i * from_stride + half)),
                                           _mm_loadu_ps(from + (i + 4) * from_stride + half), 1);
        __m256 low = _mm256_unpacklo_ps(rows[0], rows[1]), next_low = _mm256_unpacklo_ps(rows[2], rows[3]);
        __m256 high = _mm256_unpackhi_ps(rows[0], rows[1]), next_high = _mm256_unpackhi_ps(rows[2], rows[3]);
        _mm256_storeu_ps(to + half * to_stride, _mm256_shuffle_ps(low, next_low, 0x44));
        _mm256_storeu_ps(to + (half + 1) * to_stride, _mm256_shuffle_ps(low, next_low, 0xee));
        _mm256_storeu_ps(to + (half + 2) * to_stride, _mm256_shuffle_ps(high, next_high, 0x44));
        _mm256_storeu_ps(to + (half + 3) * to_stride, _mm256_shuffle_ps(high, next_high, 0xee));
    }
}

PE_INLINE void transpose_of_doubles(const double *from, int from_stride, double *to, int to_stride) {
    PE_UNROLLED_FOR (int half = 0; half < 4; half += 2) {
        __m256d rows[2];
        PE_UNROLLED_FOR (int i = 0; i < 2; i++)
            rows[i] = _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd(from + i * from_stride + half)),
                                           _mm_loadu_pd(from + (i + 2) * from_stride + half), 1);
        _mm256_storeu_pd(to + half * to_stride, _mm256_unpacklo_pd(rows[0], rows[1]));
        _mm256_storeu_pd(to + (half + 1) * to_stride, _mm256_unpackhi_pd(rows[0], rows[1]));
    }
}
#else
PE_INLINE void transpose_of_floats(const float *restrict from, int from_stride, float *restrict to, int to_stride) {
    for (int row = 0; row < 8; row++)
        for (int column = 0; column < 8; column++) to[row * to_stride + column] = from[column * from_stride + row];
}

PE_INLINE void transpose_of_doubles(const double *restrict from, int from_stride, double *restrict to, int to_stride) {
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++) to[row * to_stride + column] = from[column * from_stride + row];
}
#endif
