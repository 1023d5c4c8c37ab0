/* Reads the ranks at a vector's slots. The reads are made a quarter at a time, between the steps of the next vector's
 * arithmetic, because processors look too short a way ahead to overlap the two by themselves. */

typedef struct {
    const int16_t *ranks;
    const uint16_t *slots;      /* in joined order */
    int16_t *out;               /* NULL before the first vector, when no reads are due */
    const uint32_t *long_slots; /* where `slots` is NULL; in the order of v_join_first_words and its twin */
} rank_reads;

/* Where a hand's word is after v_join_first and v_join_last. */
PE_INLINE int joined_place(int hand) { return hand % 16 / 8 * WORDS + hand / 16 * 8 + hand % 8; }

PE_INLINE eight read_eight(const int16_t *ranks, const uint16_t *slots, int first_hand) {
    const int16_t *entries[8];
    PE_UNROLLED_FOR (int i = 0; i < 8; i++) entries[i] = ranks + slots[joined_place(first_hand) + i];
    return e_gather(entries);
}

PE_INLINE eight read_eight_long(const int16_t *ranks, const uint32_t *slots, int first_hand) {
    const int16_t *entries[8];
    PE_UNROLLED_FOR (int i = 0; i < 8; i++) {
        int hand = first_hand + i;
        entries[i] = ranks + slots[hand % 16 / 4 * (BYTES / 4) + hand / 16 * 4 + hand % 4];
    }
    return e_gather(entries);
}

PE_INLINE void read_quarter(rank_reads due, int quarter) {
    PE_UNROLLED_FOR (int at = 0; at < BYTES; at += 8) {
        if (at * 4 / BYTES != quarter || !due.out) continue;
        /* Passing this straight to e_store would make GCC's loop longer. */
        eight ranks = due.slots ? read_eight(due.ranks, due.slots, at) : read_eight_long(due.ranks, due.long_slots, at);
        e_store(due.out + at, ranks);
    }
    PE_FENCE();
}

/* Gives -1 to the hands whose bits are set. */
PE_INLINE void mark_bad(uint64_t hands, int16_t *out) {
    for (; hands; hands &= hands - 1) out[pe_lowest_bit(hands)] = -1;
}

PE_INLINE void read_all(rank_reads due) {
    PE_UNROLLED_FOR (int quarter = 0; quarter < 4; quarter++) read_quarter(due, quarter);
}
