# A closer look for dead ends, where there are no cells and nothing fills a column.
#
# There a card has no place but on another, and those places run out. This look counts them. It
# searches a small game that knows which cards are built, but not on which column. In it, a card
# may be built if more cards take it than are so used, and counts as uncovered if one like it is.
# Every real line is a line of that game. Very many real positions share each of its positions, so
# its verdicts are remembered.
#
# Provides: `CloserLook`, `forget_closer_look` and `is_lost_on_closer_look`.
# Expects: state.pxi and easier_game.pxi.

cdef enum:
    VERDICT_BITS = 18
    MOST_LOOKS = 2000  # positions for one question, before it is given the benefit of the doubt
    WORK_PER_LOOK = 8
    IS_LOST = 63  # a bit of `Verdict.home`


cdef struct Outline:
    # A position of the small game. The other cards lie covered, where they did at the root.
    Cards heads  # of the runs that end the columns
    Cards built  # the rest of those runs
    Cards home


cdef struct Verdict:
    # These two say which position it is for, since the heads follow from them. An empty slot
    # gives the benefit of the doubt to the position in which no card has moved.
    Cards built
    Cards home


cdef struct CloserLook:
    const Rules* rules
    const State* state
    Verdict* verdicts  # by hash, each in place of any before it; NULL until one is needed
    Cards riders[DECK]  # the cards that can be built only on this one, or one like it
    int allowance


cdef inline void forget_closer_look(CloserLook* look) noexcept nogil:
    """Forget the verdicts, which hold for one root."""
    free(look.verdicts)
    look.verdicts = NULL


cdef inline bint is_lost_on_closer_look(
    CloserLook* look, const State* state, const Rules* rules, uint64_t* work
) noexcept nogil:
    if rules.cells or rules.fills:
        return False
    if look.verdicts == NULL and not set_up_look(look, rules):
        return False
    cdef Outline outline = Outline(0, 0, state.home)
    cdef Cards tops = state.tops
    look.state, look.allowance = state, MOST_LOOKS
    while tops:
        add_run(&outline, state, take_first(&tops))
    cdef bint lost = not may_be_won(look, outline)
    work[0] += WORK_PER_LOOK * (MOST_LOOKS - look.allowance)
    return lost


cdef bint set_up_look(CloserLook* look, const Rules* rules) noexcept nogil:
    """False if there is no memory."""
    cdef int card, rider
    for card in range(DECK):
        look.riders[card] = 0
        for rider in range(DECK):
            if has(rules.takes[card], rider) and not rules.goes_on[rider] & ~class_of(rules, card):
                look.riders[card] |= bit(rider)
    look.rules = rules
    look.verdicts = <Verdict*>calloc(bit(VERDICT_BITS), sizeof(Verdict))
    return look.verdicts != NULL


cdef inline Cards class_of(const Rules* rules, int card) noexcept nogil:
    return rules.alike[card] | bit(card)


cdef inline void add_run(Outline* outline, const State* state, int last) noexcept nogil:
    """Add the run that ends with a card, or nothing if that is TABLE."""
    while has(state.built, last):
        outline.built |= bit(last)
        last = state.under[last]
    outline.heads |= bit(last) & whole_deck()


cdef inline Outline after_move(
    const CloserLook* look, Outline outline, int card, bint home
) noexcept nogil:
    if has(outline.heads, card):
        outline.heads ^= bit(card)
        add_run(&outline, look.state, look.state.under[card])
    if home:
        outline.built &= ~bit(card)
        outline.home |= bit(card)
    else:
        outline.built |= bit(card)
    return outline


cdef inline bint can_be_uncovered(
    const CloserLook* look, const Outline* outline, int card
) noexcept nogil:
    cdef Cards in_runs = outline.heads | outline.built
    return count_of(class_of(look.rules, card) & in_runs) > count_of(look.riders[card] & outline.built)


cdef inline bint can_be_built(
    const CloserLook* look, const Outline* outline, int head
) noexcept nogil:
    cdef const Rules* rules = look.rules
    cdef int places = count_of(rules.goes_on[head] & (outline.heads | outline.built))
    if places <= count_of(class_of(rules, head) & outline.built):
        return False
    return not rules.single_cards or can_be_uncovered(look, outline, head)


cdef inline Outline without_spent_cards(const CloserLook* look, Outline outline) noexcept nogil:
    """Send home the cards that nothing is left to be built on."""
    cdef Cards cards = next_cards(outline.home) & (outline.heads | outline.built)
    cdef int card
    while cards:
        card = take_first(&cards)
        if not look.rules.takes[card] & ~outline.home:
            outline = after_move(look, outline, card, True)
            cards = next_cards(outline.home) & (outline.heads | outline.built)
    return outline


cdef bint may_be_won(CloserLook* look, Outline outline) noexcept nogil:
    """A depth-first search. No move can be taken back, so it meets no position twice on one line."""
    outline = without_spent_cards(look, outline)
    if outline.home == whole_deck():
        return True
    cdef uint64_t slot = slot_for(hash_of_pair(outline.built, outline.home), VERDICT_BITS)
    cdef Verdict* verdict = &look.verdicts[slot]
    if verdict.built == outline.built and verdict.home & whole_deck() == outline.home:
        return not has(verdict.home, IS_LOST)
    if look.allowance == 0:
        return True
    look.allowance -= 1
    cdef bint hopeful = not is_stuck(look, outline) and some_move_may_win(look, outline)
    verdict[0] = Verdict(outline.built, outline.home | <Cards>(not hopeful) << IS_LOST)
    return hopeful


cdef inline bint some_move_may_win(CloserLook* look, Outline outline) noexcept nogil:
    cdef Cards cards = next_cards(outline.home) & (outline.heads | outline.built)
    cdef int card
    while cards:
        card = take_first(&cards)
        if can_be_uncovered(look, &outline, card):
            if may_be_won(look, after_move(look, outline, card, True)):
                return True
    cards = outline.heads
    while cards:
        card = take_first(&cards)
        if can_be_built(look, &outline, card):
            if may_be_won(look, after_move(look, outline, card, False)):
                return True
    return False


cdef inline bint is_stuck(const CloserLook* look, Outline outline) noexcept nogil:
    """The test of dead_ends.pxi, in which places never run out."""
    cdef Cards with_a_place = 0, counted = 0, cards
    while True:
        cards = (outline.heads | outline.built) & ~counted
        counted |= cards
        while cards:
            with_a_place |= look.rules.takes[take_first(&cards)]
        while next_cards(outline.home) & counted:
            outline.home |= next_cards(outline.home) & counted
        cards = outline.heads & (with_a_place | outline.home)
        if not cards:
            return outline.home != whole_deck()
        while cards:
            outline = after_move(look, outline, take_first(&cards), False)
