/* Computes how many runouts each lane stands for, in all and by the number of cards of one suit.
 *
 * A lane that needs n cards of a rank of which u are unseen can be dealt in C(u, n) ways, and its weight is the
 * product over its ranks. Lanes of fewer cards are weighed first, and each longer lane is one of those times a
 * constant. */

static const int16_t CHOOSE[5][6] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};

/* [cards][ranks]: the number of multisets. */
static const int16_t MULTISET_COUNT[6][14] = {{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
                                              {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13},
                                              {0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91},
                                              {0, 1, 4, 10, 20, 35, 56, 84, 120, 165, 220, 286, 364, 455},
                                              {0, 1, 5, 15, 35, 70, 126, 210, 330, 495, 715, 1001, 1365, 1820},
                                              {0, 1, 6, 21, 56, 126, 252, 462, 792, 1287, 2002, 3003, 4368, 6188}};

/* The unseen cards of each rank, as those that are `marked` (one suit's, or all) and the `others`. */
typedef struct {
    int16_t marked[16], others[16];
} supply;

/* Fills out[e][lane] with the ways to deal the lane's ranks with exactly e of the `others`, for each e below `terms`.
 *
 * In slot order, the multisets whose top rank comes `copies` times are a run, and that run is the start of a shorter
 * level with the top rank added. So each level is earlier ones times constants. Every store may spill past its run,
 * into space that the next run overwrites. */
PE_INLINE void weigh(const supply *cards, int to_come, int terms, int by_suit, int16_t (*out)[PE_LANES],
                     pe_workspace *work) {
    PE_UNROLLED_FOR (int level = 1; level <= 5; level++) {
        if (level > to_come) break;
        int at = 0;
        for (int rank = 0; rank < 13; rank++) {
            int marked = cards->marked[rank], others = cards->others[rank];
            PE_UNROLLED_FOR (int copies = 1; copies <= level; copies++) {
                /* A suit has one card of a rank, so all the copies, or all but one, are others. */
                int with = by_suit ? marked * CHOOSE[others][copies - 1] : CHOOSE[marked][copies];
                int others_with = by_suit ? copies - 1 : 0, rest = level - copies, length = MULTISET_COUNT[rest][rank];
                vec times_with = v_set16(with), times_without = v_set16(CHOOSE[others][copies]);
                for (int i = 0; i < (rest ? length : 1); i += WORDS)
                    PE_UNROLLED_FOR (int e = 0; e < terms; e++) {
                        vec ways = v_set16(0);
                        if (e >= others_with && e - others_with <= rest)
                            ways = rest ? v_mul16(times_with, v_load(work->partial[rest][e - others_with] + i))
                                        : times_with;
                        if (e >= copies && e - copies <= rest)
                            ways =
                                v_add16(ways, rest ? v_mul16(times_without, v_load(work->partial[rest][e - copies] + i))
                                                   : times_without);
                        v_store((level == to_come ? out[e] : work->partial[level][e]) + at + i, ways);
                    }
                at += length;
            }
        }
        if (level == to_come)
            for (int e = 0; e < terms; e++) v_store(out[e] + at, v_set16(0));
    }
}

PE_INLINE void weigh_draws(const supply *cards, int to_come, int terms, int by_suit, int16_t (*out)[PE_LANES],
                           pe_workspace *work) {
    if (to_come == 5) weigh(cards, 5, terms, by_suit, out, work);
    else if (to_come == 4) weigh(cards, 4, terms, by_suit, out, work);
    else if (to_come == 3) weigh(cards, 3, terms, by_suit, out, work);
    else if (to_come == 2) weigh(cards, 2, terms, by_suit, out, work);
    else weigh(cards, 1, terms, by_suit, out, work);
}

static void weigh_all(const supply *cards, int to_come, pe_workspace *work) {
    weigh_draws(cards, to_come, 1, 0, &work->weights, work);
}

static void weigh_suit(const supply *cards, int to_come, int terms, int suit, pe_workspace *work) {
    if (terms == 1) weigh_draws(cards, to_come, 1, 1, work->suited[suit], work);
    else if (terms == 2) weigh_draws(cards, to_come, 2, 1, work->suited[suit], work);
    else weigh_draws(cards, to_come, 3, 1, work->suited[suit], work);
}

/* Every unseen card marked, or only those of one suit. */
PE_INLINE supply supply_of(uint64_t unseen, int suit) {
    static const int16_t rank_bit[16] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 8192, 8192};
    supply cards;
    for (int at = 0; at < 16; at += WORDS) {
        vec bit = v_load(rank_bit + at), marked = v_set16(0), others = v_set16(0);
        PE_UNROLLED_FOR (int each = 0; each < 4; each++) {
            vec has = v_equal16(v_and(v_set16((int)pe_suit_ranks(unseen, each)), bit), bit);
            if (suit < 0 || suit == each) marked = v_sub16(marked, has);
            else others = v_sub16(others, has);
        }
        v_store(cards.marked + at, marked);
        v_store(cards.others + at, others);
    }
    return cards;
}
