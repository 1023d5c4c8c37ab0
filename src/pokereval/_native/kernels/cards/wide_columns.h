/* As columns.h, for rows of any size, which need not be a constant. */

/* Up to sixteen cards of each of BYTES rows, rounded up to eight or sixteen. It reads sixteen bytes of each row. */
PE_INLINE void load_many_columns(const uint8_t *cards, size_t size, int wanted, vec *columns) {
    vec rows[16];
    PE_EACH (i, 0, 16) rows[i] = v_load_sixteens(cards + i * size, 16 * size);
    PE_EACH (i, 0, 8) columns[i] = v_join_first(rows[i], rows[i + 8]);
    interleave_eight(columns);
    if (wanted <= 8) return;
    PE_EACH (i, 0, 8) columns[8 + i] = v_join_last(rows[i], rows[i + 8]);
    interleave_eight(columns + 8);
}

/* From eight cards on, it reads into the two rows after the vector's. */
PE_INLINE void load_any_columns(const uint8_t *cards, int size, vec *columns) {
    switch (size) {
    case 1:
        columns[0] = v_load(cards);
        break;
    case 2:
        load_columns(cards, 2, columns);
        break;
    case 3:
        load_columns(cards, 3, columns);
        break;
    case 4:
        load_columns(cards, 4, columns);
        break;
    case 5:
        load_columns(cards, 5, columns);
        break;
    case 6:
        load_columns(cards, 6, columns);
        break;
    case 7:
        load_columns(cards, 7, columns);
        break;
    default:
        for (int first = 0; first < size; first += 16)
            load_many_columns(cards + first, size, size - first, columns + first);
    }
}
