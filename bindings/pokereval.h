/* pokereval for C, and for any language that can call it. `make c-library` builds the library.
 *
 * A card is a byte, 4 * rank + suit, where ranks count from the two (0) to the ace (12), and suits are clubs, diamonds,
 * hearts and spades. A hand's rank is from 1 to 7462, and the higher one wins.
 *
 * The functions need no set-up, allocate nothing, and are safe from any thread. They need 64 KB of stack. These
 * declarations never change; new ones raise POKEREVAL_ABI_VERSION. */
#ifndef POKEREVAL_H
#define POKEREVAL_H

#include <stddef.h>
#include <stdint.h>

#define POKEREVAL_ABI_VERSION 2

#ifndef POKEREVAL_API
#define POKEREVAL_API /* the library's own build defines it, to export these names and no others */
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The POKEREVAL_ABI_VERSION of the library, which serves callers built against that version or an earlier one. */
POKEREVAL_API int pokereval_abi_version(void);

/* ---- Ranks. A hand with a repeated card, a byte above 51 or the wrong number of cards has the rank 0. */

/* The rank of the best five of k cards, for k from 5 to 7. */
POKEREVAL_API int pokereval_rank_hand(const uint8_t *cards, int k);

/* The rank of the best hand of two of the k hole cards (4 to 6) and three of the b board cards (3 to 5). */
POKEREVAL_API int pokereval_rank_omaha(const uint8_t *hole, int k, const uint8_t *board, int b);

/* Writes the ranks of n hands to `out`, on the vector kernel, and returns how many were invalid. `cards` holds the
 * hands one after another, n * k bytes in all, and must not overlap `out`. */
POKEREVAL_API size_t pokereval_rank_hands(const uint8_t *cards, size_t n, int k, int16_t *out);

/* The same for Omaha. Each hand has a board of its own: `hole` has n * k bytes, and `board` n * b. */
POKEREVAL_API size_t pokereval_rank_omaha_hands(const uint8_t *hole, int k, const uint8_t *board, int b, size_t n,
                                                int16_t *out);

/* Reads cards from UTF-8 text that ends in a NUL, such as "AsKd" or "10h, 9H", into `out`, and returns how many there
 * are. If one cannot be read, or there are more than `room`, it returns -1 - the offset of that card in the text. A
 * repeated card is read like any other, and makes the hand's rank 0. */
POKEREVAL_API int pokereval_parse_cards(const char *text, uint8_t *out, int room);

/* What a hand of this rank is called, or -1 if no hand has the rank:
 * 0 high card, 1 pair, 2 two pair, 3 three of a kind, 4 straight, 5 flush, 6 full house, 7 four of a kind,
 * 8 straight flush. */
POKEREVAL_API int pokereval_category(int rank);

/* ---- Names, showdowns and equity. Each call returns a status. Unless that is POKEREVAL_OK, it fills in `error`,
 * which may be NULL, and leaves its other outputs as they were. A list of no cards may be NULL. */

enum {
    POKEREVAL_OK,
    POKEREVAL_REPEATED_CARD,
    POKEREVAL_NOT_A_CARD,
    POKEREVAL_WRONG_COUNT, /* of cards or of seats */
    POKEREVAL_BAD_WEIGHTS,
    POKEREVAL_BAD_ARGUMENT /* no such game, rank or language, or no scratch space */
};

typedef struct {
    int card;          /* the byte that is repeated or is no card, or else -1 */
    char message[124]; /* such as "seat 1: As appears twice (see the board)" */
} pokereval_error;

/* A game. A hand has k = 2 cards in Hold'em, and 4 to 6 in Omaha. */
enum { POKEREVAL_HOLDEM, POKEREVAL_OMAHA };

enum { POKEREVAL_NO_CARD = 255 };

/* The rank of a hand on a board of 3 to 5, and the five cards that play, most significant first. Of equal cards, the
 * board's play. In Hold'em, 5 to 7 cards may stand without a board. */
POKEREVAL_API int pokereval_best_five(int game, const uint8_t *hand, int k, const uint8_t *board, int b, int *rank,
                                      uint8_t five[5], pokereval_error *error);

/* Points `name` at the words for a rank, such as "two pair, kings and nines, ace kicker". They are UTF-8, and last as
 * long as the library does. The language is "en", "es" or "it". */
POKEREVAL_API int pokereval_name(int rank, const char *language, const char **name, pokereval_error *error);

/* Writes each seat's share of one pot, for 1 to 32 seats on a board of 5. `hands` holds k cards for each seat, one seat
 * after another. A seat is out if all its cards are POKEREVAL_NO_CARD. */
POKEREVAL_API int pokereval_showdown(int game, const uint8_t *hands, int seats, int k, const uint8_t *board, int b,
                                     double *shares, pokereval_error *error);

/* The bytes of `scratch` that the two calls below need: about half a megabyte. It serves any number of calls, one at
 * a time. Its alignment and contents do not matter; but whole vectors of it are read, so clear it once for Valgrind. */
POKEREVAL_API size_t pokereval_scratch_size(void);

typedef struct {
    double equity; /* the expected share of the pot */
    double win;    /* the chance of taking all of it */
    double tie;    /* the chance of taking a part */
} pokereval_chances;

/* Counts every runout of a board of 0 to 5, and writes the chances of each of 2 to 10 seats. The d dead cards are out
 * of the deck. */
POKEREVAL_API int pokereval_equity(int game, const uint8_t *hands, int seats, int k, const uint8_t *board, int b,
                                   const uint8_t *dead, int d, void *scratch, pokereval_chances *chances,
                                   pokereval_error *error);

/* The exact equity of k = 2 cards in Hold'em against one unknown hand, on a board of 3 to 5. With NULL for `weights`,
 * that hand is random. Otherwise there are 1,326 weights from 0 to 1, and that of the cards low < high is at
 * high * (high - 1) / 2 + low. */
POKEREVAL_API int pokereval_equity_against(const uint8_t *hand, int k, const uint8_t *board, int b, const uint8_t *dead,
                                           int d, const double *weights, void *scratch, double *equity,
                                           pokereval_error *error);

#ifdef __cplusplus
}
#endif

#endif
