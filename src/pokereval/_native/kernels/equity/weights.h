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

/* One more than the lower and the higher rank of each lane of two; 0 in the padding. */
#define UP_TO_4 1, 2, 3, 4
#define UP_TO_8 UP_TO_4, 5, 6, 7, 8
#define FOUR(rank) rank, rank, rank, rank
static const int16_t LANE_LOWER[PE_ROW] = {
    1,       1, 2,  1,       2, 3,  UP_TO_4, UP_TO_4, 5, UP_TO_4, 5,  6,  UP_TO_4, 5, 6,  7,  UP_TO_8, UP_TO_8, 9,
    UP_TO_8, 9, 10, UP_TO_8, 9, 10, 11,      UP_TO_8, 9, 10,      11, 12, UP_TO_8, 9, 10, 11, 12,      13};
static const int16_t LANE_HIGHER[PE_ROW] = {
    1,        2,  2,  3,       3,        3,        FOUR(4),  FOUR(5),  5,        FOUR(6),  6,  6,  FOUR(7),
    7,        7,  7,  FOUR(8), FOUR(8),  FOUR(9),  FOUR(9),  9,        FOUR(10), FOUR(10), 10, 10, FOUR(11),
    FOUR(11), 11, 11, 11,      FOUR(12), FOUR(12), FOUR(12), FOUR(13), FOUR(13), FOUR(13), 13};

/* The unseen cards of each rank, as those that are `marked` (one suit's, or all) and the `others`. Each is at one more
 * than its rank. */
typedef struct {
    uint8_t marked[BYTES], others[BYTES];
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
            int marked = cards->marked[rank + 1], others = cards->others[rank + 1];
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

static const uint8_t NO_BYTES[16] = {0};

/* The ways to deal two ranks, which have so many cards left, or two cards of the one rank. */
PE_INLINE vec ways_of_two(vec lower, vec higher, vec is_one_rank) {
    static const uint8_t too_many[16] = {0, 1, 3, 6, 10};
    return v_sub16(v_mul16(lower, higher), v_and(is_one_rank, v_lookup16(too_many, NO_BYTES, lower)));
}

/* What weigh gives for two cards to come. Their runs are so short that it is quicker to look up each lane's ranks. */
PE_INLINE void weigh_two(const supply *cards, int terms, int16_t (*out)[PE_LANES]) {
    for (int lane = 0; lane < PE_ROW; lane += WORDS) {
        vec ranks[2] = {v_load(LANE_LOWER + lane), v_load(LANE_HIGHER + lane)}, marked[2], others[2];
        vec is_one_rank = v_equal16(ranks[0], ranks[1]);
        PE_EACH (i, 0, 2) {
            marked[i] = v_lookup16(cards->marked, NO_BYTES, ranks[i]);
            others[i] = v_lookup16(cards->others, NO_BYTES, ranks[i]);
        }
        vec mixed = v_mul16(marked[0], others[1]);
        v_store(out[0] + lane, ways_of_two(marked[0], marked[1], is_one_rank));
        if (terms > 1)
            v_store(out[1] + lane, v_sub16(v_add16(mixed, v_mul16(others[0], marked[1])), v_and(is_one_rank, mixed)));
        if (terms > 2) v_store(out[2] + lane, ways_of_two(others[0], others[1], is_one_rank));
    }
}

PE_INLINE void weigh_draws(const supply *cards, int to_come, int terms, int by_suit, int16_t (*out)[PE_LANES],
                           pe_workspace *work) {
    if (to_come == 5) weigh(cards, 5, terms, by_suit, out, work);
    else if (to_come == 4) weigh(cards, 4, terms, by_suit, out, work);
    else if (to_come == 3) weigh(cards, 3, terms, by_suit, out, work);
    else if (to_come == 2) weigh_two(cards, terms, out);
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
    static const uint8_t low_bit[BYTES] = {0, 1, 2, 4, 8, 16, 32, 64, 128}, high_bit[BYTES] = {[9] = 1, 2, 4, 8, 16};
    supply cards;
    vec marked = v_set8(0), others = v_set8(0);
    PE_UNROLLED_FOR (int each = 0; each < 4; each++) {
        unsigned ranks = pe_suit_ranks(unseen, each);
        vec bit =
            v_or(v_and(v_set8((int)ranks & 255), v_load(low_bit)), v_and(v_set8((int)ranks >> 8), v_load(high_bit)));
        vec has = v_add8(v_equal8(bit, v_set8(0)), v_set8(1));
        if (suit < 0 || suit == each) marked = v_add8(marked, has);
        else others = v_add8(others, has);
    }
    v_store(cards.marked, marked);
    v_store(cards.others, others);
    return cards;
}
