"""Statistics. They are worked out from the games, so there is no counter to fall out of step."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import ValidationError

from freecell.public import public
from freecell.saves.database import Database, with_sorted_keys
from freecell.saves.saved_game import State, Win
from freecell.saves.saved_rules import SavedRules

#: `SavedGame.played`, in SQL.
PLAYED = "(moves != '' OR undone != '' OR win IS NOT NULL)"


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
    #: The averages of the wins.
    average_seconds: float | None = None
    average_moves: float | None = None
    #: How many wins were reviewed, and their average number of moves over the shortest found.
    reviewed: int = 0
    average_moves_over: float | None = None

    @property
    def rules(self) -> SavedRules:
        return SavedRules(self.variant, self.title, self.settings, self.custom)

    @property
    def label(self) -> str:
        """The record's name in a list: "Baker's Game (cells=5), own boards"."""
        return f"{self.rules.label}, own boards" if self.own_board else self.rules.label


class _RecordKey(NamedTuple):
    """What the games of one record have in common. Records are listed in this order."""

    variant: str
    has_custom_settings: bool
    custom: str
    own_board: bool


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
    database: Database, variant: str | None, on_damage: Callable[[str], object]
) -> list[Record]:
    """A record for each set of rules played, of one variant or of all."""
    results_by_key = defaultdict(list)
    for result in _one_for_each_game(_read_results(database, variant, on_damage)):
        results_by_key[result.key].append(result)
    return [_record(database, key, results_by_key[key]) for key in sorted(results_by_key)]


def _read_results(
    database: Database, variant: str | None, on_damage: Callable[[str], object]
) -> Iterator[_Result]:
    # A damaged row may hold a value of any type in any column, hence the casts.
    query = f"""
        SELECT id, coalesce(branch_of, id), CAST(variant AS TEXT), CAST(custom AS TEXT),
               deal IS NULL, CAST(played_at AS REAL), state = :unfinished AND NOT watched,
               CAST(win AS TEXT), CAST(shortest_found AS INTEGER)
        FROM games LEFT JOIN reviews ON reviews.game = games.id
        WHERE {PLAYED} AND variant = coalesce(:variant, variant)"""
    keys: dict[_RecordKey, _RecordKey] = {}
    damaged = []
    for row in database.read(query, variant=variant, unfinished=State.UNFINISHED.value):
        number, original, name, custom, own_board, played_at, is_open, win_text, shortest = row
        custom = with_sorted_keys(custom)
        win = _read_win(win_text) if win_text is not None else None
        if custom is None or (win is None and win_text is not None):
            damaged.append(number)
            continue
        key = _RecordKey(name, custom != "{}", custom, bool(own_board))
        key = keys.setdefault(key, key)  # one object for all the games of a record
        if win is None:
            yield _Result(key, number, original, played_at, open=bool(is_open))
        else:
            yield _Result(
                key,
                number,
                original,
                win.at,
                open=False,
                won=True,
                seconds=win.seconds,
                moves=win.moves,
                helped=win.helped,
                light=win.light,
                again=win.again,
                shortest_found=shortest,
            )
    for number in damaged:
        on_damage(f"saved game {number} is damaged (its result cannot be read)")


def _read_win(text: str) -> Win | None:
    try:
        return Win.model_validate_json(text)
    except ValidationError:
        return None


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


def _record(database: Database, key: _RecordKey, results: Sequence[_Result]) -> Record:
    rules = _rules_of_game(database, key, max(result.id for result in results))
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


def _rules_of_game(database: Database, key: _RecordKey, number: int) -> SavedRules:
    """The rules as one game has them. Its `custom` is known to be sound, but not its `settings`."""
    query = """SELECT CAST(title AS TEXT), CAST(settings AS TEXT), CAST(custom AS TEXT)
               FROM games WHERE id = :id"""
    ((title, settings, custom),) = database.read(query, id=number)
    if with_sorted_keys(settings) is None:
        settings = custom
    return SavedRules(key.variant, title, json.loads(settings), json.loads(custom))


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
