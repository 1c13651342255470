"""Groups a text's entries into blocks, one a character, and finds where each begins and ends."""

import re
from dataclasses import dataclass, field

from parsers.reading.sheets import gear, lexicon
from parsers.reading.sheets.creatures import creature_in
from parsers.reading.sheets.entries import Entry, section_after, shows_working
from parsers.reading.sheets.headings import distant_heading, heading_above
from parsers.reading.sheets.names import Title
from pbp.model.board import Vocabulary
from pbp.model.game import ATTRIBUTES, PHYSICAL, POINTS, Form

_HEADER = {"name", "player", "breed", "auspice", "tribe"}
_SENTENCE = re.compile(r"[.!?\"…]$|^[\"*]")
_GIFT_TEXT = re.compile(r"[A-Z][\w' -]{2,40}(?: ?\([^()]{0,40}\)(?:\.|$)|(?: ?\([^()]{0,40}\))?(?::| -) )")
_FIRST_PERSON = re.compile(r"\bI\b|\bmy\b")
_COST = re.compile(r"(?i)\b(?:rage|gnosis|willpower|wp)\b|^\W*\d")
_REMINDER = re.compile(r"(?i)\b(?:pp?g?\.? ?\d|page \d|or (?:more|less|fewer)|if|when|whenever|each|every|per)\b|\d\+")
_UNKNOWN_TRAITS = re.compile(r"(?:[A-Z][A-Za-z' -]{2,24}[ :]{1,3}(?:[1-5]|[●•○]{1,5})(?:[,; ]+|\.?$))+")


@dataclass(slots=True)
class Block:
    """Entries `first` to `last` of a text."""

    first: int
    last: int
    title: Title | None = None
    rated: set[str] = field(default_factory=set)
    labels: set[str] = field(default_factory=set)
    forms: set[Form | None] = field(default_factory=set)  # those that Physical Attributes were given for

    @property
    def formal(self) -> bool:
        """It has a sheet's header, so prose may come between its parts."""
        return bool(self.labels & {"name", "breed", "auspice"})


def find_blocks(entries: list[Entry], vocabulary: Vocabulary, *, sheets_only: bool) -> list[Block]:
    blocks = _group(entries, sheets_only)
    for index, block in enumerate(blocks):
        _claim_heading(block, blocks[index - 1] if index else None, entries, sheets_only)
    blocks = [block for block in blocks if block.first <= block.last]
    for index, block in enumerate(blocks):
        ceiling = blocks[index + 1].first if index + 1 < len(blocks) else len(entries)
        _claim_tail(block, entries, ceiling, vocabulary)
    return blocks


def _group(entries: list[Entry], sheets_only: bool) -> list[Block]:
    blocks: list[Block] = []
    form: Form | None = None
    for index, entry in enumerate(entries):
        if entry.kind != "sheet":
            form = entry.form or (form if entry.kind == "heading" else None)
            continue
        form = entry.form or form
        gap = entries[blocks[-1].last + 1 : index] if blocks else []
        if not blocks or _starts_another(blocks[-1], entry, form) or not _bridges(blocks[-1], gap, entry, sheets_only):
            blocks.append(Block(index, index, entry.title))
        block = blocks[-1]
        block.last = index
        block.rated |= entry.rated
        block.labels |= {field.label for field in entry.fields if field.value}
        if entry.rated.intersection(PHYSICAL):
            block.forms.add(form)
    return blocks


def _starts_another(block: Block, entry: Entry, form: Form | None) -> bool:
    labels = {field.label for field in entry.fields if field.value}
    if "name" in labels and (block.rated or block.title):
        return True
    if "name" in labels and "name" in block.labels:  # "Human name:" under "Name:" is the same character
        return entry.piece.after_blank or len(block.labels) > 2 or entry.piece.text.lower().startswith("name")
    if labels & block.labels & _HEADER or ("player" in labels and block.rated and entry.piece.after_blank):
        return True
    repeated = entry.rated & block.rated
    if entry.title:
        another_form = form is not None and block.title is not None and block.title.names == entry.title.names
        is_an_enemy = bool(block.rated and creature_in(f"{entry.title.names[0]}, {entry.title.description}"))
        return not another_form and (bool(repeated) or not block.formal or is_an_enemy)
    if form is not None and repeated.intersection(ATTRIBUTES):
        return False
    return bool(repeated.intersection((*ATTRIBUTES, *POINTS)))


def _bridges(block: Block, gap: list[Entry], entry: Entry, sheets_only: bool) -> bool:
    """Whether the sheet goes on after `gap`, the entries since its last rating or field."""
    if sheets_only and block.formal:
        return True
    if entry.piece.aside and not entry.rated.intersection(ATTRIBUTES) and entry.piece.opens_line:
        return False
    if any(other.kind == "rolled" or (other.kind == "declared" and other.piece.opens_line) for other in gap):
        return False
    prose = [other for other in gap if other.kind in ("text", "declared") and _SENTENCE.search(other.piece.text)]
    if prose and not entry.fields and any(rating.left is not None for rating in entry.ratings):
        return False  # a tally, after some story
    if prose and not entry.rated and any(other.piece.after_spoiler for other in prose):
        return False  # the story has begun
    if block.formal or sheets_only:
        return True
    return not prose and not (block.rated and entry.rated and any(_is_heading(other) for other in gap))


