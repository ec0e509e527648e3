# Moves as the player counts them, in the wide kernel.
#
# Provides: `paid_home`, `auto_play`, `auto_play_is_exact`, `is_extra` and `single_moves`.
# Expects: safe_cards.pxi, settling.pxi and shared/counting.pxi.

cdef inline Cards cards_that_go(
    const State* state, const Rules* rules, const Counting* counting, Cards among
) noexcept nogil:
    """Those of `among` that go home unasked as soon as nothing covers them."""
    cdef Cards certain = certain_cards(state, rules), away = state.away | ~whole_deck()
    # A card sent early can give a second pile a claim on another card, which auto-play then leaves
    # to the player. So none is sent early while auto-play still has something to take.
    if counting.sends_safe_cards and not state.away & counting.automatic:
        return safe_among(certain, away, among, rules.takes)
    return safe_among(certain, away, among, counting.waits_for)


cdef inline Cards paid_home(
    const State* state, const Rules* rules, const Counting* counting
) noexcept nogil:
    """The cards whose move home would now be an extra move."""
    cdef Cards automatic = counting.automatic & state.away
    return automatic & ~cards_that_go(state, rules, counting, automatic) if automatic else 0


cdef inline int card_in(const State* state, int place) noexcept nogil:
    """The card of a cell, or the last of a column; or NO_CARD."""
    return top_of(state, place) if place < FIRST_CELL else state.cells[place - FIRST_CELL]


cdef inline void auto_play(
    State* state, const Rules* rules, const Counting* counting, Trace* trace
) noexcept nogil:
    """Send home all that goes unasked, and put the state in order. None of it is an extra move."""
    cdef Cards wanted, going
    cdef int place, pile, card
    while True:
        wanted = going = 0
        for pile in range(rules.piles):
            wanted |= rules.futures[state.piles[pile]].takes
        for place in range(rules.columns):
            going |= bit(top_of(state, place))
        for place in range(rules.cells):
            going |= bit(state.cells[place])
        if going & wanted:
            going = cards_that_go(state, rules, counting, going)
        if not going & wanted:
            break
        card = first_of(going)
        place, pile = place_showing(state, rules, card), pile_for(state, rules, card)
        step(state, rules, place, 1, FIRST_PILE + pile, trace)
    put_in_order(state, rules, trace)


cdef bint auto_play_is_exact(const State* root, const Rules* rules, const Counting* counting) noexcept nogil:
    """Whether `auto_play` is sure to send what the engine's does, in all that can follow `root`.

    Both send the lowest card first. But a state does not say which of two twins the engine would
    take first. That matters only if sending one card can keep another back, by giving a second pile
    a claim on it. In a position that can be won, that pile must have a choice: the cards that it
    takes overlap those of the first, and are not the same.
    """
    cdef Cards taken_with[DECK]  # the cards that a future takes, by each of them
    cdef Cards takes, cards
    cdef int card, pile, future, last = 0, most_copies = 0
    for card in range(DECK):
        most_copies = max(most_copies, root.left[card])
        taken_with[card] = 0
    if most_copies < 2 or rules.piles == 1 or not root.away & counting.automatic:
        return True
    for pile in range(rules.piles):
        last = max(last, root.piles[pile])
    for future in range(last + 1):  # each comes after those that it leads to
        takes = cards = rules.futures[future].takes & root.away
        while cards:
            card = take_first(&cards)
            if taken_with[card] and taken_with[card] != takes:
                return False
            taken_with[card] = takes
    return True


cdef inline bint is_extra(const State* state, const Counting* counting, Move move) noexcept nogil:
    """Whether a move that digs nothing is an extra move."""
    cdef int source = move & 63, target = move >> 18 & 63
    return target < FIRST_PILE or has(counting.automatic, card_in(state, source))


cdef inline int count_in(const State* state, int place) noexcept nogil:
    """How many cards a column or a cell holds."""
    return height_of(state, place) if place < FIRST_CELL else card_in(state, place) != NO_CARD


cdef int place_named(const Trace* trace, int name) noexcept nogil:
    """Where the state, which is kept in order, now has the place that the caller calls `name`."""
    cdef int place = 0
    while trace.names[place] != name:
        place += 1
    return place


cdef int pile_like(const State* state, const Rules* rules, int future) except -1:
    """The first pile with that future, or else one that auto-play took on by the same cards."""
    cdef int pile
    for pile in range(rules.piles):
        if state.piles[pile] == future:
            return pile
    for pile in range(rules.piles):
        if rules.futures[state.piles[pile]].takes == rules.futures[future].takes:
            return pile
    raise AssertionError("no foundation takes a card that the line sends home")


cdef list single_moves(State state, Trace trace, const Rules* rules, const Counting* counting, steps):
    """A move for each step of a line from `state`, but for those that auto-play makes first.

    Auto-play may get ahead of the line, as `follow` in lines.py explains. So what the line has in
    each place is followed apart from the state.
    """
    cdef uint8_t[PLACES][MAX_CARDS] cards  # by the name of a column or a cell
    cdef int heights[PLACES]
    cdef int futures[PLACES]  # by the name of a pile
    cdef int place, source_name, target_name, source, target, count, gone, future
    cdef const uint8_t* moved
    for place in range(rules.columns):
        heights[trace.names[place]] = height_of(&state, place)
        memcpy(cards[trace.names[place]], &state.cards[state.starts[place]], height_of(&state, place))
    for place in range(FIRST_CELL, FIRST_CELL + rules.cells):
        heights[trace.names[place]] = count_in(&state, place)
        cards[trace.names[place]][0] = card_in(&state, place)
    for place in range(rules.piles):
        futures[trace.names[FIRST_PILE + place]] = state.piles[place]

    moves = []
    auto_play(&state, rules, counting, &trace)
    for source_name, count, target_name in steps:
        source = place_named(&trace, source_name)
        gone = heights[source_name] - count_in(&state, source)
        heights[source_name] -= count
        moved = &cards[source_name][heights[source_name]]
        if target_name < FIRST_PILE:
            target = place_named(&trace, target_name)
            memcpy(&cards[target_name][heights[target_name]], moved, count)
            heights[target_name] += count
        else:
            future = futures[target_name]
            futures[target_name] = rules.futures[future].after[moved[0]]
            target = FIRST_PILE + pile_like(&state, rules, future) if count > gone else FIRST_PILE
        if count > gone:
            moves.append(move_of(source, 0, count - gone, target, 0))
            trace.length = 0
            play(&state, rules, moves[-1], &trace)
            auto_play(&state, rules, counting, &trace)
    return moves
