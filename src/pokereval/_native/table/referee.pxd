from libc.stdint cimport uint8_t

from pokereval._native.table.state cimport DECK_ROOM, Hand, Log, Rules

cdef int read_rules(Rules *rules, setup, evaluators) except -1


cdef class Referee:
    cdef Rules rules
    cdef Hand hand
    cdef uint8_t cards[DECK_ROOM]
    cdef readonly Py_ssize_t moves_made
    cdef Log log
    cdef Py_ssize_t log_room
    cdef object evaluators

    cdef int make_room(self) except -1
    cdef int checked(self, int seat) except -1
