# The lower bound of a position, in the wide kernel.
#
# Provides: `set_bound_root` and `fewest_extra_moves`.
# Expects: state.pxi and shared/lower_bound.pxi.
#
# Where a card has a twin, either may take a place on a foundation, and the lifting game has no way
# to say so. Then it is left empty, and the bound counts only the runs that lie above every copy of
# a card which must go home before them.

cdef bint set_bound_root(
    Bound* bound, const State* root, const Rules* rules, const Counting* counting
) noexcept nogil:
    """Prepare the bound for the positions that can follow `root`. False if there is no memory."""
    cdef Cards earlier[DECK]
    cdef int column, card
    if not find_earlier_cards(root, rules, earlier):
        return False
    if not begin_bound(bound, rules, counting, earlier, root.away):
        return False
    memcpy(bound.copies, root.left, DECK)
    for card in range(DECK):
        if root.left[card] > 1:
            return True
    for column in range(rules.columns):
        add_column(bound, rules, &root.cards[root.starts[column]], height_of(root, column))
    return True


cdef bint find_earlier_cards(const State* root, const Rules* rules, Cards* earlier) noexcept nogil:
    """For each card, those that every pile takes on every way to it. False if there is no memory."""
    cdef Cards cards, unreached = ~<Cards>0
    cdef int pile, future, card, last = 0
    for pile in range(rules.piles):
        last = max(last, root.piles[pile])
    cdef Cards* on_the_way = <Cards*>malloc((last + 1) * sizeof(Cards))  # to each future
    if on_the_way == NULL:
        return False
    for future in range(last + 1):
        on_the_way[future] = unreached
    for pile in range(rules.piles):
        on_the_way[root.piles[pile]] = 0
    for card in range(DECK):
        earlier[card] = whole_deck()
    for future in range(last, -1, -1):  # each comes after those that it leads to
        cards = rules.futures[future].takes if on_the_way[future] != unreached else 0
        while cards:
            card = take_first(&cards)
            earlier[card] &= on_the_way[future]
            on_the_way[rules.futures[future].after[card]] &= on_the_way[future] | bit(card)
    free(on_the_way)
    return True


cdef int fewest_extra_moves(Bound* bound, const State* state, const Rules* rules) noexcept nogil:
    """No win from here has fewer extra moves."""
    cdef uint8_t met[DECK]
    cdef Column column
    cdef Totals totals = Totals(0, 0)
    cdef int place, at, card, under
    bound.work += 4 + state.count_away // 6
    for place in range(rules.columns):
        memset(met, 0, sizeof(met))
        column, under = empty_column(), NO_CARD
        for at in range(state.starts[place], state.starts[place + 1]):
            card = state.cards[at]
            met[card] += 1
            column.cards |= <Cards>(met[card] == bound.copies[card]) << card
            lay_card(bound, &column, card, under, has(rules.takes[under], card))
            under = card
        add_to_totals(&totals, &column)
    return bound_of(bound, totals)
