/* The values of pokereval.Made below a straight and of pokereval.Draw, and what goes into classes_kernel.h. */
#ifndef PE_CLASSES_H
#define PE_CLASSES_H

#include "compiler.h"

enum {
    PE_UNCLASSIFIED = -1,
    PE_NOTHING,
    PE_ACE_HIGH,
    PE_UNDERPAIR,
    PE_WEAK_PAIR,
    PE_SECOND_PAIR,
    PE_TOP_PAIR,
    PE_OVERPAIR,
    PE_TWO_PAIR,
    PE_TRIPS,
    PE_SET
};

enum {
    PE_FLUSH_DRAW = 1,
    PE_NUT_FLUSH_DRAW = 2,
    PE_BACKDOOR_FLUSH_DRAW = 4,
    PE_GUTSHOT = 8,
    PE_OPEN_ENDED = 16,
    PE_DOUBLE_GUTSHOT = 32,
    PE_WRAP = 64,
    PE_BACKDOOR_STRAIGHT_DRAW = 128,
    PE_OVERCARDS = 256
};

enum { PE_CLASS_BLOCK = 512 };

/* The caller fills in the ranks, and the rest is scratch space. */
typedef struct {
    int16_t ranks[PE_CLASS_BLOCK], board_size[PE_CLASS_BLOCK];
    uint16_t own[4][PE_CLASS_BLOCK], board[4][PE_CLASS_BLOCK];
} pe_class_block;

#endif
