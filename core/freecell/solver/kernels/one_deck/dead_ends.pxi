# Seeing at a glance that a position is lost.
#
# Suppose that a place, once it has been open, could take any number of cards, and stayed open for
# ever. Then no move does harm, and one pass finds all the cards that can ever be uncovered. If
# even so some card cannot go home, the real game is lost.
#
# Provides: `is_dead_end`, and `runs_move_when_full` for the rules' field of that name.
# Expects: state.pxi and easier_game.pxi.

cdef bint is_dead_end(const State* state, const Rules* rules) noexcept nogil:
    if state.free_cells:
        return False
    cdef Cards with_a_place = rules.fills if state.empty_columns else 0
    cdef Cards uncovered = state.tops | state.in_cells
    cdef Cards liftable = uncovered  # these, and the heads of their runs
    cdef Cards just_uncovered = state.tops
    cdef Cards home = state.home, gone = state.home, leaving, can_go_home
    cdef Cards loose = loose_cards(state, rules) if rules.in_easier_game else 0
    cdef int card
    while with_a_place != whole_deck():
        while just_uncovered:
            card = take_first(&just_uncovered)
            with_a_place |= rules.takes[card]
            liftable |= bit(card)
            while rules.runs_move_when_full and has(state.built, card):
                card = state.under[card]
                liftable |= bit(card)
        can_go_home = with_alike(rules, uncovered, loose)
        while next_cards(home) & can_go_home:
            home |= next_cards(home) & can_go_home

        leaving = (liftable & with_a_place | uncovered & with_alike(rules, home, loose)) & ~gone
        if not leaving:
            return home != whole_deck()
        if leaving & state.in_cells:  # every card has a place in that cell
            return False
        if leaving & state.bases:
            with_a_place |= rules.fills
        gone |= leaving
        while leaving:
            just_uncovered |= bit(state.under[take_first(&leaving)])
        just_uncovered &= whole_deck()
        uncovered |= just_uncovered
    return False


cdef inline Cards with_alike(const Rules* rules, Cards cards, Cards loose) noexcept nogil:
    """In the easier game a loose card stands for any that is like it, since either may lie there."""
    cdef Cards doubtful = cards & loose
    while doubtful:
        cards |= rules.alike[take_first(&doubtful)] & loose
    return cards


cdef bint runs_move_when_full(const Rules* rules) noexcept nogil:
    """Whether a run can move as one in any position that `is_dead_end` has to think about."""
    cdef int empty, most_empty = 0 if rules.fills == whole_deck() else rules.columns
    for empty in range(most_empty + 1):
        if max(rules.limits[False][space_of(0, empty)], rules.limits[True][space_of(0, empty)]) > 1:
            return True
    return False
