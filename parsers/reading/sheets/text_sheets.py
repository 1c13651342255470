"""From text to sheets: cut it up, read each piece, group the pieces, and keep the groups that are sheets."""

import re
from collections.abc import Iterator

from parsers.reading.sheets import lexicon
from parsers.reading.sheets.blocks import Block, find_blocks
from parsers.reading.sheets.context import read_entries
from parsers.reading.sheets.draft import SheetDraft
from parsers.reading.sheets.entries import Entry
from parsers.reading.sheets.found import FoundSheet
from parsers.reading.sheets.layout import untabled, unwrapped
from parsers.reading.sheets.pieces import cut
from parsers.reading.sheets.traits import HIGHEST_HOMID
from pbp.model.board import Vocabulary
from pbp.model.game import ATTRIBUTES, PHYSICAL, POINTS

_ORNAMENT = " *_#|="
_SPOILER_OPENS = re.compile(r"\[spoiler[\]=]", re.IGNORECASE)
_SPOILER_CLOSES = re.compile(r"\s*\[/spoiler\]", re.IGNORECASE)


def assemble(text: str, author: str | None, vocabulary: Vocabulary, sheets_only: bool) -> Iterator[FoundSheet]:
    pieces = untabled(unwrapped(cut(text), vocabulary), lexicon.traits(vocabulary))
    entries = read_entries(pieces, vocabulary, sheets_only)
    covered = 0
    blocks = find_blocks(entries, vocabulary, sheets_only=sheets_only)
    drafts = [
        (block, SheetDraft.of(entries[block.first : block.last + 1], block.title, vocabulary)) for block in blocks
    ]
    kept = [(block, draft) for block, draft in drafts if _is_a_sheet(block, draft, sheets_only)]
    for index, (block, draft) in enumerate(kept):
        own = entries[block.first : block.last + 1]
        if sheets_only:  # nothing else will read what follows the sheet
            ceiling = kept[index + 1][0].first if index + 1 < len(kept) else len(entries)
            draft.read_leftovers(entries[block.last + 1 : ceiling])
        start, end = _span(text, own)
        brief = not block.formal and sum(entry.piece.opens_line and entry.kind == "sheet" for entry in own) <= 1
        start, covered = max(start, covered), end
        for name in draft.names or (author or "",):
            yield FoundSheet(draft.sheet(name, author, brief=brief), start, end, bool(draft.names), brief)


def _is_a_sheet(block: Block, draft: SheetDraft, sheets_only: bool) -> bool:
    """A fight's posts state traits too. What tells a sheet is that it gives those which no one roll needs."""
    attributes = block.rated.intersection(ATTRIBUTES)
    abilities = block.rated - attributes - set(POINTS)
    described = bool(block.labels & {"breed", "auspice", "type"})
    is_tally = any(rating.left is not None for _, rating in draft.ratings)
    if block.title and not is_tally and _is_an_enemy(block, draft):
        return True
    if sheets_only and draft.names and (block.formal or described):
        return bool(block.rated) or "breed" in block.labels
    if draft.names and (block.formal or described):
        enough = len(attributes) >= 2 and len(attributes | abilities) >= 3
        return enough or (described and bool(block.rated) and not is_tally)
    whole = attributes >= set(PHYSICAL)
    if not draft.names:
        in_homid = bool(block.forms & {None, "homid"})
        return whole and in_homid and (len(abilities) >= 2 or block.formal or (sheets_only and bool(abilities)))
    shifted = any((rating.dots or 0) > HIGHEST_HOMID for _, rating in draft.ratings if rating.trait in PHYSICAL)
    if is_tally or shifted or not block.forms & {None, "homid"}:  # "Wren: Str 7, Dex 4, Sta 6" only reports a shift
        return whole and bool(abilities)
    return whole or (len(attributes.intersection(PHYSICAL)) == 2 and len(block.rated) >= 5)


def _is_an_enemy(block: Block, draft: SheetDraft) -> bool:
    """A line that says what its subject is needs fewer traits, and may have higher ones."""
    creature, points = draft.creature(brief=True), block.rated.intersection(POINTS)
    if creature == "spirit" and len(points) >= (2 if "essence" in draft.belongings.stats else 3):
        return True
    if creature in ("garou", "black spiral dancer"):
        return False
    # No one roll has two Abilities and armour.
    abilities, has = block.rated.difference(ATTRIBUTES, POINTS), draft.belongings
    if "dexterity" in block.rated and len(abilities) >= 2 and has.armor and has.weapons:
        return True
    if creature is None:
        return False
    has_powers = any(feature.kind == "power" for feature in has.features)
    return block.rated >= set(PHYSICAL) or (has_powers and len(block.rated) >= 3) or len(abilities) >= 2


def _span(text: str, entries: list[Entry]) -> tuple[int, int]:
    start, end = entries[0].piece.start, entries[-1].piece.end
    while start and text[start - 1] in _ORNAMENT:
        start -= 1
    while end < len(text) and text[end] in _ORNAMENT:
        end += 1
    inside = text[start:end]
    # A spoiler that opens within the sheet ends with it.
    unclosed = len(_SPOILER_OPENS.findall(inside)) > inside.lower().count("[/spoiler]")
    closing = _SPOILER_CLOSES.match(text, end) if unclosed else None
    return start, closing.end() if closing else end
