# The search for a verdict, as Python sees it in either kernel.

from array import array


cdef class Decider:
    """Searches under one set of rules, by a plan from plans.py. Not for two threads at once."""

    cdef State root
    cdef Trace opening  # the steps that settled the root
    cdef Search search
    cdef Team scouts
    cdef uint64_t scouting
    cdef Team provers
    cdef uint64_t before_blurring

    cdef read_rules(self, rules):
        """What both kernels keep of an `EncodedRules`."""
        cdef Rules* own = self.search.rules
        cdef int card, onto
        own.columns, own.cells = rules.columns, len(rules.cells)
        own.fills, own.roomier_is_better = rules.fills, rules.roomier_is_better
        for onto in range(DECK):
            own.takes[onto], own.waits_for[onto] = rules.takes[onto], rules.waits_for[onto]
            for card in range(DECK):
                own.goes_on[card] |= <Cards>has(own.takes[onto], card) << onto
        for to_empty, by_free in enumerate(rules.limits):
            for free_cells, by_empty in enumerate(by_free):
                for empty, limit in enumerate(by_empty):
                    own.limits[to_empty][space_of(free_cells, empty)] = limit

    cdef read_plan(self, plan):
        self.enlist(&self.scouts, plan.scouts.members, plan.scouts.turn, True)
        self.enlist(&self.provers, plan.provers.members, plan.provers.turn, False)
        self.scouting, self.before_blurring = plan.scouting, plan.before_blurring

    cdef enlist(self, Team* team, members, uint64_t turn, bint narrow):
        team.size, team.turn, team.narrow = min(len(members), MOST_MEMBERS), turn, narrow
        for index in range(team.size):
            team.members[index].weights = members[index]
            prepare(&team.members[index], self.search.rules)

    def __dealloc__(self):
        release(&self.search.store)
        free(self.search.store.recent)
        free(self.search.pool.entries)

    @property
    def work(self):
        """All that this searcher has done, in units that repeat exactly and follow CPU time."""
        return work_done(&self.search)

    cdef tuple decide_root(self, uint64_t max_positions, max_bytes, poll):
        cdef int ending
        self.limit(max_bytes, poll)
        with nogil:
            ending = self.search_root(max_positions)
        return ending, self.search.positions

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
        """Let the scouts try for a quick win. Only the provers, who try every move, say "lost"."""
        cdef Search* search = &self.search
        cdef int ending
        search.positions, search.rules.blurred = 0, False
        settle(&self.root, search.rules, 0, &self.opening)
        if self.scouting:
            ending = best_first(search, &self.root, &self.scouts, min(self.scouting, max_positions))
            if ending == WON or ending == INTERRUPTED or ending == NO_MEMORY:
                return ending
        if search.rules.can_blur:
            ending = best_first(search, &self.root, &self.provers, min(self.before_blurring, max_positions))
            if ending != POSITIONS:
                return ending
            search.rules.blurred = True
            ending = best_first(search, &self.root, &self.provers, max_positions)
            search.rules.blurred = False
            if ending != WON:  # a blurred win says nothing of the real game
                return ending
        return best_first(search, &self.root, &self.provers, max_positions)
