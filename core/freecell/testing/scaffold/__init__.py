"""Writing a new plugin package, for `freecell plugin new`."""

import keyword
import os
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


def write_package(name: str, parent: str | os.PathLike[str] = ".") -> list[Path]:
    """Write the package for a variant to a new folder `name` in `parent`, and list its files.

    Raises `ConfigError` if the name is unfit, or the folder exists or cannot be written.
    """
    names = _placeholders(name)
    folder = Path(parent, name)
    try:
        folder.mkdir()
    except FileExistsError:
        problem = f"{folder} already exists, and is left as it is; choose another name"
        raise ConfigError(problem) from None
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
    """The names that the templates use. Raises `ConfigError` if `name` is unfit."""
    words = re.findall("[A-Za-z0-9]+", name)
    hyphenated = "-".join(words).lower()
    if not re.fullmatch("[A-Za-z0-9]+([-_][A-Za-z0-9]+)*", name) or len(name) > _LONGEST_NAME:
        example = hyphenated if 0 < len(hyphenated) <= _LONGEST_NAME else "my-game"
        raise ConfigError(
            f"'{clip(name)}' cannot name a package: use up to {_LONGEST_NAME} letters, digits and "
            f"single hyphens, as in {example}"
        )
    if squash(name) in _taken_names():
        raise ConfigError(f"the name '{name}' is taken by freecell itself; choose another")

    capitalised = [word[0].upper() + word[1:] for word in words]
    class_name = "".join(capitalised)
    imported_names = (*sys.modules["freecell"].__all__, "Field")
    if class_name[0].isdigit() or keyword.iskeyword(class_name) or class_name in imported_names:
        class_name = f"My{class_name}"
    stem = "_".join(words).lower()
    module = f"freecell_{stem}"  # the prefix keeps a variant called `random` from hiding a module
    if module in ("freecell_cli", "freecell_variants"):
        module += "_plugin"
    return {
        "name": name.lower(),
        "title": " ".join(capitalised),
        "class": class_name,
        "stem": stem,
        "module": module,
        "package": f"freecell-{hyphenated}",
    }


def _taken_names() -> set[str]:
    """The shipped names, and their titles too, which a new name would outrank."""
    taken = {TABLE}
    for entry in installed_entries():
        if entry.shipped:
            variant = entry.imported()
            taken |= {squash(variant.name), squash(variant.title)}
    return taken
