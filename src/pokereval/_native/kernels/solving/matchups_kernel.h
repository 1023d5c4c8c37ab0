/* For each combo, the opponent's reach that it beats less the reach that beats it, on a river; or with `is_unblocked`,
 * all the reach that shares no card with it. It is compiled for each REAL type.
 *
 * A sweep from the worst combo to the best keeps the reach seen so far, in all and for each card, so that what a combo
 * blocks costs two subtractions. If that leaves `below` before the combo's own rank, `up_to` after it and `all` at the
 * end, the result is below - (all - up_to). The combo's own reach is in both of the last two alike, and cancels.
 * Several vectors are copied side by side, so that each step is a vector instruction. */

#define EACH_LANE(lane) for (int lane = 0; lane < width; lane++)

/* Replaces each combo's reach in `values`, [combo][lane], by its result. `below` has room for as many. */
PE_INLINE void TYPED(sweep_lanes)(const pe_lined_up *restrict line, int width, int is_unblocked, REAL *restrict values,
                                  REAL *restrict below) {
    enum { MOST = PE_REACH_BYTES / sizeof(REAL) };
    REAL by_card[52][MOST], total[MOST];
    for (int card = 0; card < 52; card++)
        EACH_LANE (lane) by_card[card][lane] = 0;
    EACH_LANE (lane) total[lane] = 0;
    for (int group = 0, first = 0; group < line->groups; first = line->group_ends[group++]) {
        int stop = line->group_ends[group];
        for (int i = first; i < stop && !is_unblocked; i++) {
            const REAL *low = by_card[line->cards[i][0]], *high = by_card[line->cards[i][1]];
            EACH_LANE (lane) below[(i - first) * width + lane] = total[lane] - low[lane] - high[lane];
        }
        for (int i = first; i < stop; i++) {
            const REAL *own = values + line->combos[i] * width;
            REAL *low = by_card[line->cards[i][0]], *high = by_card[line->cards[i][1]];
            EACH_LANE (lane) total[lane] += own[lane];
            EACH_LANE (lane) low[lane] += own[lane];
            EACH_LANE (lane) high[lane] += own[lane];
        }
        for (int i = first; i < stop && !is_unblocked; i++) {
            const REAL *low = by_card[line->cards[i][0]], *high = by_card[line->cards[i][1]];
            REAL *result = values + line->combos[i] * width;
            EACH_LANE (lane) result[lane] = below[(i - first) * width + lane] + (total[lane] - low[lane] - high[lane]);
        }
    }
    REAL *result = values, sign = is_unblocked ? 1 : -1;
    for (int high = 1; high < 52; high++)
        for (int low = 0; low < high; low++, result += width)
            EACH_LANE (lane) result[lane] += sign * (total[lane] - by_card[high][lane] - by_card[low][lane]);
    for (int i = line->live; i < PE_COMBOS; i++)
        EACH_LANE (lane) values[line->combos[i] * width + lane] = 0;
}

/* Returns how many rows were done: it stops before any with a value that is NaN or larger than `largest` in size. `out`
 * may be `reach` itself. `scratch` has room for twice `reach`, or for twice PE_COMBOS * PE_REACH_BYTES bytes. */
size_t TYPED_KERNEL(const pe_lined_up *line, const REAL *reach, size_t rows, REAL largest, int is_unblocked,
                    REAL *scratch, REAL *out) {
    enum { MOST = PE_REACH_BYTES / sizeof(REAL), SIDE = 32 / sizeof(REAL), LAST = PE_COMBOS - SIDE };
    size_t done = 0;
    while (done < rows) {
        int width = rows - done >= MOST ? MOST : 1, faults = 0;
        for (int i = 0; i < width * PE_COMBOS; i++) faults |= !(ABSOLUTE(reach[i]) <= largest);
        if (faults) break;
        if (width == 1) {
            memcpy(scratch, reach, PE_COMBOS * sizeof(REAL));
            TYPED(sweep_lanes)(line, 1, is_unblocked, scratch, scratch + PE_COMBOS);
            memcpy(out, scratch, PE_COMBOS * sizeof(REAL));
        } else {
            /* The last square overlaps the one before it. */
            for (int next = 0; next < PE_COMBOS; next += SIDE)
                for (int lane = 0, combo = next < LAST ? next : LAST; lane < MOST; lane += SIDE)
                    TYPED(transpose)(reach + lane * PE_COMBOS + combo, PE_COMBOS, scratch + combo * MOST + lane, MOST);
            TYPED(sweep_lanes)(line, MOST, is_unblocked, scratch, scratch + PE_COMBOS * MOST);
            for (int lane = 0; lane < MOST; lane += SIDE)
                for (int next = 0, combo = 0; next < PE_COMBOS; next += SIDE, combo = next < LAST ? next : LAST)
                    TYPED(transpose)(scratch + combo * MOST + lane, MOST, out + lane * PE_COMBOS + combo, PE_COMBOS);
        }
        done += width, reach += width * PE_COMBOS, out += width * PE_COMBOS;
    }
    return done;
}

#undef EACH_LANE
#undef REAL
#undef ABSOLUTE
#undef TYPED
#undef TYPED_KERNEL
