/* Classifies hands side by side, as 13-bit masks of ranks, one for each suit.
 *
 * In: hands on flops, turns and rivers, with their ranks. Out: each one's Made and Draw. Only shifts, logic and
 * comparisons are used, so compilers vectorise the loops. Bad hands are marked PE_UNCLASSIFIED, and so are the few
 * two-card hands that it leaves to classes.pyx: a straight or better, or a straight draw that might be the board's. */

typedef uint16_t mask;

PE_INLINE mask without_lowest(mask ranks) { return ranks & (mask)(ranks - 1); }
PE_INLINE mask all_if(int condition) { return (mask)-(condition != 0); }
PE_INLINE mask larger(mask first, mask second) { return (int16_t)first > (int16_t)second ? first : second; }

/* Ranks from the deck's lowest, with an ace below them as well. A straight is named by the bit of its lowest card. */
PE_INLINE mask with_low_ace(mask ranks, int lowest) { return (mask)((mask)(ranks >> lowest) << 1 | ranks >> 12); }
PE_INLINE mask cards_of(mask straights) {
    return (mask)(straights | straights << 1 | straights << 2 | straights << 3 | straights << 4);
}

/* The straights that have at least three of these ranks, and at least four. */
PE_INLINE void find_straights(mask a, int lowest, mask *three, mask *four) {
    mask b = a >> 1, c = a >> 2, d = a >> 3, e = a >> 4, exist = (mask)(0x3ff >> lowest);
    mask odd = a ^ b ^ c, twos = (a & b) | (c & (a | b)), more_twos = (d & e) | (odd & (d | e));
    *four = twos & more_twos & exist;
    *three = ((twos & more_twos) | ((twos | more_twos) & (odd ^ d ^ e))) & exist;
}

PE_INLINE void classify_two_cards(const pe_class_block *restrict block, int count, int lowest, int16_t first_hard,
                                  int8_t *restrict made, uint16_t *restrict draws) {
    for (int i = 0; i < count; i++) {
        mask own = 0, board = 0, board_pairs = 0, flush = 0, nut = 0, backdoor_flush = 0;
        PE_UNROLLED_FOR (int suit = 0; suit < 4; suit++) {
            mask ours = block->own[suit][i], shared = block->board[suit][i], both = ours | shared;
            mask third = without_lowest(without_lowest(both)) & all_if(ours), has_four = all_if(without_lowest(third));
            flush |= has_four;
            nut |= has_four & all_if((int16_t)ours > (int16_t)(both ^ 0x1fff));
            backdoor_flush |= all_if(third) & ~has_four;
            own |= ours, board_pairs |= board & shared, board |= shared;
        }
        mask paired = own & board, is_pocket = all_if(!without_lowest(own)), is_paired = all_if(paired);
        mask upper = without_lowest(paired), lower = paired ^ upper;
        mask above = board & (mask)~(2 * larger(upper, lower) - 1);
        /* A higher pair on the board displaces the lower of two own pairs. */
        mask both_play = all_if(upper) & all_if((int16_t)board_pairs < (int16_t)lower);
        mask is_over = all_if((int16_t)(own ^ without_lowest(own)) > (int16_t)board);
        mask class = larger(own >> 12, is_pocket & (PE_UNDERPAIR + (is_over & (PE_OVERPAIR - PE_UNDERPAIR))));
        mask pair = (mask)(PE_WEAK_PAIR - all_if(!without_lowest(above)) - all_if(!above));
        pair = larger(larger(pair, both_play & PE_TWO_PAIR), all_if(paired & board_pairs) & PE_TRIPS);
        class = larger(class, is_paired & larger(pair, is_pocket & PE_SET));

        mask held = with_low_ace(own | board, lowest), shared = with_low_ace(board, lowest), three, four, board_three,
             board_four;
        find_straights(held, lowest, &three, &four);
        find_straights(shared, lowest, &board_three, &board_four);
        mask outs = cards_of(four) & ~held,
             in_a_row = held & held >> 1 & held >> 2 & held >> 3 & (0x3fe >> lowest & 0x3fe);
        outs = (mask)(outs >> 1 | (outs & 1) << (12 - lowest));
        mask is_flop = all_if(block->board_size[i] == 3), is_river = all_if(block->board_size[i] == 5);
        mask is_backdoor = is_flop & all_if(!outs) & all_if(cards_of(three) & held & ~shared),
             is_open = all_if(in_a_row);
        mask straight = (is_open & PE_OPEN_ENDED) |
                        (~is_open & all_if(outs) & (without_lowest(outs) ? PE_DOUBLE_GUTSHOT : PE_GUTSHOT));
        mask found = straight | (is_backdoor & PE_BACKDOOR_STRAIGHT_DRAW) | (flush & PE_FLUSH_DRAW) |
                     (nut & PE_NUT_FLUSH_DRAW) | (is_flop & backdoor_flush & PE_BACKDOOR_FLUSH_DRAW) |
                     (is_over & ~is_pocket & PE_OVERCARDS);
        mask may_be_the_boards =
            all_if(board_four) | (is_backdoor & all_if((int16_t)(three & ~board_three) < (int16_t)board_three));
        draws[i] = found & ~is_river;
        made[i] = (int8_t)(class | all_if((uint16_t)block->ranks[i] >= first_hard) | all_if(block->board_size[i] < 3) |
                           (may_be_the_boards & ~is_river));
    }
}

