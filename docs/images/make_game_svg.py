"""Remake game.svg, the README's picture: python docs/images/make_game_svg.py"""

import asyncio
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from freecell import Registry
from freecell_cli.playing.archive import Archive
from freecell_cli.playing.session import Session
from freecell_cli.tui.app import FreeCellApp
from freecell_cli.tui.look import Look

DEAL = 1
MOVES = "1a 1b 31 32 63 6c 4c 6d a6 8a 87 82 57 c2 5c 18 15 85 8h 81 86 16 41"


async def screenshot(folder: Path) -> str:
    registry = Registry()
    session = Session(registry, Archive(folder / "games.sqlite3"))
    session.start(registry.load(), DEAL)
    for move in MOVES.split():
        session.play(move)
    session.turn_light(True)
    app = FreeCellApp(session, Look())
    async with app.run_test(size=(80, 24)) as pilot:
        await app.workers.wait_for_complete()
        await pilot.press("c")
        await pilot.pause()
        return app.export_screenshot()


def self_contained(svg: str) -> str:
    """Textual's picture without its web font. Each character is placed, so any font lines up."""

    def place(text: re.Match[str]) -> str:
        style, x, y, length, content = text.groups()
        characters = re.findall(r"&[^;]+;|.", content)
        step = float(length) / max(1, len(characters))
        return "".join(
            f'<text class="{style}" x="{float(x) + index * step:g}" y="{y}">{character}</text>'
            for index, character in enumerate(characters)
            if character != "&#160;"
        )

    svg = re.sub(r"@font-face \{.*?\}\s*|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code", '"DejaVu Sans Mono", Menlo, Consolas')
    svg = re.sub(r"terminal-\d+", "t", svg)
    run = r'<text class="(t-r\d+)" x="(\S+)" y="(\S+)" textLength="(\S+)"[^>]*>([^<]*)</text>'
    return re.sub(run, place, svg)


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    with TemporaryDirectory() as scratch:
        picture = self_contained(asyncio.run(screenshot(Path(scratch))))
    Path(__file__).with_name("game.svg").write_text(picture, encoding="utf-8")
