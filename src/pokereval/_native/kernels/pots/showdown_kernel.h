/* Checks whole deals, and shares a pot by their ranks, BYTES deals at a time. deals.h describes the block. */

/* Counts the cards in some columns. `faults` gains bits where one is not in the deck, follows padding, or is in an
 * earlier column too. */
PE_INLINE vec count_cards(const pe_deals *deals, int first, int width, size_t at, vec *faults) {
    vec lowest = v_set8(deals->lowest_card), highest = v_set8(deals->most_size ? 51 : PE_JOKER);
    vec size = v_set8(width), has_ended = v_set8(0);
    for (int column = first; column < first + width; column++) {
        vec card = v_load(deals->columns[column] + at), is_padding = v_equal8(card, v_set8(PE_NO_CARD));
        vec wrong = v_or(has_ended, v_or(v_excess8(card, highest), v_excess8(lowest, card))), repeats = v_set8(0);
        for (int earlier = 0; earlier < column; earlier++)
            repeats = v_or(repeats, v_equal8(card, v_load(deals->columns[earlier] + at)));
        wrong = v_or(wrong, v_without(repeats, v_equal8(card, v_set8(PE_JOKER))));
        *faults = v_or(*faults, v_without(wrong, is_padding));
        size = v_add8(size, is_padding);
        has_ended = is_padding;
    }
    return size;
}

void PE_KERNEL(check_deals)(pe_deals *deals, size_t count) {
    for (size_t at = 0; at < count; at += BYTES) {
        vec zero = v_set8(0), faults = zero, largest = zero;
        v_store(deals->board_size + at, count_cards(deals, 0, deals->board_width, at, &faults));
        for (int seat = 0; seat < deals->seats; seat++) {
            vec size = count_cards(deals, deals->board_width + seat * deals->hand_size, deals->hand_size, at, &faults);
            v_store(deals->hand_sizes[seat] + at, size);
            largest = v_add8(largest, v_excess8(size, largest));
        }
        if (deals->most_size) {
            faults = v_or(faults, v_or(v_excess8(largest, v_set8(deals->most_size)),
                                       v_excess8(v_set8(deals->least_size), largest)));
            for (int seat = 0; seat < deals->seats; seat++) {
                vec size = v_load(deals->hand_sizes[seat] + at);
                faults = v_or(faults, v_without(v_sub8(largest, size), v_equal8(size, zero)));
            }
        }
        v_store(deals->is_regular + at, v_without(v_equal8(faults, zero), v_equal8(largest, zero)));
    }
}

/* A share is looked up by the number of winners: of a whole pot, and from here on of half a pot. */
enum { HALF_POT = PE_SEATS + 1 };
#define ONE_IN_FOUR(pot, ways) pot / (ways), pot / (ways + 1), pot / (ways + 2), pot / (ways + 3)
#define ONE_IN_SIXTEEN(pot, ways) \
    ONE_IN_FOUR(pot, ways), ONE_IN_FOUR(pot, ways + 4), ONE_IN_FOUR(pot, ways + 8), ONE_IN_FOUR(pot, ways + 12)
#define SHARES_OF(pot) 0, ONE_IN_SIXTEEN(pot, 1), ONE_IN_SIXTEEN(pot, 17)

/* Each rank is replaced by `start` plus the number of winners that the seat is one of, or to 0. Returns where any won.
 */
PE_INLINE vec count_winners(int16_t ranks[][PE_SETS], int seats, size_t at, vec start) {
    vec best = v_set16(1), winners = v_set16(0);
    for (int seat = 0; seat < seats; seat++) best = v_max16(best, v_load(ranks[seat] + at));
    for (int seat = 0; seat < seats; seat++) winners = v_sub16(winners, v_equal16(best, v_load(ranks[seat] + at)));
    for (int seat = 0; seat < seats; seat++)
        v_store(ranks[seat] + at, v_and(v_add16(winners, start), v_equal16(best, v_load(ranks[seat] + at))));
    return v_greater16(winners, v_set16(0));
}

PE_INLINE void write_shares(const pe_deals *deals, int seats, int sides, size_t count, double *out) {
    static const double shares[] = {SHARES_OF(1.0), SHARES_OF(0.5)};
    /* Volatile, since a vectorised gather is slower than these loads. */
    const volatile int16_t (*places)[PE_SEATS][PE_SETS] = deals->ranks;
    for (size_t deal = 0; deal < count; deal++)
        for (int seat = 0; seat < seats; seat++, out++)
            *out = sides == 2 ? shares[places[0][seat][deal]] + shares[places[1][seat][deal]]
                              : shares[places[0][seat][deal]];
}

/* Gives each seat's share of the pot, by deal, and overwrites the ranks. It means nothing for a deal that is not
 * regular. */
void PE_KERNEL(share_pots)(pe_deals *deals, size_t count, double *out) {
    for (size_t at = 0; at < count; at += WORDS) {
        vec half = v_set16(HALF_POT), has_low = v_set16(0);
        if (deals->sides == 2) has_low = count_winners(deals->ranks[1], deals->seats, at, half);
        count_winners(deals->ranks[0], deals->seats, at, v_and(has_low, half));
    }
    /* The loops of the commonest tables unroll. */
    if (deals->sides == 2) write_shares(deals, deals->seats, 2, count, out);
    else if (deals->seats == 2) write_shares(deals, 2, 1, count, out);
    else if (deals->seats == 6) write_shares(deals, 6, 1, count, out);
    else write_shares(deals, deals->seats, 1, count, out);
}
