"""The JSON export: everything about some fights, in a form that every later release must be able to add back.

It is written and read a fight at a time, so that a whole board needs no more memory than its longest fight.
"""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from pbp.archive.record import StoredFight, pack, unpack
from pbp.files import codec
from pbp.model.errors import PbpError

FORMAT = 1
MARKER = "pbp_export"
PRIVATE = "This backup holds every sheet, hidden characters' too. Do not share it with players."
HEAD = 256  # bytes in which a file shows that it is an export
_OPENING = re.compile(rf'\s*\{{\s*"(?:{MARKER}|private|fights|rule_sets)"\s*:')  # a tool may have sorted the keys


def as_export(records: Iterable[StoredFight]) -> Iterator[str]:
    rule_sets = {}
    yield f'{{"{MARKER}": {FORMAT}, "private": "{PRIVATE}", "fights": ['
    for place, record in enumerate(records):
        data, digest = pack(record)
        rule_sets[digest] = record.tables
        yield (",\n" if place else "\n") + json.dumps(data | {"rule_set": digest}, ensure_ascii=False)
    yield f'\n], "rule_sets": {json.dumps(rule_sets, ensure_ascii=False)}}}\n'


def is_export(head: bytes) -> bool:
    return bool(_OPENING.match(head[:HEAD].decode(json.detect_encoding(head), "ignore")))


def read_export(name: str, file: BinaryIO) -> Iterator[StoredFight]:
    """A file that is cut off gives no fight at all, since its rule sets are read first."""
    import ijson

    def items(prefix: str) -> Iterator[Any]:
        file.seek(0)
        encoding = json.detect_encoding(file.read(HEAD))  # a PowerShell redirect writes UTF-16
        file.seek(0)
        yield from ijson.items(_AsUtf8(file, encoding), prefix, use_float=True)

    try:
        if next(items(MARKER), None) is None:
            raise codec.MalformedError(f"it has no {MARKER}")
        if next(items(MARKER)) > FORMAT:
            raise PbpError(f"{name} was exported by a newer pbp. Upgrade pbp to add it.")
        (rule_sets,) = items("rule_sets")
        for fight in items("fights.item"):
            yield _checked(unpack(fight, rule_sets[fight["rule_set"]]))
    except (ijson.JSONError, ValueError, KeyError, TypeError, RecursionError) as error:
        cause = str(error).partition("\n")[0]
        raise PbpError(f"{name} is a damaged export ({cause}). Export it again.") from error


class _AsUtf8:
    def __init__(self, file: BinaryIO, encoding: str) -> None:
        self._file, self._decoder = file, codecs.getincrementaldecoder(encoding)()

    def read(self, size: int) -> bytes:
        return self._decoder.decode(self._file.read(size)).encode()


def _checked(record: StoredFight) -> StoredFight:
    numbers = [entry.post.number for entry in record.entries]
    if not record.key or not numbers or numbers != list(range(1, len(numbers) + 1)):
        raise codec.MalformedError("a fight lacks its key or some of its posts")
    return record
