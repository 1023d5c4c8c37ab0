cimport cython
cimport numpy as cnp
from libc.stdint cimport int64_t

from pokereval._native.equity.answers cimport clear_totals, write_answer
from pokereval._native.equity.costs cimport METHOD_COUNT, MethodName, Plan
from pokereval._native.equity.method cimport Job, Method
from pokereval._native.equity.spot cimport Cards, Fault, Rules, Spot
from pokereval._native.kernels cimport PE_COMBOS

cdef enum:
    HOLDS_GIL_NS = 20000  # too short to be worth releasing the GIL


@cython.final
cdef class Scratch:
    cdef void *areas[METHOD_COUNT]
    cdef double totals[2 * PE_COMBOS]
    cdef Job job  # the latest
    cdef void *method  # that job's, if it needs no preparing for another spot of its kind; else NULL
    cdef void *method_area

    cdef void *area(self, MethodName name, size_t size) noexcept nogil


@cython.final
cdef class Planner:
    cdef Rules rules
    cdef void *methods[METHOD_COUNT]
    cdef dict built
    cdef object evaluators, build, long_spots

    cdef void *method(self, MethodName name) except NULL nogil
    cdef void *build_method(self, MethodName name) except NULL with gil
    cdef int answer(self, Spot *spot, Plan plan, Scratch scratch, workers, progress, double *out) except -1 nogil
    cdef int report_end(self, progress, int64_t total) except -1 with gil
    cdef int answer_in_python(self, const Spot *spot, workers, progress, double *out) except -1 with gil


@cython.final
cdef class OneSpot:
    cdef readonly Planner planner
    cdef Spot spot
    cdef Fault fault
    cdef object kept  # what owns its ranges

    cdef Plan chosen_plan(self) noexcept
    cdef OneSpot copy(self)
    cdef Fault read(self, players, boards, dead) except *
    cpdef cnp.ndarray answer(self, workers, progress)


cdef Scratch thread_scratch()
cdef double *checked_totals(const Spot *spot, cnp.ndarray totals) except NULL
cdef int list_ranges(const Cards *cards, const Spot *spot) except -1 with gil


cdef inline bint answer_again(Scratch scratch, double *out) noexcept nogil:
    """Answer the thread's latest spot once its cards have changed. False if that takes more, or finds no deal."""
    if scratch.method == NULL:
        return False
    clear_totals(scratch.job.spot, scratch.totals)
    if (<Method>scratch.method).add(&scratch.job, 0, scratch.job.parts, scratch.method_area, scratch.totals):
        return False
    return write_answer(scratch.job.spot, scratch.totals, scratch.job.spot.scale, out)
