/* A block of deals side by side, as showdown_kernel.h takes them. */
#ifndef PE_DEALS_H
#define PE_DEALS_H

#include "cards/layout.h"
#include "sizes.h"

typedef struct {
    /* Given: the columns of the board, and then `hand_size` for each seat. */
    _Alignas(64) uint8_t columns[52 + PE_MOST_IN_ROW][PE_SETS];
    /* Found by check_deals. A deal is regular if its cards are valid, some seat has any, and all that do have
     * one size that the game takes. */
    uint8_t is_regular[PE_SETS], board_size[PE_SETS], hand_sizes[PE_SEATS][PE_SETS];
    /* Given to share_pots, by side. An empty seat's may be anything below 1. */
    int16_t ranks[2][PE_SEATS][PE_SETS];

    int seats, hand_size, board_width, sides;
    int lowest_card, least_size, most_size; /* a `most_size` of 0 allows hands of any sizes, and jokers */
} pe_deals;

#endif
