"""The options that choose the opening position: a deal number, or `--board`."""

from dataclasses import dataclass
from typing import Annotated, Literal

import typer

import freecell
from freecell import Position, Rules
from freecell_cli.options import UsageError, await_input

DealArgument = Annotated[
    str | None,
    typer.Argument(metavar="DEAL", help="A Microsoft deal number, 1 to 8,589,934,591."),
]
BoardOption = Annotated[
    str | None,
    typer.Option("--board", metavar="FILE", help="Start from this board; - is standard input."),
]
OrientationOption = Annotated[
    Literal["columns", "rows"] | None,
    typer.Option("--orientation", help="What each line of the board is, if it could be either."),
]


@dataclass(frozen=True)
class StartOptions:
    """The options that choose the opening position."""

    deal: DealArgument = None
    board: BoardOption = None
    orientation: OrientationOption = None

    def __post_init__(self) -> None:
        if self.deal is not None and self.board is not None:
            raise UsageError("give a deal number or --board, not both")
        if self.orientation is not None and self.board is None:
            raise UsageError("--orientation says how to read a board; give it with --board FILE")

    @property
    def number(self) -> int | None:
        return None if self.deal is None else freecell.parse_deal(self.deal)

    @property
    def label(self) -> str:
        """The position in a heading: "deal 617" or "board game.txt"."""
        if self.board == "-":
            return "board from standard input"
        return f"deal {self.number}" if self.board is None else f"board {self.board}"

    @property
    def words(self) -> list[str]:
        """These options as they were typed, for a command that we print."""
        if self.board is None:
            return [] if self.number is None else [str(self.number)]
        orientation = ["--orientation", self.orientation] if self.orientation else []
        return ["--board", self.board, *orientation]

    def position(self, rules: Rules) -> Position:
        """The deal or the board. Raises `UsageError` if neither was given."""
        if self.board is not None:
            await_input(self.board, "board")
            return freecell.read_board(self.board, rules, orientation=self.orientation)
        if self.number is None:
            raise UsageError("give a deal number, such as 617, or --board FILE")
        return rules.deal(self.number)
