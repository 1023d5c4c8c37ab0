/* What goes into matchups_kernel.h. */
#ifndef PE_MATCHUPS_H
#define PE_MATCHUPS_H

#include "compiler.h"
#include "sizes.h"

enum { PE_REACH_BYTES = 64 }; /* of the reach vectors that go side by side, for one combo */

/* The combos that are not blocked, from the worst to the best, and then those that are. */
typedef struct {
    int live, groups;
    uint16_t combos[PE_COMBOS];
    uint16_t group_ends[PE_COMBOS]; /* a group is the combos of one rank */
    uint8_t cards[PE_COMBOS][2];
} pe_lined_up;

#endif
