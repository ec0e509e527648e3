# cython: language_level=3, show_performance_hints=False, cdivision=True, auto_pickle=False
"""The compiled search for one deck. It sees only tables, so it runs without the GIL.

one_deck.py says what it can search. The included files are a single unit, so that the C compiler
can inline across them.
"""

include "kernels/shared/basics.pxi"
include "kernels/one_deck/state.pxi"
include "kernels/one_deck/easier_game.pxi"
include "kernels/one_deck/settling.pxi"
include "kernels/one_deck/dead_ends.pxi"
include "kernels/one_deck/counted_places.pxi"
include "kernels/one_deck/packing.pxi"
include "kernels/shared/queue.pxi"
include "kernels/one_deck/scoring.pxi"
include "kernels/one_deck/moves.pxi"
include "kernels/shared/store.pxi"
include "kernels/shared/search.pxi"
include "kernels/shared/best_first.pxi"
include "kernels/shared/decider.pxi"
include "kernels/shared/counting.pxi"
include "kernels/one_deck/counting.pxi"
include "kernels/shared/lower_bound.pxi"
include "kernels/one_deck/lower_bound.pxi"
include "kernels/shared/proof_table.pxi"
include "kernels/one_deck/proof_moves.pxi"
include "kernels/one_deck/ranking.pxi"
include "kernels/shared/shorten.pxi"
include "kernels/shared/proof.pxi"
include "kernels/shared/shortener.pxi"


cdef class Searcher(Shortener):
    def __init__(self, rules, plan):
        self.read_rules(rules)
        self.search.rules.runs_move_when_full = runs_move_when_full(self.search.rules)
        choose_codes(self.search.rules)
        find_alike(self.search.rules)
        self.read_plan(plan)

    def set_root(self, bytes under):
        """Take in the position to search from, as `OneDeckSearcher.encode` gives it."""
        self.start_from(under)

    def decide(self, bytes under, max_positions, max_bytes, poll):
        """Returns the status, and the positions searched."""
        self.set_root(under)
        return self.decide_root(max_positions, max_bytes, poll)

    def judge(
        self, const uint64_t[::1] numbers, const uint8_t* deck, int cards_in_cells,
        uint64_t max_positions, max_bytes, poll,
    ):
        """Deal in rows and decide, deal by deal. Returns the statuses, and the positions each took.

        Both stop short at the one that `poll` interrupts.
        """
        cdef Py_ssize_t done = 0, count = numbers.shape[0]
        cdef uint8_t under[DECK]
        statuses, positions = bytearray(count), array("Q", bytes(8 * count))
        cdef uint8_t* status_of = statuses
        cdef uint64_t[::1] positions_of = positions
        self.limit(max_bytes, poll)
        with nogil:
            while done < count:
                deal(under, deck, self.search.rules.columns, numbers[done], cards_in_cells)
                self.start_from(under)
                status_of[done] = self.search_root(max_positions)
                positions_of[done] = self.search.positions
                if status_of[done] == INTERRUPTED:
                    break
                done += 1
        return bytes(statuses[:done]), positions[:done]

    cdef void start_from(self, const uint8_t* under) noexcept nogil:
        set_up_root(&self.root, self.search.rules, under)
        begin_trace(&self.opening)
