"""What `help` prints."""

HELP = """\
Type a move as its source, then its destination. Several may share a line.
  3a    column 3 to cell a        a5    cell a to column 5
  72    column 7 to column 2      4h    column 4 to its foundation
  26v3  just three cards          4h2   to the second foundation
  10-3  a column past 9 takes a hyphen
Commands:
  undo (u), redo (r), restart     step through the game
  hint, solution                  the solver's next move, or all of them
  rewind                          go back to the last position that could be won
  review                          the move that lost, or how short a win can be
  light                           say after each move if the game can be won
  moves                           list the legal moves
  find [RANK]                     where a rank lies, or the next cards home
  show, describe [PLACE]          the table as a picture, or in words
  new, next, deal NUMBER          give this game up for another
  level [easy|medium|hard|any]    this deal's level, or a new deal of one
  variant NAME                    this deal under other rules
  open [GAME]                     list the latest saved games, or open one
  export [FILE]                   the moves so far, as freecell verify reads them
  pause, rules, stats, help (?), quit (q)
Every move is saved; freecell with no deal number resumes the game."""
