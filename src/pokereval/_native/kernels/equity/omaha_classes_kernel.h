/* Compares two players' classes of Omaha hands over many contests, for each subset of cards in a block.
 *
 * If two classes have x and y, and X and Y, spare cards of a contest's kinds, it stands for (x + X)(y + Y) / 4 runouts.
 * A small block works that out for every two classes. A large one is swept: the product is
 * (xy, y, x, 1) . (1, X, Y, XY), so it is enough to keep four sums of their weight for each level. */

enum { SCORES, HIGH_TALLIES, ALL_TALLIES }; /* what is wanted */
enum { TILE = 32 };

#define OUR_TERMS(x, y) {(x) * (y), y, x, 1}
#define THEIR_TERMS(x, y) {1, x, y, (x) * (y)}
#define FOUR_X(terms, x, y) terms(x, y), terms(x + 1, y), terms(x + 2, y), terms(x + 3, y)
#define EACH_X(terms, y) FOUR_X(terms, -5, y), FOUR_X(terms, -1, y), FOUR_X(terms, 3, y), FOUR_X(terms, 7, y)
#define FIVE_Y(terms, y) \
    EACH_X(terms, y), EACH_X(terms, y + 1), EACH_X(terms, y + 2), EACH_X(terms, y + 3), EACH_X(terms, y + 4)
/* By the byte of spare cards. */
static _Alignas(32) const double our_terms[160][4] = {FIVE_Y(OUR_TERMS, -5), FIVE_Y(OUR_TERMS, 0)};
static _Alignas(32) const double their_terms[160][4] = {FIVE_Y(THEIR_TERMS, -5), FIVE_Y(THEIR_TERMS, 0)};

/* Four sums for each [level][low][contest]. Level 0 and low 0 stay empty, so that the one below is always there. */
typedef struct {
    double (*sums)[4];
    int first, contests, levels, lows;
} level_table;

PE_INLINE double *sums_at(level_table table, size_t level, size_t low, int contest) {
    return table.sums[(level * table.lows + low) * table.contests + contest];
}

/* Lists, for each subset, the classes whose weight is not 0. Each list starts with its length. */
PE_INLINE void list_weighted(pe_class_list classes, int subsets) {
    for (size_t subset = 0; subset < (size_t)subsets; subset++) {
        int32_t *listed = classes.listed + subset * (classes.count + 1), count = 0;
        for (int i = 0; i < classes.count; i++) {
            listed[1 + count] = i;
            count += classes.weights[subset * classes.count + i] != 0;
        }
        listed[0] = count;
    }
}

/* Records lie far apart, so what a sweep needs of them is copied once for all the subsets. */
PE_INLINE void take_slices(pe_class_list classes, level_table table, size_t width, int wanted) {
    for (int i = 0; i < classes.count; i++) {
        const uint8_t *record = classes.records[i] + table.first;
        memcpy(classes.slices[i].levels, record, table.contests);
        memcpy(classes.slices[i].spare, record + width, table.contests);
        if (wanted == ALL_TALLIES) memcpy(classes.slices[i].lows, record + 2 * width, table.contests);
    }
}

PE_INLINE void add_classes(level_table table, pe_class_list theirs, size_t subset, int wanted) {
    const int32_t *listed = theirs.listed + subset * (theirs.count + 1);
    const double *weights = theirs.weights + subset * theirs.count;
    for (int at = 1, count = listed[0]; at <= count; at++) {
        const pe_record_slice *slice = theirs.slices + listed[at];
        quad weight = q_set(weights[listed[at]]);
        PE_EACH (i, 0, table.contests) {
            double *sums = sums_at(table, slice->levels[i], wanted == ALL_TALLIES ? slice->lows[i] : 0, i);
            q_store(sums, q_add(q_load(sums), q_mul(weight, q_load(their_terms[slice->spare[i]]))));
        }
    }
}

/* Gives each place the sums up to its level and its low; or for scores, those below it and those up to it together. */
PE_INLINE void accumulate(level_table table, const int16_t *factors, int wanted) {
    quad so_far[PE_SWEPT_AT_ONCE], factor[PE_SWEPT_AT_ONCE];
    PE_EACH (i, 0, table.contests) so_far[i] = q_set(0), factor[i] = q_set(factors[i]);
    for (int level = 1; level < table.levels; level++) {
        if (wanted == ALL_TALLIES)
            PE_EACH (i, 0, table.contests) so_far[i] = q_set(0);
        for (int low = wanted == ALL_TALLIES; low < table.lows; low++)
            PE_EACH (i, 0, table.contests) {
                double *sums = sums_at(table, level, low, i);
                quad before = so_far[i];
                so_far[i] = q_add(before, q_mul(q_load(sums), factor[i]));
                if (wanted == SCORES) q_store(sums, q_add(so_far[i], before));
                else if (wanted == HIGH_TALLIES) q_store(sums, so_far[i]);
                else q_store(sums, q_add(so_far[i], q_load(sums_at(table, level - 1, low, i))));
            }
    }
}

