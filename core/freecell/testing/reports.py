"""What a check found."""

from dataclasses import dataclass

from freecell.errors import Finding
from freecell.public import public
from freecell.wording import plural


@public("freecell.testing")
@dataclass(frozen=True)
class Sample:
    """The solver's verdicts on deals 1 to `deals`, with a small search for each."""

    deals: int
    solved: int
    unsolvable: int
    undecided: int
    #: The 95% interval of the win rate, which allows for the undecided deals going either way.
    interval: tuple[float, float]

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"Win rate on deals 1-{self.deals}: {self.solved / self.deals:.0%} "
            f"({self.solved} solved, {self.unsolvable} unsolvable, {self.undecided} undecided; "
            f"95% interval {low:.0%} to {high:.0%})."
        )


@public("freecell.testing")
@dataclass(frozen=True)
class Report:
    """The check of one variant. `str(report)` is what `freecell plugin check` prints."""

    variant: str
    #: The faults, and then the warnings.
    findings: tuple[Finding, ...]
    #: The seeded random games that were played, and their moves; none if there is a fault.
    games: int = 0
    moves: int = 0
    sample: Sample | None = None

    @property
    def ok(self) -> bool:
        """Whether there is no fault. There may be warnings."""
        return all(finding.warning for finding in self.findings)

    @property
    def verdict(self) -> str:
        """The outcome in words, such as "failed, with 2 faults and 1 warning"."""
        warnings = sum(finding.warning for finding in self.findings)
        faults = len(self.findings) - warnings
        counts = []
        if faults:
            counts.append(plural(faults, "fault"))
        if warnings:
            counts.append(plural(warnings, "warning"))
        outcome = "passed" if self.ok else "failed"
        return f"{outcome}, with {' and '.join(counts)}" if counts else outcome

    @property
    def finding_lines(self) -> list[str]:
        """Each of `findings`, after "error:" or "warning:"."""
        return [f"{'warning' if each.warning else 'error'}: {each}" for each in self.findings]

    def __str__(self) -> str:
        lines = self.finding_lines
        if self.games:
            games, moves = plural(self.games, "random game"), plural(self.moves, "move")
            lines.append(f"Played {games} ({moves}).")
        if self.sample:
            lines.append(str(self.sample))
        return "\n".join([*lines, f"{self.variant}: {self.verdict}."])
