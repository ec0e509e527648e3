# Listing a position's moves, and queueing each under a guess at the score after it.
#
# Provides: `list_moves`.
# Expects: state.pxi, queue.pxi, easier_game.pxi, and a `Listing` that `score_of` has just filled in.

cdef struct Dig:
    # What it takes to put so many of a column's last cards into cells.
    int cost
    uint64_t vacancies


cdef struct Target:
    uint8_t column
    uint8_t depth
    uint8_t next  # the one before it with the same card, plus 1


cdef struct Reachable:
    Dig digs[MAX_COLUMNS][MAX_CELLS + 1]
    int reach[MAX_COLUMNS]  # how many cards can be dug from each
    Target targets[MAX_CARDS]  # the cards that digging can uncover
    uint8_t last_target[DECK]  # plus 1
    Cards uncovered
    Cards wanted  # what they take
    int empty_column


cdef struct Head:
    # A card that can move, with its run, after some digging.
    int source
    int dug
    int count
    const ScoredCard* scored
    const ScoredCard* below  # NULL in a cell, or on the table


cdef inline bint can_spare(const Listing* at, uint64_t vacancies) noexcept nogil:
    cdef uint64_t guards = 0x0842108421084210ULL
    return ((at.state.vacancies | guards) - vacancies) & guards == guards


cdef inline int open_cells(const Listing* at, uint64_t vacancies) noexcept nogil:
    """The free cells that count for the sequence limit, once so many are filled."""
    cdef uint64_t unit = at.rules.open_vacancy
    return (at.state.vacancies - vacancies) >> first_of(unit) & 31 if unit else 0


cdef inline int digging_score(const Listing* at, const ScoredCard* scored) noexcept nogil:
    cdef const Weights* w = &at.scoring.weights
    return (
        cell_score(at, scored) - scored.score + w.dig
        + w.dig_fits * has(at.fits, scored.card) + w.dig_next * has(at.nexts, scored.card)
    )


cdef inline int freeing_score(const Listing* at, const ScoredCard* scored) noexcept nogil:
    cdef const Weights* w = &at.scoring.weights
    if scored == NULL:
        return 0
    return (
        w.frees_next * has(at.nexts, scored.card) + w.frees_second * has(at.seconds, scored.card)
        + w.frees_fit * has(at.fits, scored.card) + w.frees_cell * has(at.takers, scored.card)
    )


cdef inline void find_reachable(Listing* at, Reachable* seen, bint narrow) noexcept nogil:
    cdef const State* state = at.state
    cdef const Rules* rules = at.rules
    cdef const ScoredCard* scored
    cdef Dig* dig
    cdef uint64_t needed
    cdef int place, depth, count = 0
    at.fits = at.takers = seen.uncovered = seen.wanted = 0
    at.free_cells = at.empty_columns = 0
    for place in range(rules.cells):
        at.takers |= rules.goes_on[state.cells[place]]
        at.free_cells += state.cells[place] == NO_CARD
    for place in range(rules.columns):
        at.fits |= rules.takes[top_of(state, place)]
        if not height_of(state, place):
            at.empty_columns += 1
            seen.empty_column = place
    memset(seen.last_target, 0, sizeof(seen.last_target))
    for place in range(rules.columns):
        dig, depth = seen.digs[place], 0
        dig[0] = Dig(0, 0)
        while depth < height_of(state, place):
            scored = &at.scored_cards[state.starts[place + 1] - 1 - depth]
            if depth == 0 or not narrow:
                seen.targets[count] = Target(place, depth, seen.last_target[scored.card])
                count += 1
                seen.last_target[scored.card] = count
                seen.uncovered |= bit(scored.card)
                seen.wanted |= rules.takes[scored.card]
            needed = dig[depth].vacancies + rules.vacancy_for[scored.card]
            if not (rules.roomier_is_better and rules.vacancy_for[scored.card] and can_spare(at, needed)):
                break
            dig[depth + 1] = Dig(dig[depth].cost + digging_score(at, scored), needed)
            depth += 1
        seen.reach[place] = depth


