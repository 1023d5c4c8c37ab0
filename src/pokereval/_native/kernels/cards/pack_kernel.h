/* Turns rows of integers into packed rows of bytes, where they lie in one of the common ways: packed already, with
 * gaps between the rows, or by column. */

PE_INLINE size_t at_most(size_t count, size_t most) { return count < most ? count : most; }

/* The plain loop, for less than a vector or for a back end without shuffles. */
#define NARROW_EACH(type)                                 \
    for (; done < count; done++) {                        \
        type value;                                       \
        memcpy(&value, from + done * size, sizeof value); \
        seen |= value;                                    \
        out[done] = (uint8_t)value;                       \
    }

/* A second pass, once some value is known not to fit. Compilers vectorise it. */
#define MARK_EACH(type)                                                \
    for (size_t i = 0; i < count; i++) {                               \
        type value;                                                    \
        memcpy(&value, from + i * size, sizeof value);                 \
        out[i] = value > (type)largest ? PE_BAD_CARD : (uint8_t)value; \
    }

PE_INLINE void narrow_of_size(const uint8_t *restrict from, int size, size_t count, uint8_t *restrict out,
                              unsigned largest) {
    uint64_t seen = 0, words[BYTES / 8];
    size_t done = 0;
    vec all = v_set8(0);
#ifndef NO_BYTE_SHUFFLE
    /* Vectors may overlap, so that the second is aligned and the last ends with the values. */
    size_t second = BYTES - (uintptr_t)from % BYTES / size;
    for (size_t at = 0; count >= BYTES && done < count; at = at_most(at ? done : second, count - BYTES)) {
        vec items[8];
        PE_EACH (i, 0, size) {
            items[i] = v_load_parts(from + at * size + PART * i, PART * (size_t)size);
            all = v_or(all, items[i]);
            PE_FINISH(all); /* the processor fetches further ahead of loads that keep their order */
        }
        PE_EACH (round, 1, 4)
            PE_EACH (i, 0, size >> round) items[i] = v_narrow(items[2 * i], items[2 * i + 1]);
        v_store(out + at, items[0]);
        done = at + BYTES;
    }
#endif
    v_store(words, all);
    for (int i = 0; i < BYTES / 8; i++) seen |= words[i];
    for (int bits = 32; bits >= 8 * size; bits /= 2) seen = (seen | seen >> bits) & ((1ULL << bits) - 1);
    if (size == 1) NARROW_EACH(uint8_t)
    if (size == 2) NARROW_EACH(uint16_t)
    if (size == 4) NARROW_EACH(uint32_t)
    if (size == 8) NARROW_EACH(uint64_t)
    if (seen <= largest) return;
    if (size == 1) MARK_EACH(uint8_t)
    if (size == 2) MARK_EACH(uint16_t)
    if (size == 4) MARK_EACH(uint32_t)
    if (size == 8) MARK_EACH(uint64_t)
}

/* Narrows neighbouring values, which need not be aligned. One that is negative or past a byte becomes PE_BAD_CARD. */
PE_NO_INLINE void narrow(const pe_layout *layout, const uint8_t *from, size_t count, uint8_t *out) {
    if (layout->item_size == 8) narrow_of_size(from, 8, count, out, 255);
    else if (layout->item_size == 4) narrow_of_size(from, 4, count, out, 255);
    else if (layout->item_size == 2) narrow_of_size(from, 2, count, out, 255);
    else narrow_of_size(from, 1, count, out, layout->is_signed ? 127 : 255);
}

/* Copies rows of `size` bytes that are `stride` apart. It moves whole vectors, each of which overwrites the spare bytes
 * of the one before, wherever that reads nothing from `end` on. */
PE_NO_INLINE void close_gaps(const uint8_t *from, ptrdiff_t stride, int size, size_t count, const uint8_t *end,
                             uint8_t *out) {
    size_t row = 0;
#ifndef NO_BYTE_SHUFFLE
    /* A shuffle takes all the rows that one part holds. */
    if (count >= BYTES && stride >= size && stride + size <= PART) {
        int in_part = (PART - size) / (int)stride + 1, in_vector = in_part * (BYTES / PART);
        uint8_t places[PART + 8] = {0};
        /* Eight places at a time, each eight overwriting the spare ones before. */
        for (int i = 0; i < in_part; i++)
            for (int j = 0; j < size && j < PART; j += 8) {
                uint64_t eight_places = 0x0706050403020100 + 0x0101010101010101 * (uint64_t)(i * stride + j);
                memcpy(places + i * size + j, &eight_places, 8);
            }
        vec order = v_load_parts(places, 0);
        ptrdiff_t last = end - from - (in_vector - in_part) * stride - PART;
        for (; row < count && (ptrdiff_t)row * stride <= last; row += in_vector) {
            vec rows = v_load_parts(from + row * stride, in_part * stride);
            v_store_parts(out + row * size, (size_t)in_part * size, v_shuffle(rows, order));
        }
    }
#endif
    for (; row < count; row++) {
        const uint8_t *cards = from + (ptrdiff_t)row * stride;
        if (end - cards < size + BYTES) memcpy(out + row * size, cards, size);
        else if (size <= 8) memcpy(out + row * size, cards, 8);
        else
            for (int at = 0; at < size; at += BYTES) v_store(out + row * size + at, v_load(cards + at));
    }
}

