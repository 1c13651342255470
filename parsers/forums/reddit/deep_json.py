"""JSON of any depth. A chain of replies nests five levels a comment, and `json` recurses for each."""

import json
import re
from typing import Any

from pbp.model.errors import PbpError

_MARK = re.compile(r"[\s,:]*+(.?)", re.S)


def load_json(text: str) -> Any:
    """Like `json.loads`, and raises ValueError as that does."""
    decoder = json.JSONDecoder(strict=False)
    try:
        return decoder.decode(text)
    except RecursionError:
        return _load_deep(text, decoder)


def load_json_lines(text: str, name: str) -> list[Any] | None:
    """One object a line. None if the first line is no object, so that the text is something else."""
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            rows += [load_json(line)] if line.strip() else []
        except ValueError:
            if not rows:
                return None
            raise PbpError(f"Line {number} of {name} is JSON that is cut off or damaged. Mend or remove it.") from None
    return rows if isinstance(rows[0], dict) else None


def _load_deep(text: str, decoder: json.JSONDecoder) -> Any:
    stack: list[list[Any]] = [[]]  # the items of each open array, or the keys and values of each open object
    position = 0
    while (mark := _MARK.match(text, position)) and mark[1]:
        position = mark.end()
        if mark[1] in "[{":
            stack.append([])
        elif mark[1] in "]}" and len(stack) > 1:
            items = stack.pop()
            stack[-1].append(items if mark[1] == "]" else _as_object(items))
        else:
            value, position = decoder.raw_decode(text, mark.start(1))
            stack[-1].append(value)
    if len(stack) > 1 or len(stack[0]) != 1:
        raise ValueError("unbalanced JSON")
    return stack[0][0]


def _as_object(items: list[Any]) -> dict[str, Any]:
    if not all(isinstance(key, str) for key in items[::2]):
        raise ValueError("a key is not a string")
    return dict(zip(items[::2], items[1::2], strict=True))
