# How promising a position is to the beam, in the one-deck kernel. A lower score is better.
#
# Provides: `Ranking`, with `set_ranking_root`, `rank_position` and `prepare_listing`; and the work
# of ranking a position and of listing its moves.
# Expects: lower_bound.pxi, and moves.pxi for `Listing`.
#
# The score is the lower bound, corrected by what the lifting game ignores: how crowded the table
# is, and whether the runs that must move have somewhere to go. It only orders the search.
#
# The weights were fitted to beams on some 300 FreeCell deals from 10,000,000 up, by a softmax over
# each layer that favours the positions on the shortest lines found. They serve other rules too.
# A card's rank is its place on its foundation, from 0.

cdef enum:
    RANKING_GRAIN = 2  # these weights are finer than those of a move's score, by so many bits

# Each has two values: where runs can move as one, and where only single cards do.
RANKING_WEIGHTS = {
    # For each move of the lower bound; and more for each cell in use, less for each empty column.
    "bound": (46, 42),
    "bound_if_crowded": (5, 3),
    "bound_if_roomy": (-9, -6),

    "no_free_cell": (95, 68),
    "few_free_cells": (28, 15),  # one or none
    "first_empty_column": (-186, -154),
    "next_empty_column": (-128, -55),  # the second and the third
    "lowest_foundation": (-45, -34),  # for each card on it

    # For a card in a column.
    "above_earlier_in_suit": (16, 21),
    "above_lower_rank": (14, 53),
    "above_next_card": (21, 23),  # for each card beneath it that a foundation takes now
    "above_second_card": (3, 8),
    "next_card_left_out": (64, 89),  # uncovered, but not sent home
    "base_that_goes_on_nothing": (-66, -68),

    # For the head of a run that lies on another card.
    "head": (30, 23),
    "head_rank": (6, 4),
    "head_above_lower_rank": (22, -31),
    "head_above_its_place": (14, 12),  # a card that it could go on
    "head_on_lower_card": (-11, -2),
    "head_fits": (-14, -8),  # on the end of some column
    "last_head_fits": (-21, -17),
    "blocking_last_head_fits": (-29, -12),

    "column_of_one_run": (-49, -41),
    "column_of_two_runs": (-33, -31),

    # For a card in a cell.
    "cell_wait": (9, 3),  # for each card that its foundation must take first
    "cell_rank": (3, 4),  # over the lowest foundation
    "cell_that_goes_on_nothing": (-58, -12),
    "next_card_in_cell": (142, 174),
}


cdef struct RankingWeights:
    int bound
    int bound_if_crowded
    int bound_if_roomy
    int no_free_cell
    int few_free_cells
    int first_empty_column
    int next_empty_column
    int lowest_foundation
    int above_earlier_in_suit
    int above_lower_rank
    int above_next_card
    int above_second_card
    int next_card_left_out
    int base_that_goes_on_nothing
    int head
    int head_rank
    int head_above_lower_rank
    int head_above_its_place
    int head_on_lower_card
    int head_fits
    int last_head_fits
    int blocking_last_head_fits
    int column_of_one_run
    int column_of_two_runs
    int cell_wait
    int cell_rank
    int cell_that_goes_on_nothing
    int next_card_in_cell


cdef struct Ranking:
    RankingWeights weights
    # By card, of the root's column up to it.
    int score[DECK + 1]
    uint8_t height[DECK + 1]
    uint8_t runs[DECK + 1]


cdef inline int buried_score(const RankingWeights* w, int card, Cards beneath) noexcept nogil:
    return (
        w.above_earlier_in_suit * (beneath & earlier_in_suit(card) != 0)
        + w.above_lower_rank * (beneath & lower_ranks(card) != 0)
    )


cdef inline int head_score(
    const RankingWeights* w, const Rules* rules, int card, int under, Cards beneath
) noexcept nogil:
    """What a card adds if it is the first of a run."""
    if under == TABLE:
        return w.base_that_goes_on_nothing * (not rules.goes_on[card])
    return (
        w.head
        + w.head_rank * (card >> 2)
        + w.head_above_lower_rank * (beneath & lower_ranks(card) != 0)
        + w.head_above_its_place * (beneath & rules.goes_on[card] != 0)
        + w.head_on_lower_card * (card > under)
    )


cdef set_ranking_root(Ranking* ranking, const Bound* bound, const Rules* rules):
    """Score the root's columns once, since most cards of any position still lie as they do there."""
    cdef const RankingWeights* w = &ranking.weights
    cdef Cards beneath
    cdef int at, card, under
    cdef bint is_head
    ranking.weights = {name: pair[bound.single_cards] for name, pair in RANKING_WEIGHTS.items()}
    ranking.score[TABLE] = ranking.height[TABLE] = ranking.runs[TABLE] = 0
    for at in range(bound.size):
        card = bound.card_at[at]
        under, beneath = bound.under[card], bound.up_to[card].cards ^ bit(card)
        is_head = not has(rules.takes[under], card)
        ranking.score[card] = ranking.score[under] + buried_score(w, card, beneath)
        ranking.score[card] += is_head * head_score(w, rules, card, under, beneath)
        ranking.height[card] = ranking.height[under] + 1
        ranking.runs[card] = ranking.runs[under] + is_head


