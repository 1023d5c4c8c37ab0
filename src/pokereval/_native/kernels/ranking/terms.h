/* The perfect hash of a few sorted ranks: the sum of one binomial for each. */
#ifndef PE_TERMS_H
#define PE_TERMS_H

#include "compiler.h"

/* C(rank + place, place + 1), as a product that the compiler folds. */
#define PE_RISING(rank, place, i) ((place) >= (i) ? (rank) + (i) : 1)
#define PE_TERM(rank, place)                                                                                   \
    ((rank) * PE_RISING(rank, place, 1) / PE_RISING(1, place, 1) * PE_RISING(rank, place, 2) /                 \
     PE_RISING(1, place, 2) * PE_RISING(rank, place, 3) / PE_RISING(1, place, 3) * PE_RISING(rank, place, 4) / \
     PE_RISING(1, place, 4) * PE_RISING(rank, place, 5) / PE_RISING(1, place, 5) * PE_RISING(rank, place, 6) / \
     PE_RISING(1, place, 6))

#define PE_TERMS_FROM(rank, place) \
    PE_TERM(rank, place), PE_TERM(rank + 1, place), PE_TERM(rank + 2, place), PE_TERM(rank + 3, place)
#define PE_TERMS_AT(place) \
    {PE_TERMS_FROM(0, place), PE_TERMS_FROM(4, place), PE_TERMS_FROM(8, place), PE_TERMS_FROM(12, place)}

PE_INLINE unsigned pe_term(unsigned rank, int place) {
    static const uint16_t terms[5][16] = {PE_TERMS_AT(0), PE_TERMS_AT(1), PE_TERMS_AT(2), PE_TERMS_AT(3),
                                          PE_TERMS_AT(4)};
    return terms[place][rank];
}

PE_INLINE int pe_least(int a, int b) { return a < b ? a : b; }
PE_INLINE int pe_most(int a, int b) { return a > b ? a : b; }

/* Sorts four or five numbers, without a branch. */
PE_INLINE void pe_sort_few(int *numbers, int size) {
    static const uint8_t network[9][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}, {0, 4}, {2, 4}, {1, 2}, {3, 4}};
    PE_EACH (i, 0, size < 5 ? 5 : 9) {
        int low = network[i][0], high = network[i][1], least = pe_least(numbers[low], numbers[high]);
        numbers[high] = pe_most(numbers[low], numbers[high]);
        numbers[low] = least;
    }
}

#endif
