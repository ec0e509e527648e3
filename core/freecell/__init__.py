"""FreeCell and its variants.

The public names are those in `__all__`, here and in `saves`, `testing` and `wording`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from freecell import _old_pickles  # noqa: F401
from freecell.config.files import Config
from freecell.config.setting import Setting
from freecell.engine.cards import DECK, Card, Color, Rank, Suit
from freecell.engine.deals import (
    LAST_DEAL,
    deal_in_rows,
    deal_the_rest,
    deal_to_cells,
    deal_to_foundations,
    last_to_front,
    parse_deal,
)
from freecell.engine.moves import Move
from freecell.engine.position import CELL_NAMES, HOME, Position, is_home
from freecell.engine.tables import UNLIMITED, RuleTables
from freecell.errors import (
    BoardError,
    ConfigError,
    FreeCellError,
    FreeCellWarning,
    IllegalMove,
    NotationError,
    PluginError,
)
from freecell.plugins.hookspecs import Settings, hookimpl
from freecell.plugins.variant import Variant, YieldsTo
from freecell.registry import DEFAULT_VARIANT, Registry, VariantInfo, load_rules
from freecell.rules import Rules

if TYPE_CHECKING:
    from freecell.analysis.deal_numbers import deal_number
    from freecell.analysis.finding import FoundDeals, find_deals
    from freecell.analysis.hints import Hint
    from freecell.analysis.levels import Level, deal_of_level
    from freecell.analysis.rating import Rating, rate
    from freecell.analysis.rating_many import rate_deals
    from freecell.analysis.reasons import Reason
    from freecell.analysis.reviews import Review, review, review_moves
    from freecell.analysis.steps import ReviewStep
    from freecell.engine.autoplay import Autoplay
    from freecell.engine.notation import parse_move
    from freecell.formats.boards.json_form import board_data
    from freecell.formats.boards.reader import parse_board, read_board
    from freecell.formats.boards.writer import BOARD_FORMATS, format_board
    from freecell.formats.solutions import Replay, verify
    from freecell.game import Game
    from freecell.rulebook import RuleDifference, compare_rules, describe_rules
    from freecell.schema import config_schema
    from freecell.solver.outcome import Verdict
    from freecell.solver.solving import MEMORY_LIMIT, TIME_LIMIT, SolveResult, solve
    from freecell.surveying.pairs import SurveyPair
    from freecell.surveying.run import survey
    from freecell.surveying.tally import SurveyResult, SurveyResults

# Each of these is imported from its module on first use, to keep start-up short.
_LAZY = {
    "Autoplay": "engine.autoplay",
    "BOARD_FORMATS": "formats.boards.writer",
    "FoundDeals": "analysis.finding",
    "Game": "game",
    "Hint": "analysis.hints",
    "Level": "analysis.levels",
    "MEMORY_LIMIT": "solver.solving",
    "Rating": "analysis.rating",
    "Reason": "analysis.reasons",
    "Replay": "formats.solutions",
    "Review": "analysis.reviews",
    "ReviewStep": "analysis.steps",
    "RuleDifference": "rulebook",
    "SolveResult": "solver.solving",
    "SurveyPair": "surveying.pairs",
    "SurveyResult": "surveying.tally",
    "SurveyResults": "surveying.tally",
    "TIME_LIMIT": "solver.solving",
    "Verdict": "solver.outcome",
    "board_data": "formats.boards.json_form",
    "compare_rules": "rulebook",
    "config_schema": "schema",
    "deal_number": "analysis.deal_numbers",
    "deal_of_level": "analysis.levels",
    "describe_rules": "rulebook",
    "find_deals": "analysis.finding",
    "format_board": "formats.boards.writer",
    "parse_board": "formats.boards.reader",
    "parse_move": "engine.notation",
    "rate": "analysis.rating",
    "rate_deals": "analysis.rating_many",
    "read_board": "formats.boards.reader",
    "review": "analysis.reviews",
    "review_moves": "analysis.reviews",
    "solve": "solver.solving",
    "survey": "surveying.run",
    "verify": "formats.solutions",
}

__all__ = [
    "BOARD_FORMATS",
    "CELL_NAMES",
    "DECK",
    "DEFAULT_VARIANT",
    "HOME",
    "LAST_DEAL",
    "MEMORY_LIMIT",
    "TIME_LIMIT",
    "UNLIMITED",
    "Autoplay",
    "BoardError",
    "Card",
    "Color",
    "Config",
    "ConfigError",
    "FoundDeals",
    "FreeCellError",
    "FreeCellWarning",
    "Game",
    "Hint",
    "IllegalMove",
    "Level",
    "Move",
    "NotationError",
    "PluginError",
    "Position",
    "Rank",
    "Rating",
    "Reason",
    "Registry",
    "Replay",
    "Review",
    "ReviewStep",
    "RuleDifference",
    "RuleTables",
    "Rules",
    "Setting",
    "Settings",
    "SolveResult",
    "Suit",
    "SurveyPair",
    "SurveyResult",
    "SurveyResults",
    "Variant",
    "VariantInfo",
    "Verdict",
    "YieldsTo",
    "board_data",
    "compare_rules",
    "config_schema",
    "deal_in_rows",
    "deal_number",
    "deal_of_level",
    "deal_the_rest",
    "deal_to_cells",
    "deal_to_foundations",
    "describe_rules",
    "find_deals",
    "format_board",
    "hookimpl",
    "is_home",
    "last_to_front",
    "load_rules",
    "parse_board",
    "parse_deal",
    "parse_move",
    "rate",
    "rate_deals",
    "read_board",
    "review",
    "review_moves",
    "solve",
    "survey",
    "verify",
]

if not TYPE_CHECKING:  # a type checker would take any misspelt name for a lazy one

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'freecell' has no attribute {name!r}")
        return getattr(import_module(f"freecell.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
