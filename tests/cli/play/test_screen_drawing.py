from itertools import combinations, product

import pytest
from textual.geometry import Region, Size

from freecell import Position
from freecell.engine.cards import DECK
from freecell_cli.tui.layout import Layout, smallest_window
from support import NEAR_FREECELL, endgame


def tall(length, columns=8):
    """A position whose first column holds so many cards."""
    rest = DECK[length:]
    others = [rest[index :: columns - 1] for index in range(columns - 1)]
    return Position([DECK[:length], *others], [None] * 4)


def missing(player):
    cards = player.app.session.game.position.cards()
    return [card for card in cards if card.label not in player.text]


@pytest.mark.parametrize("variant", NEAR_FREECELL)
async def test_every_card_of_every_variant_shows_at_80_by_24(screen, sit, variant):
    async with screen(sit(617, variant, autoplay="off")) as player:
        assert missing(player) == []
        assert player.app.session.game.rules.title in player.lines[0]


async def test_the_heading_has_the_deal_moves_time_and_how_many_cards_can_move(screen, sit):
    async with screen(sit(6_000_000_000)) as player:
        await player.press("1", "a")
        for fact in ("FreeCell", "deal 6000000000", "1 move ", " 0:", "can move 4"):
            assert fact in player.lines[0]
        assert player.find("4♣")[0] < 10 < 40 < player.find("A♣")[0]


@pytest.mark.parametrize(("variant", "columns"), [("freecell", 8), ("seahaven", 10)])
async def test_a_column_of_19_cards_fits_80_by_24(screen, sit, variant, columns):
    async with screen(sit(tall(19, columns), variant, autoplay="off")) as player:
        assert missing(player) == []
        assert "q quit" in player.lines[-1]


async def test_a_longer_column_shows_its_end_and_scrolls(screen, sit):
    async with screen(sit(tall(25), autoplay="off")) as player:
        assert missing(player) == list(DECK[:7])
        assert "▲7" in player.text
        await player.press("pageup", "pageup")
        assert missing(player) == list(DECK[18:25])


def test_no_two_places_overlap_or_leave_the_window():
    for columns, cells in product(range(4, 14), range(11)):
        position = Position([DECK[start::columns] for start in range(columns)], [None] * cells)
        for size in (smallest_window(position), Size(80, 24), Size(100, 33), Size(140, 45)):
            layout = Layout.of(size, position)
            areas = [*layout.cells, *layout.foundations, *layout.columns]
            assert all(area in Region(0, 1, size.width, size.height - 3) for area in areas)
            assert not any(one.overlaps(other) for one, other in combinations(areas, 2))
            assert min(area.width for area in areas) >= 4


async def test_the_table_follows_a_resize_and_says_when_it_is_too_small(screen, sit):
    async with screen(sit(617)) as player:
        small = player.find("J♦")
        await player.pilot.resize_terminal(30, 10)
        assert "The window is too small" in player.text
        await player.press("1", "a")
        await player.pilot.resize_terminal(1, 1)
        await player.pilot.resize_terminal(140, 45)
        assert (missing(player), player.moves) == ([], [])
        assert player.find("J♦")[1] > 2 * small[1] - 1


@pytest.mark.parametrize(("variant", "takes"), [("freecell", "│ any │"), ("forecell", "│  K  │")])
async def test_an_empty_column_shows_what_it_takes(screen, sit, variant, takes):
    async with screen(sit(endgame("QS KS"), variant)) as player:
        assert player.text.count(takes) == 7


async def test_the_four_colour_deck_is_offered_and_remembered(screen, sit):
    async with screen(sit(1)) as player:

        def inks():
            return {player.style_of(card).color for card in ("9♣", "9♦", "9♥", "9♠")}

        assert len(inks()) == 2
        await player.press("t")
        assert len(inks()) == 4
        assert player.app.session.archive.preferences() == {"four_color": True}


async def test_without_colour_red_cards_and_marks_still_stand_out(screen, sit, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with screen(sit(1), color=False) as player:
        assert player.style_of("9♡").reverse
        assert not player.style_of("9♠").reverse
        await player.press("1")
        assert "╔ 6♠" in player.text
        await player.press("escape", "v")
        await player.wait_for("▸ FreeCell")
        styles = [segment.style for strip in player.strips for segment in strip if segment.style]
        assert all(color.is_default for s in styles for color in (s.color, s.bgcolor) if color)


async def test_ascii_covers_the_table_and_every_dialog(screen, sit):
    async with screen(sit(1), size=(80, 20), ascii=True, light=True) as player:
        assert "10D" in player.text
        for key, shown in (("1", ">a<"), ("?", "Help"), ("#", "Deal by"), ("v", "Variants")):
            await player.press(key)
            await player.wait_for(shown)
            assert player.text.isascii()
            await player.press("escape")


async def test_a_plugins_markup_and_escape_codes_show_as_text(screen, sit, loud_plugin):
    session = sit(1, "loud", plugins=[loud_plugin])
    session.play("1a")
    async with screen(session, size=(100, 40)) as player:
        assert r"[bold]Loud\x1b[2J and clear" in player.lines[0]
        for key, shown in (("?", "Rules of"), ("s", "Played"), ("v", r"[red]About[/nope] \x1b[")):
            await player.press(key)
            await player.wait_for(shown)
            assert r"[bold]Loud\x1b[2J and clear" in "".join(player.lines[1:])
            assert "\x1b" not in player.text
            await player.press("escape")
