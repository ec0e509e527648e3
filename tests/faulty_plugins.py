"""One small plugin for each thing that the check finds. `# <-` marks the line it must name."""

from typing import NamedTuple

import pytest

from freecell.testing.trials import DEALS
from plugin_support import IMPORTS, source


@pytest.fixture(autouse=True)
def brief_checks():
    """In a module that imports this, each check makes all of its trials, but on fewer deals."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("freecell.testing.games.GAMES", 1)
        patch.setattr("freecell.testing.games.SAMPLE_DEALS", 3)
        patch.setattr("freecell.testing.trials.DEALS", DEALS[:40] + DEALS[-5:])
        patch.setattr("freecell.testing.setting_trials.DEALS", DEALS[:3])
        yield patch


class Case(NamedTuple):
    text: str
    #: What the finding must say, in its problem or its fix.
    words: tuple[str, ...]


def case(body, *words, **class_keys):
    return Case(source(body, **class_keys), words)


def hook(signature, body, *words, mark="@hookimpl", at="def"):
    lines = [mark, f"def {signature}:", *(f"    {line}" for line in body.split("; "))]
    lines[1 if at == "def" else -1] += "  # <-"
    return case("\n".join(filter(None, lines)), *words)


def at_class(body, *words, **class_keys):
    return Case(source(body, **class_keys).replace("(Variant):", "(Variant):  # <-"), words)


BUILD = "can_build(self, card, onto)"
FILL = "can_fill_empty_column(self, card)"
LIMIT = "sequence_limit(self, free_cells, empty_columns)"
DEAL = "deal(self, deck, columns, cells)"
HOME = "can_go_home(self, card, onto, height, pile)"
CELL = "can_fill_cell(self, card, cell)"
WRAPPER = "@hookimpl(wrapper=True)"


def rows(cards="deck"):
    return f"return Position(deal_in_rows({cards}, columns), [None] * cells)"


#: Faults that stop an ordinary load too.
AT_LOAD = {
    "misspelt hook": hook("can_biuld(self)", "return True", "no hook", "rename it to can_build"),
    "shortened hook": hook("can_fill(self)", "return True", "to can_fill_empty_column."),
    "other word for a hook": hook("can_found(self, card, onto)", "return 1", "to can_go_home."),
    "hook for a foundation": hook("can_build_foundation(self)", "return 1", "to can_go_home."),
    "shortened cell hook": hook("can_fill(self, cell)", "return True", "to can_fill_cell."),
    "hook with no likeness": hook("can_move(self, card, onto)", "return 1", "Fix: the hooks are"),
    "setting as a parameter": hook("can_build(self, decks)", "return 1", 'settings["decks"]'),
    "empty foundation": hook(HOME, "return card.rank == onto.rank + 1", "`onto` is None", at="end"),
    "foundation past a king": hook(
        HOME, "return card.rank == Rank(height + 1)", "height=13", at="end"
    ),
    "text for a cell": hook(CELL, "return 'no'", "cell=0", "True or False"),
    "class that is no layer": case("extends = ('bakers', int)  # <-", "a class", extends=""),
    "forgotten hookimpl": hook(BUILD, "return True", "lacks @hookimpl", mark=""),
    "unmarked foundation hook": hook(HOME, "return True", "lacks @hookimpl", mark=""),
    "unmarked cell hook": hook(CELL, "return True", "lacks @hookimpl", mark=""),
    "hook for another question": hook(
        "can_leave_foundation(self, card)", "return True", "Fix: the hooks are"
    ),
    "misspelt and unmarked": hook("canBuild(self)", "return True", "`can_build`", mark=""),
    "hook outside the class": Case(
        source() + "@hookimpl\ndef can_build(card, onto):  # <-\n    return True\n",
        ("outside the class", "indent it"),
    ),
    "rule as a constant": case("sequence_limit: ClassVar[int] = 3  # <-", "make it a method"),
    "unknown parameter": hook("can_build(self, card, on)", "return True", "`on`", "to onto"),
    "unknown parameter with a default": hook("can_build(self, crad=1)", "return True", "to card"),
    "surplus parameter": hook("can_build(self, card, onto, n)", "return True", "remove it"),
    "keyword-only parameter": hook("can_build(self, *, card)", "return True", "keyword-only"),
    "kwargs": hook("can_build(self, **kwargs)", "return True", "**kwargs", "card and onto"),
    "no self": hook("can_build(card, onto)", "return True", "lacks `self`"),
    "cache beneath": hook(BUILD, "return True", "cache", mark="@hookimpl\n@functools.cache"),
    "cache above": hook(BUILD, "return True", "cache", mark="@functools.cache\n@hookimpl"),
    "property": hook("sequence_limit(self)", "return 1", "property", mark="@property\n@hookimpl"),
    "tryfirst": hook(BUILD, "return True", "`extends`", mark="@hookimpl(tryfirst=True)"),
    "trylast": hook(BUILD, "return True", "`extends`", mark="@hookimpl(trylast=True)"),
    "old wrapper": hook(BUILD, "yield", "wrapper=True", mark="@hookimpl(hookwrapper=True)"),
    "async": case("@hookimpl\nasync def can_build(self):  # <-\n    return True", "async"),
    "yield without wrapper": hook(LIMIT, "return (yield)", "wrapper=True"),
    "wrapper without yield": hook(LIMIT, "return 1", "never yields", mark=WRAPPER),
    "wrapper without return": hook(LIMIT, "yield", "returned None", mark=WRAPPER),
    "wrapper that yields twice": hook(LIMIT, "yield; yield", "exactly once", mark=WRAPPER),
    "text for a bool": hook(BUILD, "return 'yes'", "'yes' (str)", "True or False"),
    "number for a bool": hook(FILL, "return card.rank % 2", "(int)", "True or False"),
    "bool for a limit": hook(LIMIT, "return True", "(bool)", "1 or more"),
    "infinite limit": hook(LIMIT, "return float('inf')", "UNLIMITED"),
    "limit of nought": hook(LIMIT, "return free_cells", "free_cells=0", "returned 0"),
    "list for a position": hook(DEAL, "return [deck]", "(list)", "Position"),
    "unanswered hook": at_class(
        "@hookimpl\ndef can_build(self): return True\n"
        "@hookimpl\ndef sequence_limit(self): return 1",
        "no layer answers `can_fill_empty_column`",
        'extends = "freecell"',
        extends="",
    ),
    "hook that raises": hook(FILL, "x = 1; return x / (card.rank - 7) > 0", "Zero", "7C", at="end"),
    "hook that exits": hook(BUILD, "sys.exit(3)", "sys.exit(3)", at="end"),
    "hook that recurses": hook(FILL, "return self.can_fill_empty_column(card)", "Recur", at="end"),
    "random answer": hook(BUILD, "return random.random() < 0.5", "asked twice"),
    "answer that counts": case(
        f"count: ClassVar = itertools.count()\n@hookimpl\ndef {FILL}:  # <-\n"
        "    return next(self.count) % 2 == 0",
        "asked twice",
    ),
    "own shuffle": hook(DEAL, rows("random.sample(deck, 52)"), "asked twice"),
    "lost card": hook(DEAL, rows("deck[:51]"), "6H is missing", "exactly once"),
    "repeated card": hook(DEAL, rows("deck + deck[:1]"), "JD appears twice"),
    "text for cards": hook(DEAL, rows("map(str, deck)"), "not a Card"),
    "deck as a list": hook(DEAL, "deck.pop()", "AttributeError", "tuple", at="end"),
    "unknown extends": case("extends = 'baker'  # <-", "did you mean 'bakers'", extends=""),
    "circular extends": case("extends = 'odd'  # <-", "circular: odd extends odd", extends=""),
    "list for extends": case("extends = ['bakers']  # <-", "as text", extends=""),
    "unknown default": case("defaults = {'cels': 3}  # <-", "did you mean 'cells'"),
    "default out of range": case("defaults = {'cells': 99}  # <-", "from 0 to 12"),
    "default of no layer below": case("defaults = {'wrap': True}  # <-", "variant bakers"),
    "default of its own setting": case("n: int = 1\ndefaults = {'n': 2}  # <-", "own setting"),
    "set for defaults": case("defaults = {'cells', 3}  # <-", "`defaults` is"),
    "misspelt extends": case("extend = 'bakers'  # <-", "rename it to `extends`", extends=""),
    "misspelt defaults": case("default = {'cells': 3}  # <-", "rename it to `defaults`"),
    "annotated misspelling": case(
        "default: ClassVar[dict] = {'cells': 3}  # <-", "`defaults = ...`"
    ),
    "misspelling as a setting": case("default: dict = {'cells': 3}  # <-", "does nothing"),
    "table setting as attribute": case("cells = 3  # <-", 'defaults = {"cells": ...}'),
    "setting without a type": case("most = Field(3)  # <-", "most: int = 3"),
    "annotated name": case("name: str = 'odd'  # <-", "no annotation", name=""),
    "subclassed variant": Case(
        "from freecell_variants.bakers import Bakers\nclass Odd(Bakers):  # <-\n    name = 'odd'\n",
        ('extends = "bakers"',),
    ),
    "no name": Case(f"{IMPORTS}class Odd(Variant):  # <-\n    pass\n", ("no named variant",)),
    "setting called variant": case("variant: int = 1  # <-", "rename the setting"),
    "default beyond its bound": case("n: int = Field(0, ge=1)  # <-", "at least 1"),
    "setting that is no data": case("f: Callable = Field(len)  # <-", "JSON"),
    "validator that crashes": case(
        "n: int = 1\n@field_validator('n')\n@classmethod\ndef v(cls, n):\n    return {}[n]  # <-",
        "KeyError",
    ),
    "setting of an unknown type": at_class("n: 'Nowhere' = 1", "Nowhere"),
    "validator that forgets to return": at_class(
        "@model_validator(mode='after')\ndef v(self): pass", "must return `self`"
    ),
    "hook that is cancelled": hook(FILL, "raise BaseException('off')", "off", at="end"),
    "import that is cancelled": Case("raise GeneratorExit  # <-\n", ("GeneratorExit",)),
    "syntax error": case("def (:  # <-", "SyntaxError"),
    "missing module": Case("import no_such_thing  # <-\n", ("install no_such_thing",)),
    "relative import": Case("from .layer import Mine  # <-\n", ("package's folder",)),
    "misspelt import": Case("from freecell import hookimp  # <-\n", ("import hookimpl",)),
    "exit on import": Case("import sys\nsys.exit(0)  # <-\n", ("sys.exit(0)", "__main__")),
}

#: Faults that loading reports as a config error, or does not meet.
BY_TRIAL = {
    "deal of another table": hook(DEAL, "return Position([deck], [])", "1 column", "`defaults`"),
    "deal that refuses its table": hook(DEAL, "raise ValueError('no')", "columns = 8", at="end"),
    "card lost in some deals": hook(
        DEAL, rows("deck[deck[0] == Card.parse('AS'):]"), "AS is missing"
    ),
    "some deals refused": hook(
        DEAL, "if deck[0].rank != 2: " + rows() + "; raise ValueError('a two')", "in deal", at="end"
    ),
    "fault under a setting": case(
        "hard: bool = False\n@hookimpl\ndef sequence_limit(self):  # <-\n    return 1 - self.hard",
        "with hard = true",
    ),
    "fault at a bound": case(
        "n: int = Field(3, ge=0, le=40)\n@hookimpl\ndef sequence_limit(self):\n"
        "    return 40 // self.n  # <-",
        "with n = 0",
    ),
    "fault under two settings": case(
        "a: bool = False\nb: bool = False\n@hookimpl\ndef sequence_limit(self):  # <-\n"
        "    return 2 - self.a - self.b",
        "with a = true, b = true",
    ),
    "rules drawn at load": at_class(
        "_n: int = PrivateAttr(default_factory=itertools.count(1).__next__)\n"
        "@hookimpl\ndef sequence_limit(self):\n    return self._n",
        "loaded twice",
    ),
    "suit as a word": hook(FILL, "return card.suit == 'hearts'", "`Suit.HEARTS`", at="end"),
    "ranks as letters": hook(
        FILL, "return card.rank in ('K', 'Q')", "Rank.KING", "Rank.QUEEN", at="end"
    ),
    "colour in capitals": hook(FILL, "return 'Red' != card.color", "`Color.RED`", at="end"),
    "colour for a suit": hook(FILL, "s = card.suit; return s == 'red'", "`.color`", at="end"),
    "suit in a word": hook(FILL, "return card.suit.value in 'spades'", "`Suit.SPADES`", at="end"),
    "card as text": hook(BUILD, "return onto == 'QS'", 'Card.parse("QS")', at="end"),
    "rank from settings": hook(
        "can_fill_empty_column(self, card, settings)",
        "return card.rank == settings['base_rank']",
        "`Rank(settings['base_rank'])`",
        at="end",
    ),
    "words in a helper": Case(
        source(f"@hookimpl\ndef {FILL}: return red(card)")
        + "REDS = {'hearts', 'diamonds'}\ndef red(it):\n    return it.suit in REDS  # <-\n",
        ("`Suit.DIAMONDS`",),
    ),
    "word in a match": case(
        f"@hookimpl\ndef {FILL}:\n    match card.suit:\n        case 'S' | 'clubs':  # <-\n"
        "            return False",
        "`Suit.CLUBS`",
    ),
    "card with no foundation": hook(HOME, "return card.rank == height + 2", "ever takes an ace"),
    "too few places": case(
        f"defaults = {{'foundations': 3}}\n@hookimpl\ndef {HOME}:  # <-\n"
        "    return card.rank == height + 1",
        "room for only 39 of the 52",
    ),
    "piles that want one card": hook(
        HOME,
        "suits = 'CDHS' if height else ('C', 'C', 'DH', 'DS')[pile]; "
        "return card.rank == height + 1 and card.suit in suits",
        "at most 51 of 52",
    ),
    "dealt card that blocks its pile": hook(
        DEAL,
        "five = Card.parse('5C'); rest = deal_in_rows([c for c in deck if c != five], columns); "
        "return Position(rest, [None] * cells, [[], [five], [], []])",
        "no deal can be won",
    ),
    "own foundations too few": case("defaults = {'foundations': 3}  # <-", "cannot hold 1 deck"),
    "own base never dealt": case("defaults = {'base_rank': 'dealt'}  # <-", "no card home"),
    "fault at one base": case(
        "@hookimpl\ndef can_fill_empty_column(self, card, base):\n"
        "    return card.rank == Rank(base + 1)  # <-",
        "base=13",
        extends="petal",
    ),
    "setting with no default": case("n: int  # <-", "no default"),
}

WARNINGS = {
    "limit falls with empty columns": hook(
        LIMIT, "return 1 if empty_columns else 3", "falls as empty columns rise", "auto-play"
    ),
    "limit falls under a setting": case(
        "hard: bool = False\n@hookimpl\ndef sequence_limit(self, empty_columns):  # <-\n"
        "    return 1 if self.hard and empty_columns else 3",
        "with hard = true",
        "falls as empty columns",
    ),
    "class variable named as a setting": case(
        "cells: 'ClassVar[int]' = 2  # <-\ndefaults = {'columns': 9}", "class variable `cells`"
    ),
    "forgotten name": Case(
        source("defaults = {'cells': 3}")
        + f"class Two(Variant):  # <-\n    @hookimpl\n    def {FILL}: return False\n",
        ("Two has no name", 'name = "two"'),
    ),
    "cells that take nothing": hook(CELL, "return cell == 'a'", "no card into any cell"),
    "nothing but lost deals": case(
        f"defaults = {{'cells': 1, 'build': 'none'}}\n@hookimpl\ndef {CELL}:  # <-\n"
        "    return card.rank == 1",
        "none of deals 1-100",
        extends="custom",
    ),
    "cell past the usual four": hook(
        CELL, "return 'CDHS'[cell] == card.suit", "`cell % 4`", at="end"
    ),
    "forgotten return": hook(FILL, "card.rank == 13", "always returns None"),
    "printing": hook(FILL, "return print(card) is None", "prints", at="end"),
    "same deal every time": hook(DEAL, rows("sorted(deck)"), "whatever the deal number"),
    "deal that breaks on a small table": case(
        f"@hookimpl\ndef {DEAL}:\n    assert columns > 5  # <-\n    {rows()}",
        "with columns = 5",
        "ValueError",
    ),
    "limit that breaks on a large table": hook(
        LIMIT, "return (1, 2, 3, 4, 5)[free_cells]", "cells = 12", "IndexError", at="end"
    ),
    "unbounded setting": case(
        "n: int = 3\n@hookimpl\ndef sequence_limit(self):  # <-\n    return self.n",
        "with n = 0",
        "Field(ge=1)",
    ),
    "unused setting": case("defaults = {'cells': 3}\nhard: bool = False  # <-", "self.hard"),
    "hidden table setting": case(
        "cells: int = Field(3, ge=1)  # <-\n@hookimpl\ndef sequence_limit(self): return self.cells",
        "hides table.cells",
    ),
    "no change at all": hook("can_stack(self)", "return True", "just as freecell", mark=""),
    "hook defined twice": case(
        "@hookimpl\ndef sequence_limit(self): return 1  # <-\n"
        "@hookimpl\ndef sequence_limit(self): return 2",
        "defined twice",
    ),
    "capped default": case("defaults = {'cells': 1, 'cards_in_cells': 2}  # <-", "capped"),
}
