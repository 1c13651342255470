"""Reads whose sheet it is, from a heading, from the words before a stat block, or from a "Name:" field."""

import re
from typing import NamedTuple

from parsers.reading.sheets.creatures import creature_in
from parsers.reading.sheets.lexicon import forms_in, listed, table
from pbp.model.game import Form

_SHEET = r"(?:character sheet|stat ?block|sheet|stats|statistics|numbers)"
_INTRODUCTIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:^|: )(?P<name>[^:]+?) (?:is|are) (?=(?:an? )?(?:homid|metis|lupus|human|mortal|kinfolk|fomor|garou))",
        rf"\b{_SHEET}(?: (?:for|of)|:| -) (?P<name>.+)",
        rf"^(?:here(?:'s| is| are) )?(?P<name>.+?)(?:'s?)?[ :,(-]+{_SHEET}\b",
        r"\bmy (?:new )?(?:character|char|pc)(?:,|:| is| -)? (?P<name>.+)",
        r"^(?:this is|meet|introducing|here is|here's|spoiler:) (?P<name>.+)",
        r"^(?P<name>.+?)'s (?:attributes|abilities|traits)\b",
        r"^[\w ]{1,20} (?:no\.? ?|#)\d+: (?P<name>.+)",
        r"^(?P<name>(?:\d|two|three|four|five|six) \w+[si])\b.*\b(?:each|all|both)(?: with| has| have)?$",
        r"^(?P<name>.+?) (?:(?:each|both|all) )?(?:has|have)$",
    )
]
_DESCRIPTION = re.compile(r" - |-{2}|[,;(\[|:\t•·★◆]| {3}| a\.?k\.?a\.? ", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:the|an?|each|both|all) ", re.IGNORECASE)
_MARK = r"#?(?:\d{1,2}|(?<![^\W\d])[A-Z]\b)"
_NUMBERED = re.compile(rf"(?P<kind>\D+?) ?(?P<marks>{_MARK}(?:(?: ?(?:-|to|&|and|/|,|, and) ?){_MARK})+)(?![\w'])")
_COUNT_AFTER = re.compile(r"(?i)(?<![^\W\d])[x×] ?(\d\d?)\b|\b(\d\d?) ?(?:[x×]\b|of them)")
_COUNT_BEFORE = re.compile(
    r"(?i)(?:the )?(\d\d?|two|three|four|five|six|seven|eight|nine|ten)(?: ?[x×])? (?=\w+.*[si]$)"
)
_QUOTED = re.compile(r"\"([^\"]{1,40})\"|(?<!\w)'([^']{1,40})'(?!\w)")
_VERB = re.compile(r"(?!(?:meti|thug|guard|dog|hound|bane|cop|biker|hunter|cultist)s)[a-z]+(?:[^su]s|ed|ing)")
_SMALL_WORDS = {"of", "the", "in", "de", "la", "van", "von", "der", "and", "al", "el", "da", "di"}
_ORNAMENT = " \t:-=*_~#|.([{}];,•·★☆◆◇♦"


class Title(NamedTuple):
    names: tuple[str, ...]  # several characters may share one stat block
    description: str = ""  # "homid Ahroun", "(human)"
    form: Form | None = None
    sentence: bool = False  # the name was picked out of an introduction


def read_title(text: str) -> Title | None:
    """The name in "Wren Oakes - homid Ahroun", "Thug 2 (human):" or "Stats for the guard". None for a sentence."""
    if len(text) > 160:
        return None
    text = re.sub(r"(?i),? ?\bfor reference\b", "", text).strip(_ORNAMENT)
    introduced = next((match for pattern in _INTRODUCTIONS if (match := pattern.search(text))), None)
    said, marks = _without_marks(introduced["name"] if introduced else text)
    name, description = split_name(said)
    name = _ARTICLE.sub("", name)
    # "Two Moons" is one character, and "Two guards" and "Two Fomori" are not.
    counted = _COUNT_BEFORE.match(name)
    if counted and (name[0].isdigit() or name[counted.end()].islower() or creature_in(name)):
        count = int(counted[1]) if counted[1].isdigit() else listed("numbers").index(counted[1].casefold())
        name, marks = name[counted.end() :].capitalize(), _one_to(count)
    while " " in name and (last := name.rsplit(" ", 1)[1]).lower() in ("in", "form", *forms_in(last)):
        name, description = name.removesuffix(last).rstrip(), f"{last} {description}"
    if not _is_a_name(name) or (not introduced and _is_a_sentence(description)):
        return None
    if introduced and introduced.end("name") < len(text):
        description += text[introduced.end("name") :]
    return Title(
        _each(name, marks, f"{description} {text}"),
        description,
        _form_described(description),
        sentence=introduced is not None,
    )


