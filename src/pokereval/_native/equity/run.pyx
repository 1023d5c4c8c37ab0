"""Lets Python run a method a few parts at a time."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int64_t

import numpy as np

from pokereval._native.equity.answers cimport totals_size
from pokereval._native.equity.costs cimport MethodName
from pokereval._native.equity.method cimport (GOES_ON, NO_ANSWER, NO_MEMORY, Job, Method, close_job, finish_totals,
                                              open_job)
from pokereval._native.equity.planner cimport OneSpot, checked_totals, thread_scratch

cnp.import_array()


class Imprecise(Exception):
    """Nearly all the weight is blocked, so a method that takes that off would leave rounding error for the rest."""


cdef int check_status(int status) except -1:
    if status:
        raise Imprecise if status == NO_ANSWER else MemoryError
    return 0


@cython.final
cdef class Run:
    """One method at work on one spot, a few parts at a time. Sampling may be given the JointRanges to draw from."""

    cdef OneSpot spot
    cdef MethodName name
    cdef Method method
    cdef object joint
    cdef Job job

    def __init__(self, OneSpot spot not None, MethodName name, double cost_ns, joint=None):
        cdef int status
        self.spot, self.name, self.method, self.joint = spot, name, <Method>spot.planner.method(name), joint
        open_job(&self.job, &spot.spot, cost_ns)
        self.job.state = NULL if joint is None else <void *>joint
        with nogil:
            status = self.method.prepare(&self.job)
        check_status(status)

    def __dealloc__(self):
        close_job(&self.job)

    @property
    def work(self):
        """The number of parts, their cost, and that of beginning on some of them."""
        return self.job.parts, self.job.cost_ns, self.job.start_ns

    @property
    def progress(self):
        """The work done before these parts, that of one part, and about how much there will be in all."""
        if not self.job.planned:
            return 0, 1, self.job.parts
        return self.job.done_before, self.job.part_size, self.job.planned

    def add(self, int64_t start, int64_t stop):
        """Give the totals of some parts."""
        cdef cnp.ndarray totals = np.zeros(totals_size(self.job.spot))
        cdef void *scratch = thread_scratch().area(self.name, self.method.scratch_size)
        cdef int status = NO_MEMORY if scratch == NULL else 0
        if not 0 <= start <= stop <= self.job.parts:
            raise ValueError("no such parts")
        if start < stop and not status:
            with nogil:
                status = self.method.add(&self.job, start, stop, scratch, <double *>cnp.PyArray_DATA(totals))
        check_status(status)
        return totals

    def goes_on(self, cnp.ndarray totals not None):
        """Take the totals of all the parts, and say whether there are new parts. If not, the totals are finished."""
        cdef double *sums = checked_totals(self.job.spot, totals)
        cdef int status
        with nogil:
            status = self.method.end_stage(&self.job, sums)
        if status == GOES_ON:
            return True
        check_status(status)
        finish_totals(&self.job, sums)
        return False