cdef inline int leaving_score(const Listing* at, const Head* head) noexcept nogil:
    """What the place that a head leaves adds to a move's score."""
    cdef const Weights* w = &at.scoring.weights
    if head.source >= FIRST_CELL:
        return w.from_cell
    return w.splits * head.scored.is_built + freeing_score(at, head.below)


cdef inline int space_after(
    const Listing* at, const Head* head, int dug, int filled
) noexcept nogil:
    cdef bint in_cell = head.source >= FIRST_CELL
    cdef int empty = at.empty_columns - filled + (head.below == NULL and not in_cell)
    return at.scoring.space[space_of(at.free_cells - dug + in_cell, empty)]


cdef inline void offer_run(
    Listing* at, const Reachable* seen, const Head* head, int target, int depth, int score
) noexcept nogil:
    """Offer the run that a card heads, shortened by as little digging as the limit needs."""
    cdef int dug = head.dug, count = head.count, index, to_empty = height_of(at.state, target) == 0
    cdef const Dig* own = &seen.digs[target if head.source >= FIRST_CELL else head.source][dug]
    cdef const Dig* other = &seen.digs[target][depth]
    cdef int onto = at.state.starts[target + 1] - 1 - depth
    cdef const ScoredCard* below = NULL if to_empty else &at.scored_cards[onto]
    cdef ScoredCard moved[2]
    while True:
        if not can_spare(at, own.vacancies + other.vacancies):
            return
        index = space_of(open_cells(at, own.vacancies + other.vacancies), at.empty_columns)
        if count <= at.rules.limits[to_empty][index]:
            break
        if dug == seen.reach[head.source]:
            return
        dug, count, own = dug + 1, count - 1, own + 1
    for index in range(count):
        moved[index & 1] = head.scored[index]
        score_on(at, &moved[index & 1], below)
        below = &moved[index & 1]
        score += below.score - head.scored[index].score
    score += own.cost + other.cost + leaving_score(at, head)
    score += space_after(at, head, dug + depth, to_empty)
    offer(&at.to, score, dug + depth + 1, move_of(head.source, dug, count, target, depth))


cdef inline void offer_home(Listing* at, const Head* head, int dug, int cost) noexcept nogil:
    cdef const Weights* w = &at.scoring.weights
    cdef const uint16_t* piles = &at.state.piles[0]
    cdef const Future* future
    cdef int pile, card = head.scored.card, score, most_room = 0
    cdef Cards builders = at.rules.takes[card] & at.state.away & ~at.nexts
    score = cost + w.to_home - head.scored.score + leaving_score(at, head)
    score += space_after(at, head, dug, 0)
    score -= w.twins * (at.state.left[card] - 1)
    while builders:
        score += w.home_needed * at.state.left[take_first(&builders)] // at.state.left[card]
    for pile in range(at.rules.piles):
        most_room = max(most_room, at.rules.futures[piles[pile]].room)
    for pile in range(at.rules.piles):
        future = &at.rules.futures[piles[pile]]
        if has(future.takes, card) and (pile == 0 or piles[pile] != piles[pile - 1]):
            offer(
                &at.to,
                score + w.home_ahead * min(most_room - future.room, 13) // 4,
                dug + has(at.to.paid_home, card),
                move_of(head.source, dug, 1, FIRST_PILE + pile, 0),
            )


cdef inline void offer_cells(Listing* at, const Head* head) noexcept nogil:
    """Offer an uncovered card to a cell of each kind but its own."""
    cdef const Rules* rules = at.rules
    if not at.free_cells:
        return
    cdef int cell, score = digging_score(at, head.scored) + leaving_score(at, head)
    score += space_after(at, head, 1, 0)
    for cell in range(rules.cells):
        if (
            at.state.cells[cell] == NO_CARD  # vacant cells are the last of their kind
            and (cell + 1 == rules.cells or rules.kind[cell + 1] != rules.kind[cell])
            and has(rules.cell_takes[cell], head.scored.card)
            and (head.source < FIRST_CELL or rules.kind[head.source - FIRST_CELL] != rules.kind[cell])
        ):
            offer(&at.to, score, 1, move_of(head.source, 0, 1, FIRST_CELL + cell, 0))


