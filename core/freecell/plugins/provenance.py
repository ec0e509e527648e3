"""Which layers shape each rule, and which settings come to nothing."""

from collections.abc import Iterable, Iterator
from typing import Any

from freecell.engine.fingerprint import SAMPLE_DEALS, fingerprint
from freecell.english import listing
from freecell.errors import FreeCellError
from freecell.plugins.dealing import deal
from freecell.plugins.diagnostics.blame import Team
from freecell.plugins.hooks import Hooks
from freecell.plugins.hookspecs import Question
from freecell.plugins.layers import Layers
from freecell.plugins.printing import divert_printing
from freecell.plugins.settings.given import Given
from freecell.plugins.settings.keys import Slot
from freecell.plugins.settings.routing import configure
from freecell.plugins.settings.table import TableSettings
from freecell.plugins.tabulation import tabulate


@divert_printing()
def answered_by(team: Team, questions: Iterable[Question]) -> list[str]:
    """The layers whose answer counts somewhere, from the top down. The engine is "table".

    A wrapper counts only if it changes an answer.
    """
    order = dict.fromkeys(each.plugin_name for each in reversed(team.members))
    names = set()
    for question in questions:
        below: object = None
        for each, answer in team.trace(question):
            if answer != below:
                names.add(each.plugin_name)
            below = answer
        if len(names) == len(order):
            break
    return [name for name in order if name in names]


def overridden_settings(hooks: Hooks) -> Iterator[str]:
    """A note for each chosen setting that changes its layer, but not the rules in force."""
    configured = hooks.configured
    layers, chosen = configured.layers, configured.chosen
    fixed = [s for s in chosen if s[0] is TableSettings or s[0].model_fields[s[1]].is_required()]
    if len(fixed) == len(chosen):
        return
    try:
        plain = configure(layers, [chosen[slot] for slot in fixed], [])
    except FreeCellError:  # the defaults alone give no rules to compare with
        return

    def matters(slot: Slot, others: list[Slot], height: int | None = None) -> bool:
        """Whether the lowest `height` layers play differently with the setting than without."""
        trials = [[*fixed, *others], [*fixed, *others, slot]]
        one, other = (_play(layers, [chosen[s] for s in trial], height) for trial in trials)
        return one != other

    order: list[Any] = list(layers.bases)
    teams = [{type(each.plugin) for each in team.plugins} for team in hooks.teams.values()]
    changed = [slot for slot in chosen if configured.value(slot) != plain.value(slot)]
    for slot in changed:
        height = order.index(slot[0]) + 1
        rivals = {each for team in teams if slot[0] in team for each in team} - {slot[0]}
        causes = [layers.names[layer] for layer in order[height:] if layer in rivals]
        causes += [chosen[each].key for each in changed if each[0] in rivals - {*order[height:]}]
        others = [each for each in changed if each != slot]
        if causes and not matters(slot, others) and matters(slot, [], height):
            reason = f"has no effect, since {listing(causes)} overrides that rule"
            yield str(chosen[slot].fault(reason))


def _play(layers: Layers, given: list[Given], height: int | None) -> str | None:
    try:
        hooks = Hooks(configure(layers, given, []), height)
        return fingerprint(tabulate(hooks), [deal(hooks, number) for number in SAMPLE_DEALS])
    except FreeCellError:
        return None
