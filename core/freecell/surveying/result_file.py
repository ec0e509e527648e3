"""A survey's CSV file: appended to as work finishes, and read back to resume.

The header is the format's version. A later format must go on reading this one.
"""

import csv
import io
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from freecell.english import clip
from freecell.errors import ConfigError
from freecell.plugins.settings.routing import stored_key
from freecell.rules import Rules
from freecell.solver.outcome import Ending, Verdict
from freecell.surveying.batches import Judged
from freecell.surveying.tally import DealSet, Tally

HEADER = b"variant,deal,verdict,positions,limit,settings,rules"
_BOM = b"\xef\xbb\xbf"
_LONGEST_LINE = 2**16
_LOCK_TRIES = 10  # a survey that was just killed holds its lock for a moment more


class Identity(NamedTuple):
    """The three fields that say which rules a row is for."""

    variant: str
    settings: str
    rules: str

    def __str__(self) -> str:
        return clip(f"{self.variant} {self.settings}".strip(), 100)


def identify(rules: Rules) -> Identity:
    # Only settings away from their field's default are named, so that a setting which a later
    # release adds leaves the rows of an older file recognisable.
    stack = rules._stack
    layers = [type(layer) for layer in stack.layers]
    changed = [
        stored_key((type(model), name), layers)
        for model in (stack.table, *stack.layers)
        for name, field in type(model).model_fields.items()
        if name in model.model_fields_set and getattr(model, name) != field.default
    ]
    settings = (f"{key}={json.dumps(rules.settings.get(key))}" for key in sorted(changed))
    # The letter keeps a spreadsheet from reading a digest such as 12e4 as a number.
    return Identity(_inert(rules.name), _inert(" ".join(settings)), f"r{rules.fingerprint}")


def _inert(text: str) -> str:
    """Text on one line that no spreadsheet runs, even one that splits fields at semicolons."""
    text = "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
    return re.sub(r"""(^|;)(?=[\s"]*[-=+@])""", r"\1'", text)


def _csv_field(text: str) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="").writerow([text])
    return buffer.getvalue() if text else ""


