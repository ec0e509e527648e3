"""Cards, positions, moves and rule tables. It knows no plugin and no file."""
