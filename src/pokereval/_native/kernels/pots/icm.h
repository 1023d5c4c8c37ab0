/* What goes into icm_kernel.h. */
#ifndef PE_ICM_H
#define PE_ICM_H

#include "compiler.h"

enum { PE_ICM_ROWS = 32 }; /* tournaments that go side by side */

/* The sets of players who can fill the first places while a prize is still to come, smaller sets first. */
typedef struct {
    int players, places;
    const int32_t *sets_of_size; /* for each size below `places` */
    const int32_t *others;       /* for each set, the players who are not in it */
    const int32_t *larger;       /* beside each of those, the set with that player added */
} pe_finishing_sets;

#endif
