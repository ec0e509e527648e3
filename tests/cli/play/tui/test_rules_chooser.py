from support import COURTLY, rules_of


async def test_the_chooser_groups_the_games_shows_their_rules_and_takes_keys_typed_ahead(
    screen, new_session
):
    async with screen(new_session(1)) as player:
        await player.press("V", *"pengui", "enter", "1", "a")
        await player.wait_for("1 move")
        assert "Penguin  deal 1 " in player.lines[0]
        await player.press("v", *"triple")
        await player.wait_for("Search: triple")
        assert "three decks" in player.text
        assert "Triple FreeCell" in player.text
        assert "Seahaven" not in player.text
        await player.wait_for("156 cards")
        await player.press(*"zzz", "enter")
        await player.wait_for("Nothing fits")


async def test_the_picker_switches_to_a_plugin_and_resumes_its_game(screen, new_session):
    new_session(5, "courtly", plugins=[COURTLY]).play("1a")
    async with screen(new_session(1, plugins=[COURTLY]), size=(80, 40)) as player:
        await player.press("v", *"cour")
        await player.wait_for("Build on any other suit")
        await player.click("▸ Courtly FreeCell")
        await player.wait_for("Resumed after 1 move")
        assert "Courtly FreeCell  deal 5" in player.lines[0]


async def test_a_broken_plugin_in_the_picker_says_why_and_play_goes_on(
    screen, new_session, tmp_path
):
    (tmp_path / "broken.py").write_text("raise ValueError('[oops]')")
    async with screen(new_session(1, plugins=[tmp_path / "broken.py"])) as player:
        await player.press("v")
        await player.wait_for("Variants")
        await player.press("end", "enter")
        await player.wait_for("[oops]")
        await player.press("escape", "1", "a")
        assert player.moves == ["1a"]


async def test_a_saved_config_is_chosen_like_any_game_and_its_title_stays_text(screen, new_session):
    session = new_session(1)
    session.registry.save("five", rules_of("bakers", cells=5), title="[b]Five\x1b[2J")
    async with screen(session) as player:
        await player.press("V", *"five")
        await player.wait_for(r"▸ [b]Five\x1b[2J")
        assert "Your games" in player.text
        await player.press("tab")
        assert r"Settings of [b]Five\x1b[2J" in player.text
        await player.press("escape", "enter")
        assert r"[b]Five\x1b[2J  deal 1" in player.lines[0]
        assert session.game.rules.cells == 5
