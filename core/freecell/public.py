"""Marking a class as public, so that its pickles do not depend on the file that defines it."""

from collections.abc import Callable
from typing import TypeVar

Class = TypeVar("Class", bound=type)


def public(package: str) -> Callable[[Class], Class]:
    """A decorator for a class that `package` exports.

    Pickle names a class by its `__module__`, and so do tracebacks. With the package there, the
    class can move to another file, and what users have pickled still opens.
    """

    def mark(cls: Class) -> Class:
        cls.__module__ = package
        return cls

    return mark