def split_name(text: str) -> tuple[str, str]:
    """A name, and whatever is said about it afterwards."""
    match = _DESCRIPTION.search(text)
    name, description = (text[: match.start()], text[match.start() :]) if match else (text, "")
    return " ".join(name.strip(_ORNAMENT).split()), description


def nicknames_in(name: str, description: str) -> list[str]:
    """From 'Wren "Ashes" Oakes', both Ashes and Wren Oakes."""
    found = [double or single for double, single in _QUOTED.findall(f"{name} {description}")]
    if _QUOTED.search(name):
        found.append(" ".join(_QUOTED.sub(" ", name).split()))
    if alias := re.search(r"(?i)\b(?:a\.?k\.?a\.?|called|goes by|known as) ([^,()\"]{1,40})", description):
        found.append(alias[1].strip())
    return [nickname for nickname in found if nickname]


def _is_a_name(name: str) -> bool:
    words = _QUOTED.sub(" ", name).split()
    if not 0 < len(words) <= 6 or not words[0][0].isalpha() or re.search(r"[!?+=;]", name):
        return False
    if any(word.lower() in listed("not_names") for word in words) or table("labels").meaning(name):
        return False
    if any(_VERB.fullmatch(word) for word in words[1:]):
        return False
    lower = [word for word in words if word[0].islower() and word not in _SMALL_WORDS]
    # "Security guard" is a name, and "Wren claws Bram" is not.
    return not lower or (len(words) <= 3 and not any(word[0].isupper() and len(word) > 1 for word in words[1:]))


def _is_a_sentence(description: str) -> bool:
    return bool(re.search(r"(?i)[+=]|\b(?:is|are|was|she|he|they|i|it|successes|sux|dice)\b", description))


def _form_described(description: str) -> Form | None:
    """Homid and Lupus are breeds too, so they are forms only where the words say so."""
    for form in forms_in(description):
        if form not in ("homid", "lupus") or re.search(rf"(?i)\bin {form}|{form} form", description):
            return form
    return None


def _without_marks(text: str) -> tuple[str, list[str]]:
    """From "Thugs 1-3 (human)" or "Thugs x3 (human)", "Thugs (human)" and the mark of each."""
    if numbered := _NUMBERED.match(text):
        marks = re.findall(r"\d+|\b[A-Z]\b", numbered["marks"])
        if len(marks) == 2 and re.search("-|to", numbered["marks"]):
            first, last = marks
            if first.isdigit() and last.isdigit():
                marks = [str(number) for number in range(int(first), int(last) + 1)]
            elif first.isalpha() and last.isalpha():
                marks = [chr(letter) for letter in range(ord(first), ord(last) + 1)]
        if marks:
            return numbered["kind"] + text[numbered.end() :], marks
    if counted := _COUNT_AFTER.search(text):
        return text[: counted.start()].rstrip(", ") + text[counted.end() :], _one_to(int(counted[1] or counted[2]))
    return text, []


def _one_to(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)] if count > 1 else []


def _each(name: str, marks: list[str], said: str) -> tuple[str, ...]:
    if marks:
        return tuple(f"{_singular(name)} {mark}" for mark in dict.fromkeys(marks))
    parts = re.split(r" (?:and|&) ", name)
    # "Tooth and Nail" may be one character's name.
    several = all(part[-1].isdigit() for part in parts) or re.search(r"(?i)\b(?:each|both|fomori)\b|s\)", said)
    return tuple(parts) if several else (name,)


def _singular(name: str) -> str:
    return re.sub(r"(?i)(?<=[cs]h)es$|(?<=[^su])s$|(?<=omor)i$", "", re.sub(r"(?<=[wW]ol)ves$", "f", name))
