/* How an array's rows of cards lie in memory. */
#ifndef PE_LAYOUT_H
#define PE_LAYOUT_H

#include "compiler.h"

enum {
    PE_MOST_IN_ROW = 256, /* cards */
    PE_SPILL = 64         /* bytes after the last row that a kernel may overwrite when it packs rows */
};

typedef struct {
    int width, item_size, is_signed;
    int has_whole_rows;                /* whether the cards of a row follow on from each other */
    ptrdiff_t stride;                  /* from a row to the next, in bytes */
    ptrdiff_t offsets[PE_MOST_IN_ROW]; /* from a row to each of its cards */
    const uint8_t *end;                /* after the array's highest byte: nothing from here on may be read */
} pe_layout;

/* Packed rows of `size` cards. Where they are a copy of one block of an array, `later` is the next block, and a kernel
 * has `later_bytes` of it fetched for each row. The address is only a hint, and need not be valid. */
typedef struct {
    const uint8_t *cards;
    int size;
    uintptr_t later;
    size_t later_bytes;
} pe_rows;

/* Rows that are read where they lie. */
PE_INLINE pe_rows pe_rows_at(const uint8_t *cards, int size) { return (pe_rows){cards, size, 0, 0}; }

PE_INLINE pe_rows pe_rows_after(pe_rows rows, size_t count) {
    rows.cards += count * rows.size;
    rows.later += count * rows.later_bytes;
    return rows;
}

#endif
