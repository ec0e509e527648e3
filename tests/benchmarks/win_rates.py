"""Survey the games in the tables of docs/variants.md, and write their figures into them."""

import argparse
import re
from collections.abc import Callable, Container
from pathlib import Path

import freecell
from freecell import SurveyResult
from freecell.workers.deciding import MAX_POSITIONS

PAGE = Path(__file__).parents[2] / "docs" / "variants.md"
#: With more of its deals undecided, an interval is too wide to confirm a published rate.
MOST_UNDECIDED = 0.02
#: These games, and those with more decks, take far longer and get so many times fewer deals.
SLOW = ("good-measure", "scotch-patience")
FEWER = 5

#: Surveys a variant, from deal 1 to the one given.
Measure = Callable[[str, int], SurveyResult]
Row = list[str]


def rewritten(
    page: str,
    measure: Measure,
    deals: int,
    published_deals: int,
    limit: int,
    only: Container[str] | None = None,
) -> str:
    """The page with new figures, for every game or for `only`, and the method that gave them."""

    def game(row: Row) -> Row:
        name, title, table, rules, *_ = row
        is_slow = name.strip("`") in SLOW or not table.startswith("1,")
        last = deals // FEWER if is_slow else deals
        return [name, title, table, rules, *shares(measure(name.strip("`"), last), digits=1)]

    def published(row: Row) -> Row:
        name, rate, *_ = row
        result = measure(name.strip("`"), published_deals)
        low, high = (100 * end for end in result.interval)
        covers = "yes" if low <= float(rate.split()[0].rstrip("%")) <= high else "no"
        if result.undecided > MOST_UNDECIDED * result.deals:
            covers = "no: too many are undecided"
        return [name, rate, *shares(result, digits=2), f"{low:.2f} to {high:.2f}%", covers]

    page = with_number(page, "shares of deals 1 to", deals)
    page = with_number(page, "more decks, 1 to", deals // FEWER)
    page = with_number(page, "searched for at most", limit)
    page = with_number(page, "surveys these on deals 1 to", published_deals)
    page = with_rows(page, "Variant", game, only)
    return with_rows(page, "Game", published, only)


def shares(result: SurveyResult, digits: int) -> Row:
    return [f"{count / result.deals:.{digits}%}" for count in (result.solved, result.undecided)]


def with_number(page: str, before: str, number: int) -> str:
    """The page with another number after some words."""
    [old] = re.findall(r"\s".join(before.split()) + r"\s\d+(?:,\d{3})*", page)
    return page.replace(old, f"{old.rstrip('0123456789,')}{number:,}")


def with_rows(
    page: str, heading: str, change: Callable[[Row], Row], only: Container[str] | None
) -> str:
    """The page with the games' rows changed in each table that has this first heading."""
    for table in re.findall(rf"(?m)^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", page):
        for line in table.splitlines():
            row = [cell.strip() for cell in line.split("|")[1:-1]]
            if only is None or row[0].strip("`") in only:
                page = page.replace(line, f"| {' | '.join(change(row))} |")
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="the games to survey; all unless named")
    parser.add_argument("--deals", type=int, default=1000, help="for each one-deck game")
    parser.add_argument("--published-deals", type=int, default=2000, help="for a published rate")
    parser.add_argument("--max-positions", type=int, default=MAX_POSITIONS, help="for each deal")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--keep", type=Path, help="a folder for the results, to resume from")
    parser.add_argument("--page", type=Path, default=PAGE)
    options = parser.parse_args()
    limit = options.max_positions
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)

    def measure(name: str, deals: int) -> SurveyResult:
        rules = freecell.load_rules(name)
        out = options.keep / f"{name}.csv" if options.keep else None
        [result] = freecell.survey(rules, 1, deals, max_positions=limit, jobs=options.jobs, out=out)
        print(f"{name}: {result.solved} won, {result.undecided} undecided of {deals}", flush=True)
        return result

    page = options.page.read_text("utf-8")
    only = options.games or None
    page = rewritten(page, measure, options.deals, options.published_deals, limit, only)
    options.page.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
