/* Gives every two-card hand's wins, ties and losses against one weighted range, on up to PE_BATCH runouts of the same
 * ranks.
 *
 * It passes the hands from worst to best and keeps the opponent's weight seen so far, in all and for each card, so
 * that what a hand blocks costs two subtractions. Weights are integers, or those subtractions would drown a small
 * weight beside a large one. The runouts share one order of hands and go side by side. Only their flushes differ, and
 * those are passed one runout at a time. */

typedef struct {
    int64_t total[PE_BATCH], by_card[52][PE_BATCH];
    uint64_t absent[PE_BATCH];
    const int64_t *weights;
} sweeping;

PE_INLINE longs where_present(const sweeping *seen, const pe_entry *entry, int at, longs value) {
    return l_where_clear(l_set((int64_t)entry->word), l_load(seen->absent + at), value);
}

/* The weight seen that a hand does not block, over the runouts where it is present. If the hand itself has been seen,
 * it comes off for both its cards, so `own` puts it back once. */
PE_INLINE int64_t unblocked(const sweeping *seen, const pe_entry *entry, int64_t own, int width) {
    longs sum = l_set(0);
    PE_UNROLLED_FOR (int at = 0; at < width; at += LONGS) {
        longs blocked = l_add(l_load(seen->by_card[entry->low] + at), l_load(seen->by_card[entry->high] + at));
        sum = l_add(sum, where_present(seen, entry, at, l_sub(l_add(l_load(seen->total + at), l_set(own)), blocked)));
    }
    return l_total(sum);
}

PE_INLINE int64_t unblocked_on(const sweeping *seen, const pe_entry *entry, int runout) {
    return seen->total[runout] - seen->by_card[entry->low][runout] - seen->by_card[entry->high][runout];
}

/* Passes the hands of one rank, and returns the next. */
PE_INLINE pe_entry *pass_plain(sweeping *seen, pe_entry *first, const pe_entry *end, int width) {
    pe_entry *next = first;
    for (; next < end && next->rank == first->rank; next++) next->below = unblocked(seen, next, 0, width);
    for (const pe_entry *entry = first; entry < next; entry++) {
        int64_t *sums[3] = {seen->total, seen->by_card[entry->low], seen->by_card[entry->high]};
        pe_entry hand = *entry;
        longs weight = l_set(seen->weights[hand.hand]);
        PE_UNROLLED_FOR (int at = 0; at < width; at += LONGS) {
            longs added = where_present(seen, &hand, at, weight);
            PE_UNROLLED_FOR (int i = 0; i < 3; i++) l_store(sums[i] + at, l_add(l_load(sums[i] + at), added));
        }
    }
    for (pe_entry *entry = first; entry < next; entry++)
        entry->up_to = unblocked(seen, entry, seen->weights[entry->hand], width);
    return next;
}

/* Passes one runout's flushes below a rank, and returns the next. */
static pe_entry *pass_flushes(sweeping *seen, int runout, pe_entry *first, const pe_entry *end, int rank) {
    for (pe_entry *next = first; first < end && first->rank < rank; first = next) {
        for (; next < end && next->rank == first->rank; next++) next->below = unblocked_on(seen, next, runout);
        for (const pe_entry *entry = first; entry < next; entry++) {
            int64_t weight = seen->weights[entry->hand];
            seen->total[runout] += weight;
            seen->by_card[entry->low][runout] += weight;
            seen->by_card[entry->high][runout] += weight;
        }
        for (pe_entry *entry = first; entry < next; entry++)
            entry->up_to = unblocked_on(seen, entry, runout) + seen->weights[entry->hand];
    }
    return first;
}

PE_INLINE void add_outcomes(const pe_entry *entry, int64_t met, double unit, double *outcomes) {
    double *counts = outcomes + 3 * entry->hand;
    counts[0] += unit * (double)entry->below;
    counts[1] += unit * (double)(entry->up_to - entry->below);
    counts[2] += unit * (double)(met - entry->up_to);
}

PE_INLINE void sweep_of(const pe_batch *batch, int width, const int64_t *weights, double unit, double *outcomes) {
    sweeping seen;
    pe_entry *next_flush[PE_BATCH] = {NULL};
    memset(&seen, 0, sizeof seen);
    seen.weights = weights;
    for (int r = 0; r < PE_BATCH; r++) seen.absent[r] = r < batch->runouts ? batch->absent[r] : ~0ULL;
    for (int r = 0; r < batch->runouts; r++) next_flush[r] = batch->flushes[r].first;

    for (pe_entry *next = batch->plain.first;; next = pass_plain(&seen, next, batch->plain.end, width)) {
        int rank = next < batch->plain.end ? next->rank : INT16_MAX;
        for (int r = 0; rank > batch->first_flush && r < batch->runouts; r++)
            next_flush[r] = pass_flushes(&seen, r, next_flush[r], batch->flushes[r].end, rank);
        if (next == batch->plain.end) break;
    }

    for (const pe_entry *entry = batch->plain.first; entry < batch->plain.end; entry++)
        add_outcomes(entry, unblocked(&seen, entry, weights[entry->hand], width), unit, outcomes);
    for (int r = 0; r < batch->runouts; r++)
        for (const pe_entry *entry = batch->flushes[r].first; entry < batch->flushes[r].end; entry++)
            add_outcomes(entry, unblocked_on(&seen, entry, r) + weights[entry->hand], unit, outcomes);
}

/* Adds to each hand's (wins, ties, losses), in `unit` times the opponent's `weights`. */
void PE_KERNEL(sweep)(const pe_batch *batch, const int64_t *weights, double unit, double *outcomes) {
    if (batch->runouts <= LONGS) sweep_of(batch, LONGS, weights, unit, outcomes);
    else if (batch->runouts <= 8) sweep_of(batch, 8, weights, unit, outcomes);
    else if (batch->runouts <= 12) sweep_of(batch, 12, weights, unit, outcomes);
    else sweep_of(batch, PE_BATCH, weights, unit, outcomes);
}
