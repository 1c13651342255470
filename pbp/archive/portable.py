"""The JSON export: everything about some fights, in a form that every later release must be able to add back."""

import json
import re
from collections.abc import Iterable

from pbp.archive import codec
from pbp.archive.packing import pack, unpack
from pbp.archive.record import Record
from pbp.model.errors import PbpError

FORMAT = 1
MARKER = "pbp_export"


def as_export(records: Iterable[Record]) -> str:
    fights, rule_sets = [], {}
    for record in records:
        data, digest = pack(record)
        fights.append(data | {"rule_set": digest})
        rule_sets[digest] = record.tables
    return json.dumps({MARKER: FORMAT, "fights": fights, "rule_sets": rule_sets}, ensure_ascii=False, indent=1) + "\n"


def is_export(content: bytes) -> bool:
    # Without its zero bytes, UTF-16 (which a PowerShell redirect writes) reads as ASCII does.
    plain = content.replace(b"\0", b"").removeprefix(b"\xef\xbb\xbf").lstrip(b"\xff\xfe \t\r\n")
    return plain.startswith(b"{") and re.search(rb'[{,]\s*"pbp_export"\s*:', plain) is not None


def read_export(name: str, content: bytes) -> list[Record]:
    try:
        data = json.loads(content)
        if data[MARKER] > FORMAT:
            raise PbpError(f"{name} was exported by a newer pbp. Upgrade pbp to add it.")
        return [_checked(unpack(fight, data["rule_sets"][fight["rule_set"]])) for fight in data["fights"]]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise PbpError(f"{name} is a damaged export ({error}). Export it again.") from error


def _checked(record: Record) -> Record:
    numbers = [entry.post.number for entry in record.entries]
    if not record.key or not numbers or numbers != list(range(1, len(numbers) + 1)):
        raise codec.MalformedError("a fight lacks its key or some of its posts")
    return record
