"""Playing tables unlike FreeCell's: more decks, other foundations, choosy cells."""

import shlex
from collections import Counter
from itertools import combinations, product

import pytest
from textual.geometry import Region, Size

from freecell import Game, Position, format_board
from freecell.engine.cards import DECK
from freecell.plugins.discovery import Origin, installed_entries
from freecell_cli.tui.canvas import Canvas, Spot
from freecell_cli.tui.captions import caption
from freecell_cli.tui.controls import Controls
from freecell_cli.tui.felt import Felt, Marks
from freecell_cli.tui.layout import Layout, smallest_window
from freecell_cli.tui.look import Look
from support import cards, rules_of

GAMES = [entry.name for entry in installed_entries() if entry.origin == Origin.SHIPPED]


def drawn(rules, position, **marks):
    canvas = Canvas(80, 24, Look())
    Felt(canvas, rules, position, Marks(**marks)).draw()
    return canvas


def text_of(canvas):
    return "\n".join(canvas.strip(y).text for y in range(canvas.height))


@pytest.fixture
def rivals(sit):
    """Stalactites: foundations 1 and 4, of unlike heights, both take the seven in column 7."""
    session = sit(1, "stalactites", autoplay="off")
    position = session.game.position
    (five,) = cards("5C")
    columns = [[card for card in column if card != five] for column in position.columns]
    columns[6] = columns[6][::-1]
    piles = [(five, *position.foundations[0]), *position.foundations[1:]]
    session.start(session.game.rules, Position(columns, position.cells, piles))
    return session


@pytest.mark.parametrize("name", GAMES)
def test_every_card_of_every_shipped_game_can_be_seen_at_80_by_24(name):
    rules = rules_of(name)
    position = rules.deal(1)
    assert smallest_window(position).width <= 80
    areas, seen = Layout.of(Size(80, 24), position).columns, set()
    for scroll in range(0, max(map(len, position.columns)), 16):
        canvas = drawn(rules, position, scroll=scroll)
        lines = text_of(canvas).splitlines()
        for column, area in zip(position.columns, areas, strict=True):
            for y in area.line_range:
                spot, shown = canvas.hit(area.x, y), lines[y][area.x : area.right]
                if isinstance(spot, Spot) and spot.depth and column[-spot.depth].label in shown:
                    seen.add(spot)
    assert len(seen) == sum(map(len, position.columns))


def test_no_two_places_of_any_table_overlap_or_leave_the_window():
    for columns, cells, piles in product((1, 14, 16, 18), (0, 7, 11, 12), (1, 7, 12)):
        for length in (5, 16, 40):
            position = Position([DECK[:length]] * columns, [None] * cells, [()] * piles)
            assert smallest_window(position).width <= 80
            for size in (smallest_window(position), Size(80, 24), Size(80, 36), Size(140, 45)):
                layout = Layout.of(size, position)
                areas = [*layout.cells, *layout.foundations, *layout.columns]
                assert all(area in Region(0, 1, size.width, size.height - 3) for area in areas)
                assert not any(one.overlaps(other) for one, other in combinations(areas, 2))
                assert min(area.width for area in areas) >= len("10♠")


def test_only_the_twin_that_is_picked_up_is_marked():
    rules = rules_of("two-deck")
    canvas = drawn(rules, rules.deal(1), held=Spot("1", 1))
    label = rules.deal(1).columns[0][-1].label
    papers = Counter(
        segment.style.bgcolor
        for y in range(24)
        for segment in canvas.strip(y)
        if label in segment.text
    )
    assert list(papers.values()) == [1, 1]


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


@pytest.mark.parametrize(("keys", "pile"), [("7h4", 3), ("7h1", 0), ("7h\n", 0), ("7 4", 3)])
def test_the_pile_is_chosen_by_keys_where_it_matters(rivals, keys, pile):
    controls = Controls(rivals, rivals.play)
    for key in keys:
        assert not rivals.game.history
        {"\n": controls.enter, " ": controls.send}.get(key, lambda key=key: controls.type(key))()
    assert str(rivals.game.position.foundations[pile][-1]) == "7C"


async def test_the_pile_is_chosen_by_mouse_or_arrows(screen, rivals):
    async with screen(rivals) as player:
        await player.press("7", "h")
        assert "which foundation, 1 or 4?" in player.text
        await player.click("▸h4◂")
        await player.press("u", "7", "up", "left", "enter")
        assert (player.moves, rivals.game.position.foundations[0][-1].label) == (["7h"], "7♣")
        await player.press("u", "7", "h", "2")
        assert "can't go to foundation 2" in player.text


async def test_n_and_o_are_cells_on_a_table_that_has_them(screen, sit):
    async with screen(sit(1, cells=12)) as player:
        await player.press(*"1n2o")
        assert player.moves == ["1n", "2o"]
        assert "N new" in player.lines[-1]
        await player.press("N")
        assert player.moves == []


async def test_the_chooser_groups_the_games_and_takes_keys_typed_ahead(screen, sit):
    async with screen(sit(1)) as player:
        await player.type_ahead("V", *"pengui", "enter", "1", "a")
        await player.wait_for("1 move")
        assert "Penguin  deal 1 " in player.lines[0]
        await player.press("v", *"three")
        assert "Three decks" in player.text
        assert "Triple FreeCell" in player.text
        assert "Seahaven" not in player.text
        await player.press(*"zzz", "enter")
        assert "Nothing fits" in player.text


def test_a_chosen_pile_is_saved_resumed_and_exported(cli, rivals, tmp_path):
    board = tmp_path / "board.json"
    board.write_text(format_board(rivals.game.start, "json"))
    cli("--board", board, "-v", "stalactites", "--autoplay", "off", input="7h4\n")
    result = cli("-v", "stalactites", "--export", tmp_path / "moves", input="describe h4\n")
    assert "Foundation 4, 2 cards: seven of clubs; it takes an eight." in result.stdout
    assert (tmp_path / "moves").read_text() == "7h4\n"
    check = cli(*shlex.split(result.stderr.partition("To check: freecell")[2]), "--json")
    assert '"unfinished"' in check.stdout


def test_words_say_what_a_choosy_cell_takes(cli):
    result = cli(1, "-v", "german", "--words", input="3b\n")
    assert "Cell b: empty; it takes only spades." in result.stdout
    assert "cell b takes only spades" in result.stderr


@pytest.mark.parametrize("name", ["penguin", "footling", "double-eight-off"])
def test_a_game_is_resumed_with_its_cards_and_a_hint_can_be_typed_back(cli, saved_games, name):
    move = cli(1, "-v", name, input="hint\n").stdout.rpartition("Hint: ")[2].split()[0]
    assert cli("-v", name, input=f"{move}\n").stderr == ""
    game = Game(rules_of(name), 1, autoplay="safe")
    game.play(move)
    assert saved_games()[0].replay().position == game.position
