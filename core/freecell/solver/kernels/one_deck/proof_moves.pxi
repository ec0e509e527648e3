# The moves that the proof of a shortest line tries, in the one-deck kernel.
#
# Provides: `list_proof_moves` and `proof_work`.
# Expects: counting.pxi, lower_bound.pxi, and shared/proof_table.pxi for `ProofMove`.
#
# Where roomier is better, a card goes to a cell only to dig for another move, or to empty a column.
# That makes no shortest line longer. Put off each of a line's cell moves until a later move needs
# the card gone, or until the column would be empty. Till then the card does no harm where it is,
# and the other moves have more free cells. If the line moves the card on first, one move does for
# two.
#
# Digging stops at a card that goes home unasked once it is uncovered. The dig that sends it home is
# listed, and whatever lies deeper is reached from there. So each move that is listed is a sequence
# that the player could make, and its length is exact.
#
# The bound after a move is worked out from the columns that it changes, without making it.

cdef struct ColumnView:
    # The end of a column, by depth: the last card has depth 0.
    int reach  # how many cards may be dug out
    int known  # how many cards are listed
    uint8_t cards[DECK + 1]
    Column without[DECK + 1]  # the column without so many cards


cdef struct ProofListing:
    const State* state
    const Rules* rules
    Bound* bound
    int budget  # the extra moves that are left
    ProofMove* moves
    int count
    Totals totals
    Cards targets  # the cards that digging can uncover, and that would then stay
    Cards wanted  # the cards that one of those takes, or an empty column
    Cards paid  # see `paid_home`
    ColumnView views[MAX_COLUMNS]
    uint8_t view_of[DECK]  # for a target
    uint8_t depth_of[DECK]


cdef inline int proof_work(const State* state, int moves) noexcept nogil:
    return 20 + 3 * moves


cdef inline Totals after_taking(const ProofListing* at, const ColumnView* view, int cards) noexcept nogil:
    """The totals once a column's last cards have left it."""
    return replace_column(at.totals, &view.without[0], &view.without[cards])


cdef inline Totals after_laying(
    const ProofListing* at, Totals totals, int onto, const uint8_t* run, int length
) noexcept nogil:
    """The totals once `onto` is dug free and a run, given last card first, is laid on it."""
    cdef const Column* old = &at.bound.up_to[TABLE]
    cdef Column new = old[0]
    cdef int depth, under = onto
    if onto != TABLE:
        old = &at.views[at.view_of[onto]].without[0]
        new = at.views[at.view_of[onto]].without[at.depth_of[onto]]
    for depth in range(length - 1, -1, -1):
        put_on(at.bound, &new, run[depth], under)
        under = run[depth]
    return replace_column(totals, old, &new)


cdef inline bint is_in_budget(const ProofListing* at, int length, Totals after) noexcept nogil:
    return length + bound_of(at.bound, after) <= at.budget


cdef inline void list_if_in_budget(ProofListing* at, Move move, int length, Totals after) noexcept nogil:
    if is_in_budget(at, length, after):
        at.moves[at.count] = ProofMove(move, length)
        at.count += 1


cdef inline int cards_above(const ProofListing* at, int onto) noexcept nogil:
    return 0 if onto == TABLE else at.depth_of[onto]


cdef inline int top_above(const ProofListing* at, int onto) noexcept nogil:
    """The last card of a target's column, as `move_of` wants it."""
    return 0 if onto == TABLE else at.views[at.view_of[onto]].cards[0]


cdef inline Cards places_for(const ProofListing* at, int card) noexcept nogil:
    """The targets that take a card, and TABLE if it may start an empty column."""
    cdef Cards places = at.rules.goes_on[card] & at.targets
    if at.state.empty_columns and has(at.rules.fills, card):
        places |= bit(TABLE)
    return places & ~bit(at.state.under[card])


cdef inline void look_deeper(const ProofListing* at, ColumnView* view) noexcept nogil:
    """List one more card of a column. It lies under the last run, so it has never moved."""
    cdef int card = at.state.under[view.cards[view.known - 1]]
    view.cards[view.known] = card
    view.known += 1
    view.without[view.known] = at.bound.up_to[at.state.under[card]]


cdef inline void find_reach(ProofListing* at, int index, Cards going) noexcept nogil:
    """See how deep a column may be dug. Each dig is a move, so the budget must allow it."""
    cdef ColumnView* view = &at.views[index]
    cdef int most = at.state.free_cells if at.rules.roomier_is_better else 0
    cdef int depth = 0, card = view.cards[0]
    while not has(going, card):
        at.targets |= bit(card)
        at.wanted |= at.rules.takes[card]
        at.view_of[card], at.depth_of[card] = index, depth
        if depth == most or has(at.state.bases, card):
            break
        if not is_in_budget(at, depth + 1, after_taking(at, view, depth + 1)):
            break
        depth += 1
        if depth == view.known:
            look_deeper(at, view)
        card = view.cards[depth]
    view.reach = depth


