# A number of extra moves that no win can do with fewer of: the exact cost of the "lifting game".
#
# Provides: `Bound`, with `begin_bound` and `add_column` to describe the root; `Column` and
# `lay_card` to sum up a column; and `Totals` and `bound_of` for a whole position.
# Expects: shared/counting.pxi.
#
# The lifting game has endless cells. A "lift" costs one move, and takes the run that ends a column
# off the table (or one card, where runs never move). A column's last card leaves for nothing once
# no column holds a card that must go home before it.
#
# Every real win gives a win of the lifting game with no more lifts than it has extra moves. Let the
# lifting game keep only cards that the real one has not moved yet. An extra move takes such cards
# from the end of one run, so one lift removes them. Any other move sends a card home after all
# that must go before it, and by then those have left the lifting game too.
#
# The lifting game is played only with the cards that still lie as they did at the root, so that many
# positions share one answer. Leaving cards out never makes it harder. In it, a card's number is its
# place in the root's columns, buried card first; a set of these is a `Layout`.

ctypedef uint64_t Layout

cdef enum:
    MEMO_BITS = 18
    COST_SHIFT = 56  # a memo entry holds a layout, and its cost above that
    NOWHERE = 255
    # This keeps any one answer quick. Past it, the answer is still true, but may be too low.
    MOST_LAYOUTS_AT_ONCE = 1 << 18
    WORK_PER_LAYOUT = 4


cdef struct Column:
    # What the bound needs to know of a column, from the table up to some card.
    Cards cards  # those of which no copy is anywhere else
    Layout unmoved  # the cards that are left to the lifting game
    Layout after_lift  # what a lift of the last run leaves of them
    int lifts  # the runs with a moved card that lies above one which must go home before it
    int16_t run_is_lifted  # whether `lifts` counts the last run
    int16_t is_unmoved  # whether all of it lies as at the root


cdef struct Totals:
    # The sum of a position's columns.
    Layout unmoved
    int lifts


cdef struct Bound:
    bint single_cards  # no run ever moves as one
    Cards before[DECK]  # what must be home before each card can go there without an extra move
    uint8_t copies[DECK]  # how many of each card were not home at the root, where there may be twins
    # By card: what it lay on at the root, or NOWHERE; and the root's column up to it.
    uint8_t under[DECK]
    Column up_to[DECK + 1]  # the last is for the table: an empty column
    # By place in the layout.
    int size
    uint8_t card_at[DECK]
    Layout bases  # the first card of each column
    Layout column_of[DECK]
    Layout run_of[DECK]  # what a lift takes when this card is the last of its column
    Layout blockers[DECK]
    uint64_t* memo  # 2 ** MEMO_BITS entries. A new one replaces an old one.
    int layouts_left  # before the present answer is given up
    uint64_t work  # that has been done since `take_work`


cdef inline Column empty_column() noexcept nogil:
    return Column(0, 0, 0, 0, False, True)


cdef bint begin_bound(
    Bound* bound, const Rules* rules, const Counting* counting, const Cards* earlier, Cards away
) noexcept nogil:
    """Forget the last root. False if there is no memory.

    `earlier` has, for each card, those that a foundation must still take before it.
    """
    cdef Cards waited_for
    cdef int card, to_empty, space
    for card in range(DECK):
        bound.before[card] = earlier[card]
        # Auto-play takes a card only when each that it waits for is home, or could go there now.
        waited_for = counting.waits_for[card] & away if has(counting.automatic, card) else 0
        while waited_for:
            bound.before[card] |= earlier[take_first(&waited_for)]
    bound.single_cards = True
    for to_empty in range(2):
        for space in range(SPACES):
            bound.single_cards &= rules.limits[to_empty][space] <= 1
    memset(bound.under, NOWHERE, sizeof(bound.under))
    bound.up_to[DECK] = empty_column()
    bound.size = bound.bases = bound.work = 0
    if bound.memo == NULL:
        bound.memo = <uint64_t*>allocate_large(sizeof(uint64_t) << MEMO_BITS)
    if bound.memo == NULL:
        return False
    memset(bound.memo, 0, sizeof(uint64_t) << MEMO_BITS)
    return True


cdef void add_column(Bound* bound, const Rules* rules, const uint8_t* cards, int height) noexcept nogil:
    """Add a column of the root to the lifting game, buried card first. No card may have a twin."""
    cdef Column column = empty_column()
    cdef int first = bound.size, at, other, card, under = DECK
    for at in range(first, first + height):
        card = cards[at - first]
        if bound.single_cards or not has(rules.takes[under], card):
            column.after_lift = column.unmoved
        column.cards |= bit(card)
        column.unmoved |= bit(at)
        bound.under[card], bound.up_to[card], bound.card_at[at] = under, column, card
        bound.column_of[at] = bit(first + height) - bit(first)
        bound.run_of[at] = column.unmoved & ~column.after_lift
        bound.blockers[at] = 0
        for other in range(at + 1):
            bound.blockers[at] |= <Layout>has(bound.before[card], bound.card_at[other]) << other
            bound.blockers[other] |= <Layout>has(bound.before[bound.card_at[other]], card) << at
        under = card
    bound.bases |= bit(first)
    bound.size += height