def _is_heading(entry: Entry) -> bool:
    return entry.kind == "text" and entry.piece.after_blank


def _claim_heading(block: Block, before: Block | None, entries: list[Entry], sheets_only: bool) -> None:
    floor = before.last + 1 if before else 0
    has_name = "name" in block.labels
    block.first, block.title = heading_above(entries, block.first, floor, block.title, has_name=has_name)
    if block.title or has_name or not (sheets_only or block.formal):
        return
    # A background under the heading may have been taken for the end of the sheet before.
    if before:
        floor = 1 + max((at for at in range(before.first, floor) if entries[at].rated), default=before.first - 1)
    if found := distant_heading(entries, block.first, floor, or_first_line=sheets_only and not floor):
        block.first, block.title = found
        if before:
            before.last = min(before.last, block.first - 1)


def _claim_tail(block: Block, entries: list[Entry], ceiling: int, vocabulary: Vocabulary) -> None:
    """Takes in what follows the last rating or field for as long as it is plainly the sheet's."""
    section = section_after(entries[block.last], None)
    listing = False  # the section's heading stood alone, so its items are on the lines below
    in_gift_text = False
    for index in range(block.last + 1, ceiling):
        entry, follows_heading = entries[index], entries[index - 1].kind == "heading"
        if entry.kind == "heading":
            section, listing = section_after(entry, section), bool(entry.fields)
            if entry.ratings and not entry.piece.after_blank and (len(entry.ratings) > 1 or ":" in entry.piece.text):
                block.last = index
            continue
        if entry.piece.after_spoiler and _SENTENCE.search(entry.piece.text):
            return
        if section == "gifts" and in_gift_text and not entry.piece.opens_line:
            belongs = entry.kind != "rolled"
        elif section in ("prose", *lexicon.FEATURES) and _is_a_note(entry, listing):
            belongs = True
        elif entry.kind == "pool":
            belongs = _is_ready_made(block, entries, index, section)
        elif entry.kind == "forms":
            belongs = entry.form is None or bool(re.search(r"\d", entry.piece.text))
        elif entry.piece.after_blank and not follows_heading:
            belongs = section == "gifts" and _is_gift_text(entry)
        else:
            belongs = _continues(entry, section, listing, vocabulary)
        if not belongs:
            return
        block.last = index
        in_gift_text = _is_gift_text(entry) if entry.piece.opens_line else in_gift_text


def _is_a_note(entry: Entry, listing: bool) -> bool:
    """A reminder of a rule may speak of successes and Rage, and is still no move."""
    piece = entry.piece
    if shows_working(piece):
        return False
    reminds = bool(_REMINDER.search(piece.text)) and not _FIRST_PERSON.search(piece.text)
    return piece.bullet or (reminds and (listing or not piece.opens_line))


def _is_ready_made(block: Block, entries: list[Entry], index: int, section: str | None) -> bool:
    """A sum with no target and no result is the sheet's, unless dice for it follow."""
    piece = entries[index].piece
    if section == "pools" or "pools" in piece.text.lower():
        return True
    rolled_next = any(
        after.kind == "rolled" and not after.piece.after_blank for after in entries[index + 1 : index + 2]
    )
    is_initiative = piece.text.lower().startswith("init") and not any(
        other.kind == "pool" for other in (entries[index - 1], *entries[index + 1 : index + 2])
    )
    return block.formal and not (piece.after_blank or rolled_next or is_initiative)


def _continues(entry: Entry, section: str | None, listing: bool, vocabulary: Vocabulary) -> bool:
    text = entry.piece.text
    if section == "gifts" and _is_gift_text(entry):
        return listing or len(text.partition(":")[2].split() or text.split()) > 3  # "Razor Claws: 1 Rage" is a spend
    if listing and section in lexicon.FEATURES and _GIFT_TEXT.match(text) and entry.kind in ("text", "rules"):
        return not _FIRST_PERSON.search(text)
    if entry.is_mechanics:
        return False
    if section == "prose":
        return listing or not entry.piece.opens_line
    if section == "gifts" and listing and not entry.piece.opens_line:
        return True
    if _UNKNOWN_TRAITS.fullmatch(text[:200]) and section in ("abilities", "detail"):
        return not re.match(r"(?i)init|soak|damage|attack|claw|bite", text)
    if listing and section in (*lexicon.LISTS, "detail", "wounds"):
        return not _SENTENCE.search(text) and (section != "gifts" or not _COST.search(text) or text.istitle())
    return lists_gear(text, vocabulary)


def lists_gear(text: str, vocabulary: Vocabulary) -> bool:
    """A line of nothing but weapons or armour with their figures, such as "Knife (Str+1 lethal), kevlar 3"."""
    items = gear.items(text)
    if not items or not re.search(r"\d", text) or re.search(r"(?i)\b(?:at|dex|dice|soaks?|with)\b.*\d", text):
        return False
    short = all(len(re.split(r"[(:\d+]", item)[0].split()) <= 3 for item in items)
    return short and all(
        gear.is_armor(item, vocabulary)
        or (gear.is_weapon(item, vocabulary) and re.search(r"(?i)\(|str ?\+|\d[lba]$", item))
        for item in items
    )


def _is_gift_text(entry: Entry) -> bool:
    text = entry.piece.text
    return entry.kind == "rules" or (
        entry.kind == "text" and bool(_GIFT_TEXT.match(text)) and not _FIRST_PERSON.search(text)
    )
