/* BYTE_TABLE(entry, a, b) initialises the bytes of a constant vector: entry(0, a, b) and so on, anew in each part. */
#define ONE_BYTE(entry, at, a, b) (uint8_t)(entry((at) % PART, a, b))
#define FOUR_BYTES(entry, at, a, b)                                                          \
    ONE_BYTE(entry, at, a, b), ONE_BYTE(entry, at + 1, a, b), ONE_BYTE(entry, at + 2, a, b), \
        ONE_BYTE(entry, at + 3, a, b)
#define SIXTEEN_BYTES(entry, at, a, b)                                                             \
    FOUR_BYTES(entry, at, a, b), FOUR_BYTES(entry, at + 4, a, b), FOUR_BYTES(entry, at + 8, a, b), \
        FOUR_BYTES(entry, at + 12, a, b)
#define BYTE_TABLE(entry, a, b)                                                                     \
    {SIXTEEN_BYTES(entry, 0, a, b), SIXTEEN_BYTES(entry, 16, a, b), SIXTEEN_BYTES(entry, 32, a, b), \
     SIXTEEN_BYTES(entry, 48, a, b)}

/* As wide as the widest vector, and aligned so that no load of it straddles two cache lines. */
#define CONSTANT_BYTES static const _Alignas(64) uint8_t
enum { TABLE_BYTES = 64 };
