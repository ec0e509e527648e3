"""A survey's results as a table, and its progress as a bar."""

from collections.abc import Sequence
from math import ceil, log10

from freecell import SurveyResult
from freecell_cli import output

_SHORT_LIST = 10
_BAR = 12


def bar(fraction: float, width: int) -> str:
    if output.ascii_only():
        return f"{'#' * round(fraction * width):.<{width}}"
    eighths = round(fraction * width * 8)
    return f"{'█' * (eighths // 8)}{' ▏▎▍▌▋▊▉'[eighths % 8].strip():·<{width - eighths // 8}}"


def duration(seconds: float) -> str:
    for unit, size in (("years", 31_557_600), ("days", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} s"


def progress_line(done: int, total: int, rate: float) -> str:
    left = f"{duration((total - done) / rate)} left" if rate else "starting"
    return f"{bar(done / total, _BAR)} {done:,} of {total:,}, {rate:,.0f} deals/s, {left}"


def reading_line(share: float) -> str:
    return f"{bar(share, _BAR)} reading the rows so far, {share:.0%}"


def table(labels: Sequence[str], results: Sequence[SurveyResult]) -> str:
    # Enough decimals to show two digits of the narrowest interval's width.
    narrowest = min(result.interval[1] - result.interval[0] for result in results)
    decimals = max(1, ceil(-log10(max(narrowest, 1e-12) * 100)) + 1)
    rows = [["Rules", "Solved", "Unsolvable", "Undecided", "Won", "95% interval", ""]]
    for label, result in zip(labels, results, strict=True):
        rate, (low, high) = result.solved / max(result.deals, 1), result.interval
        counts = (f"{count:,}" for count in (result.solved, result.unsolvable, result.undecided))
        interval = f"{100 * low:.{decimals}f}-{high:.{decimals}%}"
        rows.append([label, *counts, f"{rate:.{decimals}%}", interval, bar(rate, _BAR)])
    lists = [
        f"{kind}{f' ({label})' if len(results) > 1 else ''}: {_short_list(deals, count)}"
        for label, result in zip(labels, results, strict=True)
        for kind, deals, count in (
            ("Unsolvable", result.unsolvable_deals, result.unsolvable),
            ("Undecided", result.undecided_deals, result.undecided),
        )
        if count
    ]
    return "\n".join([output.table(rows, "<>>>>>>"), "", *lists]).rstrip()


def _short_list(deals: Sequence[int], count: int) -> str:
    more = f" and {count - _SHORT_LIST:,} more" if count > _SHORT_LIST else ""
    return " ".join(map(str, deals[:_SHORT_LIST])) + more
