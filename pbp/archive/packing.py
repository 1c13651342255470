"""A record as plain data. Many fights share one rule set, so its tables are kept apart, under their digest."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pbp.archive.record import StoredFight
from pbp.files import codec


def pack(record: StoredFight) -> tuple[dict[str, Any], str]:
    """The record without its tables, and their digest."""
    data = codec.encode(replace(record, tables={}))
    del data["tables"]
    return data, hashlib.sha256(json.dumps(record.tables, sort_keys=True).encode()).hexdigest()[:16]


def unpack(data: Mapping[str, Any], tables: object) -> StoredFight:
    return codec.decode(StoredFight, {**data, "tables": tables})
