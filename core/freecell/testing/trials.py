"""Asking the hooks what one load does not: every question, other deals and other tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from freecell.config.allowed import show
from freecell.config.table import SIZES, TableSettings, every_size
from freecell.engine.deals import LAST_DEAL
from freecell.engine.position import MAX_CELLS, MAX_COLUMNS
from freecell.errors import Finding, PluginError
from freecell.plugins.dealing import deal
from freecell.plugins.diagnostics.findings import TableRefused
from freecell.plugins.hooks import Hooks
from freecell.plugins.hookspecs import HOOKS
from freecell.plugins.tabulation import tabulate
from freecell.rules import Rules

DEALS = (*range(2, 1001), 32_000, 1_000_000, 2**31, 2**32, LAST_DEAL)
#: A hook with few questions is asked them again and again, to catch a rare change of answer.
_FEWEST_QUESTIONS = 1000
_MOST_QUESTIONS = 10_000

#: Is told the stage that a check is at.
Tick = Callable[[str], object]


def faults_of(error: PluginError | TableRefused) -> Sequence[Finding]:
    return [error.finding] if isinstance(error, TableRefused) else error.findings


def ask_everything(hooks: Hooks, rules: Rules, tick: Tick) -> None:
    """Ask what loading leaves for later: each base, and each place on the foundations.

    Raises `PluginError`.
    """
    for opening in {each.foundations: each for each in rules.sample_deals[:100]}.values():
        tick("asking every question")
        rules.at(opening).homes.futures(opening.foundations)
    for hook in HOOKS:
        if hook not in ("can_build", "deal") and rules.has_hook(hook):
            some = list(islice(hooks.questions(hook, rules, rules.deal(1)), _MOST_QUESTIONS))
            hooks.ask_twice(hook, some * max(1, _FEWEST_QUESTIONS // (len(some) or 1)))


def other_deals(hooks: Hooks, tick: Tick) -> Iterator[Finding]:
    """The first fault in a later deal, unless deal 1 has one, which loading reports."""
    number = 1
    try:
        for number in (1, *DEALS) if hooks.has("deal") else ():
            tick("trying other deals")
            deal(hooks, number, twice=number <= 100)
    except (PluginError, TableRefused) as error:
        if number != 1:
            yield from faults_of(error)


def other_tables(hooks: Hooks, tick: Tick) -> Iterator[Finding]:
    """Warn of a table that breaks a hook. Loading refuses such a table, so play stays right."""

    def warnings(table: TableSettings, error: PluginError, advice: str = "") -> Iterator[Finding]:
        changes = {key: size for key, size in table if size != getattr(hooks.table, key)}
        for finding in error.findings:
            if (finding.file, finding.line) not in told:
                told.add((finding.file, finding.line))
                yield under(changes, replace(finding, fix=finding.fix + advice), warning=True)

    told: set[object] = set()
    # The largest table has every question that a smaller one has.
    largest = hooks.table.model_copy(
        update=dict(zip(SIZES, (MAX_COLUMNS, MAX_CELLS), strict=False))
    )
    try:
        tabulate(hooks.at_table(largest))
    except PluginError as error:
        yield from warnings(largest, error)
    for table in every_size(hooks.table) if hooks.has("deal") else ():
        tick("trying other tables")
        try:
            deal(hooks.at_table(table), 1)
        except TableRefused:
            continue
        except PluginError as error:
            crashed = error.__cause__ is not None  # that finding already says how to refuse
            yield from warnings(table, error, "" if crashed else ", or raise ValueError to refuse")


def under(changes: Mapping[str, object], finding: Finding, warning: bool) -> Finding:
    """A finding that shows only with some settings."""
    settings = ", ".join(f"{key} = {show(value)}" for key, value in changes.items())
    return replace(finding, problem=f"with {settings}, {finding.problem}", warning=warning)
