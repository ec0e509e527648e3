"""The base class of every plugin."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeGuard

from pydantic import BaseModel, ConfigDict

from freecell.errors import PluginError
from freecell.plugins.diagnostics.findings import in_class
from freecell.plugins.diagnostics.methods import method_faults
from freecell.public import public

CLASS_KEYS = ("name", "title", "extends", "defaults")


@public("freecell")
@dataclass(frozen=True)
class YieldsTo:
    """Marks a setting that states the same rule as a hook: `Annotated[bool, YieldsTo("deal")]`.

    A value that a layer gives it lapses if a higher layer answers that hook. The player's holds.
    """

    hook: str


@public("freecell")
class Variant(BaseModel):
    """A frozen model that is itself the pluggy plugin. Its fields are its settings."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True)

    #: What `--variant` takes. An entry point for the class must have the same name.
    name: ClassVar[str] = ""
    #: What players see; the name, if there is none.
    title: ClassVar[str] = ""
    #: The layers below, as "freecell" or "bakers+forecell"; or a class; or a tuple of those.
    extends: ClassVar["str | type[Variant] | tuple[str | type[Variant], ...]"] = ""
    #: Other defaults for settings of the table or of the layers below.
    defaults: ClassVar[Mapping[str, Any]] = {}
    #: The heading under which it, and whatever extends it, is listed. It has no default here, so
    #: that a plugin may have a setting of this name instead.
    kind: ClassVar[str]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        # This runs before pydantic collects the fields, which would hide both mistakes.
        findings = []
        for key, annotation in _annotations(cls).items():
            if key in CLASS_KEYS and "ClassVar" not in str(annotation):
                problem = f"the annotation would turn `{key}` into a setting"
                fix = f"write `{key} = ...` with no annotation"
                findings.append(in_class(cls, problem, fix, attribute=key))
        for base in cls.__bases__:
            if issubclass(base, Variant) and base.name:
                problem = (
                    f"{cls.__name__} subclasses the variant '{base.name}', "
                    "and would repeat its hooks"
                )
                fix = f'subclass Variant, and write `extends = "{base.name}"`'
                findings.append(in_class(cls, problem, fix))
        if findings:
            raise PluginError(*findings, *(fault.finding for fault in method_faults(cls)))
        super().__init_subclass__(**kwargs)

    def __hash__(self) -> int:
        # pluggy hashes its plugins, and a setting may be a list.
        return hash(type(self))


def _annotations(variant: type) -> dict[str, Any]:
    try:
        return inspect.get_annotations(variant)
    except NameError:  # from Python 3.14 they are evaluated here; pydantic copes, or reports it
        return {}


def is_variant(value: object) -> TypeGuard[type[Variant]]:
    return inspect.isclass(value) and issubclass(value, Variant)


def title_of(variant: type[Variant]) -> str:
    """On one line, since it stands in headings and tables."""
    return " ".join(str(variant.title or variant.name).split())


def kind_of(variant: type[Variant]) -> str:
    """The kind that the class itself states, on one line; or else nothing."""
    kind = vars(variant).get("kind")
    return " ".join(kind.split()) if isinstance(kind, str) else ""


def summary_of(variant: type[Variant]) -> str:
    """The first paragraph of the class's own docstring, on one line."""
    first_paragraph = inspect.cleandoc(str(variant.__doc__ or "")).split("\n\n")[0]
    return " ".join(first_paragraph.split())
