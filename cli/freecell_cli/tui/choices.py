"""What the pickers offer: variants, and saved games."""

from collections.abc import Iterable
from typing import NamedTuple

from freecell import PluginError, Registry, Rules, VariantInfo
from freecell.english import plural
from freecell.saves import SavedGame
from freecell.saves.settings import load_quietly
from freecell_cli.playing.scoreboard import aids, clock


class VariantChoice(NamedTuple):
    heading: str
    detail: str
    name: str
    #: Rules that are already loaded, settings and all.
    rules: Rules | None = None
    error: str | None = None

    def load(self, registry: Registry) -> Rules:
        if self.error:
            raise PluginError(self.error)
        return self.rules or load_quietly(registry, self.name)


def variant_choices(
    variants: Iterable[VariantInfo], tailored: dict[str, Rules]
) -> list[VariantChoice]:
    """Each variant with its defaults, then the stacks and settings played in this sitting."""
    choices = [
        VariantChoice(
            heading=(each.title or each.name)
            + ("" if each.source == "shipped" else f" ({each.name}, from {each.source})"),
            detail=f"Failed to load: {each.error}" if each.error else each.description,
            name=each.name,
            error=each.error,
        )
        for each in variants
    ]
    return choices + [
        VariantChoice(label, "Your own rules.", rules.name, rules)
        for label, rules in tailored.items()
    ]


def game_choice(game: SavedGame) -> tuple[str, str]:
    moves = plural(len(game.moves.split()), "move")
    result = f"won{aids(game.win.helped, game.win.light)}" if game.win else game.state
    return game.label, f"{result}, {moves}, {clock(game.seconds)}"
