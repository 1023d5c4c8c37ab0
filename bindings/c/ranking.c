/* Reads cards, and ranks one hand or many. */
#include <limits.h>

#include "library.h"

/* The scalar kernel is included, and not linked, so that it is inlined and unrolled for each size of a single hand. */
#define PE_BACKEND_PORTABLE
#include "ranking/ranking.c"

#include "cards/text.h"

int pokereval_abi_version(void) { return POKEREVAL_ABI_VERSION; }

PE_INLINE int rank_one(const uint8_t *cards, int size) {
    int16_t rank = 0;
    pe_rows rows = pe_rows_at(cards, size);
    rank_best_five(&pe_holdem, source_of(rows, size, 0), source_of(rows, 0, 0), 1, &rank);
    return rank;
}

int pokereval_rank_hand(const uint8_t *cards, int k) {
    PE_NEED_TABLES(holdem);
    return k == 7 ? rank_one(cards, 7) : k == 5 ? rank_one(cards, 5) : k == 6 ? rank_one(cards, 6) : 0;
}

PE_INLINE int rank_one_omaha(const uint8_t *hole, int k, const uint8_t *board, int b) {
    int16_t rank = 0;
    if (b < 3 || b > 5) return 0;
    rank_omaha(&pe_omaha, source_of(pe_rows_at(hole, k), k, 0), source_of(pe_rows_at(board, b), b, 0), 1, &rank);
    return rank;
}

int pokereval_rank_omaha(const uint8_t *hole, int k, const uint8_t *board, int b) {
    pe_need_omaha_tables();
    if (k == 4) return rank_one_omaha(hole, 4, board, b);
    return k == 5 ? rank_one_omaha(hole, 5, board, b) : k == 6 ? rank_one_omaha(hole, 6, board, b) : 0;
}

/* The scalar kernel goes on from where the vectors stopped, and stops only at a bad hand. */
static size_t rank_all(const pe_order *order, pe_rows own, pe_rows board, size_t count, int16_t *out) {
    size_t done = 0, invalid = 0;
    while (done < count) {
        done += pe_kernels_in_use->rank_rows(order, pe_rows_after(own, done), pe_rows_after(board, done), count - done,
                                             out + done);
        done += pe_rank_rows_portable(order, pe_rows_after(own, done), pe_rows_after(board, done), count - done,
                                      out + done);
        if (done < count) {
            out[done++] = 0;
            invalid++;
        }
    }
    return invalid;
}

static size_t refuse_all(size_t count, int16_t *out) {
    for (size_t hand = 0; hand < count; hand++) out[hand] = 0;
    return count;
}

size_t pokereval_rank_hands(const uint8_t *cards, size_t n, int k, int16_t *out) {
    if (k < 5 || k > 7) return refuse_all(n, out);
    PE_NEED_TABLES(holdem);
    return rank_all(&pe_holdem, pe_rows_at(cards, k), pe_rows_at(cards, 0), n, out);
}

size_t pokereval_rank_omaha_hands(const uint8_t *hole, int k, const uint8_t *board, int b, size_t n, int16_t *out) {
    if (k < 4 || k > 6 || b < 3 || b > 5) return refuse_all(n, out);
    pe_need_omaha_tables();
    return rank_all(&pe_omaha, pe_rows_at(hole, k), pe_rows_at(board, b), n, out);
}

int pokereval_parse_cards(const char *text, uint8_t *out, int room) {
    int length = 0;
    for (; text[length]; length++)
        if (length == INT_MAX) return INT_MIN; /* the offset of anything later would not fit the result */
    return (int)pe_parse_cards((pe_text){text, 1, 1, length, 0}, 0, out, room);
}

int pokereval_category(int rank) {
    PE_NEED_TABLES(holdem);
    return rank > 0 && rank <= PE_RANKS ? pe_categories[rank] : -1;
}
