# An easier game with far fewer positions: whatever is lost in it is lost.
#
# A card is loose once it is in a cell, or in the run that ends a column and on a place that takes
# it. The other cards still lie as they did at the root. The easier game forgets where the loose
# cards are, and lets them be rearranged at will, so long as there are places for them all. Most of
# a large proof's positions differ in nothing else.
#
# Counting those places is simple where the cards fall into chains of classes, each class built on
# the one before it: black kings, red queens, black jacks and so on. Other rules have no easier game.
#
# Its State has empty cells, and keeps the loose cards in order in one more column after the last.
# Its move takes one card from a column or from the loose ones, and makes it loose or sends it home.
#
# Provides: `find_classes`, `enter_easier_game`, and that game's `play_easier`, `settle_easier` and
# `list_easier_moves`.
# Expects: state.pxi, safe_cards.pxi, ordering.pxi, queue.pxi and scoring.pxi.

cdef enum:
    NO_PILE_YET = MAX_PILES  # in a move: the card becomes loose


cdef struct Census:
    # How many cards there are of each class. The last entry is for NO_CARD.
    int8_t loose[DECK + 1]
    int8_t column_ends[DECK + 1]
    int empty_columns


cdef void find_classes(Rules* rules) noexcept nogil:
    """Number the classes chain by chain, and say whether there is an easier game."""
    cdef Cards unplaced = whole_deck(), members, builders, cards
    cdef int card, cell
    rules.classes, rules.class_of[NO_CARD] = 0, DECK
    for card in range(DECK):
        if rules.goes_on[card] or not has(unplaced, card):
            continue
        rules.first_classes |= bit(rules.classes)
        members = cards_like(rules, card)
        while members:
            if members & ~unplaced or members != cards_like(rules, first_of(members)):
                return
            unplaced &= ~members
            rules.filling_classes |= <Cards>(members & rules.fills != 0) << rules.classes
            builders, cards = rules.takes[first_of(members)], members
            if builders and rules.goes_on[first_of(builders)] != members:
                return
            while cards:
                rules.class_of[take_first(&cards)] = rules.classes
            rules.classes += 1
            members = builders
    for cell in range(rules.cells):
        if rules.cell_takes[cell] != whole_deck():
            return
    rules.has_easier_game = not unplaced and rules.classes > 1


cdef Cards cards_like(const Rules* rules, int card) noexcept nogil:
    """The cards that take what this one does, and go on what it does."""
    cdef Cards alike = 0
    cdef int other
    for other in range(DECK):
        if rules.takes[other] == rules.takes[card] and rules.goes_on[other] == rules.goes_on[card]:
            alike |= bit(other)
    return alike


cdef int cells_needed(const Census* census, const Rules* rules) noexcept nogil:
    """The fewest cells with which every loose card has a place."""
    cdef int8_t unplaced[DECK]
    cdef int index, built, places = 0, needed = 0
    for index in range(rules.classes):
        built = 0 if has(rules.first_classes, index) else min(census.loose[index], places)
        unplaced[index] = census.loose[index] - built
        needed += unplaced[index]
        places = built + census.column_ends[index]
    if rules.fills:
        for index in range(census.empty_columns):
            needed -= fill_column(unplaced, rules)
    return needed


cdef inline int fill_column(int8_t* unplaced, const Rules* rules) noexcept nogil:
    """Give an empty column the longest run that cards with no place can make. Returns its length."""
    cdef int index, length = 0, longest = 0, head = 0
    for index in range(rules.classes - 1, -1, -1):
        length = length + 1 if unplaced[index] else 0
        if length > longest and has(rules.filling_classes, index):
            longest, head = length, index
        if has(rules.first_classes, index):
            length = 0
    for index in range(head, head + longest):
        unplaced[index] -= 1
    return longest


cdef inline int remove_card(State* state, const Rules* rules, int column, int index) noexcept nogil:
    """Take out the card at `index` of `cards`, which is in `column`, and return it."""
    cdef int card = state.cards[index], later
    memmove(&state.cards[index], &state.cards[index + 1], state.starts[rules.columns + 1] - index)
    for later in range(column + 1, rules.columns + 2):
        state.starts[later] -= 1
    return card


cdef inline void add_loose(State* state, const Rules* rules, int card) noexcept nogil:
    cdef int index = state.starts[rules.columns + 1]
    while index > state.starts[rules.columns] and state.cards[index - 1] > card:
        state.cards[index] = state.cards[index - 1]
        index -= 1
    state.cards[index] = card
    state.starts[rules.columns + 1] += 1


cdef void enter_easier_game(State* state, const Rules* rules) noexcept nogil:
    """Turn a position of the real game into one of the easier game."""
    cdef int cell
    state.starts[rules.columns + 1] = state.starts[rules.columns]
    for cell in range(rules.cells):
        if state.cells[cell] != NO_CARD:
            add_loose(state, rules, state.cells[cell])
            state.cells[cell] = NO_CARD
    settle_easier(state, rules)


