"""Reads totems, merits, fetishes and powers as they are written, and the figures that only an enemy has."""

import re

from parsers.reading.sheets import gear, lexicon
from parsers.reading.sheets.dots import FULL, count
from pbp.model.board import Vocabulary
from pbp.model.game import POINTS
from pbp.model.sheet import FeatureKind, SheetFeature

_NAME_ENDS = re.compile(rf"[(\[:=,]| - |\. | [x×] ?\d| [+-]?\d| ?[{FULL}]")
_EXPLAINED = re.compile(r"[^,;(]{1,40}?(?: ?\([^()]{0,60}\))?(?:: | - )")
_EFFECT = re.compile(
    r"(?i)[+-] ?\d|\d(?!\d?x? (?-i:[A-Z]))"
    r"|(?:level|lvl|gnosis|diff\w*|str)\W{1,3}\d|(?:which|who|so|but|gives?|grants?|adds?|mine|all dedicated)\b"
)
_SIGNED = re.compile(r"(?:\+ ?|(?<![\w(])-)\d(?!\d)")
_RATING = re.compile(rf"[ :(]*(?:(\d{{1,2}})(?![\d/]| ?(?:pts?|points?|dice|die)\b)|([{FULL}]+))")
_STAT_FIGURE = re.compile(r"[ :=]*(\d{1,3})(?:st|nd|rd|th)?(?: ?/ ?(\d{1,3}))?(?: dice)?[ .]*(?:\([^()\d]*\))?")


def read_features(kind: FeatureKind, text: str) -> list[SheetFeature]:
    """The items of a list, or the one item that a line explains."""
    written: list[str] = []
    for part in text.split(";"):
        if _EXPLAINED.match(part.strip()) and (written or not part.count("(") > part.count(")")):
            written.append(part.strip())
        elif text.count("(") and part.count("(") != part.count(")"):  # the semicolon is inside brackets
            written = _listed(text)
            break
        else:
            written += _listed(part)
    # "Totem: 3" is a Background's rating, and names nothing.
    return [feature for words in written if (feature := read_feature(kind, words)).name]


def _listed(text: str) -> list[str]:
    written: list[str] = []
    for item in gear.split(text, at_and=False):
        if written and _EFFECT.match(item):
            written[-1] += f", {item}"
        elif not gear.is_nothing(item):
            written.append(item)
    return written


def read_feature(kind: FeatureKind, words: str) -> SheetFeature:
    name = _NAME_ENDS.split(f" {re.sub(r'^[0-9]+ ?[x×]? (?=[A-Za-z])', '', words)}", maxsplit=1)[0].strip(" .")
    if not name and (named := re.search(r"\(([^\W\d][^()]*)\)", words)):  # "3 (Fenris)"
        name = named[1]
    if not name and re.search(r"[^\W\d_]{3}", words) and re.match(r"[+-]", words):  # "+1 Dexterity", from no one named
        name = words
    if kind == "fetish" and re.search(r"(?i)\btalens?\b", words):
        kind = "talen"
    if kind == "merit or flaw" and (which := re.search(r"(?i)[(\[][^()]*\b(merit|flaw)\b", words)):
        kind = "merit" if which[1].lower() == "merit" else "flaw"
    rated = _RATING.match(words, len(name)) if kind == "power" and words.startswith(name) else None
    dots = (int(rated[1]) if rated[1] else count(rated[2])) if rated else None
    return SheetFeature(kind, name, words, dots, {} if kind in ("gear", "talen", "fetish") else _bonuses(words))


def _bonuses(words: str) -> dict[str, int]:
    """From "+1 Dex, +2 Brawl", "Sta +1", or "+1 to one Physical (Dex)"."""
    traits, bonuses = lexicon.traits(Vocabulary()), {}
    parts = re.split(r"[,;]| and ", words) if len(_SIGNED.findall(words)) > 1 else [words]
    for part in parts:
        named = {traits.meaning(word[0]) for word in traits.pattern.finditer(part)} - {None, *POINTS}
        named |= {"soak"} if re.search(r"(?i)\bsoak\b", part) else set()
        figures = _SIGNED.findall(part)
        if len(named) == len(figures) == 1 and not re.search(r"(?i)\bdiff|\bdamage|\bdmg|\bagg|\blethal", part):
            bonuses[str(named.pop())] = int(figures[0].replace(" ", ""))
    return bonuses


def read_stat(item: str) -> tuple[str, int] | None:
    """From "Essence 18" or "7 health". Of "12/18", the whole."""
    stats = lexicon.table("stats")
    word = stats.pattern.search(item)
    if not word or (word.start() and word.end() < len(item)):
        return None
    figure = _STAT_FIGURE.fullmatch(item[: word.start()] or item[word.end() :])
    stat = stats.meaning(word[0])
    return (stat, max(int(figure[1]), int(figure[2] or 0))) if figure and stat else None


def stats_in(text: str) -> dict[str, int]:
    return dict(filter(None, map(read_stat, gear.split(text))))


def is_power(item: str) -> bool:
    return bool(lexicon.among("powers").pattern.match(item))


def is_all_figures(text: str) -> bool:
    """Whether a line has only such items as "Essence 18" and "Celerity 2". "Soak 3" alone may be a roll."""
    if len(text) > 200 or not re.search(r"\d", text):
        return False
    items = gear.split(text)
    others = [item for item in items if not read_stat(item)]
    powers = all(is_power(item) and re.fullmatch(r"[A-Za-z -]{4,18}:? \d", item) for item in others)
    return powers and bool(others or stats_in(text).keys() - {"soak", "health"})


def figures_at_the_end(lead: str) -> tuple[str, str]:
    """What stands before a line's first rating, parted into the name and any such items."""
    starts = (0, *(mark.end() for mark in re.finditer(r"[:|,;] | - ", lead[:200])))
    at = next((at for at in starts if is_all_figures(lead[at:])), len(lead))
    return lead[:at], lead[at:].strip(" ,;|")
