/* Reads hands that are plainly written, as "AsKd" or "As Kd", side by side. text.h reads all the others.
 *
 * In: the texts' letters and their lengths, as columns that are PE_SETS apart, with `step` letters for each of `width`
 * cards. Out: padded columns of cards, and a mark for each text that is plain. Compilers vectorise the loops. */

PE_INLINE uint8_t byte_if(int condition) { return (uint8_t)-condition; }

/* The place of a letter in `names`, in either case, plus one; or 0. */
PE_INLINE uint8_t place_among(uint8_t letter, const char *names, int count) {
    uint8_t place = 0;
    PE_EACH (i, 0, count) place |= byte_if((letter | 32) == names[i]) & (i + 1);
    return place;
}

PE_INLINE void read_card_column(const uint8_t *restrict letters, const uint8_t *restrict lengths, uint8_t start,
                                int has_space, uint8_t *restrict cards, uint8_t *restrict is_plain) {
    for (int i = 0; i < PE_SETS; i++) {
        uint8_t first = letters[i], digit = (uint8_t)(first - '2'), high = place_among(first, "tjqka", 5);
        uint8_t suit = place_among(letters[PE_SETS + i], "cdhs", 4), rank = high ? high + 7 : digit;
        uint8_t is_there = byte_if(lengths[i] > (uint8_t)(start - has_space));
        uint8_t is_card = (byte_if(digit < 8) | byte_if(high != 0)) & byte_if(suit != 0) &
                          byte_if(lengths[i] >= (uint8_t)(start + 2));
        if (has_space) is_card &= byte_if(letters[i - PE_SETS] == ' ');
        cards[i] = (uint8_t)(4 * rank + suit - 1) | ~is_there;
        is_plain[i] &= is_card | ~is_there;
    }
}

void PE_KERNEL(read_plain_texts)(const uint8_t *letters, const uint8_t *lengths, int step, int width, uint8_t *cards,
                                 uint8_t *restrict is_plain) {
    uint8_t longest = (uint8_t)(step * (width - 1) + 2);
    for (int i = 0; i < PE_SETS; i++) is_plain[i] = byte_if(lengths[i] <= longest);
    for (int card = 0; card < width; card++, letters += step * PE_SETS, cards += PE_SETS) {
        if (step == 3 && card) read_card_column(letters, lengths, (uint8_t)(step * card), 1, cards, is_plain);
        else read_card_column(letters, lengths, (uint8_t)(step * card), 0, cards, is_plain);
    }
}
