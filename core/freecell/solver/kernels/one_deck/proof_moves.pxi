# The moves that the proof of a shortest line tries, in the one-deck kernel.
#
# Provides `list_proof_moves` and `proof_work`. Expects counting.pxi and lower_bound.pxi.
#
# Where roomier is better, a card goes to a cell only to dig for another move, or to empty a column.
# That makes no shortest line longer. Put off each of a line's cell moves until a later move needs
# the card gone, or until the column would be empty. Till then the card does no harm where it is, and
# the other moves have more free cells. If the line moves the card on first, one move does for two.
#
# Digging stops at a card that goes home unasked once it is uncovered. The dig that sends it home is
# listed, and whatever lies deeper is reached from there.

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
    Layout unmoved  # of all the columns
    int lifts
    Cards targets  # the cards that digging can uncover, and that would then stay
    Cards wanted  # the cards that one of those takes, or an empty column
    Cards paid  # see `paid_home`
    ColumnView views[MAX_COLUMNS]
    uint8_t view_of[DECK]  # for a target
    uint8_t depth_of[DECK]


cdef inline int proof_work(const State* state, int moves) noexcept nogil:
    return 20 + 3 * moves


cdef inline int bound_without(ProofListing* at, const ColumnView* view, int cards) noexcept nogil:
    """The lower bound once a column's last cards are in cells."""
    cdef const Column* old = &view.without[0]
    cdef const Column* new = &view.without[cards]
    return at.lifts - old.lifts + new.lifts + fewest_lifts(at.bound, at.unmoved ^ old.unmoved ^ new.unmoved)


cdef inline void expect_bounds(const ProofListing* at, const ColumnView* view) noexcept nogil:
    """Start to fetch the likeliest answers: those without a column's last card, and its last run."""
    cdef Layout others = at.unmoved ^ view.without[0].unmoved
    prefetch(memo_entry(at.bound, others | view.without[1].unmoved))
    prefetch(memo_entry(at.bound, others | view.without[view.known].unmoved))


cdef inline void list_move(ProofListing* at, Move move, int length) noexcept nogil:
    at.moves[at.count] = ProofMove(move, length)
    at.count += 1


cdef inline void look_deeper(ProofListing* at, ColumnView* view) noexcept nogil:
    """List one more card of a column. It lies under the last run, so it has never moved."""
    cdef int card = at.state.under[view.cards[view.known - 1]], under = at.state.under[card]
    view.cards[view.known] = card
    view.known += 1
    view.without[view.known] = at.bound.up_to[under]


cdef inline void find_reach(ProofListing* at, int index, Cards going) noexcept nogil:
    """See how deep a column may be dug. Each dig is a move of the line, so the bound must allow it."""
    cdef ColumnView* view = &at.views[index]
    cdef int most = at.state.free_cells if at.rules.roomier_is_better else 0, depth = 0, card
    while True:
        card = view.cards[depth]
        if has(going, card):
            break
        at.targets |= bit(card)
        at.wanted |= at.rules.takes[card]
        at.view_of[card], at.depth_of[card] = index, depth
        if depth == most or has(at.state.bases, card):
            break
        if depth + 1 + bound_without(at, view, depth + 1) > at.budget:
            break
        depth += 1
        if depth == view.known:
            look_deeper(at, view)
    view.reach = depth


cdef inline int bound_with_run(
    ProofListing* at, const Column* source, const Column* rest, const Column* target, Column onto,
    int under, const uint8_t* run, int length,
) noexcept nogil:
    """The lower bound once `source` has become `rest`, and `target` is `onto` with a run on `under`."""
    while length:
        length -= 1
        put_on(at.bound, &onto, run[length], under)
        under = run[length]
    return (
        at.lifts - source.lifts + rest.lifts - target.lifts + onto.lifts
        + fewest_lifts(at.bound, at.unmoved ^ source.unmoved ^ rest.unmoved ^ target.unmoved ^ onto.unmoved)
    )


cdef inline void list_from_cell(ProofListing* at, uint8_t card) noexcept nogil:
    """The moves of a cell's card to the columns."""
    cdef Column none = empty_column()
    cdef Cards places = at.rules.goes_on[card] & at.targets
    cdef const ColumnView* target
    cdef int onto, dug, left
    if at.state.empty_columns and has(at.rules.fills, card):
        if 1 + bound_with_run(at, &none, &none, &none, none, TABLE, &card, 1) <= at.budget:
            list_move(at, move_of(card, TABLE, card, CELL, 0), 1)
    while places:
        onto = take_first(&places)
        target, dug = &at.views[at.view_of[onto]], at.depth_of[onto]
        left = bound_with_run(at, &none, &none, &target.without[0], target.without[dug], onto, &card, 1)
        if dug + 1 + left <= at.budget:
            list_move(at, move_of(card, onto, card, CELL, target.cards[0]), dug + 1)


