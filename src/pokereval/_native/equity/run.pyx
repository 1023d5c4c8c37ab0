"""Lets Python run a method a few parts at a time."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int64_t

import numpy as np

from pokereval._native.equity.answers cimport totals_size
from pokereval._native.equity.costs cimport MethodName
from pokereval._native.equity.method cimport NO_ANSWER, NO_MEMORY, Job, Method, close_job, finish_totals, open_job
from pokereval._native.equity.planner cimport OneSpot, checked_totals, thread_scratch

cnp.import_array()


class Imprecise(Exception):
    """Nearly all the weight is blocked, so a method that takes that off would leave rounding error for the rest."""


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
        if status:
            raise Imprecise if status == NO_ANSWER else MemoryError

    def __dealloc__(self):
        close_job(&self.job)

    @property
    def work(self):
        """The number of parts, their cost, and that of beginning on some of them."""
        return self.job.parts, self.job.cost_ns, self.job.start_ns

    @property
    def deals(self):
        """In sampling: the deals made before these parts, those of one part, and about how many there will be."""
        return self.job.deals_before, self.job.part_deals, self.job.deals_planned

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
        if status:
            raise Imprecise if status == NO_ANSWER else MemoryError
        return totals

    def goes_on(self, cnp.ndarray totals not None):
        """Take the totals of all the parts, and say whether there are new parts. If not, the totals are finished."""
        cdef double *sums = checked_totals(self.job.spot, totals)
        if self.method.goes_on(&self.job, sums):
            return True
        finish_totals(&self.job, sums)
        return False