/* The deals of one class against those up to its own level, or up to `below` under that, in four terms. */
PE_INLINE quad read_levels(level_table table, const pe_record_slice *slice, int below) {
    quad halves[2] = {q_set(0), q_set(0)};
    PE_EACH (i, 0, table.contests) {
        quad deals = q_mul(q_load(sums_at(table, slice->levels[i], 0, i) - 4 * below * table.contests),
                           q_load(our_terms[slice->spare[i]]));
        halves[i % 2] = i < 2 ? deals : q_add(halves[i % 2], deals);
    }
    return q_add(halves[0], halves[1]);
}

/* `sums` are [whether the class has a low][level: below, up to, any][low: likewise]. */
PE_INLINE void read_lows(level_table table, const pe_record_slice *slice, quad weight, quad sums[2][3][3]) {
    for (int i = 0; i < table.contests; i++) {
        int level = slice->levels[i], low = slice->lows[i];
        int levels[3] = {level - 1, level, table.levels - 1}, lows[3] = {low - 1, low, table.lows - 1};
        quad terms = q_mul(weight, q_load(our_terms[slice->spare[i]]));
        PE_UNROLLED_FOR (int h = 0; h < 3; h++)
            PE_UNROLLED_FOR (int l = 0; l < 3; l++)
                if (h + l < 4)
                    sums[low > 1][h][l] =
                        q_add(sums[low > 1][h][l], q_mul(terms, q_load(sums_at(table, levels[h], lows[l], i))));
    }
}

PE_INLINE void read_classes(level_table table, pe_omaha_block *block, size_t subset, int wanted) {
    pe_class_list ours = block->ours;
    const int32_t *listed = ours.listed + subset * (ours.count + 1);
    const double *weights = ours.weights + subset * ours.count;
    double *scores = wanted == SCORES ? block->scores + subset * ours.count : NULL;
    quad won = q_set(0), paid = q_set(0), sums[2][3][3];
    memset(sums, 0, sizeof sums);
    for (int at = 1, count = listed[0]; at <= count; at++) {
        const pe_record_slice *slice = ours.slices + listed[at];
        quad weight = q_set(weights[listed[at]]);
        if (wanted == SCORES) {
            scores[listed[at]] += q_total(read_levels(table, slice, 0));
        } else if (wanted == HIGH_TALLIES) {
            won = q_add(won, q_mul(weight, read_levels(table, slice, 1)));
            paid = q_add(paid, q_mul(weight, read_levels(table, slice, 0)));
        } else {
            read_lows(table, slice, weight, sums);
        }
    }
    block->tallies[0][3] += q_total(won);
    block->tallies[1][3] += q_total(paid);
    for (int h = 0; h < 3 && wanted == ALL_TALLIES; h++) {
        block->tallies[h][0] += q_total(sums[1][h][0]);
        block->tallies[h][1] += q_total(sums[1][h][1]);
        block->tallies[h][2] += q_total(q_add(sums[0][h][1], sums[1][h][1]));
        block->tallies[h][3] += q_total(q_add(sums[0][h][2], sums[1][h][2]));
    }
}

PE_INLINE void sweep_block(pe_omaha_block *block, int at_once, int wanted) {
    const pe_contests *contests = block->contests;
    list_weighted(block->ours, block->subsets);
    list_weighted(block->theirs, block->subsets);
    for (int first = block->first; first < block->stop && first < contests->count; first += at_once) {
        level_table table = {block->scratch, first, at_once, 1, 1};
        for (int i = first; i < first + at_once; i++) {
            if (contests->top_levels[i] >= table.levels) table.levels = contests->top_levels[i] + 1;
            if (wanted == ALL_TALLIES && contests->top_lows[i] >= table.lows) table.lows = contests->top_lows[i] + 1;
        }
        take_slices(block->ours, table, contests->width, wanted);
        take_slices(block->theirs, table, contests->width, wanted);
        for (size_t subset = 0; subset < (size_t)block->subsets; subset++) {
            if (!block->theirs.listed[subset * (block->theirs.count + 1)]) continue;
            memset(table.sums, 0, sizeof *table.sums * table.levels * table.lows * at_once);
            add_classes(table, block->theirs, subset, wanted);
            accumulate(table, contests->factors + first, wanted);
            read_classes(table, block, subset, wanted);
        }
    }
}

/* A record as words. The factors are in `y`. */
typedef struct {
    int16_t levels[PE_MOST_CONTESTS], x[PE_MOST_CONTESTS], y[PE_MOST_CONTESTS], lows[PE_MOST_CONTESTS];
} wide_record;

PE_INLINE void widen_record(const pe_omaha_block *block, const uint8_t *restrict record, int count, int wanted,
                            wide_record *restrict wide) {
    const int16_t *factors = block->contests->factors + block->first;
    int width = block->contests->width;
    record += block->first;
    for (int i = 0; i < count; i++) {
        wide->levels[i] = record[i];
        wide->x[i] = (int16_t)((record[width + i] & 15) - PE_SPARE_BIAS);
        wide->y[i] = (int16_t)(((record[width + i] >> 4) - PE_SPARE_BIAS) * factors[i]);
        if (wanted == ALL_TALLIES) wide->lows[i] = record[2 * width + i];
    }
}