cdef inline void list_run(ProofListing* at, const ColumnView* view, int last, int head, int onto) noexcept nogil:
    """The move of the run between two depths to another column, less the cards that the limit forbids.

    Those are dug out first. To dig out more would be a cell move that can be put off.
    """
    cdef Column none = empty_column()
    cdef const Column* target = &none
    cdef int uncovered = 0, target_top = 0, dug, left
    if onto != TABLE:
        target, uncovered = at.views[at.view_of[onto]].without, at.depth_of[onto]
        target_top = at.views[at.view_of[onto]].cards[0]
    while True:
        dug = last + uncovered
        if dug > at.state.free_cells or not has(at.targets, view.cards[last]):
            return
        if last == head or head - last < at.rules.limits[onto == TABLE][
            space_of(at.state.free_cells - dug, at.state.empty_columns)
        ]:
            break
        last += 1
    left = bound_with_run(
        at, &view.without[0], &view.without[head + 1], target, target[uncovered], onto, &view.cards[last], head - last + 1
    )
    if dug + 1 + left <= at.budget:
        list_move(at, move_of(view.cards[head], onto, view.cards[last], view.cards[0], target_top), dug + 1)


cdef inline void list_return(ProofListing* at, const ColumnView* view, int depth, int onto) noexcept nogil:
    """The move that digs a card out with all else above `onto`, and puts it back on that."""
    cdef Column none = empty_column()
    cdef int card = view.cards[depth], dug = at.depth_of[onto]
    cdef int left = bound_with_run(at, &none, &none, &view.without[0], view.without[dug], onto, &view.cards[depth], 1)
    if dug + 1 + left <= at.budget:
        list_move(at, move_of(card, onto, card, CELL, view.cards[0]), dug + 1)


cdef inline void list_to_columns(ProofListing* at, int index, int last, int head) noexcept nogil:
    """The moves of the card at depth `head`, whose run ends at depth `last`."""
    cdef const ColumnView* view = &at.views[index]
    cdef int card = view.cards[head], onto
    cdef Cards places = at.rules.goes_on[card] & at.targets & ~bit(at.state.under[card])
    cdef bint to_table = at.state.empty_columns and has(at.rules.fills & ~at.state.bases, card)
    # Wherever the run goes, the rest of the win is no easier than if it had left the table.
    if not (places or to_table) or last + 1 + bound_without(at, view, head + 1) > at.budget:
        return
    if to_table:
        list_run(at, view, last, head, TABLE)
    while places:
        onto = take_first(&places)
        if at.view_of[onto] != index:
            list_run(at, view, last, head, onto)
        elif at.depth_of[onto] > head:
            list_return(at, view, head, onto)


cdef inline void list_from_column(ProofListing* at, int index) noexcept nogil:
    cdef ColumnView* view = &at.views[index]
    cdef Cards nexts = next_cards(at.state.home)
    cdef int depth = 0, last = 0, card, length
    while last <= view.reach:
        if depth == view.known:
            look_deeper(at, view)
        card = view.cards[depth]
        if depth <= view.reach and has(nexts, card):
            length = depth + has(at.paid, card)
            if length + bound_without(at, view, depth + 1) <= at.budget:
                list_move(at, move_of(card, HOME, card, view.cards[0], 0), length)
        if has(at.wanted, card):
            list_to_columns(at, index, last, depth)
        if has(at.state.bases, card) or not at.rules.roomier_is_better:
            if depth < at.state.free_cells and has(at.targets, card):
                if depth + 1 + bound_without(at, view, depth + 1) <= at.budget:
                    list_move(at, move_of(card, CELL, card, view.cards[0], 0), depth + 1)
        if has(at.state.bases, card):
            return
        depth += 1
        if not has(at.state.built, card):
            last = depth


cdef inline int list_proof_moves(
    const State* state, const Rules* rules, const Counting* counting, Bound* bound, int budget, ProofMove* moves
) noexcept nogil:
    """List the moves after which a win within `budget` extra moves is not ruled out. Returns how many."""
    cdef ProofListing at
    cdef ColumnView* view
    cdef Cards cards = state.tops, nexts = next_cards(state.home)
    cdef Cards going = cards_that_go(state, rules, counting, nexts)
    cdef int index, card, now, columns = 0
    at.state, at.rules, at.bound, at.budget, at.moves = state, rules, bound, budget, moves
    at.count = at.unmoved = at.lifts = at.targets = 0
    at.wanted, at.paid = rules.fills if state.empty_columns else 0, counting.automatic & ~going
    while cards:
        view = &at.views[columns]
        columns += 1
        view.known = sum_up_run(bound, state, take_first(&cards), view.cards, view.without)
        at.unmoved |= view.without[0].unmoved
        at.lifts += view.without[0].lifts
    for index in range(columns):
        expect_bounds(&at, &at.views[index])
    for index in range(columns):
        find_reach(&at, index, going)

    # A move from a cell lifts nothing, so it does not lower the bound.
    now = at.lifts + fewest_lifts(bound, at.unmoved)
    cards = state.in_cells & at.wanted if now < budget else 0
    while cards:
        list_from_cell(&at, take_first(&cards))
    for index in range(columns):
        list_from_column(&at, index)
    cards = state.in_cells & nexts
    while cards:
        card = take_first(&cards)
        if has(at.paid, card) + now <= budget:
            list_move(&at, move_of(card, HOME, card, CELL, 0), has(at.paid, card))
    return at.count
