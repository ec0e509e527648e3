"""The faults of a variant's methods, most of which pluggy would pass over in silence."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import CodeType
from typing import Any, NamedTuple

from pydantic import BaseModel

from freecell.config.table import TableSettings
from freecell.errors import Finding
from freecell.plugins.diagnostics.findings import in_class, in_function
from freecell.plugins.diagnostics.misspellings import meant_hook, resembles
from freecell.plugins.hookspecs import HOOKS, PROJECT
from freecell.wording import listing, nearest

Function = Callable[..., object]

#: Few hooks want these parameters, so they are no guess at what a strange name means.
_SELDOM_TAKEN = ("base", "below", "settings")


class MethodFault(NamedTuple):
    """A method that cannot be asked as it stands."""

    owner: type
    method: str
    #: The hook that the method was meant to answer, as far as one can tell.
    hook: str | None
    finding: Finding


def members(variant: type) -> dict[str, Any]:
    """What a class and its mixins define, without pydantic's own."""
    found: dict[str, Any] = {}
    for base in reversed(variant.__mro__):
        if base in BaseModel.__mro__:
            continue
        for name, member in vars(base).items():
            if not name.startswith("__"):
                found[name] = member
    return found


def method_faults(variant: type) -> Iterator[MethodFault]:
    """The faults of a class's hooks, and of whatever looks as if it was meant to be one."""
    defined = members(variant)
    for name, member in defined.items():
        function = _function_of(member)
        options = _options(member) or _options(function)
        if options:
            hook = options["specname"] or name
            for problem, fix in _hook_faults(hook, member, options):
                finding = in_function(variant, function, problem, fix)
                yield MethodFault(variant, name, meant_hook(hook, function), finding)
            continue
        meant = _unmarked_hook(name, function, defined)
        if meant:
            yield MethodFault(variant, name, meant, _lacks_mark(variant, name, function, meant))
    yield from _hooks_outside_the_class(variant)


def _lacks_mark(variant: type, name: str, function: Any, hook: str) -> Finding:
    problem = f"`{name}` lacks @hookimpl, so the engine would never ask it"
    otherwise = "or start its name with _ if it is no hook"
    if not inspect.isroutine(function):
        fix = f"make it a method, with freecell's `@hookimpl` on the line above it, {otherwise}"
        return in_class(variant, problem, fix, attribute=name)
    fix = f"put freecell's `@hookimpl` on the line above it, {otherwise}"
    if name != hook:
        problem = f"`{name}` is never called; it looks like `{hook}`, without @hookimpl"
        fix = f"rename it to {hook} and put `@hookimpl` above it, {otherwise}"
    return in_function(variant, function, problem, fix)


def _function_of(member: Any) -> Any:
    """What lies beneath `staticmethod`, `classmethod` or `property`."""
    if isinstance(member, property):
        return member.fget
    return member.__func__ if isinstance(member, staticmethod | classmethod) else member


def is_marked(member: object) -> bool:
    """Whether a member has `@hookimpl`, above or below any other decorator."""
    return bool(_options(member) or _options(_function_of(member)))


def _options(member: object) -> Mapping[str, Any] | None:
    if isinstance(member, str | dict | bool | None):  # most members are, and the lookup is slow
        return None
    options = inspect.getattr_static(member, f"{PROJECT}_impl", None)
    return options if isinstance(options, dict) else None


def _unmarked_hook(name: str, function: object, defined: Mapping[str, Any]) -> str | None:
    """The hook whose name a member has; or nearly has, unless other code uses it as a helper."""
    if name in HOOKS:
        return name
    if name.startswith("_") or not inspect.isfunction(function):
        return None
    for hook in HOOKS:
        if hook not in defined and resembles(name, hook):
            return None if _is_used(name, defined) else hook
    return None


def _is_used(name: str, defined: Mapping[str, Any]) -> bool:
    """Whether a class's methods, or the functions beside them, mention a name."""
    methods = [each for each in map(_function_of, defined.values()) if inspect.isfunction(each)]
    functions = set(methods)
    for method in methods:
        functions.update(filter(inspect.isfunction, method.__globals__.values()))
    codes = [getattr(inspect.unwrap(function), "__code__", None) for function in functions]
    return any(_mentions(code, name) for code in codes if code)


def _mentions(code: CodeType, name: str) -> bool:
    if name in code.co_names or name in code.co_consts:
        return True
    return any(_mentions(inner, name) for inner in code.co_consts if isinstance(inner, CodeType))


def _hooks_outside_the_class(variant: type) -> Iterator[MethodFault]:
    """Hooks that stand beside the class, as they would in a pytest plugin, or by a lost indent."""
    module = sys.modules.get(variant.__module__)
    neighbours = list(vars(module).values()) if module else []
    marked = [each for each in neighbours if inspect.isfunction(each) and _options(each)]
    if not marked or "<locals>" in variant.__qualname__:
        return
    in_some_class = set()
    for each in [variant, *filter(inspect.isclass, neighbours)]:
        in_some_class |= {id(_function_of(member)) for member in members(each).values()}
    for function in marked:
        if id(function) not in in_some_class and function.__module__ == variant.__module__:
            name = function.__name__
            problem = f"`{name}` stands outside the class, so the engine would never ask it"
            fix = f"indent it into {variant.__name__}, with `self` as its first parameter"
            yield MethodFault(variant, "", name, in_function(variant, function, problem, fix))


def _hook_faults(hook: str, member: Any, options: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The problem and the fix of each fault of a marked method."""
    function = _function_of(member)
    if hook not in HOOKS:
        if not options["optionalhook"]:  # which says that this release may lack the hook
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
    offered = HOOKS[hook].parameters
    parameters = list(inspect.signature(function).parameters.values())
    if takes_self and (not parameters or parameters[0].name in offered):
        yield f"`{hook}` lacks `self`", "make `self` its first parameter"
    elif takes_self and parameters[0].kind != inspect.Parameter.VAR_POSITIONAL:
        del parameters[0]
    taken = {parameter.name for parameter in parameters}
    for parameter in parameters:
        name = parameter.name
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            fix = f"name those it needs, out of {_describe_parameters(offered)}"
            yield f"`{hook}` takes `{parameter}`, which pluggy leaves empty", fix
        elif name not in offered:
            fix = _fix_for_parameter(name, offered, taken)
            yield f"`{hook}` takes `{name}`, which the engine does not pass", fix
        elif parameter.kind == parameter.KEYWORD_ONLY:
            yield f"pluggy would not pass the keyword-only `{name}` to `{hook}`", "remove the `*`"


def _fix_for_parameter(name: str, offered: Sequence[str], taken: set[str]) -> str:
    unused = [each for each in offered if each not in taken]
    match = nearest(name, unused)
    if name in TableSettings.model_fields:
        read = f'take `settings` and read `settings["{name}"]`'
        return f"rename it to {match}, or {read}" if match else read
    guesses = [match] if match else [each for each in unused if each not in _SELDOM_TAKEN]
    if guesses:
        return f"rename it to {listing(guesses)}"
    return f"remove it; the hook is passed only {_describe_parameters(offered)}"


def _describe_parameters(offered: Sequence[str]) -> str:
    usual = [name for name in offered if name not in _SELDOM_TAKEN]
    others = [name for name in offered if name in _SELDOM_TAKEN]
    return f"{listing(usual, 'and')} (or {listing(others)})"
