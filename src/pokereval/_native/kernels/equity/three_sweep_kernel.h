/* Counts three ranges on one whole board, by passing their hands from the worst to the best.
 *
 * Each player's worse hands and those in the present place are kept as sums, so that a hand needs one pass over the
 * cards to weigh the pairs of other hands that it beats or ties. A quad is the four cards of one rank. The last
 * player's hands are never scored, since the others' outcomes leave only one unknown, so the widest range should be
 * last. */

PE_INLINE void add_held(pe_hand_sums *sums, const pe_held *hand, int has_shared) {
    double weight = hand->weight, shared = hand->shared;
    int low = hand->low, high = hand->high;
    sums->by_cards[low][high] = sums->by_cards[high][low] = weight;
    sums->by_card[low] += weight, sums->by_card[high] += weight, sums->total += weight;
    if (has_shared) sums->shared_by_card[low] += shared, sums->shared_by_card[high] += shared, sums->shared += shared;
}

PE_INLINE void clear_cards(pe_hand_sums *sums, const pe_held *hand) {
    sums->by_cards[hand->low][hand->high] = sums->by_cards[hand->high][hand->low] = 0;
}

PE_INLINE void clear_ranks(pe_hand_sums *sums, unsigned ranks) {
    PE_EACH_BIT (rank, ranks) {
        q_store(sums->by_card + 4 * rank, q_set(0));
        q_store(sums->shared_by_card + 4 * rank, q_set(0));
    }
    sums->total = sums->shared = 0;
}

/* For each card of a rank, the weight with it that a hand does not block. Its own two cards are not right. */
PE_INLINE quad unblocked_by_card(const pe_hand_sums *sums, int low, int high, unsigned rank) {
    quad blocked = q_add(q_load(sums->by_cards[low] + 4 * rank), q_load(sums->by_cards[high] + 4 * rank));
    return q_sub(q_load(sums->by_card + 4 * rank), blocked);
}

/* What a hand leaves of some sums: in all, and as unblocked_by_card has it for its own two cards. */
typedef struct {
    double total, low, high;
} leftover;

PE_INLINE leftover left_by(const pe_hand_sums *sums, int low, int high, double own) {
    double with_low = sums->by_card[low] - own, with_high = sums->by_card[high] - own;
    return (leftover){sums->total - with_low - with_high - own, with_low, with_high};
}

PE_INLINE double disjoint(leftover first, leftover second, quad on_cards) {
    return first.total * second.total + first.low * second.low + first.high * second.high - q_total(on_cards);
}

PE_INLINE double shared_left(const pe_hand_sums *sums, int low, int high) {
    return sums->shared - sums->shared_by_card[low] - sums->shared_by_card[high];
}

/* `ranks` are those that the hands in the present place have. */
PE_INLINE void score_held(pe_three_ranges *job, int player, int at, unsigned ranks, double times) {
    const pe_hand_sums *worse[2] = {&job->worse[!player], &job->worse[2]};
    const pe_hand_sums *equal[2] = {&job->equal[!player], &job->equal[2]};
    int low = job->hands[player][at].low, high = job->hands[player][at].high;
    quad on_cards[4] = {q_set(0), q_set(0), q_set(0), q_set(0)}, odd = q_set(0);
    PE_EACH (rank, 0, 13) {
        quad both = q_mul(unblocked_by_card(worse[0], low, high, rank), unblocked_by_card(worse[1], low, high, rank));
        if (rank % 2) odd = q_add(odd, both);
        else on_cards[PE_BEATS_BOTH] = q_add(on_cards[PE_BEATS_BOTH], both);
    }
    PE_EACH_BIT (rank, ranks) {
        quad second = unblocked_by_card(equal[1], low, high, rank);
        on_cards[PE_TIES_SECOND] =
            q_add(on_cards[PE_TIES_SECOND], q_mul(unblocked_by_card(worse[0], low, high, rank), second));
        if (player) continue;
        quad first = unblocked_by_card(equal[0], low, high, rank);
        on_cards[PE_TIES_FIRST] =
            q_add(on_cards[PE_TIES_FIRST], q_mul(first, unblocked_by_card(worse[1], low, high, rank)));
        on_cards[PE_TIES_BOTH] = q_add(on_cards[PE_TIES_BOTH], q_mul(first, second));
    }
    /* The same combo is in the present place for every player who has it. */
    double own[2] = {equal[0]->by_cards[low][high], equal[1]->by_cards[low][high]}, *out = job->outcomes[player][at];
    leftover beaten[2] = {left_by(worse[0], low, high, 0), left_by(worse[1], low, high, 0)};
    leftover tied[2] = {left_by(equal[0], low, high, own[0]), left_by(equal[1], low, high, own[1])};
    out[PE_BEATS_BOTH] += times * (disjoint(beaten[0], beaten[1], q_add(on_cards[PE_BEATS_BOTH], odd)) +
                                   shared_left(worse[0], low, high));
    out[PE_TIES_SECOND] += times * disjoint(beaten[0], tied[1], on_cards[PE_TIES_SECOND]);
    if (player) return;
    out[PE_TIES_FIRST] += times * disjoint(tied[0], beaten[1], on_cards[PE_TIES_FIRST]);
    out[PE_TIES_BOTH] += times * (disjoint(tied[0], tied[1], on_cards[PE_TIES_BOTH]) +
                                  shared_left(equal[0], low, high) + own[0] * own[1]);
}

