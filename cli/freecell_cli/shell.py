"""Commands that we print for the user to paste into their shell."""

import re
import shlex
import sys

_PLAIN_ON_WINDOWS = re.compile(r"[\w+=:./\\-]+")


def command_line(*words: object) -> str:
    """`freecell` and these words, quoted for the shells of this system."""
    quote = _quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(["freecell", *(quote(str(word)) for word in words)])


def _quote_for_windows(word: str) -> str:
    """For cmd and PowerShell. `subprocess.list2cmdline` would leave their & | < > ( ) , ; bare."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    # Backslashes are doubled only before a quote, the closing one included.
    word = re.sub(r'\\+(?="|\Z)', r"\g<0>\g<0>", word)
    return '"' + word.replace('"', '""') + '"'
