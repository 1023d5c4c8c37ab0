"""Finds which of a hand's cards make its rank, with kernels/ranking/playing_kernel.h."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memcpy

from pokereval._native.arrays cimport data_of, kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.cards.rows cimport BUFFER, Rows
from pokereval._native.cards.text cimport DECK
from pokereval._native.kernels cimport (PE_NO_CARD, PE_NO_FACE, PE_OF_ONE_SUIT, PE_SETS, PE_SPILL, pe_lay_out_hand,
                                        pe_playing, pe_rows, pe_rows_after, pe_rows_at)
from pokereval._native.ranking.evaluator cimport Evaluator

cnp.import_array()

cdef enum:
    RANKED_AT_ONCE = 4096

NO_FACE, OF_ONE_SUIT = PE_NO_FACE, PE_OF_ONE_SUIT


@cython.final
cdef class CardPicker:
    """`faces` is what faces_by_rank gives."""

    cdef Evaluator evaluator
    cdef list arrays
    cdef const uint8_t *faces
    cdef int ranks

    def __init__(self, Evaluator evaluator not None, faces):
        self.evaluator, self.arrays, self.ranks = evaluator, [], len(faces)
        self.faces = <const uint8_t *>kept_data(self.arrays, faces, cnp.NPY_UINT8)

    def pick(self, bytes own not None, bytes board not None, int rank):
        """The cards that play in one valid hand."""
        cdef pe_playing block
        cdef int i
        if len(own) > DECK or len(board) > DECK or not 0 < rank < self.ranks:
            raise ValueError("not a hand")
        pe_lay_out_hand(&block, own, len(own), board, len(board), self.faces + 8 * rank)
        kernels.find_playing(&self.evaluator.order, &block, 1)
        return tuple([block.playing[i][0] for i in range(5) if block.playing[i][0] != PE_NO_CARD])

    cdef void pick_block(self, pe_rows own, pe_rows board, const int16_t *ranks, Py_ssize_t count,
                         uint8_t *out) noexcept nogil:
        """For up to PE_SETS hands. `out` needs PE_SPILL more bytes."""
        cdef uint8_t faces[5 * PE_SETS + 8]
        cdef const uint8_t *by_rank = self.faces
        cdef pe_playing block
        cdef Py_ssize_t row
        for row in range(count):
            memcpy(faces + 5 * row, by_rank + 8 * max(ranks[row], 0), 8)
        block.board_size, block.own_size = board.size, own.size
        kernels.columns_of_rows(pe_rows_at(faces, 5), count, block.faces[0])
        kernels.columns_of_rows(board, count, block.cards[0])
        kernels.columns_of_rows(own, count, block.cards[board.size])
        kernels.find_playing(&self.evaluator.order, &block, count)
        kernels.rows_of_columns(block.playing[0], 5, count, out)

    def evaluate_rows(self, Rows own not None, Rows board not None, bint own_is_padded, Py_ssize_t start,
                      cnp.ndarray ranks not None, cnp.ndarray cards not None):
        """Fill `ranks` and `cards` from row `start` on. Returns the first bad row, or -1 if none is."""
        cdef int16_t *rank = <int16_t *>data_of(ranks, cnp.NPY_INT16)
        cdef uint8_t *playing = <uint8_t *>data_of(cards, cnp.NPY_UINT8)
        cdef uint8_t own_buffer[BUFFER]
        cdef uint8_t board_buffer[BUFFER]
        cdef uint8_t picked[5 * PE_SETS + PE_SPILL]
        cdef pe_rows own_rows, board_rows
        cdef Py_ssize_t done = 0, first_bad = -1, count, good, step, total = ranks.shape[0]
        with nogil:
            while done < total:
                count = min(total - done, own.block(), board.block(), <Py_ssize_t>RANKED_AT_ONCE)
                own_rows = own.read_ahead(start + done, count, own_buffer)
                board_rows = board.read_ahead(start + done, count, board_buffer)
                good = self.evaluator.rank_block(own_rows, board_rows, own_is_padded, count, rank + done)
                if good < count and first_bad < 0:
                    first_bad = start + done + good
                while count:
                    step = min(count, <Py_ssize_t>PE_SETS)
                    if 5 * (total - done - step) >= PE_SPILL:
                        self.pick_block(own_rows, board_rows, rank + done, step, playing + 5 * done)
                    else:
                        self.pick_block(own_rows, board_rows, rank + done, step, picked)
                        memcpy(playing + 5 * done, picked, 5 * step)
                    own_rows, board_rows = pe_rows_after(own_rows, step), pe_rows_after(board_rows, step)
                    done, count = done + step, count - step
        return first_bad
