/* Counts one two-card hand's share of the pot against two ranges.
 *
 * On a whole board it needs, for each card, the weight with it that we beat, and the weight that we beat or tie. How
 * two cards stand against us depends only on their ranks and on which are of the board's long suit, so these sums are
 * found once for a kind of runout, and each runout only takes its own cards off. A quad is the four cards of a rank. */
#include "equity/lane_runouts.h"

enum { BEATEN, NOT_BETTER };

typedef struct {
    const pe_two_ranges *ranges;
    pe_rank_sums *sums;
    uint64_t unseen;
    unsigned is_summed; /* for each first index of the sums */
    int suit, to_come;
    double is_unseen[52];
    /* [whether a first card is of the suit][pair, plus PE_ROW if that card is the lower]: how it stands with a second
     * card outside the suit, plus 3 times how with one in it. A standing is 0 above us, 1 equal and 2 below. */
    uint8_t standings[2][2 * PE_ROW];
    quad counts[9][2];      /* by those numbers: 1 for the cards that are BEATEN, and for those NOT_BETTER */
    quad by_card[13][3][2]; /* [rank][range][BEATEN or NOT_BETTER] */
} two_opponents;

#define SLOT(first, second) \
    (first >= second ? first * (first + 1) / 2 + second : PE_ROW + second * (second + 1) / 2 + first)
#define SLOTS(first)                                                                                                   \
    {SLOT(first, 0), SLOT(first, 1), SLOT(first, 2), SLOT(first, 3),  SLOT(first, 4),  SLOT(first, 5), SLOT(first, 6), \
     SLOT(first, 7), SLOT(first, 8), SLOT(first, 9), SLOT(first, 10), SLOT(first, 11), SLOT(first, 12)}
static const uint8_t SLOT_OF[13][13] = {SLOTS(0), SLOTS(1), SLOTS(2), SLOTS(3),  SLOTS(4),  SLOTS(5), SLOTS(6),
                                        SLOTS(7), SLOTS(8), SLOTS(9), SLOTS(10), SLOTS(11), SLOTS(12)};

PE_INLINE const quad *counts_with(const two_opponents *job, int is_suited, int first, int second) {
    return job->counts[job->standings[is_suited][SLOT_OF[first][second]]];
}

/* Prepares for runouts with a long `suit`, or with none if that is 4. */
PE_INLINE void turn_to_suit(two_opponents *job, int suit, int ranges) {
    for (int standing = 0; job->suit != suit && standing < 9; standing++)
        for (int bar = BEATEN; bar <= NOT_BETTER; bar++) {
            static const double only[5][4] = {{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}};
            double outside = standing % 3 + bar > 1, inside = standing / 3 + bar > 1;
            job->counts[standing][bar] = q_add(q_set(outside), q_mul(q_set(inside - outside), q_load(only[suit])));
        }
    job->suit = suit;
    if (job->is_summed >> suit & 1) return;
    job->is_summed |= 1u << suit;
    for (int range = 0; range < ranges; range++)
        for (int rank = 0; rank < 13; rank++) {
            quad sum[13];
            PE_EACH (second, 0, 13) sum[second] = q_set(0);
            for (int card = 4 * rank; card < 4 * rank + 4; card++)
                if (job->is_unseen[card] && card % 4 != suit)
                    PE_EACH (second, 0, 13)
                        sum[second] = q_add(sum[second], q_load(job->ranges->weights[range][card] + 4 * second));
            PE_EACH (second, 0, 13) q_store(job->sums->with_rank[suit][range][rank] + 4 * second, sum[second]);
        }
}

PE_INLINE void find_standings(two_opponents *job, const pe_levels *levels, const pe_holding *hand,
                              const runout_kind *kind) {
    uint16_t places[4][PE_ROW];
    uint8_t by_suiting[4][PE_ROW];
    int low = hand->own[0] < hand->own[1] ? hand->own[0] : hand->own[1], high = hand->own[0] + hand->own[1] - low;
    find_places(levels, kind->key, kind->suit, kind->suited, places);
    uint16_t ours = places[(low % 4 == kind->suit) + 2 * (high % 4 == kind->suit)][pe_pair_slot(low / 4, high / 4)];
    for (int suiting = 0; suiting < 4; suiting++) {
        const uint16_t *theirs = places[kind->suit < 0 ? 0 : suiting];
        for (int pair = 0; pair < PE_ROW; pair++)
            by_suiting[suiting][pair] = (theirs[pair] < ours) + (theirs[pair] <= ours);
    }
    PE_EACH (is_suited, 0, 2)
        for (int pair = 0; pair < PE_ROW; pair++) {
            job->standings[is_suited][pair] =
                (uint8_t)(by_suiting[2 * is_suited][pair] + 3 * by_suiting[2 * is_suited + 1][pair]);
            job->standings[is_suited][PE_ROW + pair] =
                (uint8_t)(by_suiting[is_suited][pair] + 3 * by_suiting[is_suited + 2][pair]);
        }
}

