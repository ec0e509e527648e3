"""Comparisons in a plugin's source that can never be true, such as `card.suit == "hearts"`."""

import ast
import inspect
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from freecell.engine.cards import Card, Color, Rank, Suit
from freecell.errors import Finding, NotationError
from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, plugin_name
from freecell.plugins.variant import Variant
from freecell.wording import clip, listing

#: The types of a card's attributes, and of the hooks' parameters.
_ATTRIBUTES: dict[str, type] = {"rank": Rank, "suit": Suit, "color": Color}
_PARAMETERS: dict[str, type] = {"card": Card, "onto": Card, "base": Rank}
#: What a value may be made of, for it to be worked out: no calls, and no arithmetic.
_PLAIN = ast.Constant | ast.Name | ast.Attribute | ast.Subscript | ast.Tuple | ast.List | ast.Set
_UNKNOWN = object()


class _Comparison(NamedTuple):
    subject: ast.expr
    other: ast.expr
    #: Whether the subject is looked for in `other`, and not compared with it.
    is_membership: bool = False


class _Mistake(NamedTuple):
    problem: str
    fix: str


def false_comparisons(layer: Variant, settings: Mapping[str, Any]) -> Iterator[Finding]:
    """Those in a layer's class, in its base classes, and in the functions that they use."""
    plugin = plugin_name(type(layer))
    own_classes = [each for each in type(layer).__mro__ if each not in Variant.__mro__]
    for module_name in dict.fromkeys(each.__module__ for each in own_classes):
        module = sys.modules.get(module_name)
        module_names = vars(module) if module else {}
        classes = [each for each in own_classes if each.__module__ == module_name]
        functions = [
            each
            for each in module_names.values()
            if inspect.isfunction(each) and each.__module__ == module_name
        ]
        known = {**module_names, "self": layer, "settings": settings}
        for source in _with_functions_used(classes, functions):
            for line, mistake in _mistakes_in(source, known):
                file = inspect.getsourcefile(source)
                yield Finding(plugin, mistake.problem, mistake.fix, file, line)


def _with_functions_used(classes: list[type], functions: list[Any]) -> list[Any]:
    """The classes, and then those of the functions that they name, directly or not."""
    sources: list[Any] = list(classes)
    for source in sources:  # which grows as it is walked
        names = {node.id for node in ast.walk(_parsed(source)) if isinstance(node, ast.Name)}
        sources += [each for each in functions if each.__name__ in names and each not in sources]
    return sources


def _parsed(source: Any) -> ast.AST:
    """The tree of a class or function, with the line numbers of its file."""
    try:
        lines, first_line = inspect.getsourcelines(source)
        header = "if 1:\n" if lines[0][0].isspace() else "\n"  # indented code needs a block
        return ast.increment_lineno(ast.parse("".join([header, *lines])), first_line - 2)
    except (OSError, TypeError, SyntaxError):  # made at a prompt or by a call, or since changed
        return ast.Pass()


def _mistakes_in(source: Any, known: dict[str, Any]) -> Iterator[tuple[int, _Mistake]]:
    """Each false comparison in a class or function, with its line."""
    functions = [node for node in ast.walk(_parsed(source)) if isinstance(node, ast.FunctionDef)]
    for function in functions:
        scope = _Scope(function, known)
        for node in ast.walk(function):
            for comparison in _comparisons(node):
                mistake = scope.mistake_in(comparison)
                if mistake:
                    code = ast.unparse(node if isinstance(node, ast.Compare) else comparison.other)
                    problem = f"in `{clip(code)}`, {mistake.problem}"
                    yield comparison.other.lineno, _Mistake(problem, mistake.fix)


def _comparisons(node: ast.AST) -> Iterator[_Comparison]:
    """What a comparison or a `match` tests for equality. Either side may be the subject."""
    if isinstance(node, ast.Compare):
        sides = [node.left, *node.comparators]
        for left, operator, right in zip(sides, node.ops, sides[1:], strict=False):
            if isinstance(operator, ast.In | ast.NotIn):
                yield _Comparison(left, right, is_membership=True)
            elif isinstance(operator, ast.Eq | ast.NotEq | ast.Is | ast.IsNot):
                yield _Comparison(left, right)
                yield _Comparison(right, left)
    elif isinstance(node, ast.Match):
        for case in node.cases:
            for pattern in getattr(case.pattern, "patterns", [case.pattern]):
                if isinstance(pattern, ast.MatchValue):
                    yield _Comparison(node.subject, pattern.value)


