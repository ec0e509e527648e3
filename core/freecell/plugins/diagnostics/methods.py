"""The faults of a variant's methods, most of which pluggy would pass over in silence."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from types import CodeType
from typing import Any, NamedTuple

from pydantic import BaseModel

from freecell.english import listing, nearest, squash
from freecell.errors import Finding
from freecell.plugins.diagnostics.findings import in_class, in_function
from freecell.plugins.hookspecs import HOOKS, PROJECT

Function = Callable[..., object]


class MethodFault(NamedTuple):
    method: str
    #: The hook that the method was meant to answer, as far as one can tell.
    hook: str | None
    finding: Finding


def members(variant: type) -> dict[str, Any]:
    """What a class and its mixins define, without pydantic's own."""
    found: dict[str, Any] = {}
    for base in reversed(variant.__mro__):
        if base not in BaseModel.__mro__:
            found |= {name: each for name, each in vars(base).items() if not name.startswith("__")}
    return found


def method_faults(variant: type) -> Iterator[MethodFault]:
    defined = members(variant)
    for name, member in defined.items():
        function = _function_of(member)
        if options := _options(member) or _options(function):
            hook = options["specname"] or name
            for problem, fix in _hook_faults(hook, member, options):
                finding = in_function(variant, function, problem, fix)
                yield MethodFault(name, _nearest_hook(hook), finding)
        elif name in HOOKS:
            problem = f"`{name}` lacks @hookimpl, so the engine would never ask it"
            fix = "make it a method, with freecell's `@hookimpl` on the line above it"
            if inspect.isroutine(function):
                fix = "put freecell's `@hookimpl` on the line above it"
                yield MethodFault(name, name, in_function(variant, function, problem, fix))
            else:
                yield MethodFault(name, name, in_class(variant, problem, fix, attribute=name))
        elif meant := _meant_as_hook(name, function, defined):
            problem = f"`{name}` is never called; it looks like `{meant}`, without @hookimpl"
            fix = (
                f"rename it to {meant} and put `@hookimpl` above it, "
                "or start its name with _ if it is no hook"
            )
            yield MethodFault(name, meant, in_function(variant, function, problem, fix))
    yield from _strays(variant)


def resembles(word: str, known: str) -> bool:
    """Whether a word is so near a known one that it can only be a slip."""
    word, known = squash(word), squash(known)
    if abs(len(word) - len(known)) > len(known) // 3 or word[:1] != known[:1]:
        return False
    from difflib import SequenceMatcher  # seldom reached, and start-up time counts

    return sorted(word) == sorted(known) or SequenceMatcher(None, word, known).ratio() >= 0.8


def _nearest_hook(name: str) -> str | None:
    """`can_fill` is nearer to `can_build` letter for letter, so a shared part counts first."""
    word = squash(name)
    sharing = [hook for hook in HOOKS if word in squash(hook) or squash(hook) in word]
    return sharing[0] if len(sharing) == 1 else nearest(name, HOOKS)


def _function_of(member: Any) -> Any:
    """What lies beneath `staticmethod`, `classmethod` or `property`."""
    if isinstance(member, property):
        return member.fget
    return member.__func__ if isinstance(member, staticmethod | classmethod) else member


def _options(member: object) -> Mapping[str, Any] | None:
    options = inspect.getattr_static(member, f"{PROJECT}_impl", None)
    return options if isinstance(options, dict) else None


def _meant_as_hook(name: str, function: object, defined: Mapping[str, Any]) -> str | None:
    """The hook that a public method is named after, unless another method uses it as a helper."""
    if name.startswith("_") or not inspect.isfunction(function):
        return None
    meant = next((hook for hook in HOOKS if hook not in defined and resembles(name, hook)), None)
    if meant is None:
        return None
    nearby = map(_function_of, [*defined.values(), *function.__globals__.values()])
    codes = (inspect.unwrap(each).__code__ for each in nearby if inspect.isfunction(each))
    return None if any(_mentions(code, name) for code in codes) else meant


def _mentions(code: CodeType, name: str) -> bool:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return name in (*code.co_names, *code.co_consts) or any(_mentions(c, name) for c in inner)


def _strays(variant: type) -> Iterator[MethodFault]:
    """Hooks that stand beside the class, as they would in a pytest plugin, or by a lost indent."""
    module = sys.modules.get(variant.__module__)
    names = list(vars(module).values()) if module else []
    marked = [each for each in names if inspect.isfunction(each) and _options(each)]
    if not marked or "<locals>" in variant.__qualname__:
        return
    classes = [variant, *filter(inspect.isclass, names)]
    adopted = {id(_function_of(member)) for each in classes for member in members(each).values()}
    for function in marked:
        if id(function) not in adopted and function.__module__ == variant.__module__:
            name = function.__name__
            problem = f"`{name}` stands outside the class, so the engine would never ask it"
            fix = f"indent it into {variant.__name__}, with `self` as its first parameter"
            yield MethodFault("", name, in_function(variant, function, problem, fix))


def _hook_faults(hook: str, member: Any, options: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    function = _function_of(member)
    if hook not in HOOKS:
        match = _nearest_hook(hook)
        yield f"there is no hook `{hook}`", f"rename it to {listing([match] if match else HOOKS)}"
        return
    if isinstance(member, property) or not inspect.isfunction(function):
        yield (
            f"`{hook}` is hidden from pluggy by a decorator such as functools.cache or property",
            "remove that decorator; the engine keeps the answers itself",
        )
        return
    for option in ("tryfirst", "trylast"):
        if options[option]:
            problem = f"`{hook}` uses {option}, but the layers alone set the order"
            yield problem, f"remove {option}, and name what lies below in `extends`"
    yields = any(map(inspect.isgeneratorfunction, (function, inspect.unwrap(function))))
    if options["hookwrapper"]:
        yield f"`{hook}` is an old-style wrapper", "use `@hookimpl(wrapper=True)`"
    elif inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        yield f"`{hook}` is async", "make it a plain `def`"
    elif options["wrapper"] and not yields:
        yield f"the wrapper `{hook}` never yields", "get the answer from below with `(yield)`"
    elif yields and not options["wrapper"]:
        yield f"`{hook}` yields, but is not a wrapper", "use `@hookimpl(wrapper=True)`"
    yield from _parameter_faults(hook, function, not isinstance(member, staticmethod))


def _parameter_faults(hook: str, function: Function, takes_self: bool) -> Iterator[tuple[str, str]]:
    offered = HOOKS[hook]
    parameters = list(inspect.signature(function).parameters.values())
    if takes_self and (not parameters or parameters[0].name in offered):
        yield f"`{hook}` lacks `self`", "make `self` its first parameter"
    elif takes_self and parameters[0].kind != inspect.Parameter.VAR_POSITIONAL:
        del parameters[0]
    unused = [name for name in offered if all(name != each.name for each in parameters)]
    for parameter in parameters:
        name = parameter.name
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            fix = f"name those it needs, out of {listing(offered, 'and')}"
            yield f"`{hook}` takes `{parameter}`, which pluggy leaves empty", fix
        elif name not in offered:
            match = nearest(name, unused)
            fix = f"rename it to {listing([match] if match else unused)}"
            if not unused:
                fix = f"remove it; the hook is passed only {listing(offered, 'and')}"
            yield f"`{hook}` takes `{name}`, which the engine does not pass", fix
        elif parameter.kind == parameter.KEYWORD_ONLY:
            yield f"pluggy would not pass the keyword-only `{name}` to `{hook}`", "remove the `*`"
