from collections import Counter

import pytest
from textual.geometry import Size

from freecell import DECK, Game, Position
from freecell_cli.tui.canvas import Canvas, Location
from freecell_cli.tui.captions import caption
from freecell_cli.tui.layout import BAR_LINES, Layout, smallest_window
from freecell_cli.tui.look import Look
from freecell_cli.tui.table_drawing import Highlights, TableDrawing
from support import SHIPPED, cards, endgame, rules_of

TABLE = Size(80, 24 - BAR_LINES)


def drawn(rules, position, scroll=0, **highlights):
    canvas = Canvas(*TABLE, Look())
    TableDrawing(canvas, rules, position, Highlights(**highlights), scroll).draw()
    return canvas


def text_of(canvas):
    return "\n".join(canvas.strip(y).text for y in range(canvas.height))


@pytest.mark.parametrize("name", SHIPPED)
def test_every_card_of_every_shipped_game_can_be_seen_at_80_by_24(name):
    rules = rules_of(name)
    position = rules.deal(1)
    assert smallest_window(position).width <= 80
    areas, seen = Layout.of(TABLE, position).columns, set()
    for scroll in range(0, max(map(len, position.columns)), 16):
        canvas = drawn(rules, position, scroll=scroll)
        lines = text_of(canvas).splitlines()
        for column, area in zip(position.columns, areas, strict=True):
            for y in area.line_range:
                spot, shown = canvas.target_at(area.x, y), lines[y][area.x : area.right]
                if isinstance(spot, Location) and spot.depth and column[-spot.depth].label in shown:
                    seen.add(spot)
    assert len(seen) == sum(map(len, position.columns))


def test_only_the_twin_that_is_picked_up_is_marked():
    rules = rules_of("two-deck")
    canvas = drawn(rules, rules.deal(1), held=Location("1", 1))
    label = rules.deal(1).columns[0][-1].label
    papers = Counter(
        segment.style.bgcolor
        for y in range(canvas.height)
        for segment in canvas.strip(y)
        if label in segment.text
    )
    assert len(papers) == 2


@pytest.mark.parametrize(
    ("name", "shown"),
    [("penguin", "→Q♣"), ("penguin", "│J♥ │"), ("stalactites", "→10"), ("german", "╰only─╯")],
)
def test_an_unusual_place_shows_what_it_takes(name, shown):
    assert shown in text_of(drawn(rules_of(name), rules_of(name).deal(1)))


@pytest.mark.parametrize(
    ("takes", "words"),
    [
        ("2D 2H", "2♦♥"),
        ("KC KD KH KS", "K"),
        ("2C 3C 4C", "2-4♣"),
        ("AC 9H KD 3S", "?"),
        ("", "no"),
    ],
)
def test_a_caption_is_short_or_points_to_the_help(takes, words):
    assert caption(cards(takes), 4 if takes else 3) == [words]


def tall(length, columns=8):
    """A position whose first column holds so many cards."""
    rest = DECK[length:]
    others = [rest[index :: columns - 1] for index in range(columns - 1)]
    return Position([DECK[:length], *others], [None] * 4)


def missing(player):
    cards = player.app.session.game.position.cards()
    return [card for card in cards if card.label not in player.text]


@pytest.mark.parametrize("variant", ["eight-off", "fan"])
async def test_the_bars_hide_no_card_at_80_by_24(screen, new_session, variant):
    async with screen(new_session(617, variant, autoplay="off")) as player:
        assert missing(player) == []
        assert player.app.session.game.rules.title in player.lines[0]


async def test_the_heading_has_the_deal_moves_time_and_how_many_cards_can_move(screen, new_session):
    async with screen(new_session(6_000_000_000)) as player:
        await player.press("1", "a")
        for fact in ("FreeCell", "deal 6000000000", "1 move ", " 0:", "can move 4"):
            assert fact in player.lines[0]
        assert player.find("4♣")[0] < 10 < 40 < player.find("A♣")[0]


@pytest.mark.parametrize(("variant", "columns"), [("freecell", 8), ("seahaven", 10)])
async def test_a_column_of_19_cards_fits_80_by_24(screen, new_session, variant, columns):
    async with screen(new_session(tall(19, columns), variant, autoplay="off")) as player:
        assert missing(player) == []
        assert "q quit" in player.lines[-1]