/* The straights that have at least two of these ranks. */
PE_INLINE mask straights_with_two(mask a) {
    mask b = a >> 1, c = a >> 2, d = a >> 3, e = a >> 4;
    return ((a & b) | (c & (a | b)) | (d & (a | b | c)) | (e & (a | b | c | d))) & 0x3ff;
}

/* Two own cards play, so the board has to bring three of a straight's ranks, with the one to come. */
PE_INLINE mask omaha_straight_draw(mask own_ranks, mask own_quads, mask board_ranks, mask is_flop) {
    mask board = with_low_ace(board_ranks, 0), held = with_low_ace(own_ranks | board_ranks, 0), three, four;
    find_straights(held, 0, &three, &four);
    mask ours = straights_with_two(with_low_ace(own_ranks, 0)), near = ours & four & straights_with_two(board);
    mask in_a_row = held & held >> 1 & held >> 2 & held >> 3, whole = in_a_row & held >> 4;
    mask outs = (cards_of(near) & ~held) | (cards_of(near & whole) & ~board);
    outs = (mask)(outs >> 1 | (outs & 1) << 12) & ~own_quads;
    mask ends = with_low_ace(outs, 0), is_open = all_if(ends & ends >> 5 & in_a_row >> 1);
    mask has_two = all_if(without_lowest(outs)), has_three = all_if(without_lowest(without_lowest(outs)));
    mask on_board = board | board >> 1 | board >> 2 | board >> 3 | board >> 4;
    mask is_backdoor = is_flop & all_if(!outs) & all_if(ours & three & on_board);
    return (has_three & PE_WRAP) |
           (has_two & ~has_three & ((is_open & PE_OPEN_ENDED) | (~is_open & PE_DOUBLE_GUTSHOT))) |
           (all_if(outs) & ~has_two & PE_GUTSHOT) | (is_backdoor & PE_BACKDOOR_STRAIGHT_DRAW);
}