cdef inline int column_score(
    const Ranking* ranking, const State* state, const Rules* rules,
    const uint8_t* run, const Column* columns, int length,
) noexcept nogil:
    """The score of a column, as `sum_up_run` gives it."""
    cdef const RankingWeights* w = &ranking.weights
    cdef int head = run[length - 1], under = state.under[head], depth, card
    cdef Cards nexts = next_cards(state.home), seconds = nexts << 4
    cdef int score = ranking.score[under] + head_score(w, rules, head, under, columns[length].cards)
    score += w.column_of_one_run * (ranking.runs[under] == 0)
    score += w.column_of_two_runs * (ranking.runs[under] == 1)
    score += w.next_card_left_out * has(nexts, run[0])
    for depth in range(length):
        card = run[depth]
        score += buried_score(w, card, columns[depth + 1].cards)
        score += depth * (w.above_next_card * has(nexts, card) + w.above_second_card * has(seconds, card))
    cdef Cards buried = columns[length].cards & (nexts | seconds)
    while buried:
        card = take_first(&buried)
        depth = length + ranking.height[under] - ranking.height[card]
        score += depth * (w.above_next_card if has(nexts, card) else w.above_second_card)
    return score


cdef inline int space_and_home_score(
    const RankingWeights* w, const State* state, const Rules* rules, int fewest
) noexcept nogil:
    """The score of the lower bound, the free space, the foundations and the cards in cells."""
    cdef int heights[4]
    cdef int suit, card, wait, lowest = DECK
    cdef int crowding = min(rules.cells, 4) - min(state.free_cells, 4), empty = state.empty_columns
    cdef int score = fewest * (w.bound + w.bound_if_crowded * crowding + w.bound_if_roomy * min(empty, 2))
    score += w.no_free_cell * (state.free_cells == 0) + w.few_free_cells * (state.free_cells <= 1)
    score += w.first_empty_column * (empty > 0) + w.next_empty_column * ((empty > 1) + (empty > 2))
    for suit in range(4):
        # Every fourth bit is a card of this suit. The one past its last card is never home.
        heights[suit] = first_of((~state.home >> suit) & 0x11111111111111ULL) >> 2
        lowest = min(lowest, heights[suit])
    score += w.lowest_foundation * lowest
    cdef Cards cards = state.in_cells
    while cards:
        card = take_first(&cards)
        wait = (card >> 2) - heights[card & 3]
        score += w.cell_wait * wait + w.cell_rank * ((card >> 2) - lowest)
        score += w.next_card_in_cell * (wait == 0)
        score += w.cell_that_goes_on_nothing * (not rules.goes_on[card])
    return score


cdef inline int rank_position(
    const Ranking* ranking, Bound* bound, Listing* at, int* fewest
) noexcept nogil:
    """The score of `at.state`. Its lower bound is left in `fewest`."""
    cdef const RankingWeights* w = &ranking.weights
    cdef const State* state = at.state
    cdef uint8_t run[DECK]
    cdef Column columns[DECK + 1]
    cdef Cards tops = state.tops, fits = 0, last_heads = 0, blocking_heads = 0
    cdef Totals totals = Totals(0, 0)
    cdef int length, head, score = 0
    cdef bint blocks
    while tops:
        length = sum_up_run(bound, state, take_first(&tops), run, columns)
        add_to_totals(&totals, &columns[0])
        score += column_score(ranking, state, at.rules, run, columns, length)
        head = run[length - 1]
        fits |= at.rules.takes[run[0]]
        last_heads |= bit(head)
        blocks = columns[0].run_is_lifted or columns[length].cards & earlier_in_suit(head) != 0
        blocking_heads |= <Cards>blocks << head
    fits &= ~(state.built | state.bases | state.in_cells | state.home)
    score += w.head_fits * count_of(fits) + w.last_head_fits * count_of(fits & last_heads)
    score += w.blocking_last_head_fits * count_of(fits & blocking_heads)
    fewest[0] = bound_of(bound, totals)
    return (score + space_and_home_score(w, state, at.rules, fewest[0])) >> RANKING_GRAIN


cdef inline void prepare_listing(Listing* at) noexcept nogil:
    """Do what `list_moves` needs first. In this kernel, that is nothing."""


cdef inline int ranking_work(const Listing* at) noexcept nogil:
    return 16


cdef inline int listing_work(const Listing* at) noexcept nogil:
    return 16
