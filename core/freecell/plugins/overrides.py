"""Finding the settings that the player chose in vain, since something else overrides them."""

from collections.abc import Iterator, Sequence

from freecell.config.keys import Slot
from freecell.config.table import TableSettings
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.errors import FreeCellError
from freecell.plugins.configured import Configured
from freecell.plugins.hooks import Hooks
from freecell.plugins.hookspecs import Question
from freecell.plugins.implementations import parameters_of
from freecell.plugins.settling import without_choices
from freecell.wording import listing


def overridden_settings(hooks: Hooks, tables: RuleTables, opening: Position) -> Iterator[str]:
    """A warning for each chosen setting that changes its layer's answers, but not the rules."""
    configured = hooks.configured
    optional = [slot for slot in configured.chosen if _is_optional_in_a_plugin(slot)]
    unchosen = without_choices(configured, optional) if optional else None
    if unchosen is None:
        return
    changed = [slot for slot in optional if configured.value(slot) != unchosen.value(slot)]
    for slot in changed:
        try:
            causes = _Comparison(hooks, slot, changed, unchosen).causes(tables, opening)
        except FreeCellError:  # without the setting there are no rules, so it does matter
            continue
        if causes:
            reason = f"has no effect, since {listing(causes)} overrides that rule"
            yield configured.chosen[slot].message(reason)


def _is_optional_in_a_plugin(slot: Slot) -> bool:
    return slot.model is not TableSettings and not slot.model.model_fields[slot.field].is_required()


class _Comparison:
    """Puts the same questions to the layers with one setting and without it."""

    def __init__(
        self, hooks: Hooks, slot: Slot, changed: Sequence[Slot], unchosen: Configured
    ) -> None:
        self._hooks = hooks
        self._slot = slot
        self._other_changed = [each for each in changed if each != slot]
        #: The layers as they would be had nobody chosen any plugin's setting.
        self._unchosen = unchosen
        layers: list[type] = list(hooks.configured.layers.bases)
        self._level = layers.index(slot.model) + 1
        self._higher_layers = layers[self._level :]

    def causes(self, tables: RuleTables, opening: Position) -> list[str]:
        """The layers or settings that override the setting; none if it has any effect."""
        hooks = self._hooks
        reached = [hook for hook in hooks.implementations if self._may_reach(hook)]
        contested = [hook for hook in reached if self._has_rival(hook)]
        without = without_choices(hooks.configured, [self._slot])
        # The layers with this setting as the only one that was changed.
        alone = without_choices(hooks.configured, self._other_changed)
        if not contested or without is None or alone is None:
            return []
        questions = {hook: list(hooks.questions(hook, tables, opening)) for hook in reached}

        # If leaving the setting out changes any answer, it has an effect.
        hooks_without = Hooks(without)
        for hook, asked in questions.items():
            if hooks.ask(hook, asked) != hooks_without.ask(hook, asked):
                return []

        causes: list[str] = []
        for hook in contested:
            for question in self._denied(hook, questions[hook], alone):
                causes += self._who_answers(hook, question)
        return list(dict.fromkeys(causes))

    def _may_reach(self, hook: str) -> bool:
        """Whether some implementation of a hook can read the setting."""
        return any(
            type(each.plugin) is self._slot.model or "settings" in parameters_of(each)
            for each in self._hooks.implementations[hook].of_layers
        )

    def _has_rival(self, hook: str) -> bool:
        """Whether a higher layer, or one with a changed setting, also implements a hook."""
        rivals = {*self._higher_layers, *(slot.model for slot in self._other_changed)}
        rivals.discard(self._slot.model)
        return any(type(each.plugin) in rivals for each in self._hooks.implementations[hook].all)

    def _denied(self, hook: str, questions: list[Question], alone: Configured) -> list[Question]:
        """Where the setting changes its own layer's answer, but that is not the final answer."""
        usual = Hooks(self._unchosen, self._level).ask(hook, questions)
        wanted = Hooks(alone, self._level).ask(hook, questions)
        final = self._hooks.ask(hook, questions)
        denied = []
        for index, question in enumerate(questions):
            if wanted[index] != usual[index] and wanted[index] != final[index]:
                denied.append(question)
        return denied

    def _who_answers(self, hook: str, question: Question) -> list[str]:
        """The higher layer that has the last word, or the changed settings of a lower one."""
        last_word, *wrappers = self._hooks.trace(hook, question)
        for step in wrappers:
            if step.answer != last_word.answer:
                last_word = step
        layer = type(last_word.implementation.plugin)
        if layer in self._higher_layers:
            return [last_word.implementation.plugin_name]
        if layer is self._slot.model:
            return []
        chosen = self._hooks.configured.chosen
        return [chosen[slot].key for slot in self._other_changed if slot.model is layer]
