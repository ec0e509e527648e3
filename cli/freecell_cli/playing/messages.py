"""What both ways of playing say about a game."""

import freecell
from freecell import DECK, Autoplay, Card, Game, Hint, Move, Position, Rules
from freecell.saves import SavedGame
from freecell.wording import describe_move, plural
from freecell_cli.playing.scoreboard import aids, best_time, clock
from freecell_cli.playing.session import Session
from freecell_cli.shell import command_line

NO_MOVES = "No moves left."
LOST = "This can no longer be won"
#: For someone who has never seen the notation. These places are on every table.
EXAMPLE_MOVES = "31 is column 3 to column 1; 4h is column 4 to home"

_AUTOPLAY = {
    Autoplay.SAFE: "Auto-play sends a card home when that cannot lose the game.",
    Autoplay.ACES: "Auto-play sends aces home.",
    Autoplay.OFF: "Auto-play is off.",
}


def sentence(text: str) -> str:
    """A message as a sentence. One that opens with a path or a quotation keeps its case."""
    first_word = text.partition(" ")[0]
    if first_word.isalpha():
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "!", "?")) else f"{text}."


def run_limit(rules: Rules, position: Position) -> int | None:
    """How many cards can move from column to column: 0 if none ever can, None if any run can."""
    if not rules.at(position).moves_between_columns:
        return 0
    limit = rules.run_limit(position)
    return None if limit >= rules.decks * len(DECK) else limit


def empty_column_takes(rules: Rules, position: Position) -> frozenset[Card]:
    """The cards that may start an empty column."""
    return frozenset(filter(rules.at(position).can_fill_empty_column, DECK))


def rules_text(game: Game) -> str:
    """The rules in force as a player needs them, a paragraph to a line."""
    paragraphs = freecell.describe_rules(game.rules)["text"]
    return "\n".join([*paragraphs, _AUTOPLAY[game.autoplay]])


def basics(game: Game) -> list[str]:
    """The goal and the main rules in a few sentences, for someone who has never played."""
    goal = "The goal: move every card home to the foundations"
    if game.rules.has_usual_foundations(game.position):
        goal += ", by suit from ace to king"
    moving = freecell.describe_rules(game.rules)["rules"]["can_build"]["text"]
    if game.rules.at(game.position).open_cells:
        moving += " A lettered cell holds one card."
    return [f"{goal}.", moving]


def game_line(saved: SavedGame) -> str:
    """A game's name with its level, if that is known: "FreeCell, deal 1 (hard)"."""
    return f"{saved.label} ({saved.level})" if saved.level else saved.label


def win_line(session: Session) -> str:
    """What to say once every card is home."""
    saved = session.saved
    moves = plural(len(session.game.history), "move")
    if saved.result == "watched":
        return "The solution played the ending, so this does not count as a win."
    return f"You won in {moves} and {clock(session.seconds)}{aids(saved.helped, saved.light)}!"


def no_win_warning(session: Session) -> str:
    """What to say if the solution has played so far that finishing is no win; else empty."""
    if session.saved.result == "watched" and not session.game.won:
        return "The solution has played into the ending, so this will not count as a win."
    return ""


def record_line(session: Session) -> str:
    """The player's record under these rules; empty if the save file has none."""
    record = session.record()
    if record is None:
        return ""
    win = session.saved.win
    boards = " from your own boards" if record.own_board else ""
    again = " (you had won this one before)" if win and win.again else ""
    best = f"; best time {best_time(record, ' (with help)')}" if record.won else ""
    return f"Won {record.won} of {record.played}{boards}; streak {record.streak}{again}{best}."


def move_in_words(position: Position, move: Move) -> str:
    """A move in notation and in words: "3a (6♣ from column 3 to cell a)"."""
    return f"{move} ({describe_move(position, move)})"


def hint_line(game: Game, hint: Hint) -> str:
    """The move that a hint gives, with its reason; or why it has no move."""
    if hint.move is not None:
        reason = f", {hint.reason.purpose}" if hint.reason else ""
        return f"Hint: {move_in_words(game.position, hint.move)}{reason}."
    if hint.verdict == "solved":
        return "The game is already won."
    if hint.verdict == "undecided":
        return "I don't know: the solver ran out of time before it found a win or ruled one out."
    if hint.lost_from_start:
        return f"{LOST}: it was lost from the start."
    if hint.last_winnable is None:
        return f"{LOST}, and the solver found no earlier position that could."
    back = plural(len(game.history) - hint.last_winnable, "move")
    if hint.last_winnable == 0:
        return f"{LOST}. It could at the start, {back} back."
    last_good_move = game.history[hint.last_winnable - 1]
    return f"{LOST}. It could after move {hint.last_winnable} ({last_good_move}), {back} back."


def resume_command(session: Session, saved: SavedGame) -> str:
    """The shell command that opens a saved game."""
    words: list[object] = ["play", "--resume", saved.id]
    for file in session.plugin_files:
        words += ["--plugin", file]
    return command_line(*words)
