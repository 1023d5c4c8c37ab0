/* Where a ranking kernel's cards come from. */

/* Rows; or, where `column_gap` is not 0, columns that far apart, which are in the cache. Once a kernel is inlined, the
 * size and the gap are constants. */
typedef struct {
    pe_rows rows;
    size_t column_gap;
} source;

PE_INLINE source source_of(pe_rows rows, int size, size_t column_gap) {
    rows.size = size;
    return (source){rows, column_gap};
}

/* Asks for what will be read later, in step with the work on the vector that starts at a hand. */
PE_INLINE void prefetch_later(source from, size_t hand) {
    enum { HANDS_AHEAD = 512 };
    pe_rows rows = pe_rows_after(from.rows, hand);
    if (from.column_gap || !rows.size) return;
    if (rows.later_bytes)
        for (size_t at = 0; at < BYTES * rows.later_bytes; at += 64) PE_PREFETCH_FAR((const void *)(rows.later + at));
    else
        PE_EACH (line, 0, (BYTES * rows.size + 63) / 64) pe_prefetch(rows.cards, HANDS_AHEAD * rows.size + 64 * line);
}
