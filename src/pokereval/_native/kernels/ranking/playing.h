/* A block of hands side by side, as playing_kernel.h takes them. */
#ifndef PE_PLAYING_H
#define PE_PLAYING_H

#include "compiler.h"
#include "sizes.h"

/* A face is the lowest card of its rank. This is added to the first face of a flush, and this stands for no face. */
enum { PE_OF_ONE_SUIT = 2, PE_NO_FACE = 1 };

typedef struct {
    /* Given: the board's columns and then the own cards', and the five faces of each hand's rank. */
    _Alignas(64) uint8_t cards[2 * 52][PE_SETS];
    uint8_t faces[5][PE_SETS];
    /* Found: the card for each face, or padding. */
    uint8_t playing[5][PE_SETS];
    int board_size, own_size;
} pe_playing;

/* Makes a block of one hand. It is repeated across the widest vector, so that no byte is read unset. */
PE_INLINE void pe_lay_out_hand(pe_playing *block, const uint8_t *own, int own_size, const uint8_t *board,
                               int board_size, const uint8_t *faces) {
    block->board_size = board_size;
    block->own_size = own_size;
    for (int i = 0; i < board_size; i++) memset(block->cards[i], board[i], 64);
    for (int i = 0; i < own_size; i++) memset(block->cards[board_size + i], own[i], 64);
    for (int i = 0; i < 5; i++) memset(block->faces[i], faces[i], 64);
}

#endif
