"""The base class of every plugin."""

import inspect
from collections.abc import Mapping
from typing import Any, ClassVar, TypeGuard

from pydantic import BaseModel, ConfigDict

from freecell.errors import PluginError
from freecell.plugins.diagnostics.findings import in_class
from freecell.plugins.diagnostics.methods import method_faults
from freecell.public import public

CLASS_KEYS = ("name", "title", "extends", "defaults")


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

    def __init_subclass__(cls, **kwargs: Any) -> None:
        # This runs before pydantic collects the fields, which would hide both mistakes.
        findings = [
            in_class(
                cls,
                f"the annotation would turn `{key}` into a setting",
                f"write `{key} = ...` with no annotation",
                attribute=key,
            )
            for key, annotation in _annotations(cls).items()
            if key in CLASS_KEYS and "ClassVar" not in str(annotation)
        ]
        findings += [
            in_class(
                cls,
                f"{cls.__name__} subclasses the variant '{base.name}', and would repeat its hooks",
                f'subclass Variant, and write `extends = "{base.name}"`',
            )
            for base in cls.__bases__
            if issubclass(base, Variant) and base.name
        ]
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


def summary_of(variant: type[Variant]) -> str:
    """The first paragraph of the class's own docstring, on one line."""
    return " ".join(inspect.cleandoc(str(variant.__doc__ or "")).split("\n\n")[0].split())
