"""The top line: which game this is, and how it stands."""

from functools import partial
from typing import NamedTuple

from textual.geometry import Region
from textual.message import Message

from freecell import Game, Position, Rules, Verdict
from freecell.saves import SavedGame
from freecell.wording import plural
from freecell_cli.playing import coaching, messages
from freecell_cli.playing.scoreboard import clock
from freecell_cli.playing.session import Session
from freecell_cli.tui.background import BackgroundJob
from freecell_cli.tui.canvas import Canvas, CanvasWidget
from freecell_cli.tui.look import Look

#: A title gets at least this much room before other facts are dropped.
_LEAST_TITLE_WIDTH = 8


class Fact(NamedTuple):
    """Something that the top line says, and how it says so where room is short."""

    text: str
    short: str = ""
    style: str = "bar"
    #: The command that a click on it runs.
    command: str | None = None


#: The "winnable" light for each verdict: its lamp, its word and its style.
_LIGHTS = {
    Verdict.SOLVED: ("●", "winnable", "good"),
    Verdict.UNSOLVABLE: ("●", "lost", "bad"),
    Verdict.UNDECIDED: ("○", "unknown", "bar"),
    None: ("○", "thinking", "bar"),
}


class TitleBar(CanvasWidget):
    """Shows the session's game. It asks the solver for the deal's level, and for the light."""

    BACKGROUND = "bar"

    class VerdictFound(Message):
        """The light has its answer."""

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(look)
        self._session = session
        #: Whether the game can be won; None while the light is off or has no answer yet.
        self.verdict: Verdict | None = None
        self._level_job = BackgroundJob(self)
        self._light_job = BackgroundJob(self)
        self._rated_game: Game | None = None
        #: The game and the position that the light is about; None while it is off.
        self._judged: tuple[Game, Position] | None = None

    def on_mount(self) -> None:
        self.set_interval(1, self.redraw)  # for the clock

    def on_unmount(self) -> None:
        self._level_job.stop()
        self._light_job.stop()

    def catch_up(self) -> None:
        """Show the session as it is now, and start the searches that that needs."""
        session = self._session
        game = self._session.game
        if game is not self._rated_game:
            self._rated_game = game
            self._level_job.stop()
            if not session.saved.level:
                self._level_job.start(partial(coaching.find_level, game), self._show_level)
        to_judge = (game, game.position) if session.light and not game.won else None
        if to_judge != self._judged:
            self._judged = to_judge
            self.verdict = None
            self._light_job.stop()
            if to_judge:
                self._ask_for_verdict()
        self.redraw()

    def ask_again_if_unknown(self) -> None:
        """A longer search, such as a hint's, may have found what the light's own did not."""
        if self.verdict == Verdict.UNDECIDED:
            self._ask_for_verdict()

    def _ask_for_verdict(self) -> None:
        game = self._session.game.copy()
        self._light_job.start(partial(coaching.find_verdict, game), self._show_verdict)

    def _show_verdict(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.redraw()
        self.post_message(self.VerdictFound())

    def _show_level(self, level: str | None) -> None:
        self._session.note_level(level)
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        session = self._session
        game = self._session.game
        facts = [Fact(plural(len(game.history), "move")), Fact(clock(session.seconds))]
        facts += run_limit_facts(game.rules, game.position)
        light = None
        if self._judged:
            lamp, word, style = _LIGHTS[self.verdict]
            light = Fact(f"{lamp} {word:<8}", lamp if self.look.color else word[:4], style, "light")
        draw_title_line(canvas, session.saved, facts, light)


def run_limit_facts(rules: Rules, position: Position) -> list[Fact]:
    """How many cards can move at once; nothing where no card can go to a column."""
    limit = messages.run_limit(rules, position)
    if position.won or limit == 0:
        return []
    if limit is None:
        return [Fact("can move any run", "any run")]
    return [Fact(f"can move {limit}", f"run {limit}")]


def draw_title_line(
    canvas: Canvas, saved: SavedGame, facts: list[Fact], light: Fact | None = None
) -> None:
    """Draw a game's title, deal and level on the left, and some facts and the light on the right.

    The title has first call on the room: the rest is shortened, and then the facts are dropped.
    """
    title = saved.rules.label
    gap = 3 if canvas.width >= 100 else 2
    deal = Fact(f"deal {saved.deal}", f"#{saved.deal}", "key", "deal")
    left = [deal if saved.deal else Fact("own board", style="key")]
    if saved.level:
        left.append(Fact(saved.level, command="level"))
    lights = [light] if light else []

    def title_room() -> int:
        return canvas.width - 2 - sum(len(fact.text) + gap for fact in [*left, *facts, *lights])

    if title_room() < canvas.measure(title):
        left = _shortened(left)
    if title_room() < canvas.measure(title):
        facts = _shortened(facts)
    if title_room() < _LEAST_TITLE_WIDTH:
        lights = _shortened(lights)
    while title_room() < _LEAST_TITLE_WIDTH and facts:
        facts = facts[:-1]

    title_end = canvas.write(1, 0, canvas.clip(title, title_room()), canvas.look.style("strong"))
    _draw_facts(canvas, title_end + gap, left, gap)
    right = [*facts, *lights]
    right_width = sum(len(fact.text) + gap for fact in right) - gap
    _draw_facts(canvas, canvas.width - 1 - right_width, right, gap)


def _shortened(facts: list[Fact]) -> list[Fact]:
    return [fact._replace(text=fact.short or fact.text) for fact in facts]


def _draw_facts(canvas: Canvas, x: int, facts: list[Fact], gap: int) -> None:
    for fact in facts:
        end = canvas.write(x, 0, fact.text, canvas.look.style(fact.style))
        canvas.set_target(Region(x, 0, end - x, 1), fact.command)
        x = end + gap
