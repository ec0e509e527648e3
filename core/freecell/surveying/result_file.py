"""A survey's CSV file on disk: locking it, reading it, rewriting it and appending to it."""

import os
import shutil
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, cast

from filelock import FileLock, Timeout

from freecell.errors import ConfigError
from freecell.rules import Rules
from freecell.surveying.row_reader import RowReader
from freecell.surveying.rows import HEADER, Row, cells_for, format_rows, join_cells

_LOCK_SECONDS = 0.5  # a survey that was just killed holds its lock for a moment more
_ROWS_PER_REPORT = 20_000


class ResultFile:
    """The file of one survey. Use it inside `locked`. Its methods raise only `ConfigError`.

    `reading` is called now and then, in each pass through the file, with the share that is read.
    """

    def __init__(
        self, path: Path, rule_sets: Sequence[Rules], reading: Callable[[float], object]
    ) -> None:
        self.rules_cells = [cells_for(rules) for rules in rule_sets]
        for index, cells in enumerate(self.rules_cells):
            if cells in self.rules_cells[:index]:
                raise ConfigError(f"{cells} is given twice, but a file has one row for each deal")
        #: The path as the user gave it, for messages.
        self.name = path
        self._path = Path(os.path.realpath(path))
        self._rule_sets = rule_sets
        self._reading = reading
        #: Its size when we last read or wrote it. Any other size is somebody else's doing.
        self._size = 0

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other surveys out, and give the file its header if it has none yet."""
        lock = FileLock(self._hidden_file("lock"))
        with self._reporting_errors():
            if self.name.exists() and not self.name.is_file():
                raise ConfigError(f"{self.name}: results need an ordinary file, which this is not")
            self._path.parent.stat()  # filelock would make a missing folder
            try:
                lock.acquire(_LOCK_SECONDS)
            except Timeout as error:
                raise ConfigError(f"{self.name}: another survey is writing to it") from error
        try:
            with self._reporting_errors():
                if self._is_blank():
                    self._path.write_bytes(HEADER.encode())
                self._size = self._path.stat().st_size
            yield
        finally:
            for purpose in ("rewrite", "lock"):
                with suppress(OSError):  # Windows deletes no open file; there, filelock does it
                    self._hidden_file(purpose).unlink()
            lock.release()

    @contextmanager
    def read(self) -> Iterator[tuple[RowReader, Iterator[Row]]]:
        """One pass through the file: its reader, and that reader's rows with progress reported."""

        def rows(reader: RowReader, file: BinaryIO) -> Iterator[Row]:
            for number, row in enumerate(reader):
                if number % _ROWS_PER_REPORT == 0:
                    self._reading(file.tell() / reader.size)
                yield row

        with self._reporting_errors(), self._open_unchanged("rb") as file:
            reader = RowReader(self.name, file, self._rule_sets)
            yield reader, rows(reader, file)

    def append(self, rows: Iterable[Row]) -> None:
        self._write_at(self._size, "".join(format_rows(rows, self.rules_cells)).encode())

    def end_last_line(self, reader: RowReader) -> None:
        """Drop the torn row that a reader has found, or give a whole last row its line end."""
        if reader.is_torn:
            self._write_at(self._size - len(reader.unended), b"")
        elif reader.unended:
            self._write_at(self._size, b"\n")

    def rewrite(self, keep: Callable[[Row], bool]) -> None:
        """Replace the file by one in today's format, with the titles and the rows to keep."""
        scratch = self._hidden_file("rewrite")
        with self._reporting_errors(" while it was rewritten. None of its rows is lost"):
            scratch.unlink(missing_ok=True)
            with scratch.open("x", encoding="utf-8", newline="") as fresh:
                with self.read() as (reader, rows):
                    fresh.writelines(join_cells(title) + "\n" for title in reader.header.titles)
                    fresh.write(HEADER)
                    fresh.writelines(format_rows(filter(keep, rows), self.rules_cells))
                fresh.flush()
                os.fsync(fresh.fileno())
            self._open_unchanged("r+b").close()  # replacing it would get round its being read-only
            shutil.copymode(self._path, scratch)
            scratch.replace(self._path)
            self._size = self._path.stat().st_size

    def back_up(self, label: str) -> Path:
        """Copy the file to a free name such as `results.LABEL.csv`, and return that."""
        stem, suffix = self._path.stem, self._path.suffix
        copy = self._path.with_name(f"{stem}.{label}{suffix}")
        numbers = count(2)
        while os.path.lexists(copy):
            copy = self._path.with_name(f"{stem}.{label}.{next(numbers)}{suffix}")
        with self._reporting_errors(f" while it was copied to {copy.name}. It is unchanged"):
            try:
                shutil.copy(self._path, copy)
            except BaseException:
                copy.unlink(missing_ok=True)  # half a copy would pass for a whole one
                raise
        return copy

    def _write_at(self, offset: int, data: bytes) -> None:
        """Make `data` the end of the file from an offset on."""
        advice = "; the same command will resume from its rows"
        with self._reporting_errors(advice), self._open_unchanged("r+b") as file:
            file.seek(offset)
            file.write(data)
            file.truncate()
        self._size = offset + len(data)

    def _open_unchanged(self, mode: str) -> BinaryIO:
        """Open the file, provided that it is still where and as we left it. It is never created.

        The lock keeps out only other surveys. Rows added after anything else has renamed, emptied
        or edited the file would have no header, or follow half a row.
        """
        try:
            size = self._path.stat().st_size
        except FileNotFoundError:
            raise ConfigError(
                f"{self.name} was renamed or deleted during the survey, which has stopped. "
                "If the file has a new name, give that to resume from its rows"
            ) from None
        if size != self._size:
            raise ConfigError(
                f"{self.name} was changed by another program during the survey, which has "
                "stopped. The same command will resume from its rows"
            )
        return cast(BinaryIO, self._path.open(mode))

    def _is_blank(self) -> bool:
        """Whether the file is missing, empty, or torn within its header."""
        if not self._path.exists():
            return True
        with self._path.open("rb") as file:
            start = file.read(2 * len(HEADER)).removeprefix(BOM_UTF8)
        return start in (b"\n", b"\r\n") or HEADER.strip().encode().startswith(start)

    def _hidden_file(self, purpose: str) -> Path:
        return self._path.with_name(f".{self._path.name}.{purpose}")

    @contextmanager
    def _reporting_errors(self, advice: str = "") -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ConfigError(f"{self.name}: {error.strerror}{advice}") from error
