/* Turns rows of cards into columns, so that a vector holds the same card of BYTES hands. */

#define TURN(at, size, step) ((at) % (size) & (step) ? 255 : 0)
#define PLACE(hand, size, column) (((hand) * (size) + (column)) % PART)
#define TURNS_OF(size) {BYTE_TABLE(TURN, size, 1), BYTE_TABLE(TURN, size, 2), BYTE_TABLE(TURN, size, 4)}
#define PLACES_OF(size)                                                                                              \
    {BYTE_TABLE(PLACE, size, 0), BYTE_TABLE(PLACE, size, 1), BYTE_TABLE(PLACE, size, 2), BYTE_TABLE(PLACE, size, 3), \
     BYTE_TABLE(PLACE, size, 4), BYTE_TABLE(PLACE, size, 5), BYTE_TABLE(PLACE, size, 6)}
/* For three, five and seven cards. */
CONSTANT_BYTES TURNS[3][3][TABLE_BYTES] = {TURNS_OF(3), TURNS_OF(5), TURNS_OF(7)};
CONSTANT_BYTES PLACES[3][7][TABLE_BYTES] = {PLACES_OF(3), PLACES_OF(5), PLACES_OF(7)};

/* An odd size is coprime to PART, so at each byte position the registers hold one card of every column. Turning
 * position p by p mod size across the registers gathers each column, and one shuffle puts its hands in order. */
PE_INLINE void odd_columns(const vec *rows, int size, vec *columns, int apart) {
    vec now[7], next[7];
    PE_EACH (i, 0, size) now[PART * i % size] = rows[i];
    PE_UNROLLED_FOR (int round = 0; round < 3; round++) {
        int step = 1 << round;
        if (step >= size) break;
        marks turns = m_of(v_load(TURNS[size / 2 - 1][round]));
        PE_EACH (i, 0, size) next[i] = v_where(turns, now[(i + size - step) % size], now[i]);
        PE_EACH (i, 0, size) now[i] = next[i];
    }
    PE_EACH (i, 0, size) columns[i * apart] = v_shuffle(now[i], v_load(PLACES[size / 2 - 1][i]));
}

/* BYTES rows of two to seven cards. An even size is two interleaved streams of half that size. */
PE_INLINE void load_columns(const uint8_t *cards, int size, vec *columns) {
    vec rows[7], even[3], odd[3];
    PE_EACH (i, 0, size) rows[i] = v_load_parts(cards + PART * i, PART * (size_t)size);
    if (size % 2) {
        odd_columns(rows, size, columns, 1);
        return;
    }
    PE_EACH (i, 0, size / 2) {
        even[i] = v_even_bytes(rows[2 * i], rows[2 * i + 1]);
        odd[i] = v_odd_bytes(rows[2 * i], rows[2 * i + 1]);
    }
    if (size == 2) {
        columns[0] = even[0];
        columns[1] = odd[0];
    } else if (size == 4) {
        columns[0] = v_even_bytes(even[0], even[1]);
        columns[1] = v_even_bytes(odd[0], odd[1]);
        columns[2] = v_odd_bytes(even[0], even[1]);
        columns[3] = v_odd_bytes(odd[0], odd[1]);
    } else if (size == 6) {
        odd_columns(even, 3, columns, 2);
        odd_columns(odd, 3, columns + 1, 2);
    }
}

/* Turns eight columns into rows of eight bytes. Each 16 bytes of vector i get hands 2i and 2i + 1 of those 16 hands. */
PE_INLINE void interleave_eight(vec *columns) {
    PE_EACH (round, 0, 3) {
        vec before[8];
        PE_EACH (i, 0, 8) before[i] = columns[i];
        PE_EACH (i, 0, 4) {
            columns[2 * i] = v_join_first(before[i], before[i + 4]);
            columns[2 * i + 1] = v_join_last(before[i], before[i + 4]);
        }
    }
}
