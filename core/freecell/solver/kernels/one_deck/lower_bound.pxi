# The lower bound of a position, in the one-deck kernel.
#
# Provides: `set_bound_root` and `fewest_extra_moves`; `sum_up_run` and `put_on` for single columns.
# Expects: state.pxi and shared/lower_bound.pxi.

cdef bint set_bound_root(
    Bound* bound, const State* root, const Rules* rules, const Counting* counting
) noexcept nogil:
    """Prepare the bound for the positions that can follow `root`. False if there is no memory."""
    cdef Cards earlier[DECK]
    cdef uint8_t cards[DECK]
    cdef Cards tops = root.tops
    cdef int card, first
    for card in range(DECK):
        earlier[card] = earlier_in_suit(card)
    if not begin_bound(bound, rules, counting, earlier, ~root.home & whole_deck()):
        return False
    while tops:
        card, first = take_first(&tops), DECK
        while card != TABLE:
            first -= 1
            cards[first], card = card, root.under[card]
        add_column(bound, rules, &cards[first], DECK - first)
    return True


cdef inline void put_on(const Bound* bound, Column* column, int card, int under) noexcept nogil:
    """Sum up a card that is built on `under`, or lies on the table."""
    column.cards |= bit(card)
    lay_card(bound, column, card, under, under != TABLE)


cdef inline int sum_up_run(
    const Bound* bound, const State* state, int top, uint8_t* run, Column* columns
) noexcept nogil:
    """List the run that ends at `top`, last card first, and return its length.

    `columns[n]` becomes the column without its last n cards, for each n up to that length. A card
    that is neither built nor on the table has never moved, and nor has any beneath it.
    """
    cdef int length = 1, at
    run[0] = top
    while has(state.built, run[length - 1]):
        run[length] = state.under[run[length - 1]]
        length += 1
    cdef int under = state.under[run[length - 1]]
    cdef Column column = bound.up_to[under]
    columns[length] = column
    for at in range(length - 1, -1, -1):
        put_on(bound, &column, run[at], under)
        columns[at], under = column, run[at]
    return length


cdef inline int fewest_extra_moves(Bound* bound, const State* state, const Rules* rules) noexcept nogil:
    """No win from here has fewer extra moves."""
    cdef uint8_t run[DECK]
    cdef Column columns[DECK + 1]
    cdef Cards tops = state.tops
    cdef Totals totals = Totals(0, 0)
    while tops:
        sum_up_run(bound, state, take_first(&tops), run, columns)
        add_to_totals(&totals, &columns[0])
    return bound_of(bound, totals)
