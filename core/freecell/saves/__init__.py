"""The player's saved games and record, and the choice of the next deal."""

from freecell.saves.database import SaveError
from freecell.saves.dealer import SEARCH_SECONDS, Dealt, choose_deal
from freecell.saves.records import Record
from freecell.saves.save_file import SaveFile
from freecell.saves.saved_game import SavedGame, State, Win
from freecell.saves.saved_rules import SavedConfig, SavedRules

__all__ = [
    "SEARCH_SECONDS",
    "Dealt",
    "Record",
    "SaveError",
    "SaveFile",
    "SavedConfig",
    "SavedGame",
    "SavedRules",
    "State",
    "Win",
    "choose_deal",
]
