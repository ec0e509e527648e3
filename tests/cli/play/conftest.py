"""What the tests of both ways of playing share."""

import asyncio
import inspect
import json
import shlex
import sys
import time
from contextlib import asynccontextmanager

import pytest
from textual import events

from freecell import Position, Registry, format_board
from freecell.saves import SaveFile
from freecell_cli import output
from freecell_cli.playing import coaching, keyboard
from freecell_cli.playing.archive import Archive
from freecell_cli.playing.session import Session
from freecell_cli.tui import launch
from freecell_cli.tui.app import FreeCellApp
from freecell_cli.tui.look import Look
from support import board, cards, endgame, rules_of

_SHIPPED_INFOS = {}


@pytest.fixture(autouse=True)
def quick_listing(monkeypatch):
    """Listing the variants loads them all, so the tests share what is found of the shipped ones."""
    find_info = Registry._plugin_info

    def remembered_info(registry, entry):
        if not entry.shipped:
            return find_info(registry, entry)
        if entry.name not in _SHIPPED_INFOS:
            _SHIPPED_INFOS[entry.name] = find_info(registry, entry)
        return _SHIPPED_INFOS[entry.name]

    monkeypatch.setattr(Registry, "_plugin_info", remembered_info)


def pytest_pyfunc_call(pyfuncitem):
    """Run this folder's `async def` tests."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    asyncio.run(
        test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters})
    )
    return True


@pytest.fixture(autouse=True)
def rating(monkeypatch):
    """Deals go unrated, which saves time, until a test calls this."""
    find_level = coaching.find_level
    monkeypatch.setattr(coaching, "find_level", lambda game, stop=None, seconds=0: None)
    return lambda: monkeypatch.setattr(coaching, "find_level", find_level)


@pytest.fixture
def winning_line():
    """The player's moves that win FreeCell deal 1 under safe auto-play."""
    return (
        "1a 1b 31 32 63 6c 4c 6d a6 8a 87 82 57 c2 5c 18 15 85 8h 81 86 16 41 c8 "
        "28 24 72 7c 71 a1 7a 5h d7 5d 52 6h 36 35 c3 31 43 83 84 21 78v2 b7 2b 2c "
        "23 a3 61 6h 37 3h 5a d5 c5 45 4c 42 4d 74 7h 73 75 43 c4 27v2 2c 1a"
    )


@pytest.fixture
def save_file(home):
    return home / "games.sqlite3"


@pytest.fixture
def saved_games():
    """The games on disk, last played first."""
    return lambda: list(SaveFile(on_damage=pytest.fail).games(played=False))


@pytest.fixture
def stats(cli):
    return lambda *args: json.loads(cli("stats", "--json", *args).stdout)["stats"]


@pytest.fixture
def printed_command():
    """The arguments of the last `freecell ...` command that some output tells the player to run."""

    def arguments(text):
        line = text.rpartition(": freecell ")[2].splitlines()[0]
        if sys.platform == "win32":
            return [word.strip('"') for word in shlex.split(line, posix=False)]
        return shlex.split(line)

    return arguments


@pytest.fixture
def at_terminal(monkeypatch):
    """Makes the command take its input for a person's. It returns the full screen's sessions."""
    sessions = []
    monkeypatch.setattr(output, "is_terminal", lambda stream: stream is sys.stdin)
    monkeypatch.setattr(keyboard, "has_screen", lambda: True)
    monkeypatch.setattr(launch, "play_full_screen", lambda session, _: sessions.append(session))
    return sessions


@pytest.fixture
def new_session():
    """A session at a deal or a position; with None, at the variant's unfinished game."""

    def session_at(cards=1, variant="freecell", *, plugins=(), autoplay="safe", **settings):
        registry = Registry(plugins)
        session = Session(registry, Archive(), autoplay)
        rules = (
            registry.load(variant, settings=settings) if plugins else rules_of(variant, **settings)
        )
        if cards is None:
            assert session.resume(rules, any_settings=False)
        else:
            session.start(rules, cards)
        return session

    return session_at


