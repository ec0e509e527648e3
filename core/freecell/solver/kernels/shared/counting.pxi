# How a line's length is counted: in the player's own moves, under the game's auto-play.
#
# Provides: `Counting`.
# Expects: only basics.pxi.
#
# A card that auto-play never takes costs one move home in every line, so the searches leave those
# moves out. They count "extra" moves: all that do not go home, and those that send home by hand a
# card which auto-play might have taken.

cdef struct Counting:
    Cards automatic  # the cards that auto-play may take
    Cards waits_for[DECK]  # for `safe_among`: what must be home, or going, before it takes each
    # Whether a safe card goes home at once, even where that takes a move by hand.
    #
    # That makes no shortest line longer, if no sequence limit falls as the free space grows. Follow
    # the line with the card gone. Only safe cards can be built on it, and where the line would do
    # that, send them home instead: the line pays for those moves too, only later. So each place
    # holds what the line has there, less some cards at its end, and each other move is still legal.
    bint sends_safe_cards
