/* Sorts every hand of some columns at once, by a network of minima and maxima. A repeated card is then two equal
 * neighbours. */

/* The vector that starts at a hand. */
PE_INLINE void load_cards(source from, size_t hand, vec *columns) {
    if (from.column_gap) {
        PE_EACH (i, 0, from.rows.size) columns[i] = v_load(from.rows.cards + i * from.column_gap + hand);
    } else if (from.rows.size) {
        load_columns(from.rows.cards + hand * from.rows.size, from.rows.size, columns);
    }
}

PE_INLINE void order_two(vec *columns, int size, int low, int high) {
    if (high >= size) return;
    vec least = v_min8(columns[low], columns[high]);
    columns[high] = v_max8(columns[low], columns[high]);
    columns[low] = least;
}

/* Batcher's odd-even merge network for eight, less the comparators past `size`. That leaves 3, 5, 9, 12 and 16
 * comparators for three to seven cards, the fewest possible. */
PE_INLINE void sort_columns(vec *columns, int size) {
    static const uint8_t network[19][2] = {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6},
                                           {5, 7}, {1, 2}, {5, 6}, {0, 4}, {1, 5}, {2, 6}, {3, 7},
                                           {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6}};
    PE_UNROLLED_FOR (int i = 0; i < 19; i++)
        if (size > 4 || i < 9) order_two(columns, size, network[i][0], network[i][1]);
}

/* Keeps the mark of each hand whose sorted cards are all different and in the deck. */
PE_INLINE marks if_valid(marks valid, const vec *sorted, int size, vec lowest_card) {
    valid = m_unless_below(m_unless_below(valid, sorted[0], lowest_card), v_set8(51), sorted[size - 1]);
    PE_EACH (i, 1, size) valid = m_unless_equal(valid, sorted[i - 1], sorted[i]);
    return valid;
}
