# How promising a position is to the beam, in the wide kernel. A lower score is better.
#
# Provides: `Ranking`, with `set_ranking_root`, `rank_position` and `prepare_listing`; and the work
# of ranking a position and of listing its moves.
# Expects: lower_bound.pxi and scoring.pxi.
#
# The bound is often weak here, so the score is that of the other searches, with weights of its own.

ctypedef bint Ranking  # nothing is kept of the root


cdef set_ranking_root(Ranking* ranking, const Bound* bound, const Rules* rules):
    pass


cdef inline int rank_position(
    const Ranking* ranking, Bound* bound, Listing* at, int* fewest
) noexcept nogil:
    """The score of `at.state`. Its lower bound is left in `fewest`."""
    fewest[0] = fewest_extra_moves(bound, at.state, at.rules)
    return score_of(at) + space_score(at)


cdef inline void prepare_listing(Listing* at) noexcept nogil:
    """Do what `list_moves` needs first: it reads the scores of the single cards."""
    score_of(at)


cdef inline int ranking_work(const Listing* at) noexcept nogil:
    return work_per_position(at) // 2


cdef inline int listing_work(const Listing* at) noexcept nogil:
    return work_per_position(at)
