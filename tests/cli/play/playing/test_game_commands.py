import pytest

from freecell_cli.playing.game_commands import COMMANDS
from freecell_cli.playing.game_commands.declaration import command
from support import ROOT


def test_the_manual_lists_every_command():
    manual = (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
    for each in COMMANDS.values():
        assert each.key is None or f"| `{each.key}`" in manual
        assert not each.line_by_line or f"| `{each.name}" in manual


@pytest.fixture
def count_command():
    """A new command, declared as any other is."""

    @command("trial", key="f9", argument="PLACE", help="count a column")
    def count(session, ui):
        def tell(place):
            ui.say(f"It holds {len(session.game.position.cards_at(place))} cards.")

        ui.ask("Count", "Which column?", tell)

    yield
    del COMMANDS["trial"]


def test_a_declared_command_works_line_by_line(cli, count_command):
    shown = cli(1, input="trial 5\nhelp\n").stdout
    assert "It holds 6 cards." in shown
    assert "count a column" in shown


async def test_a_declared_command_works_on_the_full_screen(screen, new_session, count_command):
    async with screen(new_session(1)) as player:
        await player.press("f9", "5", "enter")
        assert "It holds 6 cards." in player.text
        await player.press("?")
        assert "f9 count a column" in player.text


@pytest.mark.parametrize(
    ("name", "key", "said"),
    [
        ("trial", "u", "key 'u' is taken by the command undo .*; free are "),
        ("trial", "C", "typing of moves"),
        ("exit", "f9", "name 'exit' is taken by the command quit"),
    ],
)
def test_a_key_or_a_name_that_is_taken_is_refused(name, key, said):
    with pytest.raises(ValueError, match=said):
        command(name, key=key, help="")(print)
