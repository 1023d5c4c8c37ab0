/* The primitives over 64-bit integers, one at a time. */
typedef int64_t longs;
enum { LONGS = 1 };
PE_INLINE longs l_load(const void *from) { return *(const int64_t *)from; }
PE_INLINE void l_store(void *to, longs a) { *(int64_t *)to = a; }
PE_INLINE longs l_set(int64_t value) { return value; }
PE_INLINE longs l_add(longs a, longs b) { return a + b; }
PE_INLINE longs l_sub(longs a, longs b) { return a - b; }
PE_INLINE longs l_where_clear(longs a, longs b, longs value) { return value & -(int64_t)!(a & b); }
PE_INLINE int64_t l_total(longs a) { return a; }
