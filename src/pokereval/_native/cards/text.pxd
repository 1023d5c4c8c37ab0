from libc.stdint cimport uint8_t

cdef enum:
    DECK = 52  # the most cards in one hand, and so the room that read_hand needs

cdef int read_hand(object hand, bint jokers, uint8_t *out, bint nulls_pad=*) except -2
