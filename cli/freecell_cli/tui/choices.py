"""What the pickers offer: variants, levels and saved games."""

import time
from collections.abc import Iterable

from freecell import Level, PluginError, Registry, Rules, VariantInfo
from freecell.english import plural
from freecell.registry import DEFAULT_VARIANT
from freecell.saves import SavedGame
from freecell.saves.settings import load_quietly
from freecell_cli.playing.narration import game_line
from freecell_cli.playing.scoreboard import aids, clock
from freecell_cli.tui.picker import Choice

#: A level, or else whether a deal must be winnable.
LEVELS: list[Choice[Level | bool]] = [
    Choice(False, "Any", "Whatever the shuffle gives; it may not be winnable."),
    Choice(True, "Winnable", "A deal that the solver has won, of any level."),
    Choice(Level.EASY, "Easy", "The easiest third of this variant's winnable deals."),
    Choice(Level.MEDIUM, "Medium", "The middle third."),
    Choice(Level.HARD, "Hard", "The third that gives a sensible player the most trouble."),
]


def variants(
    known: Iterable[VariantInfo], tailored: dict[str, Rules]
) -> list[Choice[VariantInfo | Rules]]:
    """Each variant with its defaults, then the stacks and settings played in this sitting."""
    offered: list[Choice[VariantInfo | Rules]] = [
        Choice(
            each,
            each.title or each.name,
            f"Failed to load: {each.error}" if each.error else each.description,
            group=_group(each),
            alias=each.name,
        )
        for each in sorted(known, key=_place)
    ]
    own = "Your own rules"
    return offered + [Choice(rules, label, "", own) for label, rules in tailored.items()]


def _group(variant: VariantInfo) -> str:
    if variant.source != "shipped":
        return f"From {variant.source}"
    return ("One deck", "Two decks", "Three decks")[(variant.decks or 1) - 1]


def _place(variant: VariantInfo) -> tuple[object, ...]:
    """The shipped games by their decks, the usual one first; then each plugin's."""
    own = variant.source != "shipped"
    group = variant.source if own else variant.decks or 1
    return own, group, variant.name != DEFAULT_VARIANT, (variant.title or variant.name).casefold()


def load(registry: Registry, variant: VariantInfo | Rules) -> Rules:
    if isinstance(variant, Rules):
        return variant
    if variant.error:
        raise PluginError(variant.error)
    return load_quietly(registry, variant.name)


def games(saved: Iterable[SavedGame], in_hand: SavedGame) -> list[Choice[SavedGame]]:
    offered = []
    for game in saved:
        result = f"won{aids(game.win.helped, game.win.light)}" if game.win else game.state
        detail = f"{result}, {plural(len(game.moves.split()), 'move')}, {clock(game.seconds)}"
        detail += " (this game)" if game.id == in_hand.id else ""
        day = time.strftime("%Y-%m-%d", time.localtime(game.played_at))
        offered.append(Choice(game, game_line(game), detail, day))
    return offered