cdef inline Move easier_move(int column, int index, int pile) noexcept nogil:
    """The card at `index` of `cards` leaves `column` for `pile`."""
    return column | index << 8 | pile << 16


cdef void play_easier(State* state, const Rules* rules, Move move) noexcept nogil:
    cdef int card = remove_card(state, rules, move & 255, move >> 8 & 255), pile = move >> 16 & 255
    if pile == NO_PILE_YET:
        add_loose(state, rules, card)
    else:
        put_on_pile(state, rules, card, pile)


cdef inline bint ends_loosely(const State* state, const Rules* rules, int column) noexcept nogil:
    """Whether a column's last card lies on a place that takes it."""
    if height_of(state, column) <= 1:
        return has(rules.fills, top_of(state, column))
    return is_built_at(state, rules, state.starts[column + 1] - 1)


cdef void settle_easier(State* state, const Rules* rules) noexcept nogil:
    cdef int column, last
    while True:
        for column in range(rules.columns):
            while ends_loosely(state, rules, column):
                last = state.starts[column + 1] - 1
                play_easier(state, rules, easier_move(column, last, NO_PILE_YET))
        if not send_one_home(state, rules):
            break
    put_in_order(state, rules, NULL)


cdef inline bint send_one_home(State* state, const Rules* rules) noexcept nogil:
    """Send home a safe card that is loose or ends a column. False if there is none."""
    # Not by `waits_for`: a card that auto-play forces home may be needed while it is covered.
    cdef Cards safe = safe_among(certain_cards(state, rules), state.away, whole_deck(), rules.takes)
    cdef int column, index, pile
    for index in range(state.starts[rules.columns], state.starts[rules.columns + 1]):
        if has(safe, state.cards[index]):
            pile = pile_for(state, rules, state.cards[index])
            play_easier(state, rules, easier_move(rules.columns, index, pile))
            return True
    for column in range(rules.columns):
        if has(safe, top_of(state, column)):
            pile = pile_for(state, rules, top_of(state, column))
            play_easier(state, rules, easier_move(column, state.starts[column + 1] - 1, pile))
            return True
    return False


cdef void list_easier_moves(Listing* at) noexcept nogil:
    """Queue each move that leaves a place for every loose card."""
    cdef const State* state = at.state
    cdef const Rules* rules = at.rules
    cdef const Weights* w = &at.scoring.weights
    cdef Census census
    cdef int column, index, card, own, score
    cdef int first_loose = state.starts[rules.columns], end = state.starts[rules.columns + 1]
    memset(&census, 0, sizeof(census))
    for index in range(first_loose, end):
        census.loose[rules.class_of[state.cards[index]]] += 1
    for column in range(rules.columns):
        census.column_ends[rules.class_of[top_of(state, column)]] += 1
    census.empty_columns = census.column_ends[DECK]
    at.to.score += w.card * (end - first_loose)

    for index in range(first_loose, end):
        card = state.cards[index]
        if has(at.nexts, card) and (index == first_loose or card != state.cards[index - 1]):
            census.loose[rules.class_of[card]] -= 1
            offer_easier_home(at, &census, rules.columns, index, -w.card)
            census.loose[rules.class_of[card]] += 1

    # The card beneath is no place yet: it is uncovered only once the move has been made.
    for column in range(rules.columns):
        if height_of(state, column):
            index = state.starts[column + 1] - 1
            own, score = rules.class_of[state.cards[index]], -at.scored_cards[index].score
            census.column_ends[own] -= 1
            if has(at.nexts, state.cards[index]):
                offer_easier_home(at, &census, column, index, score)
            census.loose[own] += 1
            offer_if_room(at, &census, easier_move(column, index, NO_PILE_YET), score + w.card)
            census.loose[own] -= 1
            census.column_ends[own] += 1


cdef inline void offer_easier_home(
    Listing* at, const Census* after, int column, int index, int score
) noexcept nogil:
    cdef const uint16_t* piles = &at.state.piles[0]
    cdef int pile
    for pile in range(at.rules.piles):
        if has(at.rules.futures[piles[pile]].takes, at.state.cards[index]):
            if pile == 0 or piles[pile] != piles[pile - 1]:
                offer_if_room(at, after, easier_move(column, index, pile), score)


cdef inline void offer_if_room(
    Listing* at, const Census* after, Move move, int score
) noexcept nogil:
    cdef int needed = cells_needed(after, at.rules)
    if needed <= at.rules.cells:
        score += needed * (at.scoring.cell[LATEST // 2] - at.scoring.weights.card)
        score += at.scoring.space[space_of(at.rules.cells - needed, 0)]
        offer(&at.to, score, 1, move)
