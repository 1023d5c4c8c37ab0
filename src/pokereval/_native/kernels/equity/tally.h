/* Adds up each player's share of the pot over lanes, each lane weighing as many runouts as it stands for.
 *
 * The players' ranks in a lane ignore flushes. Where a flush_group's best flush beats the lane's best rank, that
 * group's part of the lane's weight goes to the player with the flush instead. */
#include "equity/shares.h"

/* The runouts in which one suit has so many cards that the same players flush. Barring straight flushes, the highest
 * own card of the suit decides among them, so one stand-in rank a player orders them in every such runout. */
typedef struct {
    const int16_t *weights;
    int16_t flush[PE_PLAYERS]; /* 0 for a player without one */
    int is_counted_apart;      /* so that its weights only come off the total */
} flush_group;

typedef struct {
    int count;
    const int16_t *weights;              /* zero from `count` up to a whole vector */
    const int16_t *ranks[2][PE_PLAYERS]; /* [side][player][lane] */
    const int16_t *at_least;             /* [player], or NULL: a floor under the high ranks of a split game */
    const flush_group *groups;           /* parts of `weights` that a flush may take over */
    int group_count;
} lanes;

enum { MOST_GROUPS = 12, STRIP = 1024 }; /* a strip's sums stay under 2^31: 256 lanes a part, weight 1024, PE_POT */

PE_INLINE void tally_pot(const lanes *from, const int *seat, int players, int has_low, int wants_wins, int64_t *shares,
                         pe_counts *counts) {
    const int16_t *ranks[2][PE_PLAYERS], *group_weights[MOST_GROUPS];
    vec floors[PE_PLAYERS], flush[MOST_GROUPS], one = v_set16(1);
    int flusher[MOST_GROUPS], groups = 0;
    for (int p = 0; p < players; p++) {
        ranks[0][p] = from->ranks[0][seat[p]];
        if (has_low) {
            ranks[1][p] = from->ranks[1][seat[p]];
            floors[p] = v_set16(from->at_least ? from->at_least[seat[p]] : 0);
        }
    }
    for (int g = 0; g < from->group_count; g++) {
        const flush_group *group = &from->groups[g];
        int best = seat[0];
        for (int p = 1; p < players; p++) best = group->flush[seat[p]] > group->flush[best] ? seat[p] : best;
        group_weights[groups] = group->weights;
        flusher[groups] = group->is_counted_apart ? -1 : best;
        flush[groups] = v_set16(group->is_counted_apart ? INT16_MAX : group->flush[best]);
        groups += group->is_counted_apart || group->flush[best];
    }

    for (int start = 0; start < from->count; start += STRIP) {
        sums share[PE_PLAYERS], wins[PE_PLAYERS], paid[PE_PLAYERS], flushed[MOST_GROUPS], sides[4][PE_PLAYERS];
        int wants_sides = has_low && wants_wins;
        for (int p = 0; wants_sides && p < players; p++)
            sides[0][p] = sides[1][p] = sides[2][p] = sides[3][p] = s_zero();
        int stop = from->count < start + STRIP ? from->count : start + STRIP;
        for (int p = 0; p < players; p++) share[p] = wins[p] = paid[p] = s_zero();
        for (int g = 0; g < groups; g++) flushed[g] = s_zero();
        for (int lane = start; lane < stop; lane += WORDS) {
            vec part[PE_PLAYERS], low[PE_PLAYERS], high[PE_PLAYERS], best, weight = v_load(from->weights + lane);
            for (int p = 0; p < players; p++) {
                part[p] = v_load(ranks[0][p] + lane);
                if (has_low) {
                    part[p] = v_max16(part[p], floors[p]);
                    low[p] = v_load(ranks[1][p] + lane);
                }
            }
            divide_pot(part, low, high, players, has_low, &best);
            for (int g = 0; g < groups; g++) {
                vec moved = v_and(v_load(group_weights[g] + lane), v_greater16(flush[g], best));
                weight = v_sub16(weight, moved);
                flushed[g] = s_add_products(flushed[g], moved, one);
            }
            for (int p = 0; p < players; p++) {
                share[p] = s_add_products(share[p], part[p], weight);
                for (int side = 0; wants_sides && side < 2; side++) {
                    vec half = side ? low[p] : high[p];
                    sides[2 * side][p] =
                        s_add_products(sides[2 * side][p], v_and(v_equal16(half, v_set16(PE_HALF_POT)), weight), one);
                    sides[2 * side + 1][p] =
                        s_add_products(sides[2 * side + 1][p], v_and(v_greater16(half, v_set16(0)), weight), one);
                }
                if (wants_wins) {
                    wins[p] = s_add_products(wins[p], v_and(v_equal16(part[p], v_set16(PE_POT)), weight), one);
                    paid[p] = s_add_products(paid[p], v_and(v_greater16(part[p], v_set16(0)), weight), one);
                }
            }
        }
        for (int p = 0; p < players; p++) {
            shares[seat[p]] += s_total(share[p]);
            for (int i = 0; wants_sides && i < 4; i++) counts->sides[i][seat[p]] += s_total(sides[i][p]);
            if (wants_wins) {
                counts->wins[seat[p]] += s_total(wins[p]);
                counts->paid[seat[p]] += s_total(paid[p]);
            }
        }
        for (int g = 0; g < groups; g++)
            if (flusher[g] >= 0) {
                int64_t boards = s_total(flushed[g]);
                shares[flusher[g]] += boards * PE_POT;
                counts->wins[flusher[g]] += boards;
                counts->paid[flusher[g]] += boards;
            }
    }
}

/* Awards the lanes in every pot. The commonest shapes get copies whose loops over players unroll. */
static void tally(const lanes *from, const pe_spot *spot, int has_low, pe_counts *counts) {
    for (int pot = 0; pot < spot->pots; pot++) {
        int seat[PE_PLAYERS], players = 0;
        int64_t *shares = counts->shares[pot];
        for (unsigned left = spot->pot_players[pot]; left; left &= left - 1) seat[players++] = pe_lowest_bit(left);
        if (!players) continue;
        if (!has_low && spot->wants_wins && players == 2) tally_pot(from, seat, 2, 0, 1, shares, counts);
        else if (has_low || spot->wants_wins) tally_pot(from, seat, players, has_low, spot->wants_wins, shares, counts);
        else if (players == 2) tally_pot(from, seat, 2, 0, 0, shares, counts);
        else if (players == 3) tally_pot(from, seat, 3, 0, 0, shares, counts);
        else if (players == 4) tally_pot(from, seat, 4, 0, 0, shares, counts);
        else if (players == 5) tally_pot(from, seat, 5, 0, 0, shares, counts);
        else if (players == 6) tally_pot(from, seat, 6, 0, 0, shares, counts);
        else tally_pot(from, seat, players, 0, 0, shares, counts);
    }
}
