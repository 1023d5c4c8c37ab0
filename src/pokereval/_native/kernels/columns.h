/* Rows of cards turned into columns, one card a byte and one hand a lane, and sorted within each hand. */

#define SIXTEEN(entry, a, b)                                                                                       \
    v_table((const uint8_t[16]){entry(0, a, b), entry(1, a, b), entry(2, a, b), entry(3, a, b), entry(4, a, b),    \
                                entry(5, a, b), entry(6, a, b), entry(7, a, b), entry(8, a, b), entry(9, a, b),    \
                                entry(10, a, b), entry(11, a, b), entry(12, a, b), entry(13, a, b), entry(14, a, b), \
                                entry(15, a, b)})

#define TURNS_BY(at, size, step) (uint8_t)((at) % (size) & (step) ? 255 : 0)
#define PLACE_OF(hand, size, column) (uint8_t)(((hand) * (size) + (column)) % 16)

/* An odd size is coprime to 16, so at each byte position the registers hold one card of every column. Turning
 * position p by p mod size across the registers gathers each column, and one shuffle puts its hands in order. */
PE_INLINE void odd_columns(const vec *rows, int size, vec *columns, int apart) {
    vec now[7], next[7];
    PE_UNROLL for (int i = 0; i < size; i++) now[16 * i % size] = rows[i];
    PE_UNROLL for (int round = 0; round < 3; round++) {
        int step = 1 << round;
        if (step >= size) break;
        vec turns = SIXTEEN(TURNS_BY, size, step);
        PE_UNROLL for (int i = 0; i < size; i++) next[i] = v_select(turns, now[(i + size - step) % size], now[i]);
        PE_UNROLL for (int i = 0; i < size; i++) now[i] = next[i];
    }
    PE_UNROLL for (int i = 0; i < size; i++)
        columns[i * apart] = size == 1 ? now[i] : v_shuffle(now[i], SIXTEEN(PLACE_OF, size, i));
}

/* BYTES rows of two to seven cards. An even size is two interleaved streams of half that size. */
PE_INLINE void load_columns(const uint8_t *cards, int size, vec *columns) {
    vec rows[7], even[3], odd[3];
    PE_UNROLL for (int i = 0; i < size; i++) rows[i] = v_load_parts(cards + 16 * i, 16 * (size_t)size);
    if (size % 2) {
        odd_columns(rows, size, columns, 1);
        return;
    }
    PE_UNROLL for (int i = 0; i < size / 2; i++) {
        even[i] = v_even_bytes(rows[2 * i], rows[2 * i + 1]);
        odd[i] = v_odd_bytes(rows[2 * i], rows[2 * i + 1]);
    }
    if (size == 4) {
        columns[0] = v_even_bytes(even[0], even[1]);
        columns[1] = v_even_bytes(odd[0], odd[1]);
        columns[2] = v_odd_bytes(even[0], even[1]);
        columns[3] = v_odd_bytes(odd[0], odd[1]);
    } else if (size) {
        odd_columns(even, size / 2, columns, 2);
        odd_columns(odd, size / 2, columns + 1, 2);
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
    static const uint8_t network[19][2] = {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {1, 2}, {5, 6},
                                           {0, 4}, {1, 5}, {2, 6}, {3, 7}, {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6}};
    PE_UNROLL for (int i = 0; i < 19; i++)
        if (size > 4 || i < 9) order_two(columns, size, network[i][0], network[i][1]);
}

/* The sign bit of each hand whose sorted cards repeat or leave the deck. */
PE_INLINE vec faults_of(const vec *sorted, int size, vec lowest_card) {
    vec last = sorted[size - 1];
    vec faults = v_or(v_or(last, v_sub8(v_set8(51), last)), v_sub8(sorted[0], lowest_card));
    PE_UNROLL for (int i = 1; i < size; i++) faults = v_or(faults, v_equal8(sorted[i - 1], sorted[i]));
    return faults;
}
