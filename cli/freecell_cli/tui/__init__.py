"""The full-screen game, on Textual.

`app.py` hands each key to the screen on top. `game_screen.py` is the main one: it puts together the
widgets in `title_bar.py`, `play_table.py`, `bottom_bars.py` and `panels.py`, each with its own
state. The commands are declared in `playing/game_commands/`, and talk through `front_end.py`.
"""