PE_INLINE void sum_by_card(two_opponents *job, int ranges) {
    unsigned suited = job->suit < 4 ? pe_suit_ranks(job->unseen, job->suit) : 0;
    for (int second = 0; second < 13; second++) {
        quad sum[2][3][2]; /* with a first card outside the suit, and in it */
        PE_EACH (i, 0, 4 * ranges) sum[i & 1][i / 4][i / 2 & 1] = q_set(0);
        PE_EACH (first, 0, 13)
            PE_EACH (is_suited, 0, 2) {
                if (is_suited && !(suited >> first & 1)) continue;
                const quad *counts = counts_with(job, is_suited, first, second);
                PE_EACH (range, 0, ranges) {
                    const double *row = is_suited ? job->ranges->weights[range][4 * first + job->suit]
                                                  : job->sums->with_rank[job->suit][range][first];
                    PE_EACH (bar, 0, 2)
                        sum[is_suited][range][bar] =
                            q_add(sum[is_suited][range][bar], q_mul(counts[bar], q_load(row + 4 * second)));
                }
            }
        PE_EACH (i, 0, 2 * ranges)
            job->by_card[second][i / 2][i & 1] = q_add(sum[0][i / 2][i & 1], sum[1][i / 2][i & 1]);
    }
}

/* Our share on one runout. With L for BEATEN and M for NOT_BETTER, that is (2 LL + LM + ML + 2 MM) / 6. */
PE_INLINE pe_against_two share_on(two_opponents *job, int ranges, const uint8_t *cards, int count) {
    quad in_all[3][2], on_cards = q_set(0);
    int second = ranges > 1, product = ranges - 1;
    PE_EACH (i, 0, 2 * ranges) in_all[i / 2][i & 1] = q_set(0);
    for (int rank = 0; rank < 13; rank++) {
        static const double without[5][4] = {{0, 1, 1, 1}, {1, 0, 1, 1}, {1, 1, 0, 1}, {1, 1, 1, 0}, {1, 1, 1, 1}};
        quad left[3][2], is_left = q_load(job->is_unseen + 4 * rank);
        PE_EACH (i, 0, 2 * ranges) left[i / 2][i & 1] = job->by_card[rank][i / 2][i & 1];
        for (int c = 0; c < count; c++) {
            const quad *counts = counts_with(job, cards[c] % 4 == job->suit, cards[c] / 4, rank);
            unsigned suit = cards[c] - 4u * rank;
            is_left = q_mul(is_left, q_load(without[suit < 4 ? suit : 4]));
            PE_EACH (i, 0, 2 * ranges)
                left[i / 2][i & 1] = q_sub(
                    left[i / 2][i & 1], q_mul(counts[i & 1], q_load(job->ranges->weights[i / 2][cards[c]] + 4 * rank)));
        }
        PE_EACH (i, 0, 2 * ranges)
            in_all[i / 2][i & 1] = q_add(in_all[i / 2][i & 1], left[i / 2][i & 1] = q_mul(left[i / 2][i & 1], is_left));
        quad both = q_mul(q_add(left[0][0], left[0][1]), q_add(left[second][0], left[second][1]));
        on_cards =
            q_add(on_cards, q_add(both, q_add(q_mul(left[0][0], left[second][0]), q_mul(left[0][1], left[second][1]))));
    }
    double total[3][2]; /* each hand was counted for both its cards */
    PE_EACH (i, 0, 2 * ranges) total[i / 2][i & 1] = q_total(in_all[i / 2][i & 1]) / 2;
    double pairs = (total[0][0] + total[0][1]) * (total[second][0] + total[second][1]) +
                   total[0][0] * total[second][0] + total[0][1] * total[second][1];
    return (pe_against_two){pairs - q_total(on_cards) + 4 * total[product][BEATEN] + 2 * total[product][NOT_BETTER], 0,
                            pairs / 6};
}

PE_INLINE pe_against_two count_against_two(two_opponents *job, int ranges, const pe_levels *levels,
                                           const pe_holding *hand, const uint8_t *lanes, int count) {
    lane_runouts lane;
    turn_to_suit(job, 4, ranges);
    PE_EACH (range, 0, ranges)
        for (int second = 0; second < 13; second++) {
            quad sum = q_set(0);
            PE_EACH (first, 0, 13) sum = q_add(sum, q_load(job->sums->with_rank[4][range][first] + 4 * second));
            job->by_card[second][range][BEATEN] = job->by_card[second][range][NOT_BETTER] = sum;
        }
    pe_against_two found = share_on(job, ranges, NULL, 0);
    found.met = found.sixths / 6, found.sixths = 0;
    for (; count--; lanes += job->to_come) {
        list_lane(&lane, levels->order, hand, lanes);
        for (const runout_kind *kind = lane.kinds; kind < lane.kinds + lane.kind_count; kind++) {
            turn_to_suit(job, kind->suit < 0 ? 4 : kind->suit, ranges);
            find_standings(job, levels, hand, kind);
            sum_by_card(job, ranges);
            for (int at = kind->last; at >= 0; at = lane.runouts[at].earlier) {
                const uint8_t *cards = lane.runouts[at].cards;
                found.sixths +=
                    (job->to_come == 2 ? share_on(job, ranges, cards, 2) : share_on(job, ranges, cards, job->to_come))
                        .sixths;
            }
        }
    }
    return found;
}

/* The sixths are those of the runouts of `count` lanes. The weights are those before any runout. */
pe_against_two PE_KERNEL(against_two)(const pe_levels *levels, const pe_two_ranges *ranges, const pe_holding *hand,
                                      const uint8_t *lanes, int count, pe_rank_sums *sums) {
    two_opponents job;
    job.ranges = ranges, job.sums = sums, job.unseen = hand->unseen, job.to_come = hand->to_come;
    job.is_summed = 0, job.suit = -1;
    for (int card = 0; card < 52; card++) job.is_unseen[card] = (int)(hand->unseen >> (16 * (card % 4) + card / 4) & 1);
    return ranges->are_alike ? count_against_two(&job, 1, levels, hand, lanes, count)
                             : count_against_two(&job, 3, levels, hand, lanes, count);
}
