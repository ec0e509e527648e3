"""What both ways of playing say about a game."""

from functools import lru_cache

import freecell
from freecell import Game, Hint, Position, Rank, Rules
from freecell.engine.cards import DECK
from freecell.engine.foundations import usual_home_rule
from freecell.engine.moves import describe_move, limit_in
from freecell.engine.position import CELL_NAMES
from freecell.engine.tables import RuleTables
from freecell.english import plural
from freecell.saves import SavedGame
from freecell.saves.settings import setting_words
from freecell.wording.rule_text import describe_cards, describe_only
from freecell_cli.playing.scoreboard import aids, best_time, clock
from freecell_cli.playing.session import Session
from freecell_cli.shell import command_line

NO_MOVES = "No moves left."
LOST = "This can no longer be won"
#: Seconds that the solver may spend on a hint or a review.
HINT_SECONDS = 10.0


def sentence(text: str) -> str:
    """A message as a sentence. One that opens with a path or a quotation keeps its case."""
    word = text.partition(" ")[0]
    start = text[:1].upper() if word.isalpha() else text[:1]
    return start + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def run_limit(game: Game) -> int | None:
    """How many cards can move now; None if any run can."""
    limit = limit_in(game.rules, game.position)
    return None if limit >= game.rules.decks * len(DECK) else limit


def empty_column_takes(rules: Rules, position: Position) -> str:
    return describe_cards(filter(rules.at(position).can_fill_empty_column, DECK))


def has_usual_foundations(rules: Rules, position: Position) -> bool:
    """Whether each pile is one suit from ace to king, which goes without saying."""
    piles = enumerate(position.foundations)
    in_order = all(cards == DECK[pile % 4 :: 4][: len(cards)] for pile, cards in piles)
    return in_order and _builds_from_ace_to_king(rules.at(position))


@lru_cache(16)
def _builds_from_ace_to_king(rules: RuleTables) -> bool:
    usual = usual_home_rule(rules.foundations, rules.decks, Rank.ACE)
    suits = [DECK[pile % 4 :: 4] for pile in range(rules.foundations)]
    return rules.foundations == 4 * rules.decks and all(
        rules.homes.takes(pile, suit[:height]) == usual(pile, height, [None, *suit][height])
        for pile, suit in enumerate(suits)
        for height in range(len(Rank) + 1)
    )


def unusual_places(game: Game) -> list[str]:
    """What the cells and the foundations take now, where a picture of the table does not tell."""
    rules, position = game.rules.at(game.position), game.position
    cells = [
        f"{CELL_NAMES[cell]} {describe_only(rules.cell_takes(cell))}"
        for cell, card in enumerate(position.cells)
        if not card and cell not in rules.open_cells
    ]
    sentences = [f"Free cells take: {'; '.join(cells)}."] if cells else []
    if not has_usual_foundations(game.rules, position):
        takes = (rules.homes.takes(*pile) for pile in enumerate(position.foundations))
        homes = (f"h{pile} {describe_cards(cards)}" for pile, cards in enumerate(takes, 1))
        sentences.append(f"Foundations take: {'; '.join(homes)}.")
    return sentences


def rules_in_words(rules: Rules) -> list[str]:
    """The rules in force, a paragraph each."""
    settings = f"Settings: {', '.join(setting_words(rules.settings))}"
    return [*freecell.describe_rules(rules)["text"], settings]


def game_line(saved: SavedGame) -> str:
    return f"{saved.label}{f' ({saved.level})' if saved.level else ''}"


def win_line(session: Session) -> str:
    moves, saved = plural(len(session.game.history), "move"), session.saved
    return f"You won in {moves} and {clock(session.seconds)}{aids(saved.helped, saved.light)}!"


def record_line(session: Session) -> str:
    record, win = session.record, session.saved.win
    if record is None:
        return ""
    boards = " from your own boards" if record.own_board else ""
    again = " (you had won this one before)" if win and win.again else ""
    return (
        f"Won {record.won} of {record.played}{boards}; streak {record.streak}{again}; "
        f"best time {best_time(record, ' (with help)')}."
    )


def hint_line(game: Game, hint: Hint) -> str:
    if hint.move is not None:
        return f"Hint: {hint.move} ({describe_move(game.position, hint.move)})."
    if hint.verdict == "solved":
        return "The game is already won."
    if hint.verdict == "undecided":
        return "I don't know: the solver ran out of time before it found a win or ruled one out."
    if hint.lost_from_start:
        return f"{LOST}: it was lost from the start."
    if hint.last_winnable is None:
        return f"{LOST}, and the solver found no earlier position that could."
    back = plural(len(game.history) - hint.last_winnable, "move")
    if not hint.last_winnable:
        return f"{LOST}. It could at the start, {back} back."
    last = game.history[hint.last_winnable - 1]
    return f"{LOST}. It could after move {hint.last_winnable} ({last}), {back} back."


def resume_command(session: Session, saved: SavedGame) -> str:
    plugins = (word for file in session.plugin_files for word in ("--plugin", file))
    return command_line("play", "--resume", saved.id, *plugins)
