"""Statistics. They are worked out from the games, so there is no counter to fall out of step."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from freecell.saves.database import Database
from freecell.saves.saved_game import MAX_SECONDS
from freecell.saves.settings import in_one_order, rules_label

#: `SavedGame.played`, in SQL.
PLAYED = "(moves != '' OR undone != '' OR win IS NOT NULL)"

#: A few numbers for each game, in the order in which the games ended. The boards and the moves,
#: which are most of the file, never leave SQLite.
_ENDINGS = f"""
    SELECT variant, custom, deal IS NULL, coalesce(branch_of, id),
           win IS NULL OR win_seconds BETWEEN 0 AND {MAX_SECONDS},
           id, state = 'unfinished', win_seconds, json_extract(sound_win, '$.helped') IS 1,
           json_extract(sound_win, '$.light') IS 1, json_extract(sound_win, '$.again') IS 1
    FROM (SELECT *, json_extract(sound_win, '$.seconds') AS win_seconds
          FROM (SELECT *, CASE WHEN json_valid(win) THEN win END AS sound_win FROM games))
    WHERE {PLAYED} AND variant = coalesce(?, variant)
    ORDER BY coalesce(json_extract(sound_win, '$.at'), played_at), id
"""


@dataclass(frozen=True)
class Record:
    """How the player has done at one variant with one set of settings."""

    variant: str
    title: str
    settings: dict[str, Any]
    custom: dict[str, Any]
    #: Whether these are games from the player's own boards, and not deals.
    own_board: bool
    played: int
    won: int
    won_with_help: int
    won_with_light: int
    streak: int
    best_streak: int
    best_seconds: float | None
    best_seconds_without_help: float | None

    @property
    def label(self) -> str:
        return rules_label(self.title, self.custom) + ", own boards" * self.own_board


class _Ending(NamedTuple):
    id: int
    unfinished: bool
    #: The time that the win took, or None if there was none.
    seconds: float | None
    helped: bool
    light: bool
    again: bool


def read_records(
    database: Database, variant: str | None, on_damage: Callable[[str], object]
) -> list[Record]:
    groups: dict[tuple[str, str, bool], dict[int, _Ending]] = defaultdict(dict)
    for name, custom, own_board, game, sound, *facts in database.read(_ENDINGS, variant):
        ending, custom = _Ending._make(facts), in_one_order(custom)
        if not (sound and custom and isinstance(name, str)):
            on_damage(f"saved game {ending.id} is damaged (its result cannot be read)")
            continue
        # A game and its branches count once: as their first win, or else as they were last played.
        endings = groups[name, custom, bool(own_board)]
        if game not in endings or endings[game].seconds is None:
            endings.pop(game, None)
            endings[game] = ending
    ordered = sorted(groups, key=lambda key: (key[0], key[1] != "{}", *key[1:]))
    return [_record(database, key, list(groups[key].values())) for key in ordered]


def _record(database: Database, key: tuple[str, str, bool], endings: list[_Ending]) -> Record:
    variant, _, own_board = key
    latest = endings[-1]
    query = "SELECT title, settings, custom FROM games WHERE id = ?"
    ((title, settings, custom),) = database.read(query, latest.id)
    wins = [ending for ending in endings if ending.seconds is not None]
    # The game in hand breaks no streak. One left for another does, until it is taken up and won.
    in_hand = latest.unfinished and latest.seconds is None
    streak = best_streak = 0
    for ending in endings[:-1] if in_hand else endings:
        streak = 0 if ending.seconds is None else streak + (not ending.again)
        best_streak = max(best_streak, streak)
    return Record(
        variant=variant,
        title=str(title),
        settings=json.loads(settings if in_one_order(settings) else custom),
        custom=json.loads(custom),
        own_board=own_board,
        played=len(endings),
        won=len(wins),
        won_with_help=sum(win.helped for win in wins),
        won_with_light=sum(win.light for win in wins),
        streak=streak,
        best_streak=best_streak,
        best_seconds=_fastest(wins),
        best_seconds_without_help=_fastest([win for win in wins if not win.helped]),
    )


def _fastest(wins: list[_Ending]) -> float | None:
    return min((win.seconds for win in wins if win.seconds is not None), default=None)
