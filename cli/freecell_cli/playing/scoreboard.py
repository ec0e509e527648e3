"""The player's record and saved games, as text."""

import time
from collections.abc import Iterable, Sequence

from freecell.saves import Record, SavedGame
from freecell_cli.output import table

NO_GAMES = "No games played yet."
HELP_NOTE = "* won with help: a hint, a rewind or a watched solution"
LIGHT_NOTE = '+ won with the "winnable" light on, which shows the move that loses'


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def best_time(record: Record, with_help: str = "*") -> str:
    """The best unaided time; failing that the best of all, with a mark."""
    if record.best_seconds_without_help is not None:
        return clock(record.best_seconds_without_help)
    return "-" if record.best_seconds is None else clock(record.best_seconds) + with_help


def records_table(records: Sequence[Record]) -> str:
    helped = any(record.won_with_help for record in records)
    lit = any(record.won_with_light for record in records)
    rows = [
        (
            record.label,
            str(record.played),
            f"{record.won} ({record.won / record.played:.0%})",
            _marked(record.won_with_help, "*"),
            *[_marked(record.won_with_light, "+")] * lit,
            str(record.streak),
            str(record.best_streak),
            best_time(record),
        )
        for record in records
    ]
    headings = ("Variant", "Played", "Won", "Helped", *["Light"] * lit, "Streak", "Longest")
    return _noted([(*headings, "Best time"), *rows], "<" + ">" * len(headings), helped, lit)


def games_table(games: Iterable[SavedGame]) -> str:
    rows = [
        (
            str(game.id),
            time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played_at)),
            f"won{'*' * game.win.helped}{'+' * game.win.light}" if game.win else game.state,
            str(len(game.moves.split())),
            clock(game.seconds),
            game.label,
        )
        for game in games
    ]
    marks = "".join({row[2] for row in rows})
    headings = ("Game", "Last played", "Result", "Moves", "Time", "Cards")
    return _noted([headings, *rows], "><<>><", "*" in marks, "+" in marks)


def aids(helped: bool, light: bool) -> str:
    """What a win had, to follow the words that tell of it."""
    return ", with help" if helped else ", with the light on" if light else ""


def _marked(count: int, mark: str) -> str:
    return f"{count}{mark if count else ''}"


def _noted(rows: Sequence[Sequence[str]], alignments: str, helped: bool, lit: bool) -> str:
    if len(rows) == 1:
        return NO_GAMES
    notes = [HELP_NOTE] * helped + [LIGHT_NOTE] * lit
    return "\n".join([table(rows, alignments), "", *notes]).rstrip("\n")