cdef inline void list_from_cell(ProofListing* at, uint8_t card, int onto) noexcept nogil:
    """The move of a card that is in a cell, or that digging for `onto` will put there."""
    cdef Move move = move_of(card, onto, card, CELL, top_above(at, onto))
    list_if_in_budget(at, move, cards_above(at, onto) + 1, after_laying(at, at.totals, onto, &card, 1))


cdef inline void list_run(
    ProofListing* at, const ColumnView* view, int last, int head, int onto
) noexcept nogil:
    """The move of the run between two depths to another column, less what the limit forbids.

    Those cards are dug out first. To dig out more would be a cell move that can be put off.
    """
    cdef int dug, length, space
    while True:
        dug, length = last + cards_above(at, onto), head - last + 1
        if dug > at.state.free_cells or not has(at.targets, view.cards[last]):
            return
        space = space_of(at.state.free_cells - dug, at.state.empty_columns)
        if length == 1 or length <= at.rules.limits[onto == TABLE][space]:
            break
        last += 1
    cdef Move move = move_of(view.cards[head], onto, view.cards[last], view.cards[0], top_above(at, onto))
    cdef Totals after = after_laying(at, after_taking(at, view, head + 1), onto, &view.cards[last], length)
    list_if_in_budget(at, move, dug + 1, after)


cdef inline void list_to_columns(ProofListing* at, int index, int last, int head) noexcept nogil:
    """The moves of the card at depth `head`, whose run ends at depth `last`."""
    cdef const ColumnView* view = &at.views[index]
    cdef int card = view.cards[head], onto
    cdef Cards places = places_for(at, card)
    # Wherever the run goes, the lifting game is then no cheaper than if it had left the table.
    if not places or not is_in_budget(at, last + 1, after_taking(at, view, head + 1)):
        return
    while places:
        onto = take_first(&places)
        if onto == TABLE or at.view_of[onto] != index:
            list_run(at, view, last, head, onto)
        elif at.depth_of[onto] > head:  # the card is dug out, and comes back to its column
            list_from_cell(at, card, onto)


cdef inline void list_from_column(ProofListing* at, int index) noexcept nogil:
    """The moves of each card that can be dug free, or that heads a run which can."""
    cdef ColumnView* view = &at.views[index]
    cdef Cards nexts = next_cards(at.state.home)
    cdef int depth = 0, last = 0, card, top = view.cards[0]
    cdef bint is_base
    cdef Totals after
    while last <= view.reach:
        if depth == view.known:
            look_deeper(at, view)
        card, after = view.cards[depth], after_taking(at, view, depth + 1)
        is_base = has(at.state.bases, card)
        if depth <= view.reach and has(nexts, card):
            list_if_in_budget(at, move_of(card, HOME, card, top, 0), depth + has(at.paid, card), after)
        if has(at.wanted, card):
            list_to_columns(at, index, last, depth)
        if is_base or not at.rules.roomier_is_better:
            if depth < at.state.free_cells and has(at.targets, card):
                list_if_in_budget(at, move_of(card, CELL, card, top, 0), depth + 1, after)
        if is_base:
            return
        depth += 1
        if not has(at.state.built, card):
            last = depth


cdef inline void list_from_cells(ProofListing* at) noexcept nogil:
    cdef Cards cards = at.state.in_cells & at.wanted, places
    cdef int card
    # A move from a cell lifts nothing, so it does not make the lifting game cheaper.
    if cards and is_in_budget(at, 1, at.totals):
        while cards:
            card = take_first(&cards)
            places = places_for(at, card)
            while places:
                list_from_cell(at, card, take_first(&places))
    cards = at.state.in_cells & next_cards(at.state.home)
    while cards:
        card = take_first(&cards)
        list_if_in_budget(at, move_of(card, HOME, card, CELL, 0), has(at.paid, card), at.totals)


cdef inline int list_proof_moves(
    const State* state, const Rules* rules, const Counting* counting, Bound* bound,
    int budget, ProofMove* moves,
) noexcept nogil:
    """List the moves after which the bound allows a win within `budget`. Returns how many."""
    cdef ProofListing at
    cdef ColumnView* view
    cdef Cards tops = state.tops, going = cards_that_go(state, rules, counting, whole_deck())
    cdef int index, columns = 0
    at.state, at.rules, at.bound, at.budget = state, rules, bound, budget
    at.moves, at.count, at.totals = moves, 0, Totals(0, 0)
    at.targets, at.paid = 0, counting.automatic & ~going
    at.wanted = rules.fills if state.empty_columns else 0
    while tops:
        view = &at.views[columns]
        columns += 1
        view.known = sum_up_run(bound, state, take_first(&tops), view.cards, view.without)
        add_to_totals(&at.totals, &view.without[0])
    for index in range(columns):
        # The likeliest questions to the memo: a column without its last card, and its last run.
        view = &at.views[index]
        expect_bound(bound, after_taking(&at, view, 1))
        expect_bound(bound, after_taking(&at, view, view.known))
    for index in range(columns):
        find_reach(&at, index, going)

    list_from_cells(&at)
    for index in range(columns):
        list_from_column(&at, index)
    return at.count
