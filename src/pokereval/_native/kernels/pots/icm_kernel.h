/* The Malmuth-Harville model, in which each place goes to one of the players left with a chance in proportion to their
 * stacks. Both methods give each player's expected prize, and 0 to a player without chips.
 *
 * For a final table, the chance that a set of players fills the first places follows from the sets with one player
 * fewer. For a field there are too many sets. But the model is the same as giving each player an exponential time with
 * their stack as its rate, and paying them in order of time, so a player's expectation is an integral over time. */

#define EACH_ROW(row) for (int row = 0; row < PE_ICM_ROWS; row++)

/* `stacks` and `money` are [player][row]. `chances` has room for [set][row]. */
void PE_KERNEL(icm_by_sets)(const pe_finishing_sets *sets, const double *restrict stacks, const double *prizes,
                            double *restrict chances, double *restrict money) {
    const int32_t *others = sets->others, *larger = sets->larger;
    size_t set = 0;
    memset(money, 0, sets->players * PE_ICM_ROWS * sizeof *money);
    EACH_ROW (row) chances[row] = 1;
    for (int size = 0; size < sets->places; size++) {
        int count = sets->players - size, is_last = size + 1 == sets->places;
        size_t stop = set + sets->sets_of_size[size];
        if (!is_last)
            memset(chances + stop * PE_ICM_ROWS, 0, sets->sets_of_size[size + 1] * PE_ICM_ROWS * sizeof *chances);
        for (; set < stop; set++, others += count, larger += count) {
            /* The chips left are added up afresh, since taking a large stack from the total would lose the small ones.
             */
            double left[PE_ICM_ROWS], per_chip[PE_ICM_ROWS], prize[PE_ICM_ROWS];
            EACH_ROW (row) left[row] = 1e-290; /* so that nothing is divided by 0 once only empty stacks are left */
            for (int i = 0; i < count; i++)
                EACH_ROW (row) left[row] += stacks[others[i] * PE_ICM_ROWS + row];
            EACH_ROW (row) per_chip[row] = chances[set * PE_ICM_ROWS + row] / left[row];
            EACH_ROW (row) prize[row] = per_chip[row] * prizes[size];
            for (int i = 0; i < count; i++)
                EACH_ROW (row) money[others[i] * PE_ICM_ROWS + row] += prize[row];
            for (int i = 0; !is_last && i < count; i++)
                EACH_ROW (row)
                    chances[(size_t)larger[i] * PE_ICM_ROWS + row] +=
                        per_chip[row] * stacks[others[i] * PE_ICM_ROWS + row];
        }
    }
    for (int i = 0; i < sets->players * PE_ICM_ROWS; i++) money[i] *= stacks[i];
}

enum { MOST_FREQUENCIES = 64 };

/* Adds `weight` times each player's density of finishing at `time`, times their expected prize if they do.
 *
 * The number of players who have finished by then is a sum of independent coins. Its Fourier transform is a product
 * with a factor for each player, so one division leaves a player out. Only the frequencies are kept that are above
 * 1e-15, over a window of counts that holds all but as little of the chance. `scratch` has room for 3 numbers a player.
 */
void PE_KERNEL(icm_at_time)(const double *stacks, int players, const double *prizes, int places, double time,
                            double weight, double *restrict scratch, double *restrict money) {
    double *restrict done = scratch, *restrict waiting = scratch + players, *restrict expected = scratch + 2 * players;
    double mean = 0, variance = 0, cosine[MOST_FREQUENCIES], sine[MOST_FREQUENCIES], real[MOST_FREQUENCIES],
           imaginary[MOST_FREQUENCIES];
    for (int i = 0; i < players; i++) {
        waiting[i] = exp(-stacks[i] * time);
        done[i] = 1 - waiting[i];
        mean += done[i];
        variance += done[i] * waiting[i];
        expected[i] = 0;
    }
    double reach = 8 * sqrt(variance) + 9;
    int first = mean > reach ? (int)(mean - reach) : 0, last = mean + reach < players ? (int)(mean + reach) : players;
    /* An odd window has no frequency at which a fair coin's factor is 0. */
    int window = (last - first + 1) | 1, frequencies = 0;
    for (; 2 * frequencies < window && frequencies < MOST_FREQUENCIES; frequencies++) {
        double angle = 6.283185307179586 * frequencies / window;
        if ((variance - 0.25) * (1 - cos(angle)) > 35) break;
        cosine[frequencies] = cos(angle), sine[frequencies] = sin(angle);
        real[frequencies] = 1, imaginary[frequencies] = 0;
    }
    for (int i = 0; i < players; i++)
        for (int f = 0; f < frequencies; f++) {
            double a = waiting[i] + done[i] * cosine[f], b = done[i] * sine[f], before = real[f];
            real[f] = before * a - imaginary[f] * b;
            imaginary[f] = before * b + imaginary[f] * a;
        }
    for (int f = 0; f < frequencies; f++) {
        double start = 6.283185307179586 * (f * first % window) / window, turn_real = cos(start),
               turn_imaginary = -sin(start);
        double prize_real = 0, prize_imaginary = 0, scale = (f ? 2.0 : 1.0) / window;
        for (int place = first; place < first + window && place < places; place++) {
            double before = turn_real;
            prize_real += prizes[place] * turn_real;
            prize_imaginary += prizes[place] * turn_imaginary;
            turn_real = before * cosine[f] + turn_imaginary * sine[f];
            turn_imaginary = turn_imaginary * cosine[f] - before * sine[f];
        }
        double c = scale * (real[f] * prize_real - imaginary[f] * prize_imaginary);
        double d = scale * (real[f] * prize_imaginary + imaginary[f] * prize_real);
        for (int i = 0; i < players; i++) {
            double a = waiting[i] + done[i] * cosine[f], b = done[i] * sine[f];
            expected[i] += (c * a + d * b) / (a * a + b * b);
        }
    }
    for (int i = 0; i < players; i++) money[i] += weight * stacks[i] * waiting[i] * expected[i];
}
