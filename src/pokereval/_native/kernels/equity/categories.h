/* Adds up how often the one player of a spot has each category, over lanes as tally.h has them. */

static void tally_categories(const lanes *from, const pe_side *side, pe_counts *counts) {
    sums at_least[PE_CATEGORIES], flushed = s_zero();
    vec one = v_set16(1), zero = v_set16(0);
    PE_EACH (i, 0, PE_CATEGORIES) at_least[i] = s_zero();
    for (int lane = 0; lane < from->count; lane += WORDS) {
        vec rank = v_load(from->ranks[0][0] + lane), weight = v_load(from->weights + lane);
        for (int g = 0; g < from->group_count; g++) {
            const flush_group *group = &from->groups[g];
            vec moved = v_load(group->weights + lane);
            if (!group->is_counted_apart) {
                moved = v_and(moved, v_greater16(v_set16(group->flush[0]), rank));
                flushed = s_add_products(flushed, moved, one);
            }
            weight = v_sub16(weight, moved);
        }
        weight = v_sub16(zero, weight); /* since a comparison that holds gives -1 */
        PE_EACH (i, 0, PE_CATEGORIES)
            at_least[i] = s_add_products(at_least[i], v_greater16(rank, v_set16(side->category_floors[i])), weight);
    }
    int64_t better = 0;
    PE_UNROLLED_FOR (int i = PE_CATEGORIES - 1; i >= 0; i--) {
        int64_t runouts = s_total(at_least[i]);
        counts->categories[side->categories[i]] += runouts - better;
        better = runouts;
    }
    counts->categories[PE_FLUSH] += s_total(flushed);
}
