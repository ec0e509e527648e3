# Shortening, as Python sees it in either kernel.
#
# Provides: `Shortener`, which shortening.py drives.
# Expects: decider.pxi, shorten.pxi and proof.pxi.

cdef class Shortener(Decider):
    """Keeps the shortest line known from one root. Its lengths are in extra moves: see counting.pxi."""

    cdef Scoring scoring
    cdef Counting counting
    cdef Bound bound
    cdef Ranking ranking
    cdef Proof proof
    cdef State start  # the root, once auto-play has run
    cdef list line  # the moves from there. None digs, and no position comes twice.
    cdef readonly int length
    cdef readonly bint can_prove  # whether `search_all` plays the very game that the engine does

    cdef read_plan(self, plan):
        Decider.read_plan(self, plan)
        self.scoring.weights = plan.shortener
        prepare(&self.scoring, self.search.rules)

    def __dealloc__(self):
        free(self.bound.memo)
        release_proof(&self.proof)

    def begin_shortening(self, counting, steps):
        """Start from a line that wins the position given to `set_root`. Returns its lower bound."""
        cdef const Rules* rules = self.search.rules
        self.search.rules.in_easier_game = False  # an exception may have ended a search there
        self.counting = counting
        self.start = self.root
        auto_play(&self.start, rules, &self.counting, NULL)
        release_proof(&self.proof)
        self.can_prove = auto_play_is_exact(&self.root, rules, &self.counting)
        self.line = None
        self.keep_line(steps)
        if not set_bound_root(&self.bound, &self.start, rules, &self.counting):
            raise MemoryError
        set_ranking_root(&self.ranking, &self.bound, rules)
        return fewest_extra_moves(&self.bound, &self.start, rules)

    def end_shortening(self):
        """Give back the memory of the proof."""
        release_proof(&self.proof)

    def shortest_steps(self):
        """The steps of the line that is kept, those of auto-play included."""
        return self.steps_of(self.line)

    def search_beam(self, int kept, uint64_t work, uint64_t max_bytes, poll):
        """Look for a shorter line that begins with `kept` of the line's moves, with about so much `work`.

        Returns a `SearchStatus`: WON unless a limit came first.
        """
        cdef State state = self.start
        cdef Route route
        cdef Beam beam
        cdef int status
        points = bytearray(sizeof(Waypoint) * len(self.line))
        memset(&route, 0, sizeof(route))
        route.points = <Waypoint*><char*>points
        for move in self.line[:kept]:
            self.advance(&state, move, NULL)
        for move in self.line[kept:]:
            add_waypoint(&route, self.search.rules, &self.counting, &state, move)
        if not route.length:
            return WON
        memset(&beam, 0, sizeof(beam))
        beam.counting, beam.bound, beam.route = &self.counting, &self.bound, &route
        beam.ranking, beam.scoring = &self.ranking, &self.scoring
        if table_bytes(&self.proof.table) > max_bytes // 8:  # it only saves the next round some time
            release_proof(&self.proof)
        self.limit(max_bytes - table_bytes(&self.proof.table), poll)
        try:
            with nogil:
                status = run_beam(&beam, &self.search, work)
            if status == WON:
                self.keep_line(self.steps_of(self.line[:kept] + beam_moves(&beam)))
        finally:
            release_beam(&beam)
        return status

    def search_all(self, int most, uint64_t work, max_bytes, poll):
        """Look at every line of at most `most` extra moves, and keep the first that wins.

        Returns a `SearchStatus`: EXHAUSTED proves that there is no such win, and POSITIONS means
        that the `work` ran out.
        """
        cdef uint64_t last_work = work_done(&self.search) + work
        cdef int status, count = 0
        found = bytearray(sizeof(Move) * (most + 3 * DECK + 1))  # a move is extra, or sends a card home
        cdef Move* moves = <Move*><char*>found
        release(&self.search.store)
        self.limit(max_bytes, poll)
        with nogil:
            status = find_win_within(
                &self.proof, &self.search, &self.bound, &self.counting, &self.start,
                most, last_work, moves,
            )
        if status == WON:
            while moves[count] != NO_MOVE:
                count += 1
            self.keep_line(self.steps_of([moves[at] for at in range(count)]))
        return status

    cdef void advance(self, State* state, Move move, Trace* trace) noexcept:
        play(state, self.search.rules, move, trace)
        auto_play(state, self.search.rules, &self.counting, trace)

    cdef list steps_of(self, list moves):
        """The single steps from the root that moves from `start` come to."""
        cdef State state = self.root
        cdef Trace trace = self.opening
        auto_play(&state, self.search.rules, &self.counting, &trace)
        steps = traced_steps(&trace)
        for move in moves:
            trace.length = 0
            self.advance(&state, move, &trace)
            steps += traced_steps(&trace)
        return steps

    cdef keep_line(self, steps):
        """Keep the line of these steps, less any loop in it, unless the one that is kept is shorter."""
        cdef const Rules* rules = self.search.rules
        cdef State state = self.start
        leaving = {}  # by a position's key: its move, in the order of the line
        for move in single_moves(self.root, self.opening, rules, &self.counting, steps):
            key = (<const char*>&state)[: sizeof(uint64_t) * rules.key_words]
            while key in leaving:
                leaving.popitem()
            leaving[key] = move, is_extra(&state, &self.counting, move)
            self.advance(&state, move, NULL)
        if not is_won(&state):
            raise AssertionError("the line to be shortened does not win")
        length = sum([extra for _, extra in leaving.values()])
        if self.line is None or length <= self.length:
            self.line, self.length = [move for move, _ in leaving.values()], length
