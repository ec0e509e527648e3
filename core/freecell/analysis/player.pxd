# C types for player.py.

cimport cython

cdef int CARDS, NO_CARD, NEVER, NOWHERE
cdef int NOT_HOME, IN_A_CELL, HOLDS_A_COLUMN, LOOSE, BLOCKS, STEP, SPLITS_A_RUN, COVERS_WANTED
cdef int CRAMPS, FREES_WANTED, DIGGING_DEPTH, FREES_MOVABLE, LEAVES_A_CELL, MISJUDGEMENT
cdef long long COST_UNIT
cdef int POSITION_SHIFT, SOURCE_SHIFT, TARGET_SHIFT
cdef int POSITION_MASK, PLACE_MASK, COUNT_MASK


@cython.final
cdef class Foundation:
    cdef dict after
    cdef readonly const unsigned char[::1] waits


@cython.final
cdef class Player:
    cdef object _homes
    cdef dict _foundations
    cdef list _builds_on, _candidates
    cdef int _columns, _places, _cards_left, _empty_columns, _free_cells, _unused_cells
    cdef const unsigned char[::1] _fits, _cell_takes, _cell_is_open, _run_limits
    cdef unsigned char[::1] _waits, _opening_waits, _last_cards
    cdef long long _random_state
    cdef readonly long long positions_seen
    cdef readonly bint stuck

    @cython.locals(
        seen=set, visited=list, layout=list, depth=int, least_depth=int, lowest_cost=int,
        fewest_left=int, give_up_at=cython.longlong, cost=int, candidate=cython.longlong,
        source=int, target=int,
    )
    cpdef int play(self, list start, int sight, int patience, int unused_cells, int seed)

    cdef void _begin_game(self, list start, int unused_cells, int seed)

    @cython.locals(cards=bytes, start=int, foundation=Foundation)
    cdef void _move(self, list layout, int source, int target, int count)

    @cython.locals(card=int, target=int, foundation=Foundation)
    cdef void _count_waits(self, list layout)

    @cython.locals(source=int, cards=bytes, card=int, target=int)
    cdef void _send_obvious_cards_home(self, list layout)

    @cython.locals(others=bytes, other=int, target=int, foundation=Foundation)
    cdef int _obvious_foundation(self, list layout, int card)

    @cython.locals(place=int, cards=bytes)
    cdef void _count_cards_and_space(self, list layout)

    @cython.locals(cost=int, place=int, cards=bytes)
    cdef int _position_cost(self, list layout)

    @cython.locals(cost=int, onto=int, soonest=int, index=int, card=int)
    cdef int _cards_cost(self, bytes cards, int start, bytes column, int height) noexcept

    cdef inline int _can_lie_on(self, int card, int onto) noexcept

    @cython.locals(source=int, cards=bytes, start=int, gain=int)
    cdef void _consider_moves(self, list layout, int cost)

    @cython.locals(uncovered=int, promise=int, depth=int, card=int, column=int)
    cdef int _promise_of_lifting(self, bytes cards, int start) noexcept

    @cython.locals(cards=bytes, card=int, count=int, room=int)
    cdef void _consider_targets(self, list layout, int source, int start, int cost)

    @cython.locals(
        cards=bytes, card=int, count=int, try_empty=bint, target=int, onto=int, to_empty=bint,
        column=bytes, added=int,
    )
    cdef void _consider_columns(self, list layout, int source, int start, int cost, int room)

    @cython.locals(target=int, allowed=bint)
    cdef void _consider_a_cell(self, int source, int card, int cost, int room)

    @cython.locals(target=int, foundation=Foundation)
    cdef void _consider_foundations(self, list layout, int source, int card, int cost, int room)

    @cython.locals(space=int)
    cdef inline int _run_limit(self, bint to_empty) noexcept

    @cython.locals(candidate=cython.longlong)
    cdef void _add_candidate(self, long long cost, int room, int source, int target, int count)

    cdef inline int _random_below(self, int limit) noexcept
