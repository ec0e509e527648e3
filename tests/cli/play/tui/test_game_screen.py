from threading import Event

import freecell
from freecell import DECK, Game, Hint, Verdict
from freecell.saves import dealer
from freecell_cli.playing.game_commands import COMMANDS
from freecell_cli.tui import solution_player
from support import needs_kernel, rules_of


@needs_kernel
async def test_a_level_is_chosen_on_screen_and_any_deals_level_is_shown(
    screen, new_session, rating
):
    rating()
    rules = rules_of("bakers")
    async with screen(new_session(1, "bakers")) as player:
        await player.wait_for(
            f"deal 1  {freecell.rate(rules, rules.deal(1), count_cells=False).level}"
        )
        await player.press("L", "e", "enter")
        await player.wait_for("  easy  ")
        assert freecell.rate(rules, player.app.session.game.start).level == "easy"


async def test_each_step_through_the_game_is_saved(screen, new_session, saved_games):
    async with screen(new_session(1)) as player:
        for keys, moves in (("1a2b", "1a 2b"), ("u", "1a"), ("r", "1a 2b"), ("R", "")):
            await player.press(*keys)
            assert saved_games()[0].moves == moves


async def test_one_help_screen_has_every_key_and_the_rules_in_force(screen, new_session):
    async with screen(new_session(1, "bakers")) as player:
        await player.press("?")
        assert "down in the same suit" in player.text
        for each in COMMANDS.values():
            assert each.key in (None, "?") or f"{each.key} {each.help}" in player.text
        await player.press("escape", "!")
        assert "Columns build down in the same suit." in player.text
        assert "supermoves" not in player.text


async def test_a_deal_is_chosen_by_number_and_the_last_game_can_be_reopened(screen, new_session):
    async with screen(new_session(1)) as player:
        await player.press(*"1a#0", "enter")
        assert "There is no deal 0" in player.text
        await player.press("backspace", *"617", "enter")
        assert "deal 617" in player.lines[0]
        await player.press("o", "enter")
        assert "deal 1 " in player.lines[0]
        assert player.moves == ["1a"]


async def test_a_pause_hides_the_cards_and_its_last_key_does_nothing_else(screen, new_session):
    async with screen(new_session(1)) as player:
        await player.press("p")
        assert ("Paused" in player.text, "♦" in player.text) == (True, False)
        await player.press("+")
        assert ("deal 1 " in player.lines[0], "♦" in player.text) == (True, True)
        await player.press("+")
        assert "deal 2 " in player.lines[0]
        assert "# deal  v game  s stats" in player.lines[-1]


async def test_a_won_game_is_among_the_saved_games(screen, small):
    async with screen(small) as player:
        await player.press(*"34414323o")
        assert "won, 4 moves" in player.text


async def test_new_deals_can_be_winnable_only(screen, new_session, monkeypatch):
    deals = iter([10, 14, 1])
    monkeypatch.setattr(dealer, "random_deal", lambda: next(deals))
    monkeypatch.setattr(dealer, "_SECONDS_A_DEAL", 60)
    monkeypatch.setattr(dealer, "SEARCH_SECONDS", 60)
    async with screen(new_session(617, "bakers")) as player:
        await player.press("W", "n")
        await player.wait_for("deal 1 ")
        assert player.app.session.game.deal == 1


async def test_a_hint_gives_its_aim_and_then_its_move_which_enter_plays(screen, small):
    reason = small.game.hint().reason
    async with screen(small) as player:
        await player.press("h")
        await player.wait_for(reason.goal)
        assert ("34" in player.text, "▸4◂" in player.text) == (False, reason.place == "4")
        assert player.style_of(reason.card.label).bgcolor != player.style_of("K♣").bgcolor
        await player.press("h")
        await player.wait_for("Hint: 34 (J♣ from column 3 onto Q♥ in column 4)")
        await player.press("enter")
        assert (player.moves, small.saved.helped) == (["34"], True)


