import tomllib

from freecell import Rank, Variant
from support import COURTLY

TO_NAME = ["up", "up"]


async def test_changed_settings_are_played_and_offered_again(screen, new_session):
    session = new_session(1)
    async with screen(session) as player:
        await player.press("V", *"bakers", "tab", "down", "5", *["up"] * 4, "right", "enter")
        await player.wait_for("deal 1")
        await player.wait_for("wrap=true")
        assert session.saved.rules.custom == {"cells": 5, "bakers.wrap": True}
        await player.press("v")
        assert "▸ Baker's Game (" in player.text


async def test_the_result_is_saved_under_a_name_that_is_never_overwritten(
    screen, new_session, home
):
    session = new_session(1)
    file = home / "games" / "roomy.toml"
    async with screen(session) as player:
        keys = ["down", "6", "up", *TO_NAME, *"roomy", "down", *"Roomy", "enter"]
        await player.press("V", "tab", *keys)
        await player.wait_for("Roomy  deal 1")
        await player.press("V", "tab", "down", "7", "up", *TO_NAME, *"roomy", "enter")
        await player.wait_for("There is a game called roomy already")
    assert tomllib.loads(file.read_text()) == {"variant": "freecell", "title": "Roomy", "cells": 6}


async def test_a_plugins_own_settings_are_in_the_form_which_stays_open_on_a_refusal(
    screen, new_session
):
    session = new_session(1, "courtly", plugins=[COURTLY])
    async with screen(session) as player:
        await player.press("V", "tab")
        x, y = player.find("Longest run")
        await player.click((x + 30, y))
        await player.press("ctrl+u", "x", "enter")
        await player.wait_for("must be a whole number")
        await player.press("ctrl+u", "2", "enter")
        assert session.game.rules.settings["courtly.longest_run"] == 2


async def test_a_setting_with_no_default_is_asked_for_before_the_game_begins(screen, new_session):
    class Needy(Variant):
        name = "needy"
        extends = "freecell"
        ranks: list[Rank]

    session = new_session(1, plugins=[Needy])
    async with screen(session) as player:
        await player.press("V", *"needy", "enter", *"q, x", "backspace", "k", "enter")
        assert session.game.rules.settings["needy.ranks"] == ["queen", "king"]
        await player.press("V", "tab")
        assert "queen, king" in player.text
