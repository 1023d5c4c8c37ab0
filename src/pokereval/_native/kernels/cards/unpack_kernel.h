/* Spreads packed rows of bytes out: into columns, or into several copies of each. */
#ifndef NO_BYTE_SHUFFLE
#include "cards/columns.h"
#include "cards/wide_columns.h"

PE_INLINE void store_columns(const uint8_t *cards, int size, uint8_t *out) {
    vec columns[16];
    if (size < 8) {
        load_any_columns(cards, size, columns);
        PE_EACH (i, 0, size) v_store(out + i * PE_SETS, columns[i]);
        return;
    }
    for (int first = 0; first < size; first += 16) {
        load_many_columns(cards + first, size, 16, columns);
        PE_EACH (i, 0, size - first) v_store(out + (first + i) * PE_SETS, columns[i]);
    }
}

/* `readable` rows may be read, which is at least `count`. */
PE_INLINE void columns_of_size(pe_rows rows, int size, size_t count, size_t readable, uint8_t *out) {
    for (size_t row = 0; row < count; row += BYTES) {
        _Alignas(BYTES) uint8_t copy[(BYTES + 2) * PE_MOST_IN_ROW];
        const uint8_t *cards = rows.cards + row * size;
        if (row + BYTES + (size < 8 ? 0 : 2) > readable) {
            memset(copy, PE_NO_CARD, (BYTES + 2) * size);
            cards = memcpy(copy, cards, (readable - row) * size);
        }
        prefetch_later(source_of(rows, size, 0), row);
        store_columns(cards, size, out + row);
    }
}

PE_NO_INLINE void columns_of_long_rows(pe_rows rows, size_t count, size_t readable, uint8_t *out) {
    if (rows.size >= 8) columns_of_size(rows, rows.size, count, readable, out);
}
#endif

/* Makes columns, PE_SETS apart, of the first PE_SETS rows. A shorter column is padded up to a whole vector. */
void PE_KERNEL(columns_of_rows)(pe_rows rows, size_t readable, uint8_t *out) {
    size_t count = at_most(readable, PE_SETS);
#ifdef NO_BYTE_SHUFFLE
    for (int column = 0; column < rows.size; column++, out += PE_SETS) {
        for (size_t row = 0; row < count; row++) out[row] = rows.cards[row * rows.size + column];
        memset(out + count, PE_NO_CARD, -count % BYTES);
    }
#else
    PE_EACH (size, 1, 8)
        if (rows.size == size) columns_of_size(rows, size, count, readable, out);
    columns_of_long_rows(rows, count, readable, out);
#endif
}

/* Writes each of `count` rows so many times. The rows and `out` both need PE_SPILL bytes after their end. */
void PE_KERNEL(repeat_rows)(const uint8_t *rows, int size, size_t count, int times, uint8_t *out) {
#ifndef NO_BYTE_SHUFFLE
    if (size <= 16 && count >= 8) {
        /* Each vector starts at the start of a copy, and overwrites the incomplete one that the last ended in. */
        uint8_t places[BYTES];
        for (int at = 0; at < BYTES; at++) places[at] = (uint8_t)(at % size);
        vec order = v_load(places);
        int step = BYTES / size * size, length = times * size;
        for (size_t row = 0; row < count; row++, rows += size, out += length) {
            vec copies = v_shuffle(v_repeat16(rows), order);
            for (int at = 0; at < length; at += step) v_store(out + at, copies);
        }
        return;
    }
#endif
    for (size_t row = 0; row < count; row++, rows += size)
        for (int copy = 0; copy < times; copy++, out += size) {
            if (size <= 8) memcpy(out, rows, 8);
            else memcpy(out, rows, size);
        }
}
