"""Settling a layer's setting against a higher layer's hook, where both state the same rule.

`supermoves = false` is such a setting: it is marked `YieldsTo("sequence_limit")`. Where a layer
has set it, and a higher layer implements that hook, there are three cases:

- The higher layer answers nothing. The value holds.
- It answers everything. The value lapses, and `Rules.settings` has the setting's own default.
- It answers in part. The value holds where it defers, and `Rules.settings` says so in words.

The player's own settings stand above every layer, and always hold. Each case therefore loads
again from `Rules.settings` to the same rules, as a saved game needs.
"""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from freecell.config.keys import Slot
from freecell.errors import FreeCellError
from freecell.plugins.configured import Assignment, Configured, Fallback
from freecell.plugins.dealing import deal
from freecell.plugins.hooks import Hooks
from freecell.plugins.layers import Layers
from freecell.plugins.tabulation import tabulate
from freecell.plugins.variant import YieldsTo

_IN_PART = "{value}, unless a layer above {layer} answers"
_IN_PART_PATTERN = _IN_PART.format(value="(?P<value>.{1,200})", layer="(?P<layer>.{1,200})")


def configure_with_precedence(
    layers: Layers,
    assignments: Sequence[Assignment],
    build: Callable[[Sequence[Assignment]], Configured],
) -> Configured:
    """The layers that `build` makes, once each value has yielded to the hooks that outrank it."""
    assignments = [_read_value_in_part(each, layers) for each in assignments]
    as_given = build(assignments)
    lapsed: set[Slot] = set()
    in_part: dict[Slot, tuple[Assignment, str]] = {}
    for slot, winner in {each.slot: each for each in assignments}.items():
        hook = _hook_yielded_to(slot)
        if hook is None or winner.height is None:
            continue
        answered = _answered_above(winner.height, hook, as_given)
        if any(answered):
            lapsed.add(slot)
            if not all(answered):
                in_part[slot] = (winner, hook)
    if not lapsed:
        return as_given
    kept = [each for each in assignments if each.slot not in lapsed]
    fallbacks = []
    for slot, (winner, hook) in in_part.items():
        layer = list(layers.names.values())[: winner.height][-1]
        text = _IN_PART.format(value=json.dumps(as_given.value(slot)), layer=layer)
        fallbacks.append(Fallback(winner, hook, build([*kept, winner]), text))
    return replace(build(kept), assignments=tuple(assignments), fallbacks=tuple(fallbacks))


def _hook_yielded_to(slot: Slot) -> str | None:
    for mark in slot.model.model_fields[slot.field].metadata:
        if isinstance(mark, YieldsTo):
            return mark.hook
    return None


def _answered_above(height: int, hook: str, configured: Configured) -> list[bool]:
    """For each question to a hook, whether a layer above the lowest `height` answers it."""
    higher_layers = [type(variant) for variant in configured.variants[height:]]
    if not higher_layers:
        return []
    try:
        hooks = Hooks(configured)
        if not any(
            type(each.plugin) in higher_layers for each in hooks.implementations[hook].plain
        ):
            return []
        questions = hooks.questions(hook, tabulate(hooks), deal(hooks, 1))
        return [hooks.is_answered_above(height, hook, question) for question in questions]
    except FreeCellError:  # loading meets the same fault, and reports it
        return []


def _read_value_in_part(assignment: Assignment, layers: Layers) -> Assignment:
    """A value that `Rules.settings` gave in words, back at the height of the layer that set it."""
    value = assignment.given.value
    if not (isinstance(value, str) and _hook_yielded_to(assignment.slot)):
        return assignment
    names = list(layers.names.values())
    match = re.fullmatch(_IN_PART_PATTERN, value)
    if match is None or match["layer"] not in names:
        return assignment
    given = assignment.given._replace(value=match["value"])
    return assignment._replace(given=given, height=names.index(match["layer"]) + 1)
