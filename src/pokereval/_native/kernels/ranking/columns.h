/* Turns rows of cards into columns, so that a vector holds the same card of BYTES hands. A network of minima and
 * maxima then sorts every hand at once, after which a repeated card is two equal neighbours. */

/* A constant lookup of entry(0, a, b) to entry(15, a, b). It is made of integers, since Clang would build an array anew
 * on the stack for every vector. */
#define TWO(entry, at, a, b) ((uint64_t)entry(at, a, b) | (uint64_t)entry(at + 1, a, b) << 8)
#define EIGHT(entry, at, a, b)                                                                \
    (TWO(entry, at, a, b) | TWO(entry, at + 2, a, b) << 16 | TWO(entry, at + 4, a, b) << 32 | \
     TWO(entry, at + 6, a, b) << 48)
#define SIXTEEN(entry, a, b) v_set128(EIGHT(entry, 0, a, b), EIGHT(entry, 8, a, b))

#define TURNS_BY(at, size, step) (uint8_t)((at) % (size) & (step) ? 255 : 0)
#define PLACE_OF(hand, size, column) (uint8_t)(((hand) * (size) + (column)) % 16)

/* An odd size is coprime to 16, so at each byte position the registers hold one card of every column. Turning
 * position p by p mod size across the registers gathers each column, and one shuffle puts its hands in order. */
PE_INLINE void odd_columns(const vec *rows, int size, vec *columns, int apart) {
    vec now[7], next[7];
    PE_EACH (i, 0, size) now[16 * i % size] = rows[i];
    PE_UNROLLED_FOR (int round = 0; round < 3; round++) {
        int step = 1 << round;
        if (step >= size) break;
        vec turns = SIXTEEN(TURNS_BY, size, step);
        PE_EACH (i, 0, size) next[i] = v_select(turns, now[(i + size - step) % size], now[i]);
        PE_EACH (i, 0, size) now[i] = next[i];
    }
    PE_EACH (i, 0, size) columns[i * apart] = size == 1 ? now[i] : v_shuffle(now[i], SIXTEEN(PLACE_OF, size, i));
}

/* BYTES rows of two to seven cards. An even size is two interleaved streams of half that size. */
PE_INLINE void load_columns(const uint8_t *cards, int size, vec *columns) {
    vec rows[7], even[3], odd[3];
    PE_EACH (i, 0, size) rows[i] = v_load_parts(cards + 16 * i, 16 * (size_t)size);
    if (size % 2) {
        odd_columns(rows, size, columns, 1);
        return;
    }
    PE_EACH (i, 0, size / 2) {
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
    static const uint8_t network[19][2] = {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6},
                                           {5, 7}, {1, 2}, {5, 6}, {0, 4}, {1, 5}, {2, 6}, {3, 7},
                                           {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6}};
    PE_UNROLLED_FOR (int i = 0; i < 19; i++)
        if (size > 4 || i < 9) order_two(columns, size, network[i][0], network[i][1]);
}

/* The sign bit of each hand whose sorted cards repeat or leave the deck. */
PE_INLINE vec faults_of(const vec *sorted, int size, vec lowest_card) {
    vec last = sorted[size - 1];
    vec faults = v_or(v_or(last, v_sub8(v_set8(51), last)), v_sub8(sorted[0], lowest_card));
    PE_EACH (i, 1, size) faults = v_or(faults, v_equal8(sorted[i - 1], sorted[i]));
    return faults;
}
