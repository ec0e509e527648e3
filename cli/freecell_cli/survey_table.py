"""A survey's results as text."""

from collections.abc import Iterable, Sequence
from math import ceil, log10

from freecell import SurveyResults
from freecell_cli import output
from freecell_cli.many_deals import name_deals
from freecell_cli.progress import bar


def describe_results(labels: Sequence[str], results: SurveyResults) -> str:
    """The win rates, how the later rule sets compare with the first, and the deals not won."""
    parts = [_win_rates(labels, results)]
    if results.pairs:
        parts.append(_comparisons(labels, results))
    parts.append(_deals_not_won(labels, results))
    return "\n\n".join(part for part in parts if part)


def _win_rates(labels: Sequence[str], results: SurveyResults) -> str:
    decimals = _decimals(result.interval for result in results)
    rows = [["Rules", "Solved", "Unsolvable", "Undecided", "Won", "95% interval", ""]]
    for label, result in zip(labels, results, strict=True):
        won = result.solved / max(result.deals, 1)
        low, high = result.interval
        counts = [f"{result.solved:,}", f"{result.unsolvable:,}", f"{result.undecided:,}"]
        interval = f"{100 * low:.{decimals}f}-{100 * high:.{decimals}f}%"
        rows.append([label, *counts, f"{100 * won:.{decimals}f}%", interval, bar(won)])
    return output.table(rows, "<>>>>>>")


def _comparisons(labels: Sequence[str], results: SurveyResults) -> str:
    decimals = _decimals(pair.interval for pair in results.pairs)

    def points(share: float) -> str:
        return f"{100 * share:+.{decimals}f}"

    rows = [["Rules", "Only it wins", "Only first wins", "Difference", "95% interval"]]
    for pair in results.pairs:
        low, high = pair.interval
        counts = [f"{pair.only_other:,}", f"{pair.only_first:,}"]
        difference = f"{points(pair.difference)} points" if pair.deals else "unknown"
        rows.append([labels[pair.other], *counts, difference, f"{points(low)} to {points(high)}"])
    heading = f"Against the first, {labels[0]}, on the deals that both decided:"
    return f"{heading}\n\n{output.table(rows, '<>>>>')}"


def _deals_not_won(labels: Sequence[str], results: SurveyResults) -> str:
    lines = []
    for label, result in zip(labels, results, strict=True):
        whose = f" ({label})" if len(results) > 1 else ""
        if result.unsolvable:
            deals = name_deals(result.unsolvable_deals, result.unsolvable)
            lines.append(f"Unsolvable{whose}: {deals}")
        if result.undecided:
            deals = name_deals(result.undecided_deals, result.undecided)
            lines.append(f"Undecided{whose}: {deals}")
    return "\n".join(lines)


def _decimals(intervals: Iterable[tuple[float, float]]) -> int:
    """Enough decimals of a percentage to show two digits of the narrowest interval's width."""
    narrowest = min(high - low for low, high in intervals)
    return max(1, ceil(-log10(100 * max(narrowest, 1e-12))) + 1)