async def test_a_longer_column_shows_its_end_and_scrolls(screen, new_session):
    async with screen(new_session(tall(25), autoplay="off")) as player:
        assert missing(player) == list(DECK[:7])
        assert "▲7" in player.text
        await player.press("pageup", "pageup")
        assert missing(player) == list(DECK[18:25])


async def test_the_table_follows_a_resize_and_says_when_it_is_too_small(screen, new_session):
    async with screen(new_session(617)) as player:
        small = player.find("J♦")
        await player.pilot.resize_terminal(30, 10)
        await player.wait_for("The window is too small")
        await player.press("1", "a")
        await player.pilot.resize_terminal(1, 1)
        await player.pilot.resize_terminal(140, 45)
        await player.wait_until(lambda: not missing(player) and "q quit" in player.lines[-1])
        assert (player.find("J♦")[1] > 2 * small[1] - 1, player.moves) == (True, [])


@pytest.mark.parametrize(("variant", "takes"), [("freecell", "│ any │"), ("forecell", "│  K  │")])
async def test_an_empty_column_shows_what_it_takes(screen, new_session, variant, takes):
    async with screen(new_session(endgame("QS KS"), variant)) as player:
        assert player.text.count(takes) == 7


async def test_the_four_colour_deck_is_offered_and_remembered(screen, new_session):
    async with screen(new_session(1)) as player:

        def inks():
            return {player.style_of(card).color for card in ("9♣", "9♦", "9♥", "9♠")}

        assert len(inks()) == 2
        await player.press("t")
        assert len(inks()) == 4
        assert player.app.session.archive.file.preferences() == {"four_color": True}


async def test_without_colour_red_cards_and_marks_still_stand_out(screen, new_session, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with screen(new_session(1), color=False) as player:
        assert player.style_of("9♡").reverse
        assert not player.style_of("9♠").reverse
        await player.press("1")
        assert "╔ 6♠" in player.text
        await player.press("escape", "v")
        await player.wait_for("▸ FreeCell")
        styles = [segment.style for strip in player.strips for segment in strip if segment.style]
        assert all(color.is_default for s in styles for color in (s.color, s.bgcolor) if color)


async def test_ascii_covers_the_table_and_every_dialog(screen, new_session):
    async with screen(new_session(1), size=(80, 20), ascii=True, light=True) as player:
        assert "10D" in player.text
        for key, shown in (("1", ">a<"), ("?", "Help"), ("#", "Deal by"), ("v", "Variants")):
            await player.press(key)
            await player.wait_for(shown)
            assert player.text.isascii()
            await player.press("escape")


async def test_a_plugins_markup_and_escape_codes_show_as_text(screen, new_session, loud_plugin):
    session = new_session(1, "loud", plugins=[loud_plugin])
    session.play("1a")
    async with screen(session, size=(100, 40)) as player:
        assert r"[bold]Loud\x1b[2J and clear" in player.lines[0]
        for key, shown in (("!", "Rules of"), ("s", "Played"), ("v", r"[red]About[/nope] \x1b[")):
            await player.press(key)
            await player.wait_for(shown)
            assert r"[bold]Loud\x1b[2J and clear" in "".join(player.lines[1:])
            assert "\x1b" not in player.text
            await player.press("escape")


def test_a_columns_last_card_is_whole_at_80_by_24():
    lines = text_of(drawn(rules_of("freecell"), rules_of("freecell").deal(1))).splitlines()
    area = Layout.of(TABLE, rules_of("freecell").deal(1)).columns[0]
    card = [line[area.x : area.right] for line in lines[area.y + 6 : area.y + 11]]
    assert card == ["╭ 6♠ ─╮", "│     │", "│  ♠  │", "│   6♠│", "╰─────╯"]


def test_a_reserve_that_has_given_up_its_card_leaves_no_trace():
    game = Game(rules_of("king-albert"), 1)
    move = next(move for move in game.legal_moves() if move.source in game.position.cell_names)
    game.play(move)
    names = text_of(drawn(game.rules, game.position)).splitlines()[0].split()
    assert names == [name for name in "abcdefgh" if name != move.source]


@pytest.mark.parametrize("name", ["freecell", "fan", "triple-freecell"])
def test_a_table_under_the_too_small_panel_is_drawn_without_an_error(name):
    rules = rules_of(name)
    for width, height in ((1, 1), (20, 2), (80, 3), (10, 30)):
        canvas = Canvas(width, height, Look())
        TableDrawing(canvas, rules, rules.deal(1), Highlights()).draw()
        assert [len(line) for line in text_of(canvas).split("\n")] == [width] * height