/* A straight or better gets a lower class here, which the caller raises by its rank. */
PE_INLINE void classify_omaha(const pe_class_block *restrict block, int count, int16_t first_straight,
                              int16_t first_flush, int8_t *restrict made, uint16_t *restrict draws) {
    for (int i = 0; i < count; i++) {
        mask own = 0, own_pairs = 0, own_quads = 0x1fff, board = 0, board_pairs = 0, flush = 0, nut = 0,
             backdoor_flush = 0;
        PE_UNROLLED_FOR (int suit = 0; suit < 4; suit++) {
            mask ours = block->own[suit][i], shared = block->board[suit][i];
            mask is_suited = all_if(without_lowest(ours)), is_draw = is_suited & all_if(without_lowest(shared));
            flush |= is_draw;
            nut |= is_draw & all_if((int16_t)ours > (int16_t)((ours | shared) ^ 0x1fff));
            backdoor_flush |= is_suited & ~is_draw & all_if(shared);
            own_pairs |= own & ours, own |= ours, own_quads &= ours, board_pairs |= board & shared, board |= shared;
        }
        /* Of two masks with no rank in common, the larger has the highest rank. */
        mask paired = own & board, unpaired = board ^ paired, below_paired = paired;
        PE_EACH (step, 0, 4) below_paired |= below_paired >> (1 << step);
        mask above = unpaired & ~below_paired, is_over = all_if((int16_t)(own_pairs & ~board) > (int16_t)board);
        mask pair = (mask)(PE_WEAK_PAIR - all_if(!without_lowest(above)) - all_if(!above));
        mask class = larger(own >> 12, all_if(own_pairs) & PE_UNDERPAIR);
        class = larger(larger(class, all_if(paired) & pair), is_over & PE_OVERPAIR);
        class = larger(larger(class, all_if(without_lowest(paired)) & PE_TWO_PAIR),
                       all_if(paired & board_pairs) & PE_TRIPS);
        class = larger(class, all_if(paired & own_pairs) & PE_SET);

        mask is_flop = all_if(block->board_size[i] == 3), is_bad = all_if(block->ranks[i] < 0);
        mask suited =
            (flush & PE_FLUSH_DRAW) | (nut & PE_NUT_FLUSH_DRAW) | (is_flop & backdoor_flush & PE_BACKDOOR_FLUSH_DRAW);
        mask found = (suited & all_if(block->ranks[i] < first_flush)) |
                     (omaha_straight_draw(own, own_quads, board, is_flop) & all_if(block->ranks[i] < first_straight));
        draws[i] = found & all_if(block->board_size[i] < 5);
        made[i] = (int8_t)(class | is_bad);
    }
}

/* `first_hard` is the lowest rank of a straight. */
void PE_KERNEL(classify_block)(const pe_order *order, const uint8_t *own, int own_width, const uint8_t *boards,
                               int board_width, int count, int first_hard, pe_class_block *block, int8_t *made,
                               uint16_t *draws) {
    uint64_t own_bits[PE_CLASS_BLOCK], board_bits[PE_CLASS_BLOCK];
    for (int i = 0; i < count; i++, own += own_width, boards += board_width) {
        own_bits[i] = order->bit[own[0]] | order->bit[own[1]];
        for (int card = 2; card < own_width; card++) own_bits[i] |= order->bit[own[card]];
        board_bits[i] = order->bit[boards[0]] | order->bit[boards[1]] | order->bit[boards[2]];
        for (int card = 3; card < board_width; card++) board_bits[i] |= order->bit[boards[card]];
        block->board_size[i] = (int16_t)pe_count_bits(board_bits[i] & ~PE_NOT_IN_DECK);
    }
    PE_UNROLLED_FOR (int suit = 0; suit < 4; suit++)
        for (int i = 0; i < count; i++) {
            block->own[suit][i] = (mask)(own_bits[i] >> 16 * suit) & 0x1fff;
            block->board[suit][i] = (mask)(board_bits[i] >> 16 * suit) & 0x1fff;
        }
    if (order->exactly_two) classify_omaha(block, count, (int16_t)first_hard, (int16_t)order->first_flush, made, draws);
    else if (order->lowest_card) classify_two_cards(block, count, 4, (int16_t)first_hard, made, draws);
    else classify_two_cards(block, count, 0, (int16_t)first_hard, made, draws);
}
