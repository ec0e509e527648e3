"""The one way from layers and settings to rule tables, for a game and for the check alike."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from freecell.engine.places import places
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.english import listing, plural
from freecell.errors import ConfigError, Finding, FreeCellError, PluginError
from freecell.plugins.dealing import check_base, deal
from freecell.plugins.diagnostics.findings import TableRefused
from freecell.plugins.hooks import Hooks
from freecell.plugins.layers import Layers
from freecell.plugins.printing import divert_printing
from freecell.plugins.settings.given import Given
from freecell.plugins.settings.routing import configure
from freecell.plugins.settings.table import usual_foundations
from freecell.plugins.tabulation import tabulate

#: The places on the foundations that loading asks about: a pile's whole height, in most games.
_PLACES_AT_LOAD = 56


class Load:
    """One attempt at the rules. It goes on past each fault as far as it can, and raises none."""

    def __init__(
        self,
        layers: Layers,
        given: Sequence[Given],
        faults: Iterable[str] = (),
        owner: Callable[[str], str | None] = lambda key: None,
    ) -> None:
        """`faults` and `owner` are as for `configure`."""
        self.layers = layers
        self.given = given
        self.owner = owner
        #: What is wrong with the plugins, or doubtful.
        self.findings: list[Finding] = list(layers.findings)
        #: What is wrong with the settings.
        self.refusal: ConfigError | None = None
        self.hooks: Hooks | None = None
        #: The answers, if they are whole and deal 1 could be dealt.
        self.tables: RuleTables | None = None
        with self._noting(), divert_printing():
            self.hooks = Hooks(configure(layers, given, self.findings, faults, owner))
            self._ask(self.hooks)

    def check(self) -> None:
        """Raise whatever keeps these rules from being played."""
        if faults := [finding for finding in self.findings if not finding.warning]:
            raise PluginError(*dict.fromkeys(faults))
        if self.refusal:
            raise self.refusal

    def notes(self) -> Iterator[str]:
        """What a player should know of rules that can be played."""
        for finding in dict.fromkeys(self.findings):
            if finding.warning:
                yield str(finding) if finding.file else f"{finding.problem}; {finding.fix}"
        if self.hooks and self.hooks.configured.chosen:
            from freecell.plugins.provenance import overridden_settings

            yield from self.hooks.configured.notes
            yield from overridden_settings(self.hooks)

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except PluginError as error:
            self.findings += error.findings
        except ConfigError as error:
            self.refusal = error

    def _ask(self, hooks: Hooks) -> None:
        tables = None
        with self._noting():
            tables = tabulate(hooks)
        try:
            opening = _first_deal(hooks)
        except TableRefused as refusal:
            raise self._laid_at_a_setting(hooks, refusal) from refusal.__cause__
        if tables:
            check_base(hooks, tables, opening, 1)
            if hooks.teams["can_go_home"].plugins:
                list(islice(places(tables.at(opening), opening.foundations), _PLACES_AT_LOAD))
            self.tables = tables

    def _laid_at_a_setting(self, hooks: Hooks, refusal: TableRefused) -> ConfigError:
        """The refusal with the file and key of the setting to blame, unless it is the plugin."""
        chosen = list(hooks.configured.chosen.values())
        if not chosen or self._refuses([]):
            return refusal
        to_blame = (
            each for each in chosen if not self._refuses(c for c in chosen if c is not each)
        )
        return ConfigError(next(to_blame, chosen[0]).fault(str(refusal)))

    def _refuses(self, given: Iterable[Given]) -> bool:
        try:
            _first_deal(Hooks(configure(self.layers, list(given), [])))
        except FreeCellError as error:  # it may have no table until it is given a setting
            return isinstance(error, TableRefused | PluginError)
        return False


def _first_deal(hooks: Hooks) -> Position:
    table = hooks.table
    piles = usual_foundations(table.decks)
    if table.foundations not in piles and not hooks.teams["can_go_home"].plugins:
        problem = (
            f"{plural(table.foundations, 'foundation')} of one suit each "
            f"cannot hold {plural(table.decks, 'deck')} in equal piles"
        )
        fix = f"set foundations to {listing(piles)}, or add a layer that answers `can_go_home`"
        raise hooks.configured.refusal("foundations", problem, fix)
    return deal(hooks, 1, twice=True)
