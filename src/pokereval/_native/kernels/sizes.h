/* The sizes and limits that compiled code is built around. Python reads them through _base/limits.py. */
#ifndef PE_SIZES_H
#define PE_SIZES_H

enum {
    PE_SEATS = 32,   /* in a showdown or a settlement, where a set of seats is a uint32 */
    PE_PLAYERS = 10, /* in an equity question or at a Table */
    PE_JOKER = 52,
    PE_NO_CARD = 255,
    PE_BAD_CARD = 254, /* what unreadable text and values past a byte become */
    PE_COMBOS = 1326,  /* two-card hands */
    PE_PAIRS = 91,     /* multisets of two ranks */
    PE_ROW = 96,       /* PE_PAIRS, padded to whole vectors and cache lines */
    PE_SETS = 256,     /* hands in a block whose cards lie in columns */
    PE_STRAIGHTS = 10  /* in one suit */
};

#endif
