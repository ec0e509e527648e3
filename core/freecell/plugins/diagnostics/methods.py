"""The faults of a variant's methods, most of which pluggy would pass over in silence."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from types import CodeType
from typing import Any, NamedTuple

from pydantic import BaseModel

from freecell.english import listing, nearest
from freecell.errors import Finding
from freecell.plugins.diagnostics.findings import in_class, in_function
from freecell.plugins.diagnostics.slips import meant_hook, resembles
from freecell.plugins.hookspecs import HOOKS, LATER_HOOKS, PROJECT
from freecell.plugins.settings.table import TableSettings

Function = Callable[..., object]


class MethodFault(NamedTuple):
    owner: type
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
                yield MethodFault(variant, name, meant_hook(hook, function), finding)
        elif meant := _unmarked_hook(name, function, defined):
            yield MethodFault(variant, name, meant, _lacks_mark(variant, name, function, meant))
    yield from _strays(variant)


def _lacks_mark(variant: type, name: str, function: Any, hook: str) -> Finding:
    warning = hook in LATER_HOOKS
    problem = f"`{name}` lacks @hookimpl, so the engine would never ask it"
    otherwise = ", or start its name with _ if it is no hook" if warning or name != hook else ""
    if not inspect.isroutine(function):
        fix = f"make it a method, with freecell's `@hookimpl` on the line above it{otherwise}"
        return in_class(variant, problem, fix, attribute=name, warning=warning)
    fix = f"put freecell's `@hookimpl` on the line above it{otherwise}"
    if name != hook:
        problem = f"`{name}` is never called; it looks like `{hook}`, without @hookimpl"
        fix = f"rename it to {hook} and put `@hookimpl` above it{otherwise}"
    return in_function(variant, function, problem, fix, warning=warning)


def _function_of(member: Any) -> Any:
    """What lies beneath `staticmethod`, `classmethod` or `property`."""
    if isinstance(member, property):
        return member.fget
    return member.__func__ if isinstance(member, staticmethod | classmethod) else member


def is_marked(member: object) -> bool:
    return bool(_options(member) or _options(_function_of(member)))


def _options(member: object) -> Mapping[str, Any] | None:
    options = inspect.getattr_static(member, f"{PROJECT}_impl", None)
    return options if isinstance(options, dict) else None


def _unmarked_hook(name: str, function: object, defined: Mapping[str, Any]) -> str | None:
    """The hook that a member is named after, unless other code uses it as a helper."""
    if name in HOOKS and name not in LATER_HOOKS:
        return name
    meant = name if name in HOOKS else None
    if not (meant or name.startswith("_")) and inspect.isfunction(function):
        # The later hooks come last, so that they take no slip away from an older one.
        hooks = sorted(HOOKS, key=LATER_HOOKS.__contains__)
        meant = next(
            (hook for hook in hooks if hook not in defined and resembles(name, hook)), None
        )
    return None if meant is None or _is_used(name, defined) else meant


def _is_used(name: str, defined: Mapping[str, Any]) -> bool:
    """Whether a class's methods, or the functions beside them, mention a name."""
    methods = [each for each in map(_function_of, defined.values()) if inspect.isfunction(each)]
    modules = {id(each.__globals__): each.__globals__ for each in methods}.values()
    nearby = [*methods, *(each for names in modules for each in names.values())]
    codes = (inspect.unwrap(each).__code__ for each in nearby if inspect.isfunction(each))
    return any(_mentions(code, name) for code in codes)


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
            yield MethodFault(variant, "", name, in_function(variant, function, problem, fix))


def _hook_faults(hook: str, member: Any, options: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    function = _function_of(member)
    if hook not in HOOKS:
        match = meant_hook(hook, function)
        fix = f"rename it to {match}" if match else f"the hooks are {listing(HOOKS, 'and')}"
        yield f"there is no hook `{hook}`", fix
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
    # Few hooks want these two, so they are no guess at what a strange name means.
    extras = [name for name in offered if name in ("base", "settings")]
    passed = f"{listing((n for n in offered if n not in extras), 'and')} (or {listing(extras)})"
    for parameter in parameters:
        name = parameter.name
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            fix = f"name those it needs, out of {passed}"
            yield f"`{hook}` takes `{parameter}`, which pluggy leaves empty", fix
        elif name not in offered:
            match = nearest(name, unused)
            guesses = [match] if match else [each for each in unused if each not in extras]
            fix = f"rename it to {listing(guesses)}"
            if name in TableSettings.model_fields:
                read = f'take `settings` and read `settings["{name}"]`'
                fix = f"{fix}, or {read}" if match else read
            elif not guesses:
                fix = f"remove it; the hook is passed only {passed}"
            yield f"`{hook}` takes `{name}`, which the engine does not pass", fix
        elif parameter.kind == parameter.KEYWORD_ONLY:
            yield f"pluggy would not pass the keyword-only `{name}` to `{hook}`", "remove the `*`"
