"""The player's saved games and record, and the choice of the next deal."""

from freecell.saves.database import SaveError
from freecell.saves.dealer import Dealt, choose_deal
from freecell.saves.records import Record
from freecell.saves.save_file import SaveFile
from freecell.saves.saved_game import SavedGame, State, Win

__all__ = ["Dealt", "Record", "SaveError", "SaveFile", "SavedGame", "State", "Win", "choose_deal"]
