/* Orders every two cards on a whole board, by numbers small enough to sort into buckets. */

enum { PLACES = 320 };

/* Fills in [suiting][pair] from 1, for the `suit` that has three cards; or, if that is -1, only the first suiting. */
PE_INLINE void find_places(const pe_levels *levels, uint64_t key, int suit, unsigned suited,
                           uint16_t (*restrict places)[PE_ROW]) {
    enum { FLUSHES = 96, OVER_FLUSHES = 200 }; /* where each starts; straight flushes have the highest levels */
    const uint8_t *restrict plain = levels->plain[5] + PE_ROW * pe_slot(levels->order, key, 5);
    for (int pair = 0; pair < PE_ROW; pair++)
        places[0][pair] = (uint16_t)(plain[pair] + (plain[pair] > plain[PE_FLUSH_AT] ? OVER_FLUSHES : 0));
    for (int suiting = 3; suit >= 0 && suiting >= 0; suiting--) {
        const uint8_t *restrict flushes = pe_flush_levels(levels, suited) + PE_ROW * suiting;
        if (pe_count_bits(suited) + pe_count_bits(suiting) >= 5)
            for (int pair = 0; pair < PE_ROW; pair++)
                places[suiting][pair] =
                    (uint16_t)(flushes[pair] + (flushes[pair] > PE_OVER_FLUSH ? OVER_FLUSHES : FLUSHES));
        else if (suiting) memcpy(places[suiting], places[0], sizeof places[0]);
    }
}
