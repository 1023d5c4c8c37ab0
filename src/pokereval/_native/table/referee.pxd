from pokereval._native.table.state cimport Hand, Log, Rules

cdef int read_rules(Rules *rules, setup, evaluators) except -1


cdef class Referee:
    cdef Rules rules
    cdef Hand hand
    cdef Log log
    cdef Py_ssize_t log_room
    cdef object evaluators

    cdef int make_room(self) except -1
    cdef int checked(self, int seat) except -1
