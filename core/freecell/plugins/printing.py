"""Keeping what a plugin prints off standard output, where scripts expect only results."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO


class _StdoutByThread:
    """Stands in for `sys.stdout`, and gives some threads another stream.

    `contextlib.redirect_stdout` would also divert what other threads print meanwhile.
    """

    #: The stream of all other threads.
    usual: TextIO

    def __getattr__(self, name: str) -> Any:
        return getattr(_diverted.get(threading.get_ident(), self.usual), name)


#: The stream of each thread that is running a plugin's code.
_diverted: dict[int, TextIO] = {}
_lock = threading.Lock()
# There is only one, and it is never freed: another thread's print() may still be using it.
_stand_in = _StdoutByThread()


@contextmanager
def divert_printing(stream: TextIO | None = None) -> Iterator[None]:
    """Send what this thread prints to `stream`, or else to standard error.

    Every call into a plugin's code runs inside this. Where calls nest, the outermost one chooses
    the stream, which is how `plugin check` hears the printing.
    """
    thread = threading.get_ident()
    stream = stream or sys.stderr
    if thread in _diverted or sys.stdout is None or stream is None:  # pythonw has no streams
        yield
        return
    with _lock:
        _diverted[thread] = stream
        if len(_diverted) == 1 and sys.stdout is not _stand_in:
            _stand_in.usual = sys.stdout
            sys.stdout = _stand_in
    try:
        yield
    finally:
        with _lock:
            del _diverted[thread]
            if not _diverted and sys.stdout is _stand_in:
                sys.stdout = _stand_in.usual
