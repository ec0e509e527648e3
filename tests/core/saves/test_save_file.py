import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from freecell import FreeCellWarning, Game, Registry, Review, board_data, saves
from freecell.saves import SavedGame, SaveError, SaveFile, Win
from manual import PAGES, blocks
from support import COURTLY, FIXTURES, endgame, needs_kernel, rules_of


@pytest.fixture
def old(tmp_path):
    """Seven games, as the first release saved them."""
    return SaveFile(shutil.copy(FIXTURES / "saves" / "format-1.sqlite3", tmp_path))


def figures(file):
    return [
        (r.variant, r.played, r.won, r.won_with_help, r.won_with_light, r.streak, r.best_streak)
        for r in file.records()
    ]


#: What the first release's `stats` showed for that file. Both wins are of deal 1.
OLD_FIGURES = [
    ("bakers", 1, 0, 0, 0, 0, 0),
    ("courtly", 1, 0, 0, 0, 0, 0),
    ("freecell", 4, 2, 1, 0, 0, 2),
    ("relaxed", 1, 0, 0, 0, 0, 0),
]


def one_move(variant="freecell", deal=1, **settings):
    game = Game(rules_of(variant, **settings), deal)
    game.play("1a")
    return SavedGame.of(game)


@needs_kernel
def test_the_manuals_example_runs_and_its_table_has_every_public_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ((_, _, example),) = blocks("saves")
    exec(example, {})
    assert set(saves.__all__) <= set(re.findall(r"`(\w+)", PAGES["saves"]))


def test_reading_an_old_file_gives_its_old_figures_and_leaves_it_alone(old):
    before = old.path.read_bytes()
    assert figures(old) == OLD_FIGURES
    assert old.game().deal == 6_000_000_000
    assert old.path.read_bytes() == before


def test_an_old_file_loses_nothing_when_it_gains_the_new_columns(old):
    games = list(old.games())
    stored = old.save(one_move().changed(light=True, level="hard"))
    assert list(old.games()) == [stored, *games]
    assert (old.game().light, old.game().level) == (True, "hard")
    registry = Registry([COURTLY])
    assert [len(game.replay(registry).history) for game in games] == [2, 1, 1, 2, 1, 70, 70]


def test_old_and_new_games_share_a_row_though_the_table_has_more_settings(old):
    assert "decks" in one_move().settings.keys() - old.game().settings.keys()
    for game in (one_move(), one_move("bakers", cells=5), one_move(decks=2)):
        old.save(game)
    played = [(record.label, record.played) for record in old.records()]
    assert played[0] == ("Baker's Game (cells=5)", 2)
    assert played[2] == ("FreeCell", 5)
    assert len(played) == len(OLD_FIGURES) + 1


def test_settings_stored_in_another_order_are_the_same_settings(tmp_path):
    file, game = SaveFile(tmp_path / "games"), one_move(cells=3, columns=7)
    file.save(game)
    file.save(game.changed(custom=dict(reversed(game.custom.items()))))
    assert [record.played for record in file.records()] == [2]
    assert len(list(file.unfinished("freecell", game.custom))) == 2
    assert list(file.unfinished("freecell", {})) == []


def test_a_file_restored_from_an_sql_dump_opens_and_is_written_to(old, tmp_path):
    restored = SaveFile(tmp_path / "restored")
    with (
        closing(sqlite3.connect(old.path)) as source,
        closing(sqlite3.connect(restored.path)) as to,
    ):
        to.executescript("\n".join(source.iterdump()))
    assert figures(restored) == OLD_FIGURES
    assert restored.save(one_move()).id == 8


def test_winning_a_deal_again_counts_as_a_win_but_not_for_the_streak(tmp_path):
    file = SaveFile(tmp_path / "games")
    games = [one_move(deal=1), one_move(deal=1), one_move(deal=2), one_move(deal=1, cells=3)]
    for at, game in enumerate(games):
        file.save(game.changed(win=Win(at=at, seconds=9, moves=1, helped=False)))
    assert [(record.won, record.streak) for record in file.records()] == [(3, 2), (1, 1)]


def test_own_boards_have_a_row_apart_from_deals(tmp_path):
    file = SaveFile(tmp_path / "games")
    for deal in (1, None, 2):
        file.save(one_move().changed(deal=deal))
    rows = [(record.label, record.played) for record in file.records()]
    assert rows == [("FreeCell", 2), ("FreeCell, own boards", 1)]


@pytest.mark.parametrize(
    "change", ["win = '{'", "win = '[]'", "win = json_set(win, '$.seconds', 'x')", "custom = x'ff'"]
)
def test_a_damaged_result_is_warned_of_and_not_counted(old, change):
    with closing(sqlite3.connect(old.path)) as connection, connection:
        connection.execute(f"UPDATE games SET {change} WHERE id = 1")
    with pytest.warns(FreeCellWarning, match="saved game 1 is damaged"):
        assert [(record.played, record.won) for record in old.records("freecell")] == [(3, 1)]


def test_a_slow_reader_does_not_lock_the_player_out(old):
    games = old.games()
    next(games)
    old.patience = 0
    assert old.save(one_move()).id == 8
    assert len(list(games)) == 6


