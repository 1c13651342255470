"""Finds traits and their ratings in one piece of a sheet: "Melee (Klaives) 4", "STR ●●●○○", "Rage 3/5"."""

import re
from typing import NamedTuple

from parsers.reading.sheets.dots import DOTS as _DOTS
from parsers.reading.sheets.dots import FULL as _FULL
from parsers.reading.sheets.dots import count
from parsers.reading.sheets.lexicon import Wordings, is_ability, listed
from pbp.model.game import FORMS, PHYSICAL, POINTS

_NUMBER = r"(?!0[0o]+(?![/\d]))\d{1,2}(?![\d%]|d\d|\.\d|(?:st|nd|rd|th)\b)"
_WORD = r"(?a:zero|one|two|three|four|five|six|seven|eight|nine|ten)\b"
_NOTE = r"\([^()]{1,60}\)|\[[^\[\]]{1,60}\]"
_RATING = re.compile(
    r"(?:[ _](?P<state>current|temp|temporary|left|remaining|max|maximum|perm|permanent)(?![a-z]))?"
    rf"(?:[ \t]{{0,8}}(?P<before>\([^()\d{_FULL}*]{{2,60}}\)|\[[^\[\]\d{_FULL}*]{{2,60}}\]))?"
    rf"(?:[ \t:=|._]|-(?!\d)|(?<=\w)-|(?<= )(?:of|is|at|rating|x(?=\d))){{0,60}}(?P<open>[(\[])?"
    rf"(?:(?P<number>{_NUMBER})|(?P<word>{_WORD})|(?P<dots>{_DOTS}))"
    rf"(?P<more>(?!(?:-\d){{4}})(?: ?/ ?{_NUMBER}| (?:out )?of {_NUMBER}){{0,4}}|(?:-\d){{4}})"
    rf"(?:(?:-| or | ?(?:-+>|→) ?)(?P<other>{_NUMBER})(?!-| ?[a-z]))?(?(open)[)\]])"
    rf"(?: dots?\b| ?(?P<drawn>{_DOTS})(?<![a-z]))?(?:[ \t]{{0,3}}(?P<after>{_NOTE}))?",
    re.IGNORECASE,
)
_RATING_FIRST = re.compile(
    rf"(?:(?P<number>{_NUMBER})|(?P<dots>{_DOTS})|\b(?P<word>{_WORD})(?= dot| in))(?: dots?)?(?: in| of)? {{1,2}}$",
    re.IGNORECASE,
)
_IN_A_FORM = re.compile(rf"(?i)\b(?:{'|'.join(FORMS)})\b|^\d+(?: ?[/,] ?\d+){{2,}}$")
_NOTED_FIGURE = re.compile(r"(?i)([+-]?)(\d{1,2})(?: (?:with|w/|from|for|after|incl)\b.*|(?<=[+-]\d) .*)?")
_BLANK = re.compile(rf"(?: ?(?:{_NOTE}))?[ :._-]{{0,30}}(?:$|[,;|\t]|(?<=  ))")
_OPERATOR_AFTER = re.compile(r"\s{0,3}(?:[+×÷]|=\s{0,3}\d|plus\b)")
_LEFT = re.compile(r"\b(?:current|temp|temporary|left|remaining|now)\b", re.IGNORECASE)
_POINT_QUALIFIER = re.compile(r"\b(?:current|temp|temporary|permanent|perm|max)[._]?[ _]$", re.IGNORECASE)


class Rating(NamedTuple):
    trait: str
    start: int
    end: int
    dots: int | None = None  # None when the sheet leaves it blank, or gives only the points left
    left: int | None = None
    specialty: str | None = None
    marks: str = ""  # the figure as written, since what "OOOOO" means depends on the rest of the sheet
    others: tuple[int, ...] = ()  # what else the words may mean
    note: str = ""  # a remark with a figure in it, which was not understood
    words: str = ""

    @property
    def blank(self) -> bool:
        return self.dots is None and self.left is None


def find_ratings(text: str, traits: Wordings) -> list[Rating]:
    """The free-standing ratings of `text`. A trait that is a term of a sum has none."""
    named = [(match, trait) for match in traits.pattern.finditer(text) if (trait := traits.meaning(match[0]))]
    if backwards := _ratings_first(text, named):
        return backwards
    found: list[Rating] = []
    for index, (match, trait) in enumerate(named):
        if found and match.start() < found[-1].end:
            continue
        following = named[index + 1][0].start() if index + 1 < len(named) else len(text)
        rating = _rated(text, match, trait) or _unrated(text, match, trait, following)
        if rating and not _in_a_sum(text, rating):
            found.append(rating._replace(words=text[rating.start : rating.end].strip()))
    return found


