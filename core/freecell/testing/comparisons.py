"""Comparisons in a plugin's source that can never be true, such as `card.suit == "hearts"`."""

import ast
import inspect
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from freecell.engine.cards import Card, Color, Rank, Suit
from freecell.errors import Finding, NotationError
from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, plugin_name
from freecell.plugins.variant import Variant
from freecell.wording import clip, listing

_ATTRIBUTES: dict[str, type] = {"rank": Rank, "suit": Suit, "color": Color}
_PARAMETERS: dict[str, type] = {"card": Card, "onto": Card, "base": Rank}
#: What a value may be made of, for it to be worked out: no calls, and no arithmetic.
_PLAIN = ast.Constant | ast.Name | ast.Attribute | ast.Subscript | ast.Tuple | ast.List | ast.Set
_UNKNOWN = object()


def false_comparisons(layer: Variant, settings: Mapping[str, Any]) -> Iterator[Finding]:
    """Those in a layer's class, in its base classes, and in the functions beside them."""
    own = [each for each in type(layer).__mro__ if each not in Variant.__mro__]
    for name in dict.fromkeys(each.__module__ for each in own):
        module = sys.modules.get(name)
        classes = [each for each in own if each.__module__ == name]
        names = vars(module) if module else {}
        functions = [f for f in names.values() if inspect.isfunction(f) and f.__module__ == name]
        for source in (*classes, *_used(functions, classes)):
            known = {**names, "self": layer, "settings": settings}
            for line, problem, fix in _in_source(source, known):
                file = inspect.getsourcefile(source)
                yield Finding(plugin_name(type(layer)), problem, fix, file, line)


def _used(functions: list[Any], classes: list[type]) -> list[Any]:
    """The functions that the classes name, directly or not."""
    sources: list[Any] = [*classes]
    for source in sources:
        words = {node.id for node in ast.walk(_parsed(source)) if isinstance(node, ast.Name)}
        sources += [each for each in functions if each.__name__ in words and each not in sources]
    return sources[len(classes) :]


def _parsed(source: Any) -> ast.AST:
    """The tree of a class or function, with the line numbers of its file."""
    try:
        lines, first = inspect.getsourcelines(source)
        header = "if 1:\n" if lines[0][0].isspace() else "\n"
        return ast.increment_lineno(ast.parse("".join([header, *lines])), first - 2)
    except (OSError, TypeError, SyntaxError):  # made at a prompt or by a call, or since changed
        return ast.Pass()


def _in_source(source: Any, known: dict[str, Any]) -> Iterator[tuple[int, str, str]]:
    for function in ast.walk(_parsed(source)):
        if isinstance(function, ast.FunctionDef):
            scope = _Scope(function, known)
            for node in ast.walk(function):
                for subject, other, among in _pairs(node):
                    if slip := scope.slip(subject, other, among):
                        shown = ast.unparse(node if isinstance(node, ast.Compare) else other)
                        yield other.lineno, f"in `{clip(shown)}`, {slip[0]}", slip[1]


def _pairs(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr, bool]]:
    """Each thing that is compared, what with, and whether it is looked for among several."""
    if isinstance(node, ast.Compare):
        sides = [node.left, *node.comparators]
        for left, operator, right in zip(sides, node.ops, sides[1:], strict=False):
            if isinstance(operator, ast.In | ast.NotIn):
                yield left, right, True
            elif isinstance(operator, ast.Eq | ast.NotEq | ast.Is | ast.IsNot):
                yield from ((left, right, False), (right, left, False))
    elif isinstance(node, ast.Match):
        for case in node.cases:
            for pattern in getattr(case.pattern, "patterns", [case.pattern]):
                if isinstance(pattern, ast.MatchValue):
                    yield node.subject, pattern.value, False


class _Scope:
    """What the names in one function stand for, where that can be told without running it."""

    def __init__(self, function: ast.FunctionDef, known: dict[str, Any]) -> None:
        nodes = list(ast.walk(function))
        stores = Counter(
            n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        )
        self._parameters = {node.arg for node in nodes if isinstance(node, ast.arg)} - {*stores}
        self._aliases = {
            target.id: node.value
            for node in nodes
            if isinstance(node, ast.Assign)
            for target in node.targets
            if isinstance(target, ast.Name) and stores[target.id] == 1
        }
        local = {*stores, *self._parameters} - {"self", "settings"}
        self._known = {name: value for name, value in known.items() if name not in local}

    def slip(self, subject: ast.expr, other: ast.expr, among: bool) -> tuple[str, str] | None:
        """What is wrong with comparing the two, and the fix."""
        subject, other = self._followed(subject), self._followed(other)
        if isinstance(subject, ast.Tuple) and isinstance(other, ast.Tuple) and not among:
            pairs = zip(subject.elts, other.elts, strict=False)
            return next(filter(None, (self.slip(*pair, False) for pair in pairs)), None)
        kind, value = self._kind(subject), self._value(other)
        if kind is None:
            return None
        values = [value]
        if among and isinstance(value, list | tuple | set | frozenset | dict):
            values = sorted(value, key=str)
        elif among and isinstance(value, str) and any(each in value for each in (*Suit, *Color)):
            return None
        slips = [(each, fix) for each in values if (fix := _never_equal(kind, each, values))]
        if not slips:
            return None
        problem = (
            f"a {kind.__name__} is never equal to {clip(listing(repr(it) for it, _ in slips))}"
        )
        if type(value) is str and kind is not Card and not isinstance(other, ast.Constant):
            return problem, f"write `{kind.__name__}({ast.unparse(other)})`"
        return problem, "; ".join(dict.fromkeys(fix for _, fix in slips))

    def _followed(self, node: ast.expr) -> ast.expr:
        return self._aliases.get(node.id, node) if isinstance(node, ast.Name) else node

    def _kind(self, node: ast.expr) -> type | None:
        if isinstance(node, ast.Name) and node.id in self._parameters:
            return _PARAMETERS.get(node.id)
        if isinstance(node, ast.Attribute) and node.attr == "value":
            return self._kind(node.value)
        if isinstance(node, ast.Attribute) and self._value(node) is _UNKNOWN:
            return _ATTRIBUTES.get(node.attr)
        return None

    def _value(self, node: ast.expr) -> Any:
        if all(isinstance(each, _PLAIN | ast.Load) for each in ast.walk(node)):
            with suppress(*PLUGIN_FAILURES):
                return eval(ast.unparse(node), dict(self._known))
        return _UNKNOWN


def _never_equal(kind: type, value: object, beside: list[Any]) -> str | None:
    """The fix, if a value stands for a card's part but does not equal it. Other text passes."""
    if isinstance(value, Rank | Suit | Color) and not isinstance(value, kind):
        return f"compare it with a card's `.{type(value).__name__.lower()}`"
    if kind is Rank and type(value) is int and value == len(Rank) + 1 and Rank.ACE not in beside:
        return "write `Rank.ACE`, which is 1"
    if not isinstance(value, str):
        return None
    with suppress(ValueError, NotationError):
        if kind is Card:
            return f'write `Card.parse("{Card.parse(value)}")`'
        meant = kind(value.lower())
        return None if meant in beside else f"write `{kind.__name__}.{meant.name}`"
    with suppress(ValueError):
        if kind is Suit:
            return f"compare a card's `.color` with `Color.{Color(value.lower()).name}`"
        if kind is Color:
            return f"compare a card's `.suit` with `Suit.{Suit(value).name}`"
    return None
