/* Finds the cards that make each hand's rank, BYTES hands at a time. playing.h describes the block.
 *
 * A rank has five faces. Cards are offered in turn, the board's first, and each takes the first open place of its face.
 * Where a game allows several ways to offer them, the first of the cheapest that fill every place is kept. */

typedef struct {
    vec wanted[5]; /* a face; once its place is taken, an odd number */
    vec cards[5];
} places;

typedef struct {
    vec cards[5], cost;
} choice;

PE_INLINE vec bits_not(vec a) { return v_without(v_set8(255), a); }
PE_INLINE vec is_zero(vec a) { return v_equal8(a, v_set8(0)); }
PE_INLINE vec is_open(vec wanted) { return is_zero(v_and(wanted, v_set8(1))); }
PE_INLINE vec either(vec chosen, vec yes, vec no) { return v_or(v_and(chosen, yes), v_without(no, chosen)); }
PE_INLINE vec suit_of(vec card) { return v_and(card, v_set8(3)); }

/* Returns where the card took a place. Padding takes none. */
PE_INLINE vec offer(places *hand, vec card) {
    vec face = v_without(card, v_set8(3));
    PE_EACH (i, 0, 5) {
        vec takes = v_equal8(hand->wanted[i], face);
        hand->cards[i] = v_or(hand->cards[i], v_and(takes, card));
        hand->wanted[i] = v_sub8(hand->wanted[i], takes);
        face = v_or(face, takes);
    }
    return v_equal8(face, v_set8(255));
}

/* The card, or padding where a flush is wanted and it is of another suit. */
PE_INLINE vec if_of_suit(vec card, vec is_flush, vec suit) {
    return v_or(card, v_without(is_flush, v_equal8(suit_of(card), suit)));
}

/* The suit of which the first `size` columns have at least `least` cards. */
PE_INLINE vec long_suit(const pe_playing *block, int size, int least, size_t at) {
    vec counts[4] = {v_set8(0), v_set8(0), v_set8(0), v_set8(0)}, found = v_set8(0);
    for (int i = 0; i < size; i++) {
        vec suit = v_and(v_load(block->cards[i] + at), v_set8(128 + 3)); /* so that padding has none */
        PE_EACH (other, 1, 4) counts[other] = v_sub8(counts[other], v_equal8(suit, v_set8(other)));
    }
    PE_EACH (suit, 1, 4) found = v_or(found, v_and(v_set8(suit), is_zero(v_excess8(v_set8(least), counts[suit]))));
    return found;
}

/* Puts the cards of each face in falling order. Four rounds of swaps sort four neighbours. */
PE_INLINE void sort_groups(vec *cards, const vec *faces) {
    PE_EACH (round, 0, 4)
        PE_EACH (pair, 0, 2) {
            int i = 2 * pair + round % 2;
            vec gap = v_and(v_excess8(cards[i + 1], cards[i]), v_equal8(faces[i], faces[i + 1]));
            cards[i] = v_add8(cards[i], gap);
            cards[i + 1] = v_sub8(cards[i + 1], gap);
        }
}

/* A cost of 255 rules a way out. */
PE_INLINE void keep_if_cheaper(choice *best, const places *hand, vec cost) {
    PE_EACH (i, 0, 5) cost = v_or(cost, is_open(hand->wanted[i]));
    vec is_dearer = is_zero(v_excess8(best->cost, cost));
    PE_EACH (i, 0, 5) best->cards[i] = either(is_dearer, best->cards[i], hand->cards[i]);
    best->cost = either(is_dearer, best->cost, cost);
}

PE_INLINE void choose_any_five(const pe_playing *block, size_t at, places hand, vec is_flush, choice *best) {
    int size = block->board_size + block->own_size;
    vec suit = long_suit(block, size, 5, at);
    for (int i = 0; i < size; i++) offer(&hand, if_of_suit(v_load(block->cards[i] + at), is_flush, suit));
    PE_EACH (i, 0, 5) best->cards[i] = hand.cards[i];
}