cdef inline void offer_columns(
    Listing* at, const Reachable* seen, const Head* head, bint narrow
) noexcept nogil:
    cdef const Weights* w = &at.scoring.weights
    cdef Cards places = at.rules.goes_on[head.scored.card] & seen.uncovered
    cdef int link, score, sidestep, depth = head.dug + head.count - 1
    cdef bint in_cell = head.source >= FIRST_CELL
    cdef const Target* target
    cdef ScoredCard back
    if at.empty_columns and has(at.rules.fills, head.scored.card):
        if in_cell or head.below != NULL and not (narrow and head.scored.is_built):
            offer_run(at, seen, head, seen.empty_column, 0, w.to_empty)
    # With twins there are so many ways to move a built run to no purpose that it takes a large
    # weight to keep a search from trying them all.
    sidestep = 16 * w.sidestep if head.scored.is_built and not has(at.nexts, head.below.card) else 0
    while places:
        link = seen.last_target[take_first(&places)]
        while link:
            target = &seen.targets[link - 1]
            link, score = target.next, w.dig_target * target.depth + sidestep
            if target.column != head.source:
                offer_run(at, seen, head, target.column, target.depth, score)
            elif target.depth > depth + 1:  # the card is dug out, and comes back
                back = head.scored[0]
                score_on(at, &back, head.scored - (target.depth - depth))
                score += seen.digs[head.source][target.depth].cost + back.score - cell_score(at, &back)
                score += at.scoring.space[space_of(at.free_cells - target.depth + 1, at.empty_columns)]
                offer(
                    &at.to, score, target.depth + 1,
                    move_of(head.source, depth, 1, head.source, target.depth),
                )


cdef void list_moves(Listing* at, bint narrow) noexcept nogil:
    """Queue every move. A `narrow` list leaves out the unlikely ones, and so proves nothing."""
    cdef const State* state = at.state
    cdef const Rules* rules = at.rules
    cdef Reachable seen
    cdef Head head
    cdef int place, depth, height, score
    if rules.in_easier_game:
        list_easier_moves(at)
        return
    find_reachable(at, &seen, narrow)
    at.to.score += at.scoring.weights.fitting * count_of(at.fits & state.away)
    cdef Cards movable = seen.wanted | (rules.fills if at.empty_columns else 0)

    for place in range(rules.cells):
        if state.cells[place] != NO_CARD:
            head = Head(FIRST_CELL + place, 0, 1, &at.scored_cards[MAX_CARDS + place], NULL)
            if has(at.nexts, head.scored.card):
                offer_home(at, &head, 0, 0)
            if has(movable, head.scored.card):
                offer_columns(at, &seen, &head, narrow)
            if rules.kind[rules.cells - 1]:
                offer_cells(at, &head)

    for place in range(rules.columns):
        height = height_of(state, place)
        head = Head(place, 0, 0, NULL, NULL)
        for depth in range(height):
            head.scored = &at.scored_cards[state.starts[place + 1] - 1 - depth]
            head.below = head.scored - 1 if depth + 1 < height else NULL
            head.count += 1
            if depth <= seen.reach[place] and has(at.nexts, head.scored.card):
                offer_home(at, &head, depth, seen.digs[place][depth].cost)
            if has(movable, head.scored.card):
                offer_columns(at, &seen, &head, narrow)
            if depth == 0 and not rules.roomier_is_better:
                offer_cells(at, &head)
            if not head.scored.is_built:
                head.dug, head.count = depth + 1, 0
                if head.dug > seen.reach[place]:
                    break
        # Of the cell moves that dig for nothing, only those that empty a column are of use.
        if height and seen.reach[place] == height:
            score = seen.digs[place][height].cost + at.scoring.weights.to_clear
            score += at.scoring.space[space_of(at.free_cells - height, at.empty_columns + 1)]
            offer(&at.to, score, height, move_of(place, height, 0, FIRST_PILE, 0))
