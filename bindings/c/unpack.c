/* Unpacks a table of the WebAssembly module. packing.py describes the text. */
#include "library.h"

PE_INLINE uint32_t read_number(const char **text) {
    uint32_t number = 0, digit;
    int shift = 0;
    do {
        digit = (uint32_t)(*(*text)++ - '?');
        number |= digit % 32 << shift;
        shift += 5;
    } while (digit >= 32);
    return number;
}

PE_INLINE const char *unpack(const char *text, uint8_t *table, size_t count, size_t item_size) {
    uint32_t item = 0; /* the last one written, in its low bytes */
    for (uint8_t *end = table + count * item_size; table < end;) {
        uint32_t step = read_number(&text);
        if (step % 2) {
            const uint8_t *from = table - read_number(&text) * item_size;
            for (uint32_t left = step / 2; left; left--, from += item_size, table += item_size) {
                memcpy(&item, from, item_size);
                memcpy(table, &item, item_size);
            }
        } else {
            item += step % 4 ? -(step / 4) : step / 4;
            memcpy(table, &item, item_size);
            table += item_size;
        }
    }
    return text;
}

/* Returns where the table's text ends. */
const char *pe_unpack(const char *text, void *table, size_t count, size_t item_size) {
    if (!*text) __builtin_trap(); /* JavaScript has not lent it */
    if (item_size == 1) return unpack(text, table, count, 1);
    return item_size == 2 ? unpack(text, table, count, 2) : unpack(text, table, count, 4);
}
