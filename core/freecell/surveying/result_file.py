"""A survey's CSV file: appended to as work finishes, and read back to resume."""

import os
import shutil
import warnings
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from filelock import FileLock, Timeout

from freecell.errors import ConfigError, FreeCellWarning
from freecell.rules import Rules
from freecell.solver.outcome import SearchStatus, Verdict
from freecell.solver.searchers import HAS_KERNEL
from freecell.surveying.batches import Judged
from freecell.surveying.row_reader import RowReader
from freecell.surveying.rows import HEADER, Row, csv_line, identify, lines
from freecell.surveying.tally import DealSet, Tally

_LOCK_SECONDS = 0.5  # a survey that was just killed holds its lock for a moment more
_ROWS_PER_REPORT = 20_000


class ResultFile:
    """The rows of one survey. Use it while `locked`, which keeps other surveys out."""

    def __init__(
        self,
        path: Path,
        rule_sets: Sequence[Rules],
        max_positions: int,
        reading: Callable[[float], object],
    ) -> None:
        self._identities = [identify(rules) for rules in rule_sets]
        for index, identity in enumerate(self._identities):
            if identity in self._identities[:index]:
                raise ConfigError(
                    f"{identity} is given twice, but a file has one row for each deal"
                )
        self._name = path
        self._path = Path(os.path.realpath(path))
        self._max_positions = max_positions
        self._reading = reading

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self._reporting():
            if self._name.exists() and not self._name.is_file():
                raise ConfigError(f"{self._name}: results need an ordinary file, which this is not")
            self._path.parent.stat()  # filelock would make a missing folder
            lock = FileLock(self._beside("lock"))
            try:
                lock.acquire(_LOCK_SECONDS)
            except Timeout as error:
                raise ConfigError(f"{self._name}: another survey is writing to it") from error
        try:
            yield
        finally:
            for leftover in ("rewrite", "lock"):
                with suppress(OSError):  # Windows deletes no open file; there, filelock does it
                    self._beside(leftover).unlink()
            lock.release()

    def resume(self, deals: range, tallies: Sequence[Tally]) -> list[DealSet]:
        """Count the rows that need no more work, and return their deals for each rule set.

        The file is changed only once all of it has been read and found to belong here.
        """
        done = [DealSet() for _ in tallies]
        again = [DealSet() for _ in tallies]
        with self._reporting():
            if self._unbegun():
                self._path.write_bytes(HEADER.encode())
                return done
            with self._read() as (reader, rows):
                for row in rows:
                    rules, deal, verdict, _, _ = row
                    retry = verdict is Verdict.UNDECIDED and self._wants_retry(row, deals)
                    into, other = (again, done) if retry else (done, again)
                    if not into[rules].add(deal) or deal in other[rules]:
                        raise reader.refusal(
                            f"it has deal {deal} twice, again on line {reader.line}"
                        )
                    if deal in deals and not retry:
                        tallies[rules].add(deal, verdict)
            if reader.plain and reader.unended:
                self._end_last_line(reader)
            adding = any(next(each.gaps(deals), None) for each in done)
            if any(again) or (adding and not reader.plain):
                self._rewrite(deals)
        return done

    def append(self, rules: int, judged: Judged) -> None:
        """A deal that the machine had no memory for gets no row, and so is tried again."""
        verdicts = {
            int(ending): ending.verdict
            for ending in SearchStatus
            if ending != SearchStatus.NO_MEMORY
        }
        limits = {Verdict.UNDECIDED: self._max_positions}
        rows = (
            (rules, deal, verdict, positions, limits.get(verdict, 0))
            for deal, verdict, positions in zip(
                judged.deals, map(verdicts.get, judged.endings), judged.positions, strict=True
            )
            if verdict
        )
        advice = "; the same command will resume from its rows"
        with self._reporting(advice), self._path.open("ab") as file:
            file.write("".join(lines(rows, self._identities)).encode())

    def _beside(self, purpose: str) -> Path:
        return self._path.with_name(f".{self._path.name}.{purpose}")

    @contextmanager
    def _reporting(self, advice: str = "") -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ConfigError(f"{self._name}: {error.strerror}{advice}") from error

    def _unbegun(self) -> bool:
        """Whether the file is missing, empty, or torn within its header."""
        if not self._path.exists():
            return True
        with self._path.open("rb") as file:
            start = file.read(2 * len(HEADER)).removeprefix(BOM_UTF8)
        return start in (b"\n", b"\r\n") or HEADER.strip().encode().startswith(start)

    @contextmanager
    def _read(self) -> Iterator[tuple[RowReader, Iterator[Row]]]:
        with self._path.open("rb") as file:
            reader = RowReader(self._name, file, self._identities)

            def rows() -> Iterator[Row]:
                for count, row in enumerate(reader):
                    if not count % _ROWS_PER_REPORT:
                        self._reading(file.tell() / reader.size)
                    yield row

            yield reader, rows()

    def _wants_retry(self, row: Row, deals: range) -> bool:
        _, deal, verdict, positions, limit = row
        # A search that stopped short of its limit ran out of memory, which another try may have.
        # For the plain search that is the usual end, at the same place each time.
        reached = min(positions, limit) if HAS_KERNEL else limit
        return verdict is Verdict.UNDECIDED and reached < self._max_positions and deal in deals

    def _end_last_line(self, reader: RowReader) -> None:
        with self._path.open("ab") as file:
            if reader.torn:
                file.truncate(reader.size - len(reader.unended))
            else:
                file.write(b"\n")

    def _rewrite(self, deals: range) -> None:
        """Write the file in our own form, and without the rows that are to be judged again."""
        self._path.open("ab").close()  # replacing it would get round its being read-only
        scratch = self._beside("rewrite")
        scratch.unlink(missing_ok=True)
        with (
            self._reporting(" while it was copied to be rewritten. None of its rows is lost"),
            self._read() as (reader, rows),
            scratch.open("x", encoding="utf-8", newline="") as fresh,
        ):
            kept = lines(
                (row for row in rows if not self._wants_retry(row, deals)), self._identities
            )
            fresh.writelines(chain(map(csv_line, reader.titles), [HEADER], kept))
            fresh.flush()
            os.fsync(fresh.fileno())
        shutil.copymode(self._path, scratch)
        scratch.replace(self._path)
        if not reader.plain:
            message = f"{self._name} is saved again as a survey writes it: UTF-8, with commas"
            warnings.warn(message, FreeCellWarning, stacklevel=1)
