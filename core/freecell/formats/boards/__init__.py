"""Positions as text: three exact forms, each with its reader and writer, and `freehand`."""
