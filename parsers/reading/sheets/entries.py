"""Says what one piece of text is: part of a sheet, a fight's mechanics, or neither."""

import re
from typing import Literal, NamedTuple

from parsers.reading.sheets import features, lexicon
from parsers.reading.sheets.creatures import creature_in, is_lineage
from parsers.reading.sheets.fields import Field, find_fields
from parsers.reading.sheets.names import Title, read_title
from parsers.reading.sheets.pieces import Piece
from parsers.reading.sheets.ratings import Rating, find_ratings
from pbp.model.board import Vocabulary
from pbp.model.game import ATTRIBUTES, FORMS, PHYSICAL, POINTS, Form

EntryKind = Literal["sheet", "heading", "forms", "pool", "rules", "rolled", "declared", "text"]

_LONGEST = 2000  # a longer sentence is nobody's sheet
_ROLLED = re.compile(
    r"\b(?:round|turn) (?:\d|one\b|two\b)|\b(?:new|next) round|\dd10|(?<![a-z])d10|⇒"
    r"|\d ?(?:succ|suc\b|suce|sux|hits?\b|net\b)|\bbotch|[/÷] ?2 ?=|\bhalved|divided by"
    r"|\b\d{1,2}(?:, ?\d{1,2}){3}|\[\d{1,2}[, ]+\d|\bcarry\b|\brolled\b|\broll(?:s|ing)? (?:an? )?\d",
    re.IGNORECASE,
)
_DECLARED = re.compile(
    r"\b(?:spen(?:ds|ding|t)|burn(?:s|ing|ed|t)|us(?:es|ing))\b.{0,24}\b(?:rage|gnosis|willpower|wp)\b"
    r"|\b(?:rage|gnosis|willpower|wp) spent|\bactivat(?:es|ing|ed)\b|\bshift(?:s|ing|ed)\b|\bstatus\b|\bcurrently\b"
    r"|\b(?:takes?|took|soaks|heals) \d|\b(?:not|no|n't) (?:dodge|defen)|\b(?:is|are|starts?|now) in (?:homid|glabro|"
    r"crinos|hispo|lupus)|^(?:(?:st )?ruling|actions?|correction|edit|declare|declaration|spend|target) ?:|^\[.*\]$",
    re.IGNORECASE,
)
_RULES = re.compile(
    r"\b(?:the|a|an) (?:player|character|garou|werewolf|user)(?:'s)? [a-z]|^system ?:|^for example|\bper success"
    r"|\beach success",
    re.IGNORECASE,
)
_WORKED = re.compile(r"= ?\d|\dd10|⇒|\b\d{1,2}(?:, ?\d{1,2}){3}|\[\d{1,2}[, ]+\d|\bround \d", re.IGNORECASE)
_SUM = re.compile(r"[\w)] ?\+ ?[\w(]|= ?\d")
_DERIVED = re.compile(r"(?:soak|init\w*)(?: pool| rating)?[ :]{1,3}\+?\d{1,2}(?: dice)?", re.IGNORECASE)
_EQUATION = re.compile(r"= ?\d")
_ACTING = re.compile(r"\b(?:dice|diff\w*|vs|attacks?|attacking|soak\w*|damage|dmg|init\w*|roll\w*)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_RATED_WORD = re.compile(r"[^\W\d_][\w' -]{0,30}?[ :]{1,3}(?:\d|[●•○])")
_FORM_ROW = re.compile(r"(?:in )?(?:homid|glabro|crinos|hispo|lupus)\b", re.IGNORECASE)
_GROUP_HEADING = re.compile(r"(?i)[a-z]+ (?:attributes|abilities|traits|skills)\b")  # "Typical Attributes" is nobody
_FORM_FILLER = {*FORMS, "in", "form", "forms", "stats", "diff", "difficulty", "shift", "no", "change", "changes", "and"}


class Entry(NamedTuple):
    piece: Piece
    kind: EntryKind
    ratings: tuple[Rating, ...] = ()
    fields: tuple[Field, ...] = ()
    title: Title | None = None  # who the ratings are said to belong to
    form: Form | None = None  # the form that they are said to be in
    rest: str = ""  # what follows the first rating and is neither a rating nor a field

    @property
    def rated(self) -> set[str]:
        return {rating.trait for rating in self.ratings if rating.dots is not None}

    @property
    def is_mechanics(self) -> bool:
        return self.kind in ("rolled", "declared", "pool")


def shows_working(piece: Piece) -> bool:
    """Dice, a total or a round: what a move has, and a sheet's account of some rule has not."""
    return piece.aside or bool(_WORKED.search(piece.text))


def section_after(entry: Entry, section: str | None) -> str | None:
    """The label that the lines after `entry` come under."""
    if entry.fields and not any(rating.start > entry.fields[-1].end for rating in entry.ratings):
        return entry.fields[-1].label
    return "abilities" if entry.kind == "sheet" else section


def read_entry(piece: Piece, vocabulary: Vocabulary) -> Entry:
    text = piece.text
    if len(text) > _LONGEST:
        return Entry(piece, "text")
    traits = lexicon.traits(vocabulary)
    ratings = find_ratings(text, traits)
    fields = find_fields(text, ratings)
    ratings = [r for r in ratings if not any(field.start <= r.start < field.end for field in fields)]
    if not piece.in_tag and (entry := _as_sheet(piece, ratings, fields)):
        return entry
    if not piece.in_tag and is_lineage(text):
        return Entry(piece, "sheet", fields=tuple(Field(label, text, 0, len(text)) for label in ("breed", "auspice")))
    if not piece.in_tag and not piece.aside and features.is_all_figures(text):
        return Entry(piece, "sheet", rest=text)
    if _FORM_ROW.match(text) and not _ROLLED.search(text) and _only(text, traits, _FORM_FILLER):
        forms = lexicon.forms_in(text)
        heading = len(set(forms)) == 1 and not traits.first(text)
        return Entry(piece, "forms", form=forms[0] if heading and forms else None)
    return Entry(piece, _other_kind(piece, vocabulary))


def _other_kind(piece: Piece, vocabulary: Vocabulary) -> EntryKind:
    text = piece.text
    if _RULES.search(text) and not piece.aside:
        return "rules"
    if _ROLLED.search(text) or piece.aside:
        return "rolled"
    if _DERIVED.fullmatch(text):
        return "pool"
    if _SUM.search(text) and re.search(r"(?i)=|\bdex", text):
        bare = lexicon.of(vocabulary.weapons).pattern.sub(" ", text)
        if _only(bare, lexicon.traits(vocabulary), {*FORMS, *lexicon.listed("pool")}):
            return "pool"
        if _EQUATION.search(text):
            return "rolled"
    return "declared" if _DECLARED.search(text) else "text"


def _only(text: str, traits: lexicon.Wordings, allowed: set[str]) -> bool:
    return all(word.lower() in allowed for word in _WORD.findall(traits.pattern.sub(" ", text)))


def _as_sheet(piece: Piece, ratings: list[Rating], fields: list[Field]) -> Entry | None:
    parts: list[Rating | Field] = sorted([*ratings, *fields], key=lambda part: part.start)
    if not parts:
        return None
    text, lead = piece.text, piece.text[: parts[0].start]
    gaps = zip(parts, [*(part.start for part in parts[1:]), len(text)], strict=True)
    rest = ", ".join(gap for part, end in gaps if (gap := text[part.end : end].strip(" \t,;|.")))
    lead, figures = features.figures_at_the_end(lead)  # "Murk: Essence 14, Rage 6"
    rest = ", ".join(filter(None, (figures, rest)))
    rated = {rating.trait for rating in ratings if not rating.blank}
    if any(field.label == "pools" and field.value for field in fields[:1]) and not rated:
        return None
    unrated = " ".join([lead, rest, *(field.value for field in fields if field.label not in ("wounds", "prose"))])
    described = bool(fields) and fields[0].label in ("gifts", "prose") and bool(_RULES.search(text))
    if fields and fields[0].label in lexicon.FEATURES and not rated:
        described = not shows_working(piece)
    if not described and (_ROLLED.search(unrated) or _EQUATION.search(unrated) or _DECLARED.search(unrated.strip())):
        return _before_the_mechanics(piece, ratings)
    if lead.endswith("(") and re.match(r"\),? [a-z]", rest):
        return _before_the_mechanics(piece, ratings)
    if (
        not rated >= set(PHYSICAL)
        and not _is_an_enemy(lead, rest, rated)
        and not _mostly_ratings(lead, rest, rated, fields)
    ):
        return None
    if not rated and not any(field.value for field in fields):
        return None if _WORD.search(lead) else _heading(piece, ratings, fields)
    return _with_lead(Entry(piece, "sheet", tuple(ratings), tuple(fields), rest=rest), lead, rated)


def _is_an_enemy(lead: str, rest: str, rated: set[str]) -> bool:
    """A spirit's line has no Attributes to tell it by."""
    has_essence = len(rated.intersection(POINTS)) >= 2 and "essence" in features.stats_in(rest)
    return has_essence or (rated >= set(POINTS) and creature_in(lead) == "spirit")


def _heading(piece: Piece, ratings: list[Rating], fields: list[Field]) -> Entry:
    forms = lexicon.forms_in(piece.text)  # "Attributes (Crinos)"
    return Entry(piece, "heading", tuple(ratings), tuple(fields), form=forms[0] if len(forms) == 1 else None)


def _mostly_ratings(lead: str, rest: str, rated: set[str], fields: list[Field]) -> bool:
    if _ACTING.search(f"{lead} {rest}") or (_SUM.search(rest) and len(rated) < 2):
        return False
    return len(_WORD.findall(_RATED_WORD.sub("", rest))) <= 3 * len(rated) + len(fields)


def _with_lead(entry: Entry, lead: str, rated: set[str]) -> Entry | None:
    """What stands before the ratings may name a character or a form. Anything else makes the piece a sentence."""
    words = {word.lower() for word in _WORD.findall(lead)}
    forms = lexicon.forms_in(lead) or _forms_noted(entry)
    if words <= _FORM_FILLER or _GROUP_HEADING.match(entry.piece.text):
        form = forms[0] if len(set(forms)) == 1 else None
        return Entry(entry.piece, "sheet", entry.ratings, entry.fields, form=form, rest=entry.rest)
    is_block = bool(rated.intersection(ATTRIBUTES)) or any(f.label in ("breed", "type") for f in entry.fields)
    if (is_block or _is_an_enemy(lead, entry.rest, rated)) and (title := read_title(lead)):
        return Entry(
            entry.piece,
            "sheet",
            entry.ratings,
            entry.fields,
            title,
            title.form or next(iter(_forms_noted(entry)), None),
            entry.rest,
        )
    if _RATED_WORD.match(lead) and not lead.rstrip().endswith(":") and not rated <= set(POINTS):
        # A trait that pbp has no word for comes first: "Kailindo 3, Brawl 2".
        return Entry(entry.piece, "sheet", entry.ratings, entry.fields, rest=f"{lead}, {entry.rest}")
    return None


def _forms_noted(entry: Entry) -> list[Form]:
    """The form in "Strength 6, Dexterity 4, Stamina 5 (in Crinos)"."""
    return [form for rating in entry.ratings for form in lexicon.forms_in(rating.specialty or "")]


def _before_the_mechanics(piece: Piece, ratings: list[Rating]) -> Entry | None:
    """A whole stat block, where mechanics follow it in the same sentence."""
    run: list[Rating] = []
    for rating in ratings:
        if rating.blank or (run and _WORD.search(piece.text, run[-1].end, rating.start)):
            break
        run.append(rating)
    if not {rating.trait for rating in run} >= set(PHYSICAL) or run[-1].end >= len(piece.text):
        return None
    start, end = run[0].start, run[-1].end
    entry = _as_sheet(piece._replace(text=piece.text[:end]), run, [])
    if piece.text[start - 1 : start] == "(" and piece.text[end] == ")":
        start, end = start - 1, end + 1
    # The name is left out of the sheet's span, since it is the subject of what follows too.
    return entry and entry._replace(piece=entry.piece._replace(start=piece.start + start, end=piece.start + end))