async def test_the_light_follows_the_game_and_can_be_turned_off(screen, small):
    async with screen(small, light=True) as player:
        await player.wait_for("● winnable")
        await player.press(*"3413")
        await player.wait_for("● lost")
        assert "No moves left" not in player.text
        await player.press("i")
        assert "●" not in player.lines[0]
        assert (small.archive.file.preferences()["light"], small.saved.helped) == (False, False)


async def test_a_stuck_game_says_so_and_rewinds_to_the_last_winnable_position(screen, small):
    async with screen(small) as player:
        await player.press(*"341313")
        assert "No moves left" in player.text
        await player.press("z")
        await player.wait_for("Went back 2 moves")
        assert player.moves == ["34"]


async def test_a_game_that_the_solution_finishes_is_never_a_win(
    screen, small, cli, stats, monkeypatch
):
    monkeypatch.setattr(solution_player, "SECONDS_A_MOVE", 0.01)
    async with screen(small) as player:
        await player.press("w")
        await player.wait_for("does not count as a win")
        await player.press("u", "r")
        assert "does not count as a win" in player.text
    assert "You won" not in cli("--resume", 1, input="undo\nredo\n").stdout
    assert [stats()[0][key] for key in ("played", "won", "streak")] == [1, 0, 0]


async def test_any_key_stops_the_solution_and_does_nothing_else(screen, small, monkeypatch):
    monkeypatch.setattr(solution_player, "SECONDS_A_MOVE", 600)
    async with screen(small) as player:
        await player.press("w")
        await player.wait_for("Watching")
        await player.press("n")
        assert "Stopped" in player.text
        assert small.game.deal is None


async def test_play_goes_on_during_a_search_and_its_stale_answer_is_dropped(
    screen, new_session, monkeypatch
):
    stopped = Event()

    def search_until_stopped(game, *, stop, **_):
        if stop.wait(60):
            stopped.set()
        return Hint(Verdict.SOLVED, tuple(game.legal_moves()))

    monkeypatch.setattr(Game, "hint", search_until_stopped)
    async with screen(new_session(1)) as player:
        await player.press("h")
        assert "Thinking" in player.text
        await player.press("1", "a")
        await player.app.workers.wait_for_complete()
        await player.settle()
        assert (player.moves, stopped.is_set()) == (["1a"], True)
        assert "Hint" not in player.text


async def test_the_moves_are_exported_under_a_suggested_name(
    screen, new_session, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    async with screen(new_session(1)) as player:
        await player.press(*"6a6bx", "enter")
        assert "freecell verify 1 --moves freecell-1.txt" in player.text
    assert (tmp_path / "freecell-1.txt").read_text().endswith("\n6a 6b 6h 6h bh\n")


async def test_a_damaged_save_file_is_reported_on_the_table(screen, new_session, save_file):
    save_file.write_text("These are not games.")
    async with screen(new_session(1), size=(240, 24)) as player:
        assert "is damaged" in player.text
        await player.press("1", "a")
        assert "not saved" in player.lines[-1]
        assert player.moves == ["1a"]


async def test_a_new_player_is_told_the_goal_until_their_first_move(screen, new_session):
    session = new_session(1)
    session.first_start = True
    async with screen(session) as player:
        assert ("The goal" in player.text, "? for all the keys" in player.text) == (True, True)
        assert all(card.label in player.text for card in DECK)
        await player.press("1", "a")
        assert "The goal" not in player.text
    assert session.archive.prefers("welcomed")


async def test_no_run_limit_is_shown_where_nothing_moves_between_columns(screen, new_session):
    async with screen(new_session(1, "stalactites")) as player:
        assert ("0 moves" in player.lines[0], "can move" in player.lines[0]) == (True, False)


async def test_two_quick_presses_give_the_hints_move(screen, small):
    async with screen(small) as player:
        await player.press("h", "h")
        await player.wait_for("Hint: 34")


async def test_keys_typed_after_quit_make_no_move(screen, new_session):
    session = new_session(1)
    async with screen(session) as player:
        await player.press(*"1aq2b")
    assert [str(move) for move in session.game.history] == ["1a"]
