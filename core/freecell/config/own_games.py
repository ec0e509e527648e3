"""The player's own games: a config for each, in the data folder."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from freecell.config.files import Config, is_config_path
from freecell.errors import ConfigError
from freecell.wording import clip, listing, squash

_LONGEST_NAME = 40
#: How many names a message lists.
_MOST_LISTED = 10
#: Windows takes these for devices, whatever follows the dot.
_DEVICES = r"(?i)con|prn|aux|nul|com\d|lpt\d"


def data_folder() -> Path:
    """Where the player's saved games and own games are kept."""
    if folder := os.environ.get("FREECELL_HOME"):
        return Path(os.path.expanduser(folder))  # noqa: PTH111 (Path's own can raise)
    from platformdirs import user_data_path

    return user_data_path("freecell", appauthor=False)


def games_folder() -> Path:
    return data_folder() / "games"


def game_files() -> list[Path]:
    """The config of each of the player's games, which has the file's stem as its name."""
    try:
        with os.scandir(games_folder()) as entries:
            paths = [entry.path for entry in entries if _is_game_file(entry)]
    except OSError:  # there is no folder until a game is saved
        return []
    return [Path(path) for path in sorted(paths)]


def _is_game_file(entry: os.DirEntry[str]) -> bool:
    is_hidden = entry.name.startswith(".")  # an editor's lock file, or macOS's metadata
    return is_config_path(entry.name) and not is_hidden and os.path.isfile(entry)  # noqa: PTH113


def name_key(name: str) -> str:
    """What two spellings of one name, a game's or a plugin's, have in common."""
    return squash(name) or name


def game_named(name: str) -> Path | None:
    """The file of a game, however its name is spelt. Raises `ConfigError` if two have the name."""
    if re.search(r"[/\\]", name):  # spelling aside, `../x` would be the game `x`
        return None
    key = name_key(name)
    paths = [path for path in game_files() if name_key(path.stem) == key]
    if len(paths) > 1:
        files = listing(paths, "and")
        raise ConfigError(f"name clash: {files} have the same name; rename or remove one")
    return paths[0] if paths else None


def game_titled(title: str) -> Path | None:
    """As `game_named`, for a title. This reads every file."""
    paths = []
    for path in game_files():
        with suppress(ConfigError):
            own_title = Config.read(path).title
            if own_title and name_key(own_title) == name_key(title):
                paths.append(path)
    if len(paths) > 1:
        names = listing([path.stem for path in paths[:_MOST_LISTED]], "and")
        raise ConfigError(f"'{clip(title)}' is the title of {names}; choose one by its name")
    return paths[0] if paths else None


def name_fault(name: str) -> str | None:
    """Why a game cannot have a name, which must serve as a file's and in `a+b`; or None."""
    if not (re.fullmatch(r"\w[\w-]*", name) and squash(name)):
        return f"'{clip(name)}' cannot name a game; use letters, digits and hyphens"
    if len(name) > _LONGEST_NAME:
        return f"'{clip(name)}' is too long for a name; the limit is {_LONGEST_NAME} characters"
    if re.fullmatch(_DEVICES, name):
        return f"'{name}' cannot name a game, since it cannot name a file on Windows"
    return None


def write_game(path: Path, text: str, *, overwrite: bool) -> None:
    """Write a game's file. Raises `ConfigError` on failure, which leaves an older file whole."""
    # A new file is created exclusively, so that two saves at once cannot both succeed.
    draft = path.with_name(f".{path.name}.{os.getpid()}") if overwrite else path
    created = False
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("x", encoding="utf-8") as file:
            created = True
            file.write(text)
        draft.replace(path)
    except OSError as error:
        if created:
            draft.unlink(missing_ok=True)
        raise ConfigError(f"{path}: cannot be written: {error.strerror}") from error


def as_toml(values: Mapping[str, object]) -> str:
    """JSON data as the lines of a config."""
    return "".join(f"{_key(key)} = {_value(value)}\n" for key, value in values.items())


def _key(key: str) -> str:
    is_plain = re.fullmatch(r"[\w-]+(\.[\w-]+)?", key, re.ASCII)
    return key if is_plain else _string(key)


def _value(value: object) -> str:
    if value is None:
        return '"unset"'  # TOML has no null, and "none" may be one of a setting's choices
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, dict):
        pairs = [f"{_string(key)} = {_value(each)}" for key, each in value.items()]
        return f"{{{', '.join(pairs)}}}"
    return json.dumps(value)


def _string(text: str) -> str:
    letters = []
    for letter in text:
        if letter in '"\\':
            letters.append(f"\\{letter}")
        elif letter.isprintable():
            letters.append(letter)
        else:
            letters.append(f"\\U{ord(letter):08X}")
    return f'"{"".join(letters)}"'
