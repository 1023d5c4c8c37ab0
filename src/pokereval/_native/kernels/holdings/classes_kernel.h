/* Classifies two-card hands side by side, as 13-bit masks of ranks, one for each suit.
 *
 * In: valid hands on flops, turns and rivers, as the bits of their own cards and of their boards, with their ranks.
 * Out: each one's Made and Draw. Only shifts, logic and comparisons are used, so compilers vectorise the loop. It
 * leaves the few harder hands, marked PE_UNCLASSIFIED, to classes.pyx: those that are a straight or better, and those
 * whose straight draw might be the board's own. */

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

PE_INLINE void classify_masks(const pe_class_block *restrict block, int count, int lowest, int16_t first_hard,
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

/* `first_hard` is the lowest rank of a straight. */
void PE_KERNEL(classify_block)(const pe_order *order, const uint8_t *own, int own_width, const uint8_t *boards,
                               int board_width, int count, int first_hard, pe_class_block *block, int8_t *made,
                               uint16_t *draws) {
    uint64_t own_bits[PE_CLASS_BLOCK], board_bits[PE_CLASS_BLOCK];
    for (int i = 0; i < count; i++, own += own_width, boards += board_width) {
        own_bits[i] = order->bit[own[0]] | order->bit[own[1]];
        board_bits[i] = order->bit[boards[0]] | order->bit[boards[1]] | order->bit[boards[2]];
        for (int card = 3; card < board_width; card++) board_bits[i] |= order->bit[boards[card]];
        block->board_size[i] = (int16_t)pe_count_bits(board_bits[i] & ~PE_NOT_IN_DECK);
    }
    PE_UNROLLED_FOR (int suit = 0; suit < 4; suit++)
        for (int i = 0; i < count; i++) {
            block->own[suit][i] = (mask)(own_bits[i] >> 16 * suit);
            block->board[suit][i] = (mask)(board_bits[i] >> 16 * suit) & 0x1fff;
        }
    if (order->lowest_card) classify_masks(block, count, 4, (int16_t)first_hard, made, draws);
    else classify_masks(block, count, 0, (int16_t)first_hard, made, draws);
}
