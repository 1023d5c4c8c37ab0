#ifndef PE_ERRORS_H
#define PE_ERRORS_H

#include "library.h"

/* A place is the number of a seat, or one of these. */
enum { PE_BOARD = -1, PE_DEAD = -2, PE_ONLY_HAND = -3 };

/* Fills in the error, if there is one, and returns the status. In the format, %d is an int, %s a text, %c a card and
 * %p a place. */
int pe_refuse(pokereval_error *error, int status, int card, const char *format, ...);

#endif