cdef inline void lay_card(
    const Bound* bound, Column* column, int card, int under, bint is_built
) noexcept nogil:
    """Sum up one more card of a column, once it is in `column.cards`. `under` is DECK on the table.

    A moved card above one that must go home before it costs a lift of its run in any case. So that
    lift is counted here, and all of that run is kept out of the lifting game.
    """
    if column.is_unmoved and bound.under[card] == under:
        column.unmoved, column.after_lift = bound.up_to[card].unmoved, bound.up_to[card].after_lift
        return
    column.is_unmoved = False
    if bound.single_cards or not is_built:
        column.after_lift, column.run_is_lifted = column.unmoved, False
    if bound.before[card] & column.cards and not column.run_is_lifted:
        column.lifts += 1
        column.unmoved, column.run_is_lifted = column.after_lift, True


cdef inline void add_to_totals(Totals* totals, const Column* column) noexcept nogil:
    totals.unmoved |= column.unmoved
    totals.lifts += column.lifts


cdef inline Totals replace_column(Totals totals, const Column* old, const Column* new) noexcept nogil:
    return Totals(totals.unmoved & ~old.unmoved | new.unmoved, totals.lifts - old.lifts + new.lifts)


cdef inline int bound_of(Bound* bound, Totals totals) noexcept nogil:
    """No win has fewer extra moves, from a position with these columns."""
    return totals.lifts + fewest_lifts(bound, totals.unmoved)


cdef inline void expect_bound(const Bound* bound, Totals totals) noexcept nogil:
    """Start to fetch what `bound_of` will look at."""
    prefetch(memo_entry(bound, totals.unmoved))


cdef inline uint64_t take_work(Bound* bound) noexcept nogil:
    """The work done since the last call, for a search to add to its own."""
    cdef uint64_t work = bound.work
    bound.work = 0
    return work


cdef inline uint64_t* memo_entry(const Bound* bound, Layout layout) noexcept nogil:
    return &bound.memo[layout * 0x9E3779B97F4A7C15ULL >> (64 - MEMO_BITS)]


cdef inline int remembered(const Bound* bound, Layout layout) noexcept nogil:
    """The cost of a layout, or -1 if the memo lacks it."""
    cdef uint64_t entry = memo_entry(bound, layout)[0]
    return <int>(entry >> COST_SHIFT) if entry & (bit(COST_SHIFT) - 1) == layout else -1


cdef inline int remember(Bound* bound, Layout layout, int cost) noexcept nogil:
    memo_entry(bound, layout)[0] = layout | <uint64_t>cost << COST_SHIFT
    return cost


cdef inline int fewest_lifts(Bound* bound, Layout layout) noexcept nogil:
    """The cost of the lifting game with these cards."""
    cdef int cost = remembered(bound, layout)
    if cost >= 0:
        return cost
    bound.layouts_left = MOST_LAYOUTS_AT_ONCE
    return remember(bound, layout, work_out(bound, layout))


cdef int work_out(Bound* bound, Layout layout) noexcept nogil:
    """Make the moves that leave no choice, then try each way to break one deadlock."""
    cdef Layout tops, blockers, previous = 0
    cdef int top, cost, lifts = 0
    bound.layouts_left -= 1
    bound.work += WORK_PER_LAYOUT
    while layout != previous:
        previous = layout
        tops = layout & ~((layout & ~bound.bases) >> 1)
        while tops:
            top = take_first(&tops)
            blockers = bound.blockers[top] & layout
            if not blockers:
                layout ^= bit(top)
            elif blockers & bound.column_of[top]:
                layout &= ~bound.run_of[top]
                lifts += 1
    if not layout:
        return lifts
    cost = remembered(bound, layout)
    if cost < 0:
        cost = remember(bound, layout, break_deadlock(bound, layout))
    return lifts + cost


cdef int break_deadlock(Bound* bound, Layout layout) noexcept nogil:
    """The cost of a layout in which each column's last card waits for a card of another column.

    Some of those last cards wait for each other in a ring. The first of them to leave must be
    lifted, and it may as well be now. A lift lowers the cost by one or by nothing, so once two of
    them leave unlike costs, the higher is the answer.
    """
    cdef Layout ring = waiting_ring(bound, layout)
    cdef int cost, first = -1
    if bound.layouts_left <= 0:
        return 1
    while ring:
        cost = work_out(bound, layout & ~bound.run_of[take_first(&ring)])
        if first >= 0 and cost != first:
            return max(first, cost)
        first = cost
    return first + 1


cdef inline Layout waiting_ring(const Bound* bound, Layout layout) noexcept nogil:
    """Last cards of columns, of which each waits for a card in the column of another.

    It follows the waits from column to column, and closes the ring as soon as it can.
    """
    cdef uint8_t path[MAX_COLUMNS]
    cdef Layout blockers = layout, ring
    cdef int length = 0, at
    while True:
        path[length] = last_of(layout & bound.column_of[first_of(blockers)])
        blockers = bound.blockers[path[length]] & layout
        ring = bit(path[length])
        for at in range(length - 1, -1, -1):
            ring |= bit(path[at])
            if blockers & bound.column_of[path[at]]:
                return ring
        length += 1
