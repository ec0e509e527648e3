"""Drawing what surrounds the cards: the heading, the message, the keys and the win panel."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.console import Console
from rich.text import Text
from textual.geometry import Region, Size

from freecell import Card, Rank, Rules, Suit
from freecell.english import plural
from freecell.saves.settings import rules_label
from freecell_cli.playing import narration
from freecell_cli.playing.scoreboard import clock
from freecell_cli.playing.session import Session
from freecell_cli.tui.canvas import Canvas
from freecell_cli.tui.cards import draw_card
from freecell_cli.tui.keys import Command, commands_for

_LIGHTS = {
    "solved": ("● winnable", "good"),
    "unsolvable": ("● lost", "bad"),
    "undecided": ("○ unknown", "bar"),
    "thinking": ("○ thinking", "bar"),
}
#: The commands on the bottom line, in their order there; a narrow window drops the last ones.
_ON_BAR = (
    *("help", "quit", "undo", "redo", "hint", "new", "deal", "variant", "stats"),
    *("find", "level", "pause", "review", "restart", "rewind", "watch"),
)
_ON_WIN = ("new", "review", "next", "undo", "stats", "export", "quit")


class Note(NamedTuple):
    """A message to the player. Its kind is "note", "refusal" or "warning"."""

    text: str
    kind: str = "note"
    #: What a click on it does.
    action: str | None = None


def draw_heading(canvas: Canvas, session: Session, light: str | None) -> None:
    """The title has first call on the room: the other facts are shortened, then dropped."""
    look, game, saved = canvas.look, session.game, session.saved
    canvas.fill(Region(0, 0, canvas.width, 1), look.style("bar"))
    deal, level = f"deal {game.deal}" if game.deal else "own board", saved.level or ""
    title = rules_label(saved.title, saved.custom)
    facts = [plural(len(game.history), "move"), clock(session.seconds)]
    limit = narration.run_limit(game)
    if not game.won:
        facts.append(f"can move {limit or 'any run'}")
    lamp, lamp_style = _LIGHTS[light] if light else ("", "bar")
    lamp = lamp and f"{lamp:<10}"
    gap = " " * (3 if canvas.width >= 100 else 2)

    def room() -> int:
        others = gap.join(filter(None, [deal, level, *facts, lamp]))
        return canvas.width - len(others) - 2 - len(gap)

    if room() < canvas.measure(title) and game.deal:
        deal = f"#{game.deal}"
    if room() < canvas.measure(title) and not game.won:
        facts[-1] = f"run {limit}" if limit else "any run"
    if room() < 8 and lamp:
        lamp = lamp[:1] if look.color else lamp.split()[1][:4]
    while room() < 8 and facts:
        facts.pop()
    x = canvas.write(1, 0, canvas.clip(title, room()), look.style("strong"))
    x = canvas.write(x + len(gap), 0, deal, look.style("key"))
    end = canvas.write(x + len(gap), 0, level, look.style("bar"))
    canvas.claim(Region(x, 0, end - x, 1), "level")
    right = gap.join(facts) + gap * bool(lamp)
    x = canvas.write(canvas.width - 1 - len(right + lamp), 0, right, look.style("bar"))
    canvas.write(x, 0, lamp, look.style(lamp_style))
    canvas.claim(Region(x, 0, len(lamp), 1), "light")


def draw_footer(canvas: Canvas, session: Session, note: Note, free_lines: int) -> None:
    """The keys, with the message above. A long one takes the `free_lines` below the cards, then
    the keys' line, and only then covers cards."""
    bottom = canvas.height - 1
    canvas.fill(Region(0, bottom, canvas.width, 1), canvas.look.style("bar"))
    flag = " not saved " if session.archive.failing else ""
    canvas.write(canvas.width - len(flag), bottom, flag, canvas.look.style("warning"))
    commands = [commands_for(session.game.rules)[name] for name in _ON_BAR]
    while _keys_width(commands) > canvas.width - 2 - len(flag):
        commands.pop()
    _draw_keys(canvas, 1, bottom, commands)

    lines = _wrap(canvas, note.text, canvas.width - 2)[: canvas.height - 1]
    style = canvas.look.style(note.kind)
    end = bottom if len(lines) <= 1 + free_lines else canvas.height
    for y, line in enumerate(lines, end - len(lines)):
        canvas.fill(area := Region(0, y, canvas.width, 1), style)
        canvas.write(1, y, line, style)
        canvas.claim(area, note.action)


def draw_win(canvas: Canvas, rules: Rules, top: int, lines: Sequence[str]) -> None:
    """A panel over the empty columns, from line `top` down."""
    look = canvas.look
    width = min(canvas.width - 2, 70)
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
    commands = [commands_for(rules)[name] for name in _ON_WIN]
    while _keys_width(commands) > width:
        del commands[-2]
    _draw_keys(canvas, (canvas.width - _keys_width(commands)) // 2, panel.bottom - 2, commands)


def draw_pause(canvas: Canvas) -> None:
    middle = canvas.height // 2
    canvas.fill(Region(0, middle - 2, canvas.width, 4), canvas.look.style("bar"))
    canvas.center(0, middle - 1, canvas.width, "Paused", canvas.look.style("key"))
    canvas.center(0, middle, canvas.width, "Any key goes on; q quits.", canvas.look.style("bar"))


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
