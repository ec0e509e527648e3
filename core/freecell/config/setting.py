"""One setting of some rules, described for a listing, a form or a schema."""

from dataclasses import dataclass
from typing import Any

from freecell.config.allowed import allowed, choices, no_value, show
from freecell.config.files import TEXT_KEYS
from freecell.public import public
from freecell.wording import squash


@public("freecell")
@dataclass(frozen=True)
class Setting:
    """What `Rules.describe_settings` gives."""

    #: Its key in `Rules.settings`, which `--set` and `Registry.load` take too.
    key: str
    #: The layer that has it, which may be "table", and its name there.
    layer: str
    name: str
    #: Whether its name alone reaches it, and not a higher layer's.
    bare: bool
    #: Whether it has no default.
    required: bool
    #: Its JSON Schema, and its value in force as JSON data.
    schema: dict[str, Any]
    value: Any

    @property
    def config_key(self) -> str:
        """The shortest key that reaches it in a config."""
        if self.bare and squash(self.name) not in TEXT_KEYS:
            return self.name
        return f"{self.layer}.{self.name}"

    @property
    def text(self) -> str:
        """The value as a config would spell it, shortened for a listing."""
        return no_value(self.schema) if self.value is None else show(self.value)

    @property
    def description(self) -> str:
        return str(self.schema.get("description", ""))

    @property
    def allowed(self) -> str:
        """What it takes, in words."""
        return allowed(self.schema)

    @property
    def choices(self) -> list[object]:
        """The values that it takes by name, if it has any."""
        return choices(self.schema)