/* The tallies of one class against another. They fit 16 bits, since a flop has under 50 * 49 / 2 runouts. */
PE_INLINE void compare_records(const wide_record *ours, const wide_record *theirs, int count, int wanted,
                               int16_t tallies[3][4]) {
    int16_t found[3][4] = {{0}};
    for (int i = 0; i < count; i++) {
        int16_t deals = (int16_t)((int16_t)(ours->x[i] + theirs->x[i]) * (int16_t)(ours->y[i] + theirs->y[i]));
        int16_t high[3] = {ours->levels[i] > theirs->levels[i] ? deals : 0,
                           ours->levels[i] >= theirs->levels[i] ? deals : 0, deals};
        PE_UNROLLED_FOR (int h = 0; h < 2; h++) found[h][3] += high[h];
        if (wanted != ALL_TALLIES) continue;
        int16_t wins = -(ours->lows[i] > theirs->lows[i]), stands = -(ours->lows[i] >= theirs->lows[i]);
        int16_t low[3] = {wins, stands & -(ours->lows[i] > 1), stands};
        PE_UNROLLED_FOR (int h = 0; h < 3; h++)
            PE_UNROLLED_FOR (int l = 0; l < 3; l++) found[h][l] += high[h] & low[l];
    }
    memcpy(tallies, found, sizeof found);
}

PE_INLINE void score_tile(pe_omaha_block *block, const wide_record *wide, int own, int first, int size, int count) {
    double scores[TILE];
    int16_t tallies[3][4];
    for (int other = 0; other < size; other++) {
        compare_records(wide, wide + 1 + other, count, SCORES, tallies);
        scores[other] = tallies[0][3] + tallies[1][3];
    }
    for (size_t subset = 0; subset < (size_t)block->subsets; subset++) {
        const double *weights = block->theirs.weights + subset * block->theirs.count + first;
        if (block->ours.weights[subset * block->ours.count + own] == 0) continue;
        quad sums = q_set(0);
        int other = 0;
        for (; other + 4 <= size; other += 4)
            sums = q_add(sums, q_mul(q_load(scores + other), q_load(weights + other)));
        double sum = q_total(sums);
        for (; other < size; other++) sum += scores[other] * weights[other];
        block->scores[subset * block->ours.count + own] += sum;
    }
}

PE_INLINE void tally_tile(pe_omaha_block *block, const wide_record *wide, int own, int first, int size, int count,
                          int wanted) {
    double weights[TILE] = {0};
    int16_t tallies[3][4];
    for (size_t subset = 0; subset < (size_t)block->subsets; subset++) {
        const double *theirs = block->theirs.weights + subset * block->theirs.count + first;
        double ours = block->ours.weights[subset * block->ours.count + own];
        for (int other = 0; other < size && ours != 0; other++) weights[other] += ours * theirs[other];
    }
    for (int other = 0; other < size; other++) {
        if (weights[other] == 0) continue;
        compare_records(wide, wide + 1 + other, count, wanted, tallies);
        for (int h = 0; h < (wanted == ALL_TALLIES ? 3 : 2); h++)
            for (int l = wanted == ALL_TALLIES ? 0 : 3; l < 4; l++)
                block->tallies[h][l] += weights[other] * tallies[h][l];
    }
}

/* Their classes are taken a tile at a time, so that their records stay in the cache. */
PE_INLINE void compare_block(pe_omaha_block *block, int wanted) {
    wide_record *wide = block->scratch;                                           /* ours, and then the tile */
    int count = (block->stop - block->first) / PE_CONTEST_STEP * PE_CONTEST_STEP; /* so that no loop needs a tail */
    for (int first = 0; first < block->theirs.count; first += TILE) {
        int size = block->theirs.count - first < TILE ? block->theirs.count - first : TILE;
        for (int other = 0; other < size; other++)
            widen_record(block, block->theirs.records[first + other], count, wanted, wide + 1 + other);
        for (int own = 0; own < block->ours.count; own++) {
            widen_record(block, block->ours.records[own], count, wanted, wide);
            if (wanted == SCORES) score_tile(block, wide, own, first, size, count);
            else tally_tile(block, wide, own, first, size, count, wanted);
        }
    }
}

PE_INLINE void count_block(pe_omaha_block *block, int wanted) {
    if (!block->is_swept) compare_block(block, wanted);
    else if (block->contests->count > 2) sweep_block(block, PE_SWEPT_AT_ONCE, wanted);
    else sweep_block(block, 1, wanted);
}

void PE_KERNEL(omaha_block)(pe_omaha_block *block) {
    if (block->scores) count_block(block, SCORES);
    else if (block->contests->has_lows) count_block(block, ALL_TALLIES);
    else count_block(block, HIGH_TALLIES);
}