def test_there_is_no_last_game_until_one_is_played(tmp_path):
    file = SaveFile(tmp_path / "games")
    file.save(SavedGame.of(Game(rules_of("freecell"), 1)))
    with pytest.raises(SaveError, match="no game has been played"):
        file.game()


@pytest.fixture
def many_rules(tmp_path):
    """Eleven games that the second release saved. The first four have rules since mended."""
    return SaveFile(shutil.copy(FIXTURES / "saves" / "format-1-many-rules.sqlite3", tmp_path))


@pytest.mark.parametrize(
    ("number", "label", "moves", "result"),
    [
        (1, "Baker's Game + Custom, deal 1", 73, "won"),
        (2, "Seahaven Towers + Custom (custom.wrap=true), deal 2", 18, "unfinished"),
        (3, "German FreeCell (cards_in_cells=4), deal 3", 15, "unfinished"),
        (4, "One by One + Relaxed FreeCell, deal 4", 25, "unfinished"),
        (5, "Custom (custom.build=any-suit, custom.direction=both), deal 5", 20, "unfinished"),
        (6, "Baker's Game (cells=5), deal 6", 12, "unfinished"),
        (7, "Penguin, deal 7", 20, "unfinished"),
        (8, "Double FreeCell, deal 8", 30, "unfinished"),
        (9, "Stalactites, deal 9", 10, "unfinished"),
        (10, "Four Colours (cards_in_cells=2), deal 10", 10, "unfinished"),
        (11, "FreeCell, deal 11", 61, "won"),
    ],
)
def test_an_old_game_opens_as_it_was_played(many_rules, number, label, moves, result):
    saved = many_rules.game(number)
    game = saved.replay(Registry([FIXTURES / "saves" / "one_by_one.py"]))
    assert (saved.label, len(game.history), saved.result) == (label, moves, result)
    assert board_data(game.position) == json.loads(saved.position)
    assert many_rules.save(saved.following(game)).id == number


def test_rules_that_now_play_otherwise_have_a_record_apart_from_their_old_games(many_rules):
    new, old = many_rules.save(one_move("bakers+custom")), many_rules.game(1)
    assert [record.won for record in many_rules.records("bakers+custom")] == [0, 1]
    assert (many_rules.record_of(new).won, many_rules.record_of(old).won) == (0, 1)


def almost_won(suit="S"):
    """A game that the move 1a wins."""
    return Game(rules_of(), position=endgame(f"Q{suit} K{suit}"), autoplay="safe")


def win_and_save(file, game, **aids):
    saved = SavedGame.of(game).changed(**aids)
    game.play("1a")
    return file.save(saved.following(game))


def test_a_game_that_the_solution_finished_is_no_win_and_ends_a_streak(tmp_path):
    file = SaveFile(tmp_path / "games")
    win_and_save(file, almost_won("S"))
    win_and_save(file, almost_won("H"), watched=True)
    assert (file.game().win, file.game().result) == (None, "watched")
    assert figures(file) == [("freecell", 2, 1, 0, 0, 0, 1)]
    assert list(file.unfinished()) == []


def test_making_the_solutions_last_move_again_is_still_no_win(tmp_path):
    file, game = SaveFile(tmp_path / "games"), almost_won()
    win_and_save(file, almost_won("H"))
    watched = win_and_save(file, game, watched=True)
    game.undo()
    file.save(watched.following(game), watched)
    assert figures(file) == [("freecell", 2, 1, 0, 0, 0, 1)]
    reopened = file.game()
    game.redo()
    file.save(reopened.following(game), reopened)
    assert figures(file) == [("freecell", 2, 1, 0, 0, 0, 1)]


def test_watching_a_game_that_the_player_has_won_leaves_the_win(tmp_path):
    file, game = SaveFile(tmp_path / "games"), almost_won()
    won = win_and_save(file, game)
    file.save(won.changed(watched=True).following(game), won)
    assert (file.game().result, file.game().state) == ("won", "won")


def test_the_record_averages_the_wins_and_their_moves_over_the_shortest_found(tmp_path):
    file = SaveFile(tmp_path / "games")
    file.save(one_move(deal=9))
    wins = [
        file.save(one_move(deal=deal).changed(win=Win(at=1, seconds=s, moves=m, helped=False)))
        for deal, s, m in [(1, 100, 50), (2, 200, 60), (3, 600, 100)]
    ]
    before = list(file.games())
    for game, shortest in [(wins[0], 48), (wins[0], 49), (wins[1], 55), (wins[1], 53)]:
        file.note_review(game, Review("won", game.win.moves, shortest_found=shortest))
    file.note_review(wins[2], Review("won", 100))
    (record,) = file.records()
    assert (record.average_seconds, record.average_moves) == (300, 70)
    assert (record.reviewed, record.average_moves_over) == (2, (2 + 7) / 2)
    assert list(file.games()) == before


def test_the_rules_last_played_are_remembered_even_with_no_move_made(tmp_path):
    file = SaveFile(tmp_path / "games")
    file.prefer("light", True)
    assert (file.is_new(), file.last_rules()) == (True, None)
    file.save(one_move().changed(played_at=1))
    file.save(SavedGame.of(Game(rules_of("bakers", cells=5), 1)))
    assert not file.is_new()
    assert file.last_rules().label == "Baker's Game (cells=5)"
    assert file.last_rules().load().fingerprint == rules_of("bakers", cells=5).fingerprint
