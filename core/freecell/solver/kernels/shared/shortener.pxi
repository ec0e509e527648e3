# The search for a shorter line, as Python sees it.

from array import array


cdef class Shortener(Decider):
    cdef Scoring shortener

    cdef read_plan(self, plan):
        Decider.read_plan(self, plan)
        self.shortener.weights = plan.shortener
        prepare(&self.shortener, self.search.rules)

    def shorten(self, list moves, int kept, uint64_t work, max_bytes, poll):
        """A win no longer than `moves` that begins with `kept` of them, found with about `work`."""
        cdef State state = self.root
        cdef Route route
        cdef int ending
        points = bytearray(sizeof(Waypoint) * len(moves))
        memset(&route, 0, sizeof(route))
        route.points = <Waypoint*><char*>points
        for move in moves[:kept]:
            make(&state, &self.search, move, NULL)
        for move in moves[kept:]:
            add_waypoint(&route, &self.search, &state, move)
        if not route.length:
            return moves
        self.limit(max_bytes, poll)
        with nogil:
            ending = beam(&self.search, &self.shortener, &route, work // route.length)
        return moves[:kept] + self.winning_moves() if ending == WON else moves
