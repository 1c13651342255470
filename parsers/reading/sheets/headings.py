"""Finds the name above a block of ratings."""

import re

from parsers.reading.sheets.creatures import creature_in, only_describes
from parsers.reading.sheets.entries import Entry
from parsers.reading.sheets.lexicon import listed, table
from parsers.reading.sheets.names import Title, read_title


def heading_above(
    entries: list[Entry], first: int, floor: int, title: Title | None, *, has_name: bool
) -> tuple[int, Title | None]:
    """Where a block starts with the section headings above it, and with the line above those if it is a name."""
    if title:
        return _over_a_description(entries, first, floor, title)
    description = ""
    for index in range(first - 1, max(floor, first - 8) - 1, -1):
        entry, text = entries[index], entries[index].piece.text
        if entry.kind in ("heading", "forms") or text.lower() == "show":
            first = index
        elif has_name or (entry.is_mechanics and not entry.piece.aside):
            break
        elif _describes(text) and not description and index > floor and read_title(entries[index - 1].piece.text):
            description = text
        else:
            found = read_title(text)
            # "Mastiff: tainted. Str 4" is all one line, so its full stop ends no story.
            leads_in = found and found.description.startswith(":") and not entries[index + 1].piece.opens_line
            if found and (found.sentence or leads_in or not text.endswith(".") or text.istitle()):
                return index, Title(found.names, f"{found.description}, {description}", found.form)
            break
    return first, None


def distant_heading(entries: list[Entry], first: int, floor: int, *, or_first_line: bool) -> tuple[int, Title] | None:
    """A name that is set off as a heading, with a background between it and the ratings."""
    for index in range(first - 1, floor - 1, -1):
        entry = entries[index]
        if entry.kind == "rolled":
            break
        opens = or_first_line and index == 0 and entry.piece.text[-1:] not in ".!?,"
        if entry.kind == "text" and (entry.piece.framed or entry.piece.in_tag or opens):
            title = read_title(entry.piece.text)
            if title and title.names[0][0].isupper():
                return index, title
    return None


def _over_a_description(entries: list[Entry], first: int, floor: int, title: Title) -> tuple[int, Title]:
    """In "[spoiler=Rigger]fomor; Str 6", what stands before the ratings is no name."""
    piece, name = entries[first].piece, title.names[0]
    is_called_so = name.istitle() and piece.text.startswith(f"{name}:")
    if first > floor and len(title.names) == 1 and only_describes(name) and not is_called_so and not name[-1].isdigit():
        above = entries[first - 1].piece
        if (above.in_tag or above.framed) and (found := read_title(above.text)):
            return first - 1, Title(found.names, f"{found.description}, {name}{title.description}", title.form)
    return first, title


def _describes(text: str) -> bool:
    """A line such as "Fianna Kinfolk, and proud of it", between a name and the ratings."""
    words = re.findall(r"[a-z]+", text.lower())
    kinds = {"homid", "metis", "lupus", *listed("auspices")}
    opening = " ".join(words[:3])
    is_said = kinds.intersection(words[:3]) or table("creatures").pattern.match(opening) or creature_in(opening)
    return len(words) <= 10 and bool(is_said) and not re.search(r"\d", text)