def _ratings_first(text: str, named: list[tuple[re.Match[str], str]]) -> list[Rating]:
    """The order of "3 Strength, 2 Dexterity", which holds only if every trait has a figure before it."""
    if not named or _RATING.match(text, named[-1][0].end()):
        return []
    found = []
    for match, trait in named:
        figure = _RATING_FIRST.search(text, max(0, match.start() - 24), match.start())
        if not figure:
            return []
        words = text[figure.start() : match.end()]
        found.append(
            Rating(trait, figure.start(), match.end(), _figure(figure), marks=figure["dots"] or "", words=words)
        )
    # A lone "2 Rage" is a cost, and "Fomor 2 Dodge" is somebody's defence.
    if len(found) == 1 and " dot" not in found[0].words and (found[0].start > 0 or found[0].trait in POINTS):
        return []
    return [] if any(_in_a_sum(text, rating) for rating in found) else found


def _rated(text: str, name: re.Match[str], trait: str) -> Rating | None:
    match = _RATING.match(text, name.end())
    if not match:
        return None
    first = _figure(match)
    figures = [first, *map(int, re.findall(r"\d+", match["more"]))]
    notes = [note[1:-1].strip() for note in (match["before"], match["after"]) if note]
    others = [int(match["other"])] if match["other"] else []
    if len(match["drawn"] or "") > 1 and not match["dots"] and not match["more"] and trait not in POINTS:
        others.append(count(match["drawn"]))  # "3 ●●○○○"; a lone bullet only parts two ratings
    rating = Rating(trait, name.start(), match.end(), first, marks=match["dots"] or match["number"] or "")
    if trait in POINTS:
        return _points(text, rating._replace(others=tuple(others)), figures, [*notes, match["state"] or ""])
    counted = [note for note in notes if re.search(r"\d", note)]
    if trait in PHYSICAL:
        # No form lowers a Physical Attribute, so of "7/3" or "7 (3 in Homid)" the least is Homid's.
        homid = [note for note in counted if re.fullmatch(r"(?i)(?:homid:? )?\d(?: (?:in )?homid)?", note)]
        rating = rating._replace(dots=min(*figures, *(int(re.sub(r"\D", "", note)) for note in homid), first))
        counted = [note for note in counted if note not in homid]
    elif len(figures) == 2 and figures[1] not in (5, 10):  # "2/5" is out of five
        others.append(figures[1])
    for note in (note for note in counted if not _IN_A_FORM.search(note)):
        if noted := _NOTED_FIGURE.fullmatch(note):
            others.append(max(0, int(noted[1] + noted[2]) + (first if noted[1] else 0)))
        else:
            rating = rating._replace(note=note)
    specialty = next((note for note in notes if not re.search(r"\d", note)), None)
    return rating._replace(specialty=specialty and re.sub(r"(?i)^spec\w*[:.]? ", "", specialty), others=tuple(others))


def _figure(match: re.Match[str]) -> int:
    if match["dots"]:
        return count(match["dots"])
    return int(match["number"]) if match["number"] else listed("numbers").index(match["word"].casefold())


def _points(text: str, rating: Rating, figures: list[int], notes: list[str]) -> Rating:
    qualifier = _POINT_QUALIFIER.search(text, max(0, rating.start - 12), rating.start)
    if qualifier:
        rating = rating._replace(start=qualifier.start())
    if len(figures) > 1:
        return rating._replace(dots=max(figures), left=min(figures))
    for note in [*notes, qualifier[0] if qualifier else ""]:
        if _LEFT.search(note):
            figure = re.search(r"\d{1,2}", note)
            return rating._replace(left=int(figure[0])) if figure else rating._replace(dots=None, left=rating.dots)
    for note in (note for note in notes if re.search(r"\d", note)):
        # "Rage 5 (3)" does not say which is the rating and which is what is left.
        rating = rating._replace(others=(int(note),)) if re.fullmatch(r"\d\d?", note) else rating._replace(note=note)
    return rating


def _unrated(text: str, name: re.Match[str], trait: str, following: int) -> Rating | None:
    """A trait that is listed with no rating. An abbreviation alone is more likely some other word."""
    if is_ability(trait) and len(name[0]) < min(len(trait), 4):
        return None
    if not text[name.end() : min(following, name.end() + 40)].strip():
        return Rating(trait, name.start(), name.end())
    blank = _BLANK.match(text, name.end())
    return Rating(trait, name.start(), blank.end()) if blank else None


def _in_a_sum(text: str, rating: Rating) -> bool:
    before = text[max(0, rating.start - 6) : rating.start].rstrip()
    return before.endswith(("+", "plus")) or bool(_OPERATOR_AFTER.match(text, rating.end))
