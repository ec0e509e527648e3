# An easier game with far fewer positions: whatever is lost in it is lost.
#
# Cards are alike if only the foundations tell them apart, as the red fives are in FreeCell. A card
# is loose if it is in a cell, or in the run that ends a column, on the table or on a card that
# takes it. The easier game forgets which of the alike loose cards lies where, and lets any of them
# go home as any other. Most of a large proof's positions differ in nothing else.
#
# Provides: `find_alike`, `loose_cards`, `certain_among`, `exchange`, `enter_easier_game` and
# `sort_alike`.
# Expects: state.pxi.

cdef void find_alike(Rules* rules) noexcept nogil:
    cdef int card, other
    for card in range(DECK):
        for other in range(DECK):
            if (
                card != other
                and rules.takes[card] == rules.takes[other]
                and rules.goes_on[card] == rules.goes_on[other]
                and has(rules.fills, card) == has(rules.fills, other)
                and not has(rules.takes[card], other)
            ):
                rules.alike[card] |= bit(other)
                rules.has_easier_game = True


cdef inline Cards loose_cards(const State* state, const Rules* rules) noexcept nogil:
    cdef Cards runs = state.tops, tops = state.tops & state.built
    cdef int card
    while tops:
        card = state.under[take_first(&tops)]
        runs |= bit(card)
        tops |= bit(card) & state.built
    # Where nothing fills a column, counted_places.pxi relies on its first card staying in place.
    cdef Cards on_table = state.bases if rules.fills else 0
    return runs & (state.built | on_table) | state.in_cells


cdef inline Cards certain_among(const State* state, const Rules* rules, Cards cards) noexcept nogil:
    """Those that lie where they do in every position that this one stands for."""
    cdef Cards loose = loose_cards(state, rules), doubtful = cards & loose
    cdef int card
    while doubtful:
        card = take_first(&doubtful)
        cards &= ~(<Cards>(rules.alike[card] & loose != 0) << card)
    return cards


cdef inline Cards exchanged(Cards cards, int one, int other) noexcept nogil:
    return cards ^ (bit(one) | bit(other)) * (has(cards, one) ^ has(cards, other))


cdef void exchange(State* state, const Rules* rules, int one, int other) noexcept nogil:
    """Let two alike loose cards change places."""
    cdef Cards above = rules.takes[one] & state.built
    cdef int card, under = state.under[one]
    while above:
        card = take_first(&above)
        if state.under[card] == one or state.under[card] == other:
            rest(state, rules, card, state.under[card] ^ one ^ other, NULL)
    rest(state, rules, one, state.under[other], NULL)
    rest(state, rules, other, under, NULL)
    state.tops, state.bases = exchanged(state.tops, one, other), exchanged(state.bases, one, other)
    state.marks, state.built = exchanged(state.marks, one, other), exchanged(state.built, one, other)
    state.in_cells = exchanged(state.in_cells, one, other)


cdef inline int height_from(const State* state, const Rules* rules, int card) noexcept nogil:
    cdef int height = 0
    while not has(state.tops, card):
        card, height = built_on(state, rules, card), height + 1
    return height


cdef inline void enter_easier_game(State* state, const Rules* rules) noexcept nogil:
    """A position of the real game is one of the easier game as it is."""


cdef inline void sort_alike(State* state, const Rules* rules) noexcept nogil:
    """Put alike loose cards in the order of their places, so that such positions get one key.

    Going from the last card down settles a place before the cards on it, if columns build down.
    Otherwise a position may get several keys, which costs only time.
    """
    cdef Cards loose = loose_cards(state, rules), others
    cdef int card, other
    while loose:
        card = last_of(loose)
        loose ^= bit(card)
        others = rules.alike[card] & loose
        while others:
            other = take_first(&others)
            if state.under[other] > state.under[card] or (
                state.under[other] == state.under[card] == TABLE
                and height_from(state, rules, other) > height_from(state, rules, card)
            ):
                exchange(state, rules, card, other)