class Player:
    """Someone at the full-screen game, who knows only what the screen shows."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def moves(self):
        return [str(move) for move in self.app.session.game.history]

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    def find(self, text, start=1):
        """Where some text is, below the heading."""
        lines = enumerate(self.lines[start:], start)
        return next((line.index(text) + 1, y) for y, line in lines if text in line)

    def style_of(self, text):
        return self.app.screen.get_style_at(*self.find(text))

    async def click(self, where, **how):
        await self.pilot.click(offset=self.find(where) if isinstance(where, str) else where, **how)
        await self.settle()

    async def press(self, *keys):
        """All the keys at once, as from a fast typist."""
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            self.app.post_message(events.Key(key, character))
        await self.settle()

    async def settle(self):
        """Wait until every message is handled and the screen is laid out, whatever the load."""
        while self.app.is_running and self.app.return_code is None:
            await self.pilot.pause(0)
            screen = self.app.screen
            parts = [self.app, *screen.walk_children(with_self=True)]
            busy = any(part.message_queue_size or part._layout_required for part in parts[1:])
            screen._on_timer_update()
            await self.pilot.pause(0)
            if not busy and not any(part.message_queue_size for part in parts):
                return

    async def wait_until(self, condition, failure="it never happened"):
        deadline = time.monotonic() + 60
        while not condition():
            if time.monotonic() > deadline:
                pytest.fail(f"{failure}:\n{self.text}")
            await asyncio.sleep(0.05)
            await self.settle()

    async def wait_for(self, text):
        await self.wait_until(lambda: text in self.text, f"{text!r} never showed")


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)

    @asynccontextmanager
    async def open_game(session, size=(80, 24), light=False, **look):
        session.turn_light(light)
        app = FreeCellApp(session, Look(**look))
        app.animation_level = "none"
        async with app.run_test(size=size) as pilot:
            player = Player(pilot)
            await player.settle()
            yield player

    return open_game


@pytest.fixture
def doomed():
    """Four columns and no cells: winnable after 34, lost after 34 13, stuck after 34 13 13."""
    return endgame("KC KH QD KS / JH QC QS KD / TS TH TC JC / JS TD JD QH", cells="", width=4)


@pytest.fixture
def doomed_args(doomed, tmp_path):
    file = tmp_path / "doomed.txt"
    file.write_text(format_board(doomed, "fc-solve"))
    return "--board", file, "--set", "columns=4", "--set", "cells=0"


@pytest.fixture
def roomy():
    """Column 1 ends in 9♠ 8♥ 7♠, column 2 in 10♦; columns 3 and 4 are empty, and no cell is."""
    return board("two-empty-columns/fc-solve.txt", rules_of("freecell"))


@pytest.fixture
def loud_plugin(tmp_path):
    """A variant whose words would be markup and escape codes, if anything obeyed them."""
    file = tmp_path / "loud.py"
    file.write_text(
        "from freecell import Variant\n"
        "class Loud(Variant):\n"
        '    "[red]About[/nope] \\x1b[31m"\n'
        '    name = "loud"\n'
        '    title = "[bold]Loud\\x1b[2J\\nand\\tclear"\n'
        '    extends = "freecell"\n'
    )
    return file


@pytest.fixture
def small(new_session, doomed):
    return new_session(doomed, columns=4, cells=0)


@pytest.fixture
def rivals(new_session):
    """Stalactites: foundations 1 and 4, of unlike heights, both take the seven in column 7."""
    session = new_session(1, "stalactites", autoplay="off")
    position = session.game.position
    (five,) = cards("5C")
    columns = [[card for card in column if card != five] for column in position.columns]
    columns[6] = columns[6][::-1]
    piles = [(five, *position.foundations[0]), *position.foundations[1:]]
    session.start(session.game.rules, Position(columns, position.cells, piles))
    return session