def _lock(file: BinaryIO) -> bool:
    """False if another survey holds the file. Where there are no locks, nobody does."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
    return True


class _Row(NamedTuple):
    line: bytes
    rules: int  # an index into the survey's rule sets
    deal: int
    verdict: Verdict
    limit: int


class ResultFile:
    def __init__(self, path: Path, rule_sets: Sequence[Rules], max_positions: int) -> None:
        self._path = path
        self._identities = [identify(rules) for rules in rule_sets]
        for index, identity in enumerate(self._identities):
            if identity in self._identities[:index]:
                raise ConfigError(
                    f"{identity} is given twice, but a file has one row for each deal"
                )
        self._max_positions = max_positions
        if path.exists() and not path.is_file():
            raise ConfigError(f"{path}: results need an ordinary file, which this is not")
        self._file = self._open(path)

    def close(self) -> None:
        with suppress(OSError):  # every write is flushed, and has already reported any failure
            self._file.close()

    def resume(self, deals: range, tallies: Sequence[Tally]) -> list[DealSet]:
        """Count the rows that need no more work, and return their deals for each rule set.

        The file is changed only once all of it has been read and found to belong here.
        """
        seen = [DealSet() for _ in tallies]
        done = [DealSet() for _ in tallies]
        retrying = False
        for row in self._rows():
            if not seen[row.rules].add(row.deal):
                raise self._refusal(f"it has deal {row.deal} twice")
            if self._wants_retry(row, deals):
                retrying = True
            elif row.deal in deals:
                done[row.rules].add(row.deal)
                tallies[row.rules].add(row.deal, row.verdict)
        try:
            self._file.truncate()  # `_rows` stops before a torn last line
            if not self._file.tell():
                self._write(HEADER + b"\n")
            if retrying:
                self._drop_retries(deals)
        except OSError as error:
            raise ConfigError(f"{self._path}: {error.strerror}") from error
        return done

    def append(self, rules: int, judged: Judged) -> None:
        variant, settings, digest = map(_csv_field, self._identities[rules])
        limits = {Verdict.UNDECIDED: self._max_positions}
        ends = [(ending.verdict.value, limits.get(ending.verdict, "")) for ending in Ending]
        rows = (
            f"{variant},{deal},{ends[ending][0]},{count},{ends[ending][1]},{settings},{digest}\n"
            for deal, ending, count in zip(
                judged.deals, judged.endings, judged.positions, strict=True
            )
        )
        try:
            self._write("".join(rows).encode())
        except OSError as error:
            raise ConfigError(
                f"{self._path}: {error.strerror}; the same command will resume from its rows"
            ) from error

    def _write(self, data: bytes) -> None:
        self._file.write(data)
        self._file.flush()

    def _open(self, path: Path) -> BinaryIO:
        for _ in range(_LOCK_TRIES):
            try:
                file = path.open("a+b")
            except OSError as error:
                raise ConfigError(f"{self._path}: {error.strerror}") from error
            # The holder may have replaced the file before it let go.
            if _lock(file) and os.path.samestat(os.fstat(file.fileno()), path.stat()):
                return file
            file.close()
            time.sleep(0.05)
        raise ConfigError(f"{self._path}: another survey is writing to it")

    def _refusal(self, reason: str) -> ConfigError:
        return ConfigError(f"{self._path}: {reason}. It is unchanged; choose another file")

    def _wants_retry(self, row: _Row, deals: range) -> bool:
        undecided = row.verdict == Verdict.UNDECIDED
        return undecided and row.limit < self._max_positions and row.deal in deals

    def _rows(self) -> Iterator[_Row]:
        """Each whole row, leaving the file's position just after the last of them."""
        file = self._file
        file.seek(0)
        header = file.readline(_LONGEST_LINE).removeprefix(_BOM)
        if (HEADER + b"\r").startswith(header):  # empty, or torn within its first line
            file.seek(0)
            return
        if header.rstrip(b"\r\n") != HEADER:
            raise self._refusal(f"it is not a survey file, which starts with {HEADER.decode()}")
        known = {identity: index for index, identity in enumerate(self._identities)}
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 2):
            if not line.endswith(b"\n") and not file.read(1):
                file.seek(-len(line), os.SEEK_END)
                return
            if line.strip():
                yield self._parse(line, number, known)

    def _parse(self, line: bytes, number: int, known: dict[Identity, int]) -> _Row:
        try:
            variant, deal, verdict, _, limit, settings, digest = next(csv.reader([line.decode()]))
            parsed = int(deal), Verdict(verdict), int(limit or 0)
        except (ValueError, csv.Error) as error:
            raise self._refusal(f"line {number} is damaged") from error
        identity = Identity(variant, settings, digest)
        if identity not in known:
            changed = any(identity[:2] == other[:2] for other in known)
            whose = f"{identity}{', whose plugin has changed since' if changed else ''}"
            raise self._refusal(f"line {number} was made under other rules ({whose})")
        return _Row(line, known[identity], *parsed)

    def _drop_retries(self, deals: range) -> None:
        """Rewrite the file without the rows to be judged again, so that no deal has two rows."""
        path = self._path.resolve()
        scratch = path.with_name(f".{path.name}.rewrite")
        fresh = self._open(scratch)
        try:
            fresh.truncate(0)
            fresh.write(HEADER + b"\n")
            fresh.writelines(row.line for row in self._rows() if not self._wants_retry(row, deals))
            fresh.flush()
            os.fsync(fresh.fileno())
            shutil.copymode(path, scratch)
            if sys.platform == "win32":  # it replaces no file that is open
                fresh.close()
                self._file.close()
            scratch.replace(path)
        except BaseException:
            fresh.close()
            scratch.unlink(missing_ok=True)
            raise
        self._file.close()
        self._file = self._open(path) if fresh.closed else fresh