#define EACH_HELD(at, player) for (int at = firsts[player]; at; at = job->hands[player][at].next)

/* `firsts` starts each player's list of the hands in one place. */
PE_INLINE void pass_place(pe_three_ranges *job, int scored, const uint16_t *firsts, double times) {
    int is_scored = firsts[0] || (scored > 1 && firsts[1]);
    uint64_t cards = 0;
    PE_EACH (player, 1, is_scored ? 3 : 0) EACH_HELD(at, player) {
            add_held(&job->equal[player], &job->hands[player][at], player == 1);
            cards |= job->hands[player][at].bits;
        }
    unsigned ranks = pe_ranks_among(cards);
    PE_EACH (player, 0, scored) EACH_HELD(at, player) score_held(job, player, at, ranks, times);
    PE_EACH (player, 2 - scored, 3) {
        EACH_HELD(at, player) {
            add_held(&job->worse[player], &job->hands[player][at], player < 2);
            if (player) clear_cards(&job->equal[player], &job->hands[player][at]);
        }
        if (player) clear_ranks(&job->equal[player], ranks);
    }
}

/* Adds one whole board to the outcomes, so many `times`. With no `bits`, there is no board, and all hands tie. */
void PE_KERNEL(sweep_three)(const pe_levels *levels, pe_three_ranges *job, uint64_t key, uint64_t bits, double times) {
    uint16_t places[4][PE_ROW], firsts[PLACES][4];
    int suit = bits ? pe_board_suit(key) : -1, last = 0;
    if (bits) find_places(levels, key, suit, suit < 0 ? 0 : pe_suit_ranks(bits, suit), places);
    else
        for (int pair = 0; pair < PE_ROW; pair++) places[0][pair] = 1;
    for (int suiting = 1; suit < 0 && suiting < 4; suiting++) memcpy(places[suiting], places[0], sizeof places[0]);
    memset(firsts, 0, sizeof firsts);
    for (int player = 0; player < 3; player++)
        for (int at = 1, count = job->counts[player]; at <= count; at++) {
            pe_held *hand = &job->hands[player][at];
            int place = ((const uint16_t *)places)[hand->slots[suit & 3]] & -!(hand->bits & bits);
            hand->next = firsts[place][player];
            firsts[place][player] = (uint16_t)at;
            if (player < job->scored) last = place > last ? place : last;
        }
    for (int place = 1; place <= last; place++) {
        uint64_t any;
        memcpy(&any, firsts[place], sizeof any);
        if (any && job->scored == 1) pass_place(job, 1, firsts[place], times);
        else if (any) pass_place(job, 2, firsts[place], times);
    }
    for (int player = 2 - job->scored; player < 3; player++) {
        for (int at = 1; at <= job->counts[player]; at++) clear_cards(&job->worse[player], &job->hands[player][at]);
        clear_ranks(&job->worse[player], 0x1fff);
    }
}
