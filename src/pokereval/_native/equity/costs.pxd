from pokereval._native.equity.spot cimport Spot, open_cards


cpdef enum MethodName:
    KNOWN_HANDS, ASSIGNMENTS, COMBO_LEVELS, THREE_RANGES, TWO_OPPONENTS, TWO_RANDOM, RUNOUT_RANKS, OMAHA_UNKNOWN
    OMAHA_LIST, OMAHA_CLASSES, BLOCKERS, COMPLETIONS, SWEPT_COMPLETIONS, DOUBLE_BOARD, RIVER_SWEEPS, SAMPLING


cdef enum:
    METHOD_COUNT = 16
    # A count that would take longer is worth finding the deals that differ only by their suits.
    SYMMETRY_NS = 1000000
    SUITS_IGNORED_NS = SYMMETRY_NS // 24  # so a plan that is quicker than this holds for any suits
    SLOW_ROW_NS = 1000000  # rows that are quicker are never refused, however many there are
    COHORT_START_NS = 200000
    PILOT_SETS = 1024


cdef struct Plan:
    MethodName method
    double cost_ns


cdef struct Pace:
    # Of sampling. The ranged hands are drawn once for a set of several `rounds`, each of which is a deal.
    double set_ns, round_ns
    int rounds
    bint is_small  # so few deals meet any standard error that a pilot would save nothing


cdef double hand_count(const Spot *spot, int player) noexcept nogil
cdef double runouts_of_a_deal(const Spot *spot) noexcept nogil
cdef void estimate(const Spot *spot, double *costs) noexcept nogil
cdef double cohort_ns(const Spot *spot, double hands, double patterns) noexcept nogil
cdef Pace sampling_pace(const Spot *spot, double fit_rate) noexcept nogil
cdef double sampling_ns(const Spot *spot, Pace pace) noexcept nogil
cdef Plan choose_plan(const Spot *spot) noexcept nogil


cdef inline bint can_look_up(const Spot *spot) noexcept nogil:
    return (spot.rules.has_match_ups and spot.players == 2 and not spot.board_size
            and open_cards(spot, 0) == spot.rules.deck)
