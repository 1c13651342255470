"""Enemies that a Storyteller calls up by name ("Dogs 1-3: stock guard dog, Str 5"), or adds with a ruling."""

import re
from dataclasses import replace

from parsers.reading.sheets import gear
from parsers.reading.sheets.found import FoundSheet
from parsers.reading.sheets.text_sheets import assemble
from pbp.model.answer import Answer
from pbp.model.board import Vocabulary

_OWN = r"(?P<own>,(?:[^\n.;()\]]|\([^()\n]*\))*)?"  # what the line adds to the stock figures, or changes
_RULING = re.compile(r"(?im)^[\W_]{0,8}(?:\w{2,11}(?:'s)? )?ruling[*_ ]{0,3}:[*_ ]*(?P<words>.*\b(?:add|has) .*)")


def added_by_rulings(text: str, author: str | None, vocabulary: Vocabulary) -> tuple[list[FoundSheet], str]:
    """Their sheets, which cover none of the text, and the text without the rulings that could pass for sheets."""
    found = []
    for line in _RULING.finditer(text):
        text = _blanked(text, *line.span())
        ruling = Answer.parse(line["words"]) or Answer.decree(line["words"])
        if ruling and ruling.kind == "add" and ruling.text:
            stat_line = f"{ruling.name}: {ruling.text}"
            sheets = stock_enemies(stat_line, author, vocabulary)[0] or list(
                assemble(stat_line, author, vocabulary, False)
            )
            # Said so plainly, it needs fewer ratings than a stat line among the story does.
            sheets = sheets or list(
                assemble(f"Name: {ruling.name}\nType: other\n{ruling.text}", author, vocabulary, True)
            )
            found += [each._replace(start=line.start(), end=line.start()) for each in sheets]
    return found, text


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def stock_enemies(text: str, author: str | None, vocabulary: Vocabulary) -> tuple[list[FoundSheet], str]:
    """Their sheets, and the text with their lines blanked."""
    if not vocabulary.enemies or "stock " not in text.lower():
        return [], text
    kinds = "|".join(map(re.escape, sorted(vocabulary.enemies, key=len, reverse=True)))
    line = rf"(?i)(?<![^\n.!?:(\[])(?P<who>[^\n.!?:\[\]]{{1,60}}): ?stock (?P<kind>{kinds})s?\b{_OWN}"
    found = []
    for match in re.finditer(line, text):
        who, kind, own = match["who"].lstrip("( "), match["kind"].lower(), gear.split(match["own"] or "")
        changed = {item[:3].lower() for item in own}
        kept = [item for item in gear.split(vocabulary.enemies[kind]) if item[:3].lower() not in changed]
        start = match.end("who") - len(who)
        sheets = assemble(f"{who}: {', '.join([*kept, *own])}", author, vocabulary, sheets_only=False)
        for each in (each for each in sheets if each.named):
            found.append(each._replace(sheet=replace(each.sheet, stock=kind), start=start, end=match.end()))
            text = _blanked(text, start, match.end())
    return found, text
