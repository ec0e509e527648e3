"""Statistics. They are worked out from the games, so there is no counter to fall out of step."""

import json
import sqlite3
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from freecell.public import public
from freecell.saves.database import Database
from freecell.saves.saved_game import MAX_SECONDS
from freecell.saves.settings import rules_label

#: `SavedGame.played`, in SQL.
PLAYED = "(moves != '' OR undone != '' OR win IS NOT NULL)"

#: A row for each record, and one with no `rules` for the damaged games. No game leaves SQLite.
_TOTALS = f"""
    WITH readable AS NOT MATERIALIZED (
        SELECT *, CASE WHEN json_valid(win) THEN win END AS json FROM games
        WHERE {PLAYED} AND variant = coalesce(:variant, variant)
    ), results AS NOT MATERIALIZED (
        SELECT *, json_extract(json, '$.seconds') AS won_in,
               CAST(1e6 * coalesce(json_extract(json, '$.at'), played_at) AS INTEGER) AS ended
        FROM readable
    ), branches AS MATERIALIZED (
        SELECT id, branch_of FROM games WHERE branch_of IS NOT NULL
    -- A game and its branches count once: as their first win, or else as they were last played.
    ), kin AS (
        SELECT id, row_number() OVER (PARTITION BY coalesce(branch_of, id)
                                      ORDER BY win IS NULL, iif(win IS NULL, -ended, ended)) AS rank
        FROM results WHERE id IN (SELECT id FROM branches UNION SELECT branch_of FROM branches)
    ), counted AS (
        SELECT id, CAST(variant AS TEXT) AS variant, deal IS NULL AS own_board, won_in, ended,
               iif(win IS NULL OR won_in BETWEEN 0 AND {MAX_SECONDS},
                   in_one_order(CAST(custom AS BLOB)), NULL) AS rules,
               win IS NULL AND state = 'unfinished' AS unfinished,
               json_extract(json, '$.helped') IS 1 AS helped,
               json_extract(json, '$.light') IS 1 AS light,
               json_extract(json, '$.again') IS 1 AS again
        FROM results WHERE id NOT IN (SELECT id FROM kin WHERE rank > 1)
        LIMIT -1  -- so that only these columns are sorted
    )
    SELECT variant, rules, own_board, max(id) AS newest, count(*) AS played, count(won_in) AS won,
           sum(helped) AS helped, sum(light) AS light,
           min(won_in) AS best, min(won_in) FILTER (WHERE NOT helped) AS best_unaided,
           max(ended) FILTER (WHERE unfinished) IS max(ended) AS in_hand,
           json_group_array(ended) FILTER (WHERE won_in IS NULL) AS losses,
           json_group_array(ended) FILTER (WHERE won_in IS NOT NULL AND NOT again) AS wins,
           json_group_array(id) FILTER (WHERE rules IS NULL) AS damaged
    FROM counted GROUP BY variant, rules, own_board
    ORDER BY variant, rules != '{{}}', rules, own_board
"""


@public("freecell.saves")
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


def read_records(
    database: Database, variant: str | None, on_damage: Callable[[str], object]
) -> list[Record]:
    rows = list(database.read(_TOTALS, variant=variant))
    for row in rows:
        for number in json.loads(row["damaged"]):
            on_damage(f"saved game {number} is damaged (its result cannot be read)")
    return [_record(database, row) for row in rows if row["rules"]]


def _record(database: Database, row: sqlite3.Row) -> Record:
    query = """SELECT CAST(title AS TEXT), custom,
                      iif(in_one_order(CAST(settings AS BLOB)) IS NULL, custom, settings)
               FROM games WHERE id = :id"""
    ((title, custom, settings),) = database.read(query, id=row["newest"])
    losses = sorted(json.loads(row["losses"]))
    # The game in hand breaks no streak. One left for another does, until it is taken up and won.
    if row["in_hand"]:
        losses.pop()
    streaks = Counter(bisect_left(losses, ended) for ended in json.loads(row["wins"]))
    return Record(
        variant=row["variant"],
        title=title,
        settings=json.loads(settings),
        custom=json.loads(custom),
        own_board=bool(row["own_board"]),
        played=row["played"],
        won=row["won"],
        won_with_help=row["helped"],
        won_with_light=row["light"],
        streak=streaks[len(losses)],
        best_streak=max(streaks.values(), default=0),
        best_seconds=row["best"],
        best_seconds_without_help=row["best_unaided"],
    )