/* Makes `count` rows of `width` from as many columns, which are PE_SETS apart. */
void PE_KERNEL(rows_of_columns)(const uint8_t *columns, int width, size_t count, uint8_t *out) {
    _Alignas(BYTES) uint8_t words[8 * PE_SETS + PE_SPILL];
    /* The last eight go first, since the spare bytes of each of their words land on the next row. */
    for (int first = (width - 1) / 8 * 8; first >= 0; first -= 8) {
        const uint8_t *eight_columns[8];
        PE_EACH (j, 0, 8) eight_columns[j] = columns + at_most(first + j, width - 1) * PE_SETS;
        for (int i = 0; i < PE_SETS; i++)
            PE_UNROLLED_FOR (int j = 0; j < 8; j++) words[8 * i + j] = eight_columns[j][i];
        if (width <= 8) {
            close_gaps(words, 8, width, count, words + sizeof words, out);
            return;
        }
        size_t row = 0;
        for (; row + 8 <= count; row += 8)
            PE_EACH (i, 0, 8) memcpy(out + (row + i) * width + first, words + 8 * (row + i), 8);
        for (; row < count; row++) memcpy(out + row * width + first, words + 8 * row, 8);
    }
}

PE_INLINE void pack_spaced_rows(const pe_layout *layout, const uint8_t *from, size_t count, uint8_t *out) {
    enum { ROOM = 8192 };
    _Alignas(BYTES) uint8_t items[ROOM + PE_SPILL];
    int size = layout->width * layout->item_size;
    if (layout->item_size == 1 && !layout->is_signed) {
        close_gaps(from, layout->stride, size, count, layout->end, out);
        return;
    }
    for (size_t done = 0, step; done < count; done += step) {
        step = at_most(count - done, ROOM / size);
        close_gaps(from + (ptrdiff_t)done * layout->stride, layout->stride, size, step, layout->end, items);
        narrow(layout, items, step * layout->width, out + done * layout->width);
    }
}

PE_INLINE int pack_columns(const pe_layout *layout, const uint8_t *from, size_t count, uint8_t *out) {
    _Alignas(BYTES) uint8_t columns[52][PE_SETS];
    int width = layout->width;
    if (width > 52) return 0;
    for (size_t done = 0, step; done < count; done += step) {
        step = at_most(count - done, PE_SETS);
        for (int i = 0; i < width; i++)
            narrow(layout, from + done * layout->item_size + layout->offsets[i], step, columns[i]);
        PE_KERNEL(rows_of_columns)(columns[0], width, step, out + done * width);
    }
    return 1;
}

/* Packs `count` rows, of which the first is at `from`. Returns 0, and leaves the rows to the caller, where they lie in
 * some other way. */
int PE_KERNEL(pack_rows)(const pe_layout *layout, const uint8_t *from, size_t count, uint8_t *out) {
    if (!layout->has_whole_rows)
        return layout->stride == layout->item_size && count >= 32 && pack_columns(layout, from, count, out);
    if (layout->stride != layout->width * layout->item_size) pack_spaced_rows(layout, from, count, out);
    else narrow(layout, from, count * layout->width, out);
    return 1;
}

PE_INLINE uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Makes bytes of whole floats, PE_NO_CARD of NaN, and PE_BAD_CARD of the rest. They are compared by their bits, less
 * the sign, so that compilers vectorise the loop. */
void PE_KERNEL(narrow_floats)(const double *restrict values, size_t count, uint8_t *restrict out) {
    const double shift = 0x1.8p52; /* adding it leaves the nearest whole number in the lowest bits */
    const uint64_t infinity = 0x7ffULL << 52;
    for (size_t i = 0; i < count; i++) {
        uint64_t whole = bits_of(values[i] + shift) - bits_of(shift), size = bits_of(values[i]) << 1 >> 1;
        uint64_t flaws = whole >> 8 | (bits_of(values[i] + shift - shift) ^ size) << 1;
        uint64_t is_wrong = -(uint64_t)(flaws != 0), is_nan = -((infinity - size) >> 63);
        out[i] = (uint8_t)((whole & ~is_wrong) | (PE_BAD_CARD & is_wrong) | is_nan);
    }
}