class _Scope:
    """What the names in one function stand for, where that can be told without running it."""

    def __init__(self, function: ast.FunctionDef, known: dict[str, Any]) -> None:
        parameters = set()
        times_assigned: Counter[str] = Counter()
        assigned: dict[str, ast.expr] = {}
        for node in ast.walk(function):
            if isinstance(node, ast.arg):
                parameters.add(node.arg)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                times_assigned[node.id] += 1
            elif isinstance(node, ast.Assign):
                names = [target.id for target in node.targets if isinstance(target, ast.Name)]
                assigned.update(dict.fromkeys(names, node.value))

        #: The parameters that keep the value that they were given.
        self._parameters = parameters - set(times_assigned)
        #: The local names that are assigned just once, each with its expression.
        self._aliases = {name: node for name, node in assigned.items() if times_assigned[name] == 1}
        local_names = (parameters | set(times_assigned)) - {"self", "settings"}
        self._known = {name: value for name, value in known.items() if name not in local_names}

    def mistake_in(self, comparison: _Comparison) -> _Mistake | None:
        """Why the comparison can never be true, if it cannot."""
        subject, other = self._followed(comparison.subject), self._followed(comparison.other)
        is_equality = not comparison.is_membership
        if is_equality and isinstance(subject, ast.Tuple) and isinstance(other, ast.Tuple):
            return self._mistake_in_items(subject, other)
        kind, value = self._kind(subject), self._value(other)
        if kind is None:
            return None

        values = [value]
        if comparison.is_membership:
            if isinstance(value, list | tuple | set | frozenset | dict):
                values = sorted(value, key=str)
            elif isinstance(value, str) and any(each in value for each in (*Suit, *Color)):
                return None  # as in `card.suit in "CS"`
        wrong_values, fixes = [], []
        for each in values:
            fix = _fix_for(kind, each, values)
            if fix:
                wrong_values.append(repr(each))
                fixes.append(fix)
        if not fixes:
            return None

        problem = f"a {kind.__name__} is never equal to {clip(listing(wrong_values))}"
        if type(value) is str and kind is not Card and not isinstance(other, ast.Constant):
            return _Mistake(problem, f"write `{kind.__name__}({ast.unparse(other)})`")
        return _Mistake(problem, "; ".join(dict.fromkeys(fixes)))

    def _mistake_in_items(self, subject: ast.Tuple, other: ast.Tuple) -> _Mistake | None:
        for subject_item, other_item in zip(subject.elts, other.elts, strict=False):
            mistake = self.mistake_in(_Comparison(subject_item, other_item))
            if mistake:
                return mistake
        return None

    def _followed(self, node: ast.expr) -> ast.expr:
        return self._aliases.get(node.id, node) if isinstance(node, ast.Name) else node

    def _kind(self, node: ast.expr) -> type | None:
        """The type of an expression, if it is a hook's card or base, or a part of a card."""
        if isinstance(node, ast.Name) and node.id in self._parameters:
            return _PARAMETERS.get(node.id)
        if isinstance(node, ast.Attribute) and node.attr == "value":
            return self._kind(node.value)
        if isinstance(node, ast.Attribute) and self._value(node) is _UNKNOWN:
            return _ATTRIBUTES.get(node.attr)
        return None

    def _value(self, node: ast.expr) -> Any:
        """The value of an expression that only looks things up, or else `_UNKNOWN`."""
        if all(isinstance(each, _PLAIN | ast.Load) for each in ast.walk(node)):
            with suppress(*PLUGIN_FAILURES):
                return eval(ast.unparse(node), dict(self._known))
        return _UNKNOWN


def _fix_for(kind: type, value: object, all_values: list[Any]) -> str | None:
    """The fix, if a value stands for a card's part but does not equal it. Other text passes."""
    if isinstance(value, Rank | Suit | Color) and not isinstance(value, kind):
        return f"compare it with a card's `.{type(value).__name__.lower()}`"
    is_high_ace = kind is Rank and type(value) is int and value == len(Rank) + 1
    if is_high_ace and Rank.ACE not in all_values:
        return "write `Rank.ACE`, which is 1"
    if not isinstance(value, str):
        return None
    with suppress(ValueError, NotationError):
        if kind is Card:
            return f'write `Card.parse("{Card.parse(value)}")`'
        meant = kind(value.lower())
        return None if meant in all_values else f"write `{kind.__name__}.{meant.name}`"
    with suppress(ValueError):
        if kind is Suit:
            return f"compare a card's `.color` with `Color.{Color(value.lower()).name}`"
        if kind is Color:
            return f"compare a card's `.suit` with `Suit.{Suit(value).name}`"
    return None
