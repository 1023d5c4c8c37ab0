from libc.stdint cimport int8_t, int16_t, int64_t, uint32_t, uint64_t

from pokereval._native.kernels cimport PE_SEATS

ctypedef fused amount:
    int64_t
    double


cdef struct Rake:
    int64_t numerator, denominator, cap
    bint needs_flop


cdef struct Showing:
    # How a hand ended.
    int seats, button, boards
    const int16_t *high  # [board][seat]; 0 for a seat that claims nothing. May be NULL if no pot is contested.
    const int16_t *low  # may be NULL in a game with no low
    const int8_t *muck_order
    int muck_count
    bint saw_flop


cdef struct Layers:
    # A hand's pots, the main pot first.
    int64_t chips[PE_SEATS]
    uint32_t eligible[PE_SEATS]
    int count


cdef struct Award:
    int64_t chips
    int pot, seat, side, board


cdef struct Receipt:
    int64_t rakes[PE_SEATS]  # by pot
    Award *awards  # with room for every seat on both sides of every board of every pot
    int count


cdef uint32_t standing_seats(const amount *bets, const amount *antes, int seats, uint32_t folded,
                             uint32_t has_cards) noexcept nogil
cdef int layer_pots(const amount *bets, const amount *antes, int seats, uint32_t standing, amount *refunds,
                    amount *pots, uint32_t *eligible) noexcept nogil
cdef int layer_short_antes(const amount *bets, const amount *antes, int seats, uint32_t standing, amount *refunds,
                           amount *pots, uint32_t *eligible) noexcept nogil
cdef int64_t portion(uint64_t whole, uint64_t part, uint64_t parts) noexcept nogil
cdef int64_t rake_of(int64_t total, const Rake *rake, bint saw_flop) noexcept nogil
cdef void add_house_money(Layers *pots, int64_t chips) noexcept nogil
cdef void pay_pots(const Layers *pots, const Showing *showing, const Rake *rake, int64_t *payouts,
                   Receipt *receipt) noexcept nogil
