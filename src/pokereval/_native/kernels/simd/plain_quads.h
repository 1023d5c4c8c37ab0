/* The primitives over four doubles, as two halves that are each a vector where the compiler has them. */
#if defined(__GNUC__) && !defined(PE_PLAIN_LOOPS)
typedef double half_quad __attribute__((vector_size(16)));
typedef struct {
    half_quad first, last;
} quad;
#define EACH_DOUBLE(a, operator, b) \
    return (quad) { a.first operator b.first, a.last operator b.last }
#else
typedef struct {
    double first[2], last[2];
} quad;
#define EACH_DOUBLE(a, operator, b)                                         \
    return (quad) {                                                         \
        {a.first[0] operator b.first[0], a.first[1] operator b.first[1]}, { \
            a.last[0] operator b.last[0], a.last[1] operator b.last[1]      \
        }                                                                   \
    }
#endif

PE_INLINE quad q_load(const double *from) { return (quad){{from[0], from[1]}, {from[2], from[3]}}; }
PE_INLINE void q_store(double *to, quad a) { memcpy(to, &a, sizeof a); }
PE_INLINE quad q_set(double value) { return (quad){{value, value}, {value, value}}; }
PE_INLINE quad q_add(quad a, quad b) { EACH_DOUBLE(a, +, b); }
PE_INLINE quad q_sub(quad a, quad b) { EACH_DOUBLE(a, -, b); }
PE_INLINE quad q_mul(quad a, quad b) { EACH_DOUBLE(a, *, b); }
PE_INLINE double q_total(quad a) { return (a.first[0] + a.last[0]) + (a.first[1] + a.last[1]); }
