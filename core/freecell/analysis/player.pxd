# C types for player.py.

cimport cython

ctypedef long long wide

cdef int CARDS, TABLE, NEVER
cdef int NOT_HOME, IN_A_CELL, HOLDS_A_COLUMN, LOOSE, BLOCKS, STEP, SPLITS_A_RUN, COVERS_WANTED
cdef int CRAMPS, FREES_WANTED, FREES_MOVABLE, LEAVES_A_CELL, WHIM


@cython.final
cdef class Pile:
    cdef dict after
    cdef readonly const unsigned char[::1] waits


@cython.final
cdef class Player:
    cdef object _homes
    cdef dict _piles
    cdef list _takes
    cdef int _columns, _places, _left, _empty, _free, _reserve
    cdef const unsigned char[::1] _fits, _cell_takes, _open, _limits
    cdef unsigned char[::1] _waits, _order, _tops
    cdef wide _dice
    cdef readonly wide looked
    cdef readonly bint stuck

    @cython.locals(
        seen=set, tried=list, ideas=list, layout=list, depth=int, settled=int, best=int,
        fewest=int, deadline=wide, cost=int, idea=wide,
    )
    cpdef int play(self, list start, int sight, int patience, int reserve, int seed)

    @cython.locals(cards=bytes, split=int, pile=Pile)
    cdef void _move(self, list layout, int source, int target, int count)

    @cython.locals(card=int, target=int, pile=Pile)
    cdef void _count_waits(self, list layout)

    @cython.locals(source=int, cards=bytes, card=int, target=int)
    cdef void _tidy(self, list layout)

    @cython.locals(takes=bytes, other=int, target=int, pile=Pile)
    cdef int _plain_home(self, list layout, int card)

    @cython.locals(cost=int, place=int, cards=bytes)
    cdef int _survey(self, list layout)

    @cython.locals(cost=int, onto=int, soonest=int, index=int, card=int)
    cdef int _cost(self, bytes cards, int start, bytes column, int height) noexcept

    cdef inline int _lies(self, int card, int onto) noexcept

    @cython.locals(source=int, cards=bytes, start=int, gain=int)
    cdef void _think(self, list layout, int cost, list ideas)

    @cython.locals(uncovered=int, promise=int, depth=int, card=int, place=int)
    cdef int _promise(self, bytes cards, int start) noexcept

    @cython.locals(
        cards=bytes, card=int, count=int, move=int, room=int, limits=int, tried_empty=bint,
        target=int, top=int, to_empty=bint, column=bytes, added=int, allowed=bint, pile=Pile,
    )
    cdef void _place(self, list layout, int source, int start, int cost, list ideas)

    cdef void _note(self, list ideas, wide cost, int room, int move)
