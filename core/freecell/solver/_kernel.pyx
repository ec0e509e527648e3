# cython: language_level=3, show_performance_hints=False, cdivision=True, auto_pickle=False
"""The compiled search. It sees only tables, so it runs without the GIL.

This file is its Python face. The included ones are a single unit, so that the C compiler can
inline across them.
"""

from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport PyObject
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcmp, memcpy, memset

from array import array

include "_state.pxi"
include "_store.pxi"
include "_scoring.pxi"
include "_moves.pxi"
include "_search.pxi"
include "_shorten.pxi"

cdef enum:
    SCOUTS_HASTE = 2  # a card waits only for lower cards, and goes this many ranks before them


cdef class Searcher:
    """Searches under one set of rules, by a plan from plans.py. Not for two threads at once."""

    cdef Rules rules
    cdef State root
    cdef Search search
    cdef Team scouts
    cdef uint64_t scouting
    cdef Team provers
    cdef Scoring shortener

    def __init__(self, tables, plan):
        cdef Rules* rules = &self.rules
        cdef int card, onto
        rules.columns, rules.cells = tables.columns, len(tables.cells)
        rules.fills = tables.fills
        rules.roomier_is_better = tables.roomier_is_better
        for onto in range(DECK):
            rules.takes[onto] = tables.takes[onto]
            rules.waits_for[onto] = tables.waits_for[onto]
            for card in range(DECK):
                rules.goes_on[card] |= <Cards>has(rules.takes[onto], card) << onto
        for to_empty, by_free in enumerate(tables.limits):
            for free_cells, by_empty in enumerate(by_free):
                for empty, limit in enumerate(by_empty):
                    rules.limits[to_empty][space_of(free_cells, empty)] = limit
        self.enlist(&self.scouts, plan.scouts, True)
        self.enlist(&self.provers, plan.provers, False)
        self.scouting = plan.scouting
        self.shortener.weights = plan.shortener
        prepare(&self.shortener, rules)

    cdef enlist(self, Team* team, planned, bint narrow):
        cdef int card
        team.size = min(len(planned.members), MOST_MEMBERS)
        team.turn, team.narrow = planned.turn, narrow
        team.rules = self.rules
        if narrow:
            for card in range(DECK):
                team.rules.waits_for[card] = (self.rules.takes[card] & lower_ranks(card)) >> 4 * SCOUTS_HASTE
        for index in range(team.size):
            team.members[index].weights = planned.members[index]
            prepare(&team.members[index], &self.rules)

    def __dealloc__(self):
        release(&self.search.store)

    @property
    def work(self):
        """All that this searcher has done, in units that repeat exactly and follow CPU time."""
        return work_done(&self.search)

    def decide(self, bytes start, uint64_t max_positions, max_bytes, poll):
        """Returns the ending, and the positions searched."""
        cdef int ending
        self.limit(max_bytes, poll)
        set_up(&self.root, &self.rules, start)
        with nogil:
            ending = self.search_root(max_positions)
        return ending, self.search.positions

    def judge(
        self, const uint64_t[::1] numbers, const uint8_t* deck, int cards_in_cells,
        uint64_t max_positions, max_bytes, poll,
    ):
        """Deal in rows and decide, deal by deal. Returns the endings, and the positions each took.

        Both stop short at the one that `poll` interrupts.
        """
        cdef Py_ssize_t done = 0, count = numbers.shape[0]
        cdef uint8_t under[DECK]
        endings, positions = bytearray(count), array("Q", bytes(8 * count))
        cdef uint8_t* ending_of = endings
        cdef uint64_t[::1] positions_of = positions
        self.limit(max_bytes, poll)
        with nogil:
            while done < count:
                deal(under, deck, self.rules.columns, numbers[done], cards_in_cells)
                set_up(&self.root, &self.rules, under)
                ending_of[done] = self.search_root(max_positions)
                positions_of[done] = self.search.positions
                if ending_of[done] == INTERRUPTED:
                    break
                done += 1
        return bytes(endings[:done]), positions[:done]

    def line(self, uint64_t work, max_bytes, poll):
        """The steps of the win just found, made shorter with about so much `work`."""
        steps = self.steps(&self.root, True)
        # The work is shared out over a line's length, so a first rough pass widens the second.
        for share in (work // 20, work) if work else ():
            steps = self.shorten(steps, share, max_bytes, poll)
        return steps

    cdef shorten(self, steps, uint64_t work, max_bytes, poll):
        cdef Route route
        cdef bytes flat = bytes([part for step in steps for part in step])
        cdef int length, ending
        points = bytearray(sizeof(Waypoint) * len(steps))
        route.points = <Waypoint*><char*>points
        self.limit(max_bytes, poll)
        self.search.rules = &self.rules
        length = survey_route(&route, &self.root, &self.rules, flat, len(steps))
        with nogil:
            ending = beam(&self.search, &self.root, &self.shortener, &route, work // (length + 1))
        return self.steps(&self.root, False) if ending == WON else steps

    cdef limit(self, uint64_t max_bytes, poll):
        self.search.max_bytes, self.search.poll = max_bytes, <PyObject*>poll

    cdef int search_root(self, uint64_t max_positions) except -1 nogil:
        """Let the scouts try for a quick win. Only the provers, who try every move, say "lost"."""
        cdef Search* search = &self.search
        cdef const State* root = &self.root
        cdef int ending
        search.positions = 0
        if self.scouting:
            ending = best_first(search, root, &self.scouts, min(self.scouting, max_positions))
            if ending == WON or ending == INTERRUPTED:
                return ending
        return best_first(search, root, &self.provers, max_positions)

    cdef list steps(self, const State* root, bint tidily):
        """The single steps that lead from the root to the store's last node."""
        cdef const Store* store = &self.search.store
        cdef size_t index = store.node_count - 1
        cdef State state = root[0]
        cdef Trace trace
        cdef int at
        moves, steps = [], []
        while index:
            moves.append(store.nodes[index].move)
            index = store.nodes[index].parent
        trace.length = 0
        while True:
            settle(&state, self.search.rules, tidily, &trace)
            for at in range(0, trace.length, 2):
                steps.append((trace.steps[at], trace.steps[at + 1]))
            if not moves:
                return steps
            trace.length = 0
            play(&state, moves.pop(), &trace)
