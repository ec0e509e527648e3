"""Survey the games in the two tables of docs/variants.md, and write their figures into them."""

import argparse
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import freecell
from freecell import SurveyResult
from freecell.workers.deciding import MAX_POSITIONS

PAGE = Path(__file__).parents[2] / "docs" / "variants.md"
#: With more of its deals undecided, an interval is too wide to confirm a published rate.
MOST_UNDECIDED = 0.02
#: Games with more decks take far longer, and get this many times fewer deals.
FEWER = 5

#: Surveys a variant with some settings, from deal 1 to the one given.
Measure = Callable[[str, dict[str, Any], int], SurveyResult]
Row = list[str]


def rewritten(page: str, measure: Measure, deals: int, published_deals: int, limit: int) -> str:
    """The page with new figures, and with the method that gave them."""

    def game(row: Row) -> Row:
        last = deals if row[2].startswith("1,") else deals // FEWER
        return row[:4] + shares(measure(row[0].strip("`"), {}, last), digits=1)

    def published(row: Row) -> Row:
        settings = tomllib.loads("\n".join(re.findall("`(.*?)`", row[1])))
        result = measure("custom", {"build": "any-suit", **settings}, published_deals)
        low, high = (100 * end for end in result.interval)
        covers = "yes" if low <= float(row[2].split()[0]) <= high else "no"
        if result.undecided > MOST_UNDECIDED * result.deals:
            covers = "no: too many are undecided"
        return [*row[:3], *shares(result, digits=2), f"{low:.2f} to {high:.2f}%", covers]

    page = with_number(page, "shares of deals 1 to", deals)
    page = with_number(page, "more decks, 1 to", deals // FEWER)
    page = with_number(page, "searched for at most", limit)
    page = with_number(page, "surveys them on deals 1 to", published_deals)
    return with_rows(with_rows(page, "Variant", game), "Game", published)


def shares(result: SurveyResult, digits: int) -> Row:
    return [f"{count / result.deals:.{digits}%}" for count in (result.solved, result.undecided)]


def with_number(page: str, before: str, number: int) -> str:
    """The page with another number after some words."""
    [old] = re.findall(r"\s".join(before.split()) + r"\s\d+(?:,\d{3})*", page)
    return page.replace(old, f"{old.rstrip('0123456789,')}{number:,}")


def with_rows(page: str, heading: str, change: Callable[[Row], Row]) -> str:
    """The page with each row changed in the table that has this first heading."""
    [old] = re.findall(rf"(?m)^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", page)
    rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in old.splitlines())
    return page.replace(old, "".join(f"| {' | '.join(change(row))} |\n" for row in rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="for each one-deck game")
    parser.add_argument("--published-deals", type=int, default=2000, help="for each custom game")
    parser.add_argument("--max-positions", type=int, default=MAX_POSITIONS, help="for each deal")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--keep", type=Path, help="a folder for the results, to resume from")
    parser.add_argument("--page", type=Path, default=PAGE)
    options = parser.parse_args()
    limit = options.max_positions
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)

    def measure(name: str, settings: dict[str, Any], deals: int) -> SurveyResult:
        label = " ".join([name, *(f"{key}={value}" for key, value in settings.items())])
        rules, out = freecell.load_rules(name, **settings), options.keep
        out = out and out / f"{label}.csv"
        [result] = freecell.survey(rules, 1, deals, max_positions=limit, jobs=options.jobs, out=out)
        print(f"{label}: {result.solved} won, {result.undecided} undecided of {deals}", flush=True)
        return result

    page = options.page.read_text("utf-8")
    page = rewritten(page, measure, options.deals, options.published_deals, limit)
    options.page.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
