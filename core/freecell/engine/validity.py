"""The faults of `faults.py` as text, for callers that do not word them yet."""

from collections.abc import Callable, Iterable

from freecell.engine import faults
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.wording.rule_text import describe_fault


def position_faults(
    rules: RuleTables, position: Position, openings: Callable[[], Iterable[Position]] = tuple
) -> list[str]:
    return list(map(describe_fault, faults.position_faults(rules, position, openings)))


def base_fault(rules: RuleTables, position: Position) -> str | None:
    return next(map(describe_fault, faults.base_faults(rules, position)), None)
