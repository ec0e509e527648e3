from dataclasses import replace

from rich.cells import cell_len

from freecell.saves import Record, SavedConfig
from freecell_cli.playing.scoreboard import records_table

RECORD = Record(
    variant="freecell",
    title="FreeCell",
    settings={},
    custom={},
    own_board=False,
    played=1200,
    won=1200,
    won_with_help=150,
    won_with_light=20,
    streak=7,
    best_streak=31,
    best_seconds=60,
    best_seconds_without_help=3725,
    average_seconds=192.4,
    average_moves=61.25,
    reviewed=3,
    average_moves_over=14.5,
)


def test_the_averages_of_the_wins_stand_under_the_results():
    lines = [" ".join(line.split()) for line in records_table([RECORD]).splitlines()]
    assert lines[:5] == [
        "Variant Played Won Helped Light Streak Longest Best time",
        "FreeCell 1200 1200 (100%) 150* 20+ 7 31 1:02:05",
        "",
        "Average win Time Moves Over the shortest Reviewed",
        "FreeCell 3:12 61.2 14.5 3",
    ]


def test_the_record_fits_80_columns_whatever_the_titles():
    titles = ["A" * 18, "Baker's Game with five cells, as grandmother played it", "空当接龙" * 30]
    shown = records_table([RECORD, *[replace(RECORD, title=title) for title in titles]])
    assert max(map(cell_len, shown.splitlines())) <= 80
    assert titles[1] in shown.splitlines()
    assert shown.count("空") == 2 * 30


def test_the_records_of_an_edited_config_are_told_apart():
    house = replace(RECORD, title="House", config=SavedConfig("bakers", "", {}))
    shown = records_table([replace(house, custom={"cells": cells}) for cells in (5, 6)])
    assert "House (bakers, cells=5)" in shown
    assert "House (bakers, cells=6)" in shown


def test_the_record_from_before_a_plugin_changed_is_told_apart():
    shown = records_table([replace(RECORD, fingerprint=digest) for digest in ("new", "old")])
    assert shown.count("FreeCell, earlier rules") == 2  # once in each table
