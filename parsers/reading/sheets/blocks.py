"""Groups a text's entries into blocks, one a character, and finds where each begins and ends."""

import re
from dataclasses import dataclass, field

from parsers.reading.sheets import gear
from parsers.reading.sheets.entries import Entry
from parsers.reading.sheets.names import Title, read_title
from pbp.model.board import Vocabulary
from pbp.model.game import ATTRIBUTES, PHYSICAL, POINTS, Form

_HEADER = {"name", "player", "breed", "auspice", "tribe"}
_SENTENCE = re.compile(r"[.!?\"…]$|^[\"*]")
_GIFT_TEXT = re.compile(r"[A-Z][\w' -]{2,40}(?: ?\([^()]{0,40}\)(?:\.|$)|(?: ?\([^()]{0,40}\))?(?::| -) )")
_FIRST_PERSON = re.compile(r"\bI\b|\bmy\b")
_COST = re.compile(r"(?i)\b(?:rage|gnosis|willpower|wp)\b|^\W*\d")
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
        _claim_heading(block, entries, floor=blocks[index - 1].last + 1 if index else 0)
    for index, block in enumerate(blocks):
        ceiling = blocks[index + 1].first if index + 1 < len(blocks) else len(entries)
        _claim_tail(block, entries, ceiling, vocabulary)
    return blocks


def section_after(entry: Entry, section: str | None) -> str | None:
    """The label that the lines after `entry` come under."""
    if entry.fields and not any(rating.start > entry.fields[-1].end for rating in entry.ratings):
        return entry.fields[-1].label
    return "abilities" if entry.kind == "sheet" else section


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
        return entry.piece.after_blank or len(block.labels) > 2
    if labels & block.labels & _HEADER or ("player" in labels and block.rated and entry.piece.after_blank):
        return True
    repeated = entry.rated & block.rated
    if entry.title:
        another_form = form is not None and block.title is not None and block.title.names == entry.title.names
        return not another_form and (bool(repeated) or not block.formal)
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
    if block.formal or sheets_only:
        return True
    return not prose and not (block.rated and entry.rated and any(_is_heading(other) for other in gap))


def _is_heading(entry: Entry) -> bool:
    return entry.kind == "text" and entry.piece.after_blank


def _claim_heading(block: Block, entries: list[Entry], floor: int) -> None:
    """Takes in the section headings above the block, and the line above those if it is a name."""
    if block.title:
        return
    description = ""
    for index in range(block.first - 1, max(floor, block.first - 8) - 1, -1):
        entry, text = entries[index], entries[index].piece.text
        if entry.kind in ("heading", "forms") or text.lower() == "show":
            block.first = index
        elif "name" in block.labels or (entry.is_mechanics and not entry.piece.aside):
            return
        elif _describes(text) and not description and index > floor and read_title(entries[index - 1].piece.text):
            description = text
        else:
            title = read_title(text)
            if title and (title.sentence or not text.endswith(".") or text.istitle()):
                block.title = Title(title.names, f"{title.description} {description}", title.form)
                block.first = index
            return


def _describes(text: str) -> bool:
    """A line such as "Homid Ahroun of the Fianna", between a name and the ratings."""
    words = re.findall(r"[a-z]+", text.lower())
    kinds = {"homid", "metis", "lupus", "ragabash", "theurge", "philodox", "galliard", "ahroun", "kinfolk", "mortal"}
    return len(words) <= 10 and bool({*kinds, "human"}.intersection(words[:3]))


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
        if section == "gifts" and in_gift_text and not entry.piece.opens_line:
            belongs = entry.kind != "rolled"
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
    if entry.is_mechanics:
        return False
    if section == "prose":
        return listing or not entry.piece.opens_line
    if section == "gifts" and listing and not entry.piece.opens_line:
        return True
    if _UNKNOWN_TRAITS.fullmatch(text[:200]) and section in ("abilities", "detail"):
        return not re.match(r"(?i)init|soak|damage|attack|claw|bite", text)
    if listing and section in ("gifts", "weapons", "armor", "gear", "detail", "wounds", "specialties"):
        return not _SENTENCE.search(text) and (section != "gifts" or not _COST.search(text) or text.istitle())
    return lists_gear(text, vocabulary)


def lists_gear(text: str, vocabulary: Vocabulary) -> bool:
    """A line of nothing but weapons or armour with their figures, such as "Knife (Str+1 lethal), kevlar 3"."""
    items = gear.items(text)
    if not items or not re.search(r"\d", text) or re.search(r"(?i)\b(?:at|dex|dice|soaks?|with)\b.*\d", text):
        return False
    short = all(len(re.split(r"[(:\d+]", item)[0].split()) <= 3 for item in items)
    return short and all(
        gear.is_armor(item, vocabulary) or (gear.is_weapon(item, vocabulary) and re.search(r"(?i)\(|str ?\+", item))
        for item in items
    )


def _is_gift_text(entry: Entry) -> bool:
    text = entry.piece.text
    return entry.kind == "rules" or (
        entry.kind == "text" and bool(_GIFT_TEXT.match(text)) and not _FIRST_PERSON.search(text)
    )
