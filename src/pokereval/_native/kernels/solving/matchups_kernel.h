/* For each combo, the opponent's reach that it beats less the reach that beats it, on a river; or with `is_unblocked`,
 * all the reach that shares no card with it. It is compiled for each REAL type.
 *
 * A sweep from the worst combo to the best keeps the reach seen so far, in all and for each card, so that what a combo
 * blocks costs two subtractions. If that leaves `below` before the combo's own rank, `up_to` after it and `all` at the
 * end, the result is below - (all - up_to). The combo's own reach is in both of the last two alike, and cancels.
 * Several vectors are copied side by side, so that each step is a vector instruction. */

#define EACH_LANE PE_UNROLL for (int lane = 0; lane < width; lane++)

PE_INLINE void TYPED(sweep_lanes)(const pe_lined_up *line, const REAL *reach, int width, int is_unblocked, REAL *restrict side_by_side,
                                  REAL *out) {
    enum { MOST = PE_REACH_BYTES / sizeof(REAL) };
    REAL by_card[52][MOST], total[MOST], *restrict results = side_by_side + PE_COMBOS * MOST;
    for (int combo = 0; combo < PE_COMBOS; combo++) EACH_LANE side_by_side[combo * width + lane] = reach[lane * PE_COMBOS + combo];
    for (int card = 0; card < 52; card++) EACH_LANE by_card[card][lane] = 0;
    EACH_LANE total[lane] = 0;
    for (int group = 0, first = 0; group < line->groups; first = line->group_ends[group++]) {
        int stop = line->group_ends[group];
        for (int i = first; i < stop; i++) {
            const REAL *low = by_card[line->cards[i][0]], *high = by_card[line->cards[i][1]];
            REAL *result = results + line->combos[i] * width;
            EACH_LANE result[lane] = total[lane] - low[lane] - high[lane];
        }
        for (int i = first; i < stop; i++) {
            REAL own[MOST], *low = by_card[line->cards[i][0]], *high = by_card[line->cards[i][1]];
            EACH_LANE own[lane] = side_by_side[line->combos[i] * width + lane];
            EACH_LANE total[lane] += own[lane];
            EACH_LANE low[lane] += own[lane];
            EACH_LANE high[lane] += own[lane];
        }
        for (int i = first; i < stop; i++) {
            const REAL *low = by_card[line->cards[i][0]], *high = by_card[line->cards[i][1]];
            REAL *result = results + line->combos[i] * width;
            EACH_LANE result[lane] += total[lane] - low[lane] - high[lane];
        }
    }
    for (int i = 0; i < PE_COMBOS; i++) {
        const REAL *low = by_card[line->cards[i][0]], *high = by_card[line->cards[i][1]];
        REAL *result = results + line->combos[i] * width, *own = side_by_side + line->combos[i] * width;
        if (i >= line->live) EACH_LANE result[lane] = 0;
        else if (is_unblocked) EACH_LANE result[lane] = total[lane] - low[lane] - high[lane] + own[lane];
        else EACH_LANE result[lane] -= total[lane] - low[lane] - high[lane];
    }
    for (int combo = 0; combo < PE_COMBOS; combo++) EACH_LANE out[lane * PE_COMBOS + combo] = results[combo * width + lane];
}

/* Returns how many rows were done: it stops before any with a value that is NaN or larger than `largest` in size. `out`
 * may be `reach` itself. `scratch` has room for twice PE_COMBOS * PE_REACH_BYTES bytes. */
size_t TYPED_KERNEL(const pe_lined_up *line, const REAL *reach, size_t rows, REAL largest, int is_unblocked, REAL *scratch,
                    REAL *out) {
    enum { MOST = PE_REACH_BYTES / sizeof(REAL) };
    size_t done = 0;
    while (done < rows) {
        int width = rows - done >= MOST ? MOST : 1, faults = 0;
        for (int i = 0; i < width * PE_COMBOS; i++) faults |= !(ABSOLUTE(reach[i]) <= largest);
        if (faults) break;
        if (width == 1) TYPED(sweep_lanes)(line, reach, 1, is_unblocked, scratch, out);
        else TYPED(sweep_lanes)(line, reach, MOST, is_unblocked, scratch, out);
        done += width, reach += width * PE_COMBOS, out += width * PE_COMBOS;
    }
    return done;
}

#undef EACH_LANE
#undef REAL
#undef ABSOLUTE
#undef TYPED
#undef TYPED_KERNEL
