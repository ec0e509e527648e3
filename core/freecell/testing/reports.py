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
        warned = sum(finding.warning for finding in self.findings)
        counts = ((len(self.findings) - warned, "fault"), (warned, "warning"))
        tally = " and ".join(plural(count, noun) for count, noun in counts if count)
        return f"{'passed' if self.ok else 'failed'}{f', with {tally}' if tally else ''}"

    def __str__(self) -> str:
        lines = [labelled(finding) for finding in self.findings]
        if self.games:
            lines.append(
                f"Played {plural(self.games, 'random game')} ({plural(self.moves, 'move')})."
            )
        if self.sample:
            lines.append(str(self.sample))
        return "\n".join([*lines, f"{self.variant}: {self.verdict}."])


def labelled(finding: Finding) -> str:
    return f"{'warning' if finding.warning else 'error'}: {finding}"
