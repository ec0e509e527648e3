"""Drawing what surrounds the cards: the heading, the message, the keys and the win panel."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.console import Console
from rich.text import Text
from textual.geometry import Region, Size

from freecell import Card, Rank, Suit
from freecell.english import plural
from freecell.saves.settings import rules_label
from freecell_cli.playing import narration
from freecell_cli.playing.scoreboard import clock
from freecell_cli.playing.session import Session
from freecell_cli.tui.canvas import Canvas
from freecell_cli.tui.cards import draw_card
from freecell_cli.tui.keys import COMMANDS, Command

_LIGHTS = {
    "solved": ("● winnable", "good"),
    "unsolvable": ("● lost", "bad"),
    "undecided": ("○ unknown", "bar"),
    "thinking": ("○ thinking", "bar"),
}
#: The commands on the bottom line, in their order there; a narrow window drops the last ones.
_ON_BAR = ("help", "quit", "undo", "redo", "hint", "new", "variant", "restart", "rewind", "watch")
_ON_WIN = ("new", "undo", "stats", "export", "quit")


class Note(NamedTuple):
    """A message to the player. Its kind is "note", "refusal" or "warning"."""

    text: str
    kind: str = "note"


def draw_heading(canvas: Canvas, session: Session, light: str | None) -> None:
    look, game, saved = canvas.look, session.game, session.saved
    canvas.fill(Region(0, 0, canvas.width, 1), look.style("bar"))
    deal = f"deal {game.deal}" if game.deal else "own board"
    title = rules_label(saved.title, saved.custom)
    facts = [plural(len(game.history), "move"), clock(session.seconds)]
    if not game.won:
        facts.append(
            f"can move {narration.movable(game).removesuffix(' cards').removesuffix(' card')}"
        )
    lamp, lamp_style = _LIGHTS[light] if light else ("", "bar")
    lamp = lamp and f"{lamp:<10}"
    gap = " " * (3 if canvas.width >= 100 else 2)

    def room() -> int:
        return canvas.width - len(gap.join(filter(None, [deal, *facts, lamp]))) - 2 - len(gap)

    if room() < canvas.measure(title) and game.deal:
        deal = f"#{game.deal}"
    if room() < 8 and lamp:
        lamp = lamp[:1] if look.color else lamp.split()[1][:4]
    while room() < 8 and facts:
        facts.pop()
    if canvas.measure(title) > room():
        while title and canvas.measure(title) >= room():
            title = title[:-1]
        title += "…"
    x = canvas.write(1, 0, title, look.style("strong"))
    canvas.write(x + len(gap), 0, deal, look.style("key"))
    right = gap.join(facts) + gap * bool(lamp)
    x = canvas.write(canvas.width - 1 - len(right + lamp), 0, right, look.style("bar"))
    canvas.write(x, 0, lamp, look.style(lamp_style))
    canvas.claim(Region(x, 0, len(lamp), 1), "light")


def draw_footer(canvas: Canvas, note: Note, unsaved: bool) -> None:
    """The keys, with the message above them. A long message covers them, then the table."""
    bottom = canvas.height - 1
    canvas.fill(Region(0, bottom, canvas.width, 1), canvas.look.style("bar"))
    flag = " not saved " if unsaved else ""
    canvas.write(canvas.width - len(flag), bottom, flag, canvas.look.style("warning"))
    commands = [COMMANDS[name] for name in _ON_BAR]
    while _keys_width(commands) > canvas.width - 2 - len(flag):
        commands.pop()
    _draw_keys(canvas, 1, bottom, commands)

    lines = _wrap(canvas, note.text, canvas.width - 2)[: canvas.height - 1]
    style = canvas.look.style(note.kind)
    for y, line in enumerate(lines, canvas.height - max(2, len(lines))):
        canvas.fill(area := Region(0, y, canvas.width, 1), style)
        canvas.write(1, y, line, style)
        canvas.claim(area, None)


def draw_win(canvas: Canvas, top: int, lines: Sequence[str]) -> None:
    """A panel over the empty columns, from line `top` down."""
    look = canvas.look
    width = min(canvas.width - 2, 62)
    text = [
        (part, "key" if index == 0 else "bar")
        for index, line in enumerate(lines)
        for part in _wrap(canvas, line, width - 2)
    ]
    room = canvas.height - 2 - top
    kings = (6 if room >= 20 else 4) if room >= len(text) + 8 else 0
    height = len(text) + kings + 4
    canvas.fill(columns := Region(0, top, canvas.width, room), look.style("felt"))
    canvas.claim(columns, None)
    panel = Region((canvas.width - width) // 2, top + max(0, room - height) // 2, width, height)
    canvas.fill(panel, look.style("bar"))
    size = Size(kings + 3, kings - 1)
    for index, suit in enumerate(Suit if kings else ()):
        x = canvas.width // 2 + (index - 2) * (size.width + 1)
        draw_card(canvas, Region(x, panel.y + 1, *size), Card(Rank.KING, suit))
    for y, (line, style) in enumerate(text, panel.y + 1 + kings):
        canvas.center(panel.x, y, width, line, look.style(style))
    commands = [COMMANDS[name] for name in _ON_WIN]
    while _keys_width(commands) > width:
        del commands[-2]
    _draw_keys(canvas, (canvas.width - _keys_width(commands)) // 2, panel.bottom - 2, commands)


def draw_too_small(canvas: Canvas, needed: Size) -> None:
    text = (
        f"The window is too small: it is {canvas.width}x{canvas.height}, and this game needs "
        f"{needed.width}x{needed.height}. Enlarge it, or press q and use --plain."
    )
    lines = _wrap(canvas, text, max(1, canvas.width - 2))
    for y, line in enumerate(lines, max(0, canvas.height - len(lines)) // 2):
        canvas.center(0, y, canvas.width, line, canvas.look.style("note"))


def _keys_width(commands: Sequence[Command]) -> int:
    return len("  ".join(f"{command.key} {command.action}" for command in commands))


def _draw_keys(canvas: Canvas, x: int, y: int, commands: Sequence[Command]) -> None:
    for command in commands:
        end = canvas.write(x, y, command.key, canvas.look.style("key"))
        end = canvas.write(end + 1, y, command.action, canvas.look.style("bar"))
        canvas.claim(Region(x, y, end - x, 1), command.action)
        x = end + 2


def _wrap(canvas: Canvas, text: str, width: int) -> list[str]:
    if not text:
        return []
    return [line.plain.rstrip() for line in Text(canvas.look.text(text)).wrap(_CONSOLE, width)]


#: Rich wants one to wrap text; nothing is printed to it.
_CONSOLE = Console(width=80, color_system=None)
