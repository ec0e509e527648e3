# Seeing at a glance that a position is lost.
#
# Suppose that a place in a column or a cell, once it has been open, could take any number of cards
# and stayed open for ever. Then no move there does harm, and a few passes find all the cards that
# can ever be uncovered. If even so some card cannot go home, the real game is lost.
#
# Places on the foundations are counted. Where twins that cannot move otherwise compete for one,
# each is tried. So two kings that each cover a card which both their piles need are seen to be stuck.
#
# Provides: `is_dead_end`, and a `CloserLook` that sees nothing more.
# Expects: state.pxi, and `rules.next_home` from foresight.pxi.

cdef enum:
    MOST_CHOICES = 24  # tried for one position, before it is given the benefit of the doubt


cdef struct Clearing:
    # How far the supposed game has got.
    Cards with_a_place  # in a column or a cell
    Cards all_wanted  # the foundations have had a place for every copy of these
    int count_home
    uint8_t ends[MAX_COLUMNS]  # in `cards`, of those that have not left each column
    # For each card, a number of copies.
    uint8_t wanted[DECK]
    uint8_t uncovered[DECK]
    uint8_t home[DECK]  # the lesser of those two
    uint8_t chosen[DECK]  # to leave their columns for one of too few places


cdef bint is_dead_end(const State* state, const Rules* rules) noexcept nogil:
    cdef Cards with_a_place = 0
    cdef int place, allowance = MOST_CHOICES
    for place in range(rules.cells):
        if state.cells[place] == NO_CARD:
            with_a_place |= rules.cell_takes[place]
    if with_a_place == whole_deck():
        return False

    cdef Clearing clearing
    memset(&clearing, 0, sizeof(clearing))
    clearing.with_a_place = with_a_place
    for place in range(rules.piles):
        want(&clearing, state, rules, rules.futures[state.piles[place]].takes)
    for place in range(rules.cells):
        if state.cells[place] != NO_CARD:
            clearing.uncovered[state.cells[place]] += 1
            follow_home(&clearing, state, rules, state.cells[place])
    if rules.in_easier_game:
        for place in range(state.starts[rules.columns], state.starts[rules.columns + 1]):
            uncover(&clearing, state, rules, state.cards[place])
    for place in range(rules.columns):
        clearing.ends[place] = state.starts[place + 1] + 1
        take_off(&clearing, state, rules, place)
    return not can_be_cleared(&clearing, state, rules, &allowance)


cdef bint can_be_cleared(
    Clearing* clearing, const State* state, const Rules* rules, int* allowance
) noexcept nogil:
    cdef Clearing trial
    cdef int column, card
    while take_off_all(clearing, state, rules):
        if not state.away & ~clearing.with_a_place:
            return True
    if clearing.count_home == state.count_away:
        return True
    for column in range(rules.columns):
        if clearing.ends[column] == state.starts[column]:
            continue
        card = state.cards[clearing.ends[column] - 1]
        if clearing.chosen[card] < clearing.wanted[card]:
            allowance[0] -= 1
            trial = clearing[0]
            trial.chosen[card] += 1
            take_off(&trial, state, rules, column)
            if allowance[0] < 0 or can_be_cleared(&trial, state, rules, allowance):
                return True
    return False


cdef inline bint take_off_all(
    Clearing* clearing, const State* state, const Rules* rules
) noexcept nogil:
    """One pass over the cards that can leave with no choice. Whether that opened any place."""
    cdef Cards had_a_place = clearing.with_a_place, were_wanted = clearing.all_wanted
    cdef int place, card
    for place in range(rules.columns):
        while can_leave(clearing, state, rules, place):
            take_off(clearing, state, rules, place)
    for place in range(rules.cells):
        card = state.cells[place]
        if has(clearing.with_a_place, card):
            clearing.with_a_place |= rules.takes[card] | rules.cell_takes[place]
        elif card != NO_CARD and clearing.wanted[card]:
            clearing.with_a_place |= rules.cell_takes[place]
    return clearing.with_a_place != had_a_place or clearing.all_wanted != were_wanted


cdef inline bint can_leave(
    const Clearing* clearing, const State* state, const Rules* rules, int column
) noexcept nogil:
    """Whether the last card that is left in a column can leave it, alone or in a run."""
    cdef int first = state.starts[column], index = clearing.ends[column] - 1
    if index < first:
        return False
    if has(clearing.with_a_place | clearing.all_wanted, state.cards[index]):
        return True
    while not rules.single_cards and index > first and is_built_at(state, rules, index):
        index -= 1
        if has(clearing.with_a_place, state.cards[index]):
            return True
    return False


cdef inline void take_off(
    Clearing* clearing, const State* state, const Rules* rules, int column
) noexcept nogil:
    clearing.ends[column] -= 1
    if clearing.ends[column] == state.starts[column]:
        clearing.with_a_place |= rules.fills
    else:
        uncover(clearing, state, rules, state.cards[clearing.ends[column] - 1])


cdef inline void uncover(
    Clearing* clearing, const State* state, const Rules* rules, int card
) noexcept nogil:
    clearing.with_a_place |= rules.takes[card]
    clearing.uncovered[card] += 1
    follow_home(clearing, state, rules, card)


cdef inline void follow_home(
    Clearing* clearing, const State* state, const Rules* rules, int card
) noexcept nogil:
    """Each copy that can go home makes a foundation want a card that may come after it."""
    while clearing.home[card] < min(clearing.wanted[card], clearing.uncovered[card]):
        clearing.home[card] += 1
        clearing.count_home += 1
        if rules.next_home[card] & state.away & ~clearing.all_wanted:
            want(clearing, state, rules, rules.next_home[card])


cdef void want(
    Clearing* clearing, const State* state, const Rules* rules, Cards cards
) noexcept nogil:
    """A foundation has a place for one of these. If that is a choice, counting is not worth its cost."""
    cards &= state.away
    cdef bint is_a_choice = cards & (cards - 1) != 0
    cdef int card
    while cards:
        card = take_first(&cards)
        clearing.wanted[card] += 1
        if is_a_choice or clearing.wanted[card] >= state.left[card]:
            clearing.wanted[card] = state.left[card]
            clearing.all_wanted |= bit(card)
        follow_home(clearing, state, rules, card)


cdef struct CloserLook:
    # This kernel takes none: its easier game does that counting.
    char unused


cdef inline void forget_closer_look(CloserLook* look) noexcept nogil:
    pass


cdef inline bint is_lost_on_closer_look(
    CloserLook* look, const State* state, const Rules* rules, uint64_t* work
) noexcept nogil:
    return False
