/* pokereval for C, and for any language that can call it. `make c-library` builds the library.
 *
 * A card is a byte, 4 * rank + suit, where ranks count from the two (0) to the ace (12), and suits are clubs, diamonds,
 * hearts and spades. A hand's rank is from 1 to 7462, and the higher one wins.
 *
 * Every hand is checked. One with a repeated card, a byte above 51 or the wrong number of cards has the rank 0.
 *
 * The functions need no set-up, allocate nothing, and are safe from any thread. Those for many hands need 32 KB of
 * stack. These declarations never change; new ones raise POKEREVAL_ABI_VERSION. */
#ifndef POKEREVAL_H
#define POKEREVAL_H

#include <stddef.h>
#include <stdint.h>

#define POKEREVAL_ABI_VERSION 1

#ifdef __cplusplus
extern "C" {
#endif

/* The POKEREVAL_ABI_VERSION of the library, which serves callers built against that version or an earlier one. */
int pokereval_abi_version(void);

/* The rank of the best five of k cards, for k from 5 to 7. */
int pokereval_rank_hand(const uint8_t *cards, int k);

/* The rank of the best hand of two of the k hole cards (4 to 6) and three of the b board cards (3 to 5). */
int pokereval_rank_omaha(const uint8_t *hole, int k, const uint8_t *board, int b);

/* Writes the ranks of n hands to `out`, on the vector kernel, and returns how many were invalid. `cards` holds the
 * hands one after another, n * k bytes in all, and must not overlap `out`. */
size_t pokereval_rank_hands(const uint8_t *cards, size_t n, int k, int16_t *out);

/* The same for Omaha. Each hand has a board of its own: `hole` has n * k bytes, and `board` n * b. */
size_t pokereval_rank_omaha_hands(const uint8_t *hole, int k, const uint8_t *board, int b, size_t n, int16_t *out);

/* Reads cards from UTF-8 text that ends in a NUL, such as "AsKd" or "10h, 9H", into `out`, and returns how many there
 * are. If one cannot be read, or there are more than `room`, it returns -1 - the offset of that card in the text. A
 * repeated card is read like any other, and makes the hand's rank 0. */
int pokereval_parse_cards(const char *text, uint8_t *out, int room);

/* What a hand of this rank is called, or -1 if no hand has the rank:
 * 0 high card, 1 pair, 2 two pair, 3 three of a kind, 4 straight, 5 flush, 6 full house, 7 four of a kind,
 * 8 straight flush. */
int pokereval_category(int rank);

#ifdef __cplusplus
}
#endif

#endif
