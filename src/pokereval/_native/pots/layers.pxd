from libc.stdint cimport int16_t, int64_t, uint32_t, uint64_t

ctypedef fused amount:
    int64_t
    double


cdef struct Rake:
    int64_t numerator, denominator, cap
    bint needs_flop


cdef struct Showing:
    int seats, button, boards
    const int16_t *high  # [board][seat]; 0 for a seat that claims nothing
    const int16_t *low  # may be NULL in a game with no low


cdef uint32_t standing_seats(const amount *bets, const amount *antes, int seats, uint32_t folded,
                             uint32_t has_cards) noexcept nogil
cdef int layer_pots(const amount *bets, const amount *antes, int seats, uint32_t standing, amount *refunds,
                    amount *pots, uint32_t *eligible) noexcept nogil
cdef int layer_short_antes(const amount *bets, const amount *antes, int seats, uint32_t standing, amount *refunds,
                           amount *pots, uint32_t *eligible) noexcept nogil
cdef int64_t portion(uint64_t whole, uint64_t part, uint64_t parts) noexcept nogil
cdef int64_t rake_of(int64_t total, const Rake *rake, bint saw_flop) noexcept nogil
cdef void take_rake(const int64_t *pots, int count, const Rake *rake, bint saw_flop, int64_t *taken) noexcept nogil
cdef int award_pot(int64_t chips, uint32_t claiming, const Showing *showing, int64_t *payouts,
                   int64_t *log) noexcept nogil
