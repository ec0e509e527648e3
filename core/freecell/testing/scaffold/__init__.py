"""Writing a new plugin package, for `freecell plugin new`."""

import keyword
import re
import shutil
import sys
from importlib.resources import files
from pathlib import Path
from string import Template

from freecell.config.table import TABLE
from freecell.errors import ConfigError
from freecell.plugins.discovery import installed_entries
from freecell.wording import clip, squash

_LONGEST_NAME = 30
#: Each file of the package, and its template.
_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    ".gitignore": "gitignore",
    "src/$module/__init__.py": "variant.py",
    "src/$module/py.typed": None,
    "tests/test_$stem.py": "test.py",
}


def write_package(name: str, parent: Path) -> list[Path]:
    """Write the package for a variant to a new folder `name` in `parent`, and list its files."""
    names = _placeholders(name)
    folder = parent / name
    try:
        folder.mkdir()
    except FileExistsError:
        raise ConfigError(
            f"{folder} already exists, and is left as it is; choose another name"
        ) from None
    except OSError as error:
        raise ConfigError(f"cannot create {folder}: {error.strerror}") from error
    written = []
    try:
        for target, template in _FILES.items():
            source = files(__name__).joinpath(f"{template}.template")
            text = source.read_text(encoding="utf-8") if template else ""
            path = folder / Template(target).substitute(names)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(Template(text).substitute(names), encoding="utf-8")
            written.append(path)
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)  # made just now, so it holds nothing else
        raise ConfigError(f"cannot write {folder}: {error.strerror}") from error
    return written


def _placeholders(name: str) -> dict[str, str]:
    """The names that the templates use."""
    parts = re.findall("[A-Za-z0-9]+", name)
    if not re.fullmatch("[A-Za-z0-9]+([-_][A-Za-z0-9]+)*", name) or len(name) > _LONGEST_NAME:
        example = "-".join(parts).lower()
        raise ConfigError(
            f"'{clip(name)}' cannot name a package: use up to {_LONGEST_NAME} letters, digits and "
            f"single hyphens, as in {example if 0 < len(example) <= _LONGEST_NAME else 'my-game'}"
        )
    if squash(name) in _taken():
        raise ConfigError(f"the name '{name}' is taken by freecell itself; choose another")
    stem = "_".join(parts).lower()
    class_name = "".join(part[0].upper() + part[1:] for part in parts)
    if (
        class_name[0].isdigit()
        or keyword.iskeyword(class_name)
        or class_name in (*sys.modules["freecell"].__all__, "Field")
    ):
        class_name = f"My{class_name}"
    return {
        "name": name.lower(),
        "title": " ".join(part[0].upper() + part[1:] for part in parts),
        "class": class_name,
        "stem": stem,
        # The prefix keeps a variant called `random` from hiding a module. Two such names are ours.
        "module": f"freecell_{stem}{'_plugin' if stem in ('cli', 'variants') else ''}",
        "package": f"freecell-{'-'.join(parts).lower()}",
    }


def _taken() -> set[str]:
    """The shipped names, and their titles too, which a new name would outrank."""
    shipped = [entry.imported() for entry in installed_entries() if entry.shipped]
    return {TABLE, *(squash(word) for each in shipped for word in (each.name, each.title))}
