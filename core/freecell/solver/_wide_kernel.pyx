# cython: language_level=3, show_performance_hints=False, cdivision=True, auto_pickle=False
"""The compiled search for any rules: twins, choosy cells, and foundations with a choice.

It searches as the one-deck kernel does, on positions that list each column's cards.
"""

include "kernels/shared/basics.pxi"
include "kernels/wide/state.pxi"
include "kernels/wide/settling.pxi"
include "kernels/wide/packing.pxi"
include "kernels/shared/queue.pxi"
include "kernels/wide/scoring.pxi"
include "kernels/wide/foresight.pxi"
include "kernels/wide/moves.pxi"
include "kernels/shared/store.pxi"
include "kernels/shared/search.pxi"
include "kernels/shared/teams.pxi"
include "kernels/shared/decider.pxi"
include "kernels/shared/shorten.pxi"
include "kernels/shared/searcher.pxi"

MOST_FUTURES = 1 << 16


cdef class Searcher(BaseSearcher):
    cdef bytearray futures
    cdef int known
    #: The caller's number for each of our cells, which lie in the order of their kinds.
    cdef list cells

    def __init__(self, rules, plan):
        cdef Rules* own = self.search.rules
        cdef int card, cell
        self.read_rules(rules)
        own.decks, own.piles = rules.decks, rules.foundations
        own.key_words = (KEY_HEAD + DECK * own.decks + 7) // 8
        kinds = sorted(set(rules.cells))
        self.cells = sorted(range(own.cells), key=rules.cells.__getitem__)
        for cell in range(own.cells):
            own.cell_takes[cell] = rules.cells[self.cells[cell]]
            own.kind[cell] = kinds.index(own.cell_takes[cell])
            if own.cell_takes[cell] == whole_deck():
                own.open_vacancy = bit(5 * own.kind[cell])
            for card in range(DECK):
                if has(own.cell_takes[cell], card):
                    own.vacancy_for[card] = bit(5 * own.kind[cell])
        self.futures = bytearray()
        self.read_plan(plan)

    def decide(self, start, max_positions, max_bytes, poll):
        """Returns the ending, and the positions searched. `start` has at most MOST_FUTURES."""
        cdef const Rules* rules = self.search.rules
        cdef State* root = &self.root
        cdef int place
        cdef bytes cards = b"".join(start.columns)
        self.learn(start.futures)
        memset(root, 0, sizeof(State))
        begin_trace(&self.opening)
        memcpy(root.cards, <const char*>cards, len(cards))
        for place in range(rules.columns):
            root.starts[place + 1] = root.starts[place] + len(start.columns[place])
        for place in range(rules.cells):
            root.cells[place] = start.cells[self.cells[place]]
            self.opening.names[FIRST_CELL + place] = FIRST_CELL + self.cells[place]
        for place in range(rules.piles):
            root.piles[place] = start.piles[place]
        survey_state(root, rules)
        find_kin(&self.search.listing, root, rules)
        return self.decide_root(max_positions, max_bytes, poll)

    cdef learn(self, futures):
        """Take in the futures that are new since the last position."""
        cdef Future* future
        self.futures += bytes(sizeof(Future) * (len(futures) - self.known))
        cdef Future* table = <Future*><char*>self.futures
        self.search.rules.futures = table
        for encoded in futures[self.known :]:
            future = &table[self.known]
            future.takes, future.room, future.places = encoded.takes, encoded.room, encoded.places
            for card, later in encoded.after.items():
                future.after[card] = later
            look_ahead(future, self.search.rules)
            self.known += 1
