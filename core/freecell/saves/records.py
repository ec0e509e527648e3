"""Statistics. They are worked out from the games, so there is no counter to fall out of step."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from freecell.public import public
from freecell.saves.database import Database, with_sorted_keys
from freecell.saves.saved_game import Win
from freecell.saves.saved_rules import SavedConfig, SavedRules

#: `SavedGame.played`, in SQL.
PLAYED = "(moves != '' OR undone != '' OR win IS NOT NULL)"


@public("freecell.saves")
@dataclass(frozen=True)
class Record:
    """How the player has done at one game: one name, with the same settings and the same rules."""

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
    #: The averages of the wins.
    average_seconds: float | None = None
    average_moves: float | None = None
    #: How many wins were reviewed, and their average number of moves over the shortest found.
    reviewed: int = 0
    average_moves_over: float | None = None
    config: SavedConfig | None = None
    #: It tells apart the records of rules that a change to their plugin has made another game.
    fingerprint: str = ""

    @property
    def rules(self) -> SavedRules:
        return SavedRules(self.variant, self.title, self.settings, self.custom, self.config)

    @property
    def label(self) -> str:
        """The record's name in a list: "Baker's Game (cells=5), own boards"."""
        return f"{self.rules.label}, own boards" if self.own_board else self.rules.label


class _RecordKey(NamedTuple):
    """What the games of one record have in common."""

    #: As `SavedRules` has them.
    name: str
    stack: str
    custom: str
    own_board: bool
    fingerprint: str


class _Result(NamedTuple):
    """All that the record needs of one game: far less than a `SavedGame`, since all are held."""

    key: _RecordKey
    id: int
    #: The number of the game that it is a branch of, or else its own.
    original_id: int
    #: When it was won, or else last played.
    ended_at: float
    #: Whether the player may yet win it.
    open: bool
    won: bool = False
    seconds: float = 0
    moves: int = 0
    helped: bool = False
    light: bool = False
    again: bool = False
    shortest_found: int | None = None


def read_records(
    database: Database,
    on_damage: Callable[[str], object],
    *,
    variant: str | None = None,
    fingerprint: str | None = None,
) -> list[Record]:
    """The records of all games, or of those with one variant's name or one fingerprint.

    They are in order of name and settings. Of those that share both, the latest rules come first.
    """
    results = _read_results(database, on_damage, variant, fingerprint)
    results_by_key = defaultdict(list)
    for result in _one_for_each_game(results):
        results_by_key[result.key].append(result)
    newest = {key: max(result.id for result in its) for key, its in results_by_key.items()}

    def place_in_list(key: _RecordKey) -> tuple[object, ...]:
        has_settings = key.custom != "{}"
        return key.name.casefold(), key.stack, has_settings, key.custom, key.own_board, -newest[key]

    records = []
    for key in sorted(results_by_key, key=place_in_list):
        records.append(_record(key, _rules_of_game(database, newest[key]), results_by_key[key]))
    return records


def _read_results(
    database: Database,
    on_damage: Callable[[str], object],
    variant: str | None,
    fingerprint: str | None,
) -> list[_Result]:
    # A damaged row may hold a value of any type in any column, hence the casts. Text is taken as
    # bytes, since decoding it for every game would be much of the work.
    query = f"""
        SELECT id, coalesce(branch_of, id), state = 'unfinished' AND NOT watched,
               CAST(played_at AS REAL), CAST(win AS BLOB), CAST(shortest_found AS INTEGER),
               CAST(variant AS BLOB), CAST(title AS BLOB), CAST(custom AS BLOB),
               CAST(config AS BLOB), CAST(fingerprint AS BLOB), deal IS NULL
        FROM games LEFT JOIN reviews ON reviews.game = games.id
        WHERE {PLAYED} AND (:variant IS NULL OR variant = :variant)
          AND (:fingerprint IS NULL OR fingerprint = :fingerprint)"""
    results = []
    damaged = []
    for row in database.read(query, variant=variant, fingerprint=fingerprint):
        try:
            results.append(_result_of(row))
        except ValueError:
            damaged.append(row["id"])
    for number in damaged:  # only now, since the file is locked while it is being read
        on_damage(f"saved game {number} is damaged (its result cannot be read)")
    return results


