# The search for a verdict, as Python sees it.
#
# Provides: the class `Decider`, on which each kernel's `Searcher` builds.
# Expects: best_first.pxi; the kernel's `Trace`, `begin_trace`, `traced_steps` and `prepare`; and a
# subclass that reads the rules and the plan, and sets `root` and `opening`.

from array import array


cdef class Decider:
    """Searches under one set of rules, by a plan from plans.py. Not for two threads at once."""

    cdef State root
    cdef Trace opening  # the steps that settled the root
    cdef Search search
    cdef SearchGroup narrow
    cdef uint64_t narrow_until
    cdef SearchGroup complete
    cdef uint64_t easier_game_from

    cdef read_rules(self, rules):
        """What both kernels keep of an `EncodedRules`."""
        cdef Rules* own = self.search.rules
        cdef int card, onto
        own.columns, own.cells = rules.columns, len(rules.cells)
        own.fills, own.roomier_is_better = rules.fills, rules.roomier_is_better
        own.single_cards = rules.longest_move == 1
        for onto in range(DECK):
            own.takes[onto], own.waits_for[onto] = rules.takes[onto], rules.waits_for[onto]
            for card in range(DECK):
                own.goes_on[card] |= <Cards>has(own.takes[onto], card) << onto
        for to_empty, by_free in enumerate(rules.limits):
            for free_cells, by_empty in enumerate(by_free):
                for empty, limit in enumerate(by_empty):
                    own.limits[to_empty][space_of(free_cells, empty)] = limit

    cdef read_plan(self, plan):
        self.read_group(&self.narrow, plan.narrow, True)
        self.read_group(&self.complete, plan.complete, False)
        self.narrow_until, self.easier_game_from = plan.narrow_until, plan.easier_game_from
        self.search.closer_look_from = plan.easier_game_from

    cdef read_group(self, SearchGroup* group, planned, bint narrow):
        group.size = min(len(planned.weights), MOST_SEARCHES)
        group.turn, group.narrow = planned.turn, narrow
        for index in range(group.size):
            group.members[index].weights = planned.weights[index]
            prepare(&group.members[index], self.search.rules)

    def __dealloc__(self):
        release(&self.search.store)
        free(self.search.store.recent)
        free(self.search.pool.entries)
        forget_closer_look(&self.search.closer_look)

    @property
    def work(self):
        """All that this searcher has done, in units that repeat exactly and follow CPU time."""
        return work_done(&self.search)

    cdef tuple decide_root(self, uint64_t max_positions, max_bytes, poll):
        cdef int status
        self.limit(max_bytes, poll)
        with nogil:
            status = self.search_root(max_positions)
        return status, self.search.positions

    def winning_moves(self):
        """The search moves of the win just found. They mean something only to this searcher."""
        cdef const Store* store = &self.search.store
        cdef size_t index = store.count - 1
        moves = []
        while index:
            moves.append(link_of(store, index).move)
            index = link_of(store, index).parent
        return moves[::-1]

    def steps(self, list moves):
        """The single steps that search moves come to."""
        cdef State state = self.root
        cdef Trace trace = self.opening
        steps = traced_steps(&trace)
        for move in moves:
            trace.length = 0
            make(&state, &self.search, move, &trace)
            steps += traced_steps(&trace)
        return steps

    cdef limit(self, uint64_t max_bytes, poll):
        self.search.max_bytes, self.search.poll = max_bytes, <PyObject*>poll

    cdef int search_root(self, uint64_t max_positions) except -1 nogil:
        """Try for a quick win with the narrow searches. Only the complete ones can say "lost"."""
        cdef Search* search = &self.search
        cdef State easier_root
        cdef uint64_t until
        cdef int status
        search.positions, search.rules.in_easier_game = 0, False
        forget_closer_look(&search.closer_look)
        settle(&self.root, search.rules, 0, &self.opening)
        if self.narrow_until:
            until = min(self.narrow_until, max_positions)
            status = best_first(search, &self.root, &self.narrow, until)
            if status == WON or status == INTERRUPTED or status == NO_MEMORY:
                return status
        if search.rules.has_easier_game:
            until = min(self.easier_game_from, max_positions)
            status = best_first(search, &self.root, &self.complete, until)
            if status != POSITIONS:
                return status
            search.rules.in_easier_game = True
            easier_root = self.root
            enter_easier_game(&easier_root, search.rules)
            status = best_first(search, &easier_root, &self.complete, max_positions)
            search.rules.in_easier_game = False
            if status != WON:  # a win there says nothing of the real game
                return status
        return best_first(search, &self.root, &self.complete, max_positions)
