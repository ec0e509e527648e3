"""The player's record and saved games, as text."""

import time
from collections.abc import Iterable, Sequence

from freecell.saves import Record, SavedGame
from freecell_cli.output import one_line, table

NO_GAMES = "No games played yet."
HELP_MARK = "*"
LIGHT_MARK = "+"
HELP_NOTE = f"{HELP_MARK} won with help: a hint, a rewind or part of a solution"
LIGHT_NOTE = f'{LIGHT_MARK} won with the "winnable" light on, which shows the move that loses'
WIDTH = 80

#: The space that `table` leaves between two columns.
_GAP = 2


def clock(seconds: float) -> str:
    """A time as a clock shows it: "3:12", or "1:02:05"."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def best_time(record: Record, with_help: str = HELP_MARK) -> str:
    """The best time without help; failing that the best of all, followed by `with_help`."""
    if record.best_seconds_without_help is not None:
        return clock(record.best_seconds_without_help)
    if record.best_seconds is not None:
        return clock(record.best_seconds) + with_help
    return "-"


def aids(helped: bool, light: bool) -> str:
    """What a win had, to follow the words that tell of it."""
    if helped:
        return ", with help"
    return ", with the light on" if light else ""


def records_table(records: Sequence[Record], width: int = WIDTH) -> str:
    """The player's results, and under them the averages of the wins."""
    if not records:
        return NO_GAMES
    helped = any(record.won_with_help for record in records)
    light = any(record.won_with_light for record in records)
    labelled = list(zip(_labels(records), records, strict=True))
    parts = [
        _results_table(labelled, light, width),
        _averages_table(labelled, width),
        _notes(helped, light),
    ]
    return "\n\n".join(part for part in parts if part)


def games_table(games: Iterable[SavedGame]) -> str:
    """A line for each game."""
    rows = [["Game", "Last played", "Result", "Moves", "Time", "Cards"]]
    helped = light = False
    for game in games:
        result = game.result
        if game.win and game.win.helped:
            result += HELP_MARK
            helped = True
        if game.win and game.win.light:
            result += LIGHT_MARK
            light = True
        played_at = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played_at))
        moves = len(game.moves.split())
        rows.append([str(game.id), played_at, result, str(moves), clock(game.seconds), game.label])
    if len(rows) == 1:
        return NO_GAMES
    return f"{table(rows, '><<>><')}\n\n{_notes(helped, light)}".rstrip()


def _labels(records: Sequence[Record]) -> list[str]:
    """Each record's label, with what tells it from others where a config or a plugin changed."""
    labels = []
    for record in records:
        label = record.label
        namesakes = [other for other in records if other.label == label]
        if record.config and not all(other.rules.same_as(record.rules) for other in namesakes):
            label += f" ({', '.join([record.rules.stack, *record.rules.setting_words])})"
        # Of records that differ only in their fingerprint, the latest comes first.
        if label in labels:
            label += ", earlier rules"
        labels.append(label)
    return labels


def _results_table(labelled: Sequence[tuple[str, Record]], with_light: bool, width: int) -> str:
    rows = [["Variant", "Played", "Won", "Helped", "Light", "Streak", "Longest", "Best time"]]
    for label, record in labelled:
        rows.append(
            [
                label,
                str(record.played),
                f"{record.won} ({record.won / record.played:.0%})",
                _marked(record.won_with_help, HELP_MARK),
                _marked(record.won_with_light, LIGHT_MARK),
                str(record.streak),
                str(record.best_streak),
                best_time(record),
            ]
        )
    if not with_light:
        light_column = rows[0].index("Light")
        for row in rows:
            del row[light_column]
    return _labelled_table(rows, width)


def _averages_table(labelled: Sequence[tuple[str, Record]], width: int) -> str:
    rows = [["Average win", "Time", "Moves", "Over the shortest", "Reviewed"]]
    for label, record in labelled:
        if record.average_seconds is None:
            continue
        over = "-" if record.average_moves_over is None else f"{record.average_moves_over:.1f}"
        moves = f"{record.average_moves:.1f}"
        rows.append([label, clock(record.average_seconds), moves, over, str(record.reviewed)])
    return _labelled_table(rows, width) if len(rows) > 1 else ""


def _labelled_table(rows: Sequence[Sequence[str]], width: int) -> str:
    """Rows of a label and some figures. A label that would not fit stands above its figures."""
    from rich.cells import cell_len, chop_cells

    figures = table([row[1:] for row in rows], ">" * (len(rows[0]) - 1)).splitlines()
    labels = [one_line(row[0]) for row in rows]
    room = width - len(figures[0]) - _GAP
    label_width = max((cell_len(label) for label in labels if cell_len(label) <= room), default=0)
    lines = []
    for label, row_of_figures in zip(labels, figures, strict=True):
        if cell_len(label) > room:
            lines += chop_cells(label, width)
            label = ""
        lines.append(label + " " * (label_width - cell_len(label) + _GAP) + row_of_figures)
    return "\n".join(lines)


def _marked(count: int, mark: str) -> str:
    return f"{count}{mark}" if count else "0"


def _notes(helped: bool, light: bool) -> str:
    notes = []
    if helped:
        notes.append(HELP_NOTE)
    if light:
        notes.append(LIGHT_NOTE)
    return "\n".join(notes)