def _result_of(row: sqlite3.Row) -> _Result:
    """Raises `ValueError` if the row is damaged."""
    number, original_id, is_open, played_at, win_json, shortest_found = row[:6]
    key = _key_of(*row[6:])
    if win_json is None:
        return _Result(key, number, original_id, played_at, is_open)
    win = Win.model_validate_json(win_json)
    return _Result(
        key,
        number,
        original_id,
        ended_at=win.at,
        open=False,
        won=True,
        seconds=win.seconds,
        moves=win.moves,
        helped=win.helped,
        light=win.light,
        again=win.again,
        shortest_found=shortest_found,
    )


@lru_cache(1024)
def _key_of(
    variant: bytes,
    title: bytes,
    custom: bytes,
    config: bytes | None,
    fingerprint: bytes,
    own_board: int,
) -> _RecordKey:
    """Raises `ValueError` if the JSON is damaged."""
    rules = _read_rules(variant, title, custom, custom, config)
    sorted_custom = json.dumps(rules.custom, sort_keys=True)
    return _RecordKey(rules.name, rules.stack, sorted_custom, bool(own_board), _text(fingerprint))


def _read_rules(
    variant: bytes, title: bytes, settings: bytes, custom: bytes, config: bytes | None
) -> SavedRules:
    """Raises `ValueError` if `custom` or `config` is damaged. A record can lack `settings`."""
    if with_sorted_keys(custom) is None:
        raise ValueError(custom)
    if with_sorted_keys(settings) is None:
        settings = custom
    saved_config = None if config is None else TypeAdapter(SavedConfig).validate_json(config)
    return SavedRules(
        _text(variant), _text(title), json.loads(settings), json.loads(custom), saved_config
    )


def _text(stored: bytes) -> str:
    return stored.decode(errors="replace")


def _one_for_each_game(results: Iterable[_Result]) -> Iterable[_Result]:
    """A game and its branches count once: as their first win, or else as they were last played."""
    counted: dict[int, _Result] = {}
    for result in results:
        other = counted.get(result.original_id)
        if other is None or _counts_before(result, other):
            counted[result.original_id] = result
    return counted.values()


def _counts_before(result: _Result, other: _Result) -> bool:
    if result.won != other.won:
        return result.won
    if result.won:
        return result.ended_at < other.ended_at
    return result.ended_at > other.ended_at


def _record(key: _RecordKey, rules: SavedRules, results: Sequence[_Result]) -> Record:
    wins = [result for result in results if result.won]
    streak, best_streak = _streaks(results)
    moves_over = [
        max(win.moves - win.shortest_found, 0) for win in wins if win.shortest_found is not None
    ]
    return Record(
        variant=rules.variant,
        title=rules.title,
        settings=rules.settings,
        custom=rules.custom,
        config=rules.config,
        fingerprint=key.fingerprint,
        own_board=key.own_board,
        played=len(results),
        won=len(wins),
        won_with_help=sum(win.helped for win in wins),
        won_with_light=sum(win.light for win in wins),
        streak=streak,
        best_streak=best_streak,
        best_seconds=min((win.seconds for win in wins), default=None),
        best_seconds_without_help=min(
            (win.seconds for win in wins if not win.helped), default=None
        ),
        average_seconds=_average([win.seconds for win in wins]),
        average_moves=_average([win.moves for win in wins]),
        reviewed=len(moves_over),
        average_moves_over=_average(moves_over),
    )


def _rules_of_game(database: Database, number: int) -> SavedRules:
    query = """
        SELECT CAST(variant AS BLOB), CAST(title AS BLOB), CAST(settings AS BLOB),
               CAST(custom AS BLOB), CAST(config AS BLOB)
        FROM games WHERE id = :id"""
    (row,) = database.read(query, id=number)
    return _read_rules(*row)


def _streaks(results: Sequence[_Result]) -> tuple[int, int]:
    """The wins in a row at the end, and the most that there have ever been."""
    in_order = sorted(results, key=lambda result: (result.ended_at, result.id))
    # The game in hand breaks no streak. One left for another does, until it is taken up and won.
    if in_order[-1].open:
        in_order.pop()
    streak = best_streak = 0
    for result in in_order:
        if not result.won:
            streak = 0
        elif not result.again:
            streak += 1
            best_streak = max(best_streak, streak)
    return streak, best_streak


def _average(numbers: Sequence[float]) -> float | None:
    return round(sum(numbers) / len(numbers), 2) if numbers else None
