"""Rules under which nearly every deal is stuck at once."""

from freecell.engine.moves import apply_unchecked, legal_moves
from freecell.engine.position import Position
from freecell.rules import Rules, check_rules

_DEALS = 100
#: So many of them may get somewhere, and nearly all still be stuck.
_MOST_EXCEPTIONS = 5
#: A deal is stuck at once if play can reach no more positions than this. That is true of three in
#: four of FreeCell's deals with no cells, a game that people do play.
_FEW_POSITIONS = 60

PROBLEM = (
    f"nearly every deal is stuck at once: at least {_DEALS - _MOST_EXCEPTIONS} of deals "
    f"1-{_DEALS} run out of new moves almost as they begin"
)
FIX = "give the cards somewhere to go: more cells, building in the columns, or filling empty ones"


def config_warnings(rules: Rules) -> list[str]:
    """What is doubtful in rules that load: that nearly every deal is stuck at once, if it is.

    Raises `FreeCellError` if a plugin fails in one of the deals that are tried.
    """
    check_rules(rules)
    return [f"{PROBLEM}; {FIX}"] if is_stuck_at_once(rules) else []


def is_stuck_at_once(rules: Rules) -> bool:
    """Whether nearly all of the first deals are lost within a few moves, whatever is played."""
    exceptions = 0
    for number in range(1, _DEALS + 1):
        if _gets_somewhere(rules, rules.deal(number)):
            exceptions += 1
            if exceptions > _MOST_EXCEPTIONS:
                return False
    return True


def _gets_somewhere(rules: Rules, opening: Position) -> bool:
    """Whether play can reach a win, or more than a few positions."""
    reached = {opening}
    waiting = [opening]
    while waiting:
        position = waiting.pop()
        if position.won or len(reached) > _FEW_POSITIONS:
            return True
        for move in legal_moves(rules, position):
            after = apply_unchecked(rules, position, move)
            if after not in reached:
                reached.add(after)
                waiting.append(after)
    return False
