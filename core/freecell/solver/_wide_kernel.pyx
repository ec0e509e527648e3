# cython: language_level=3, show_performance_hints=False, cdivision=True, auto_pickle=False
"""The compiled search for any rules: twins, choosy cells, and foundations with a choice.

It searches as the one-deck kernel does, on positions that list each column's cards.
"""

include "kernels/shared/basics.pxi"
include "kernels/wide/state.pxi"
include "kernels/wide/ordering.pxi"
include "kernels/wide/safe_cards.pxi"
include "kernels/wide/dead_ends.pxi"
include "kernels/wide/packing.pxi"
include "kernels/shared/queue.pxi"
include "kernels/wide/scoring.pxi"
include "kernels/wide/foresight.pxi"
include "kernels/wide/easier_game.pxi"
include "kernels/wide/settling.pxi"
include "kernels/wide/moves.pxi"
include "kernels/shared/store.pxi"
include "kernels/shared/search.pxi"
include "kernels/shared/best_first.pxi"
include "kernels/shared/decider.pxi"
include "kernels/shared/counting.pxi"
include "kernels/wide/counting.pxi"
include "kernels/shared/lower_bound.pxi"
include "kernels/wide/lower_bound.pxi"
include "kernels/shared/proof_table.pxi"
include "kernels/wide/proof_moves.pxi"
include "kernels/wide/ranking.pxi"
include "kernels/shared/shorten.pxi"
include "kernels/shared/proof.pxi"
include "kernels/shared/shortener.pxi"


cdef class Searcher(Shortener):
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
        find_classes(own)
        self.futures = bytearray()
        self.read_plan(plan)

    def decide(self, start, max_positions, max_bytes, poll):
        """Returns the status, and the positions searched."""
        self.set_root(start)
        return self.decide_root(max_positions, max_bytes, poll)

    def set_root(self, start):
        """Take in the position to search from: a `Start` whose futures have been learnt."""
        cdef const Rules* rules = self.search.rules
        cdef State* root = &self.root
        cdef int place
        cdef bytes cards = b"".join(start.columns)
        if len(start.futures) > self.known:
            raise ValueError("the position has futures that the kernel has not learnt")
        self.search.rules.in_easier_game = False  # an exception may have ended a search there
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
        complete_state(root, rules)
        find_next_home(self.search.rules, root)
        find_kin(&self.search.listing, root, rules)

    def learn(self, futures, check):
        """Take in the futures that are new. `check` is called before each, and may raise."""
        cdef Future* future
        self.futures += bytes(sizeof(Future) * len(futures) - len(self.futures))
        cdef Future* table = <Future*><char*>self.futures
        self.search.rules.futures = table
        for encoded in futures[self.known :]:
            check(self.known)
            future = &table[self.known]
            future.takes, future.room, future.places = encoded.takes, encoded.room, encoded.places
            for card, later in encoded.after.items():
                future.after[card] = later
            look_ahead(future, self.search.rules)
            self.known += 1