PE_INLINE void choose_two_own(const pe_playing *block, size_t at, places empty, vec is_flush, choice *best) {
    int size = block->board_size + block->own_size;
    vec suit = long_suit(block, block->board_size, 3, at), cards[2 * 52];
    for (int i = 0; i < size; i++) cards[i] = if_of_suit(v_load(block->cards[i] + at), is_flush, suit);
    for (int first = block->board_size; first < size; first++) {
        places with_first = empty;
        vec first_plays = offer(&with_first, cards[first]);
        for (int second = first + 1; second < size; second++) {
            places hand = with_first;
            vec both_play = v_and(first_plays, offer(&hand, cards[second]));
            for (int i = 0; i < block->board_size; i++) offer(&hand, cards[i]);
            keep_if_cheaper(best, &hand, bits_not(both_play));
        }
    }
}

/* Badugi. With the first card as the highest bit, sets fall in the order in which cards are preferred. */
PE_INLINE void choose_different_suits(const pe_playing *block, size_t at, places empty, choice *best) {
    for (int set = 15; set > 0; set--) {
        places hand = empty;
        vec cost = v_set8(0), cards[4];
        for (int i = 0, count = 0; i < 4; i++) {
            if (!(set & 8 >> i)) continue;
            vec card = cards[count] = v_load(block->cards[block->board_size + i] + at);
            cost = v_or(cost, bits_not(offer(&hand, card)));
            for (int j = 0; j < count; j++) cost = v_or(cost, v_equal8(suit_of(cards[j]), suit_of(card)));
            count++;
        }
        keep_if_cheaper(best, &hand, cost);
    }
}

PE_INLINE vec is_wild(const pe_order *order, vec card) {
    vec found = v_equal8(card, v_set8(PE_JOKER));
    for (uint64_t left = order->wild; left; left &= left - 1) {
        int bit = pe_lowest_bit(left);
        found = v_or(found, v_equal8(card, v_set8(bit % 16 * 4 + bit / 16)));
    }
    return found;
}

/* Hands of any size, where each suit may make the flush. A wild card costs 8, and an own natural card 1. */
PE_INLINE void choose_with_wild_cards(const pe_order *order, const pe_playing *block, size_t at, places empty,
                                      vec is_flush, choice *best) {
    int size = block->board_size + block->own_size;
    vec wild[2 * 52];
    for (int i = 0; i < size; i++) wild[i] = is_wild(order, v_load(block->cards[i] + at));
    for (int suit = 3; suit >= 0; suit--) {
        places hand = empty;
        vec cost = v_set8(0);
        for (int i = 0; i < size; i++) {
            vec plays = offer(&hand, v_or(if_of_suit(v_load(block->cards[i] + at), is_flush, v_set8(suit)), wild[i]));
            if (i >= block->board_size) cost = v_sub8(cost, plays);
        }
        sort_groups(hand.cards, empty.wanted);
        for (int i = 0; i < size; i++) {
            vec is_spare = wild[i], card = v_load(block->cards[i] + at);
            PE_EACH (place, 0, 5) {
                vec takes = v_and(is_spare, is_open(hand.wanted[place]));
                hand.cards[place] = v_or(hand.cards[place], v_and(takes, card));
                hand.wanted[place] = v_sub8(hand.wanted[place], takes);
                is_spare = v_without(is_spare, takes);
            }
            cost = v_add8(cost, v_and(v_without(wild[i], is_spare), v_set8(8)));
        }
        keep_if_cheaper(best, &hand, cost);
    }
}

/* `count` is rounded up to whole vectors. */
void PE_KERNEL(find_playing)(const pe_order *order, pe_playing *block, size_t count) {
    for (size_t at = 0; at < count; at += BYTES) {
        vec flag = v_set8(PE_OF_ONE_SUIT), is_flush = v_equal8(v_and(v_load(block->faces[0] + at), flag), flag);
        places empty;
        choice best = {.cost = v_set8(255)};
        PE_EACH (i, 0, 5) {
            empty.wanted[i] = v_without(v_load(block->faces[i] + at), flag);
            empty.cards[i] = v_set8(0);
        }
        if (order->by_symbols) choose_with_wild_cards(order, block, at, empty, is_flush, &best);
        else if (order->badugi) choose_different_suits(block, at, empty, &best);
        else if (order->exactly_two) choose_two_own(block, at, empty, is_flush, &best);
        else choose_any_five(block, at, empty, is_flush, &best);
        if (!order->by_symbols) sort_groups(best.cards, empty.wanted);
        PE_EACH (i, 0, 5) v_store(block->playing[i] + at, v_or(best.cards[i], bits_not(is_open(empty.wanted[i]))));
    }
}
