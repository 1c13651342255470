"""Gathers one block's entries into a Sheet."""

import re
from dataclasses import dataclass, field
from typing import Self, cast

from parsers.reading.sheets import gear, lexicon
from parsers.reading.sheets.belongings import Belongings
from parsers.reading.sheets.blocks import lists_gear
from parsers.reading.sheets.creatures import creature_in, nature_of
from parsers.reading.sheets.entries import Entry, section_after
from parsers.reading.sheets.names import Title, nicknames_in, split_name
from parsers.reading.sheets.ratings import Rating
from parsers.reading.sheets.traits import settle
from pbp.model.board import Vocabulary
from pbp.model.game import ATTRIBUTES, DAMAGE_TYPES, Breed, Form
from pbp.model.naming import short_name
from pbp.model.sheet import Sheet

_WOUND = re.compile(r"(?<![\d-])(\d) ?(bashing|lethal|agg\w*|[bla])\b|(bashing|lethal|agg\w*):? (\d)", re.IGNORECASE)
_DETAIL = re.compile(
    r"(?i)(?:system|cost|roll|effect|duration|difficulty|score|level|rank|gnosis)\b(?! ?\w+ ?[:-] ?[A-Z])"
)
_HEALTHY = re.compile(r"(?i)bruised|mauled|^(\d+) ?/ ?\1$|^0\b")  # a blank track, "7/7" or "0"
_WORD_SPECIALTY = re.compile(r"[ :,-]*([^\W\d_][^\d+]{1,40})")


@dataclass(slots=True)
class SheetDraft:
    vocabulary: Vocabulary
    title: Title | None
    belongings: Belongings
    ratings: list[tuple[Form | None, Rating]] = field(default_factory=list)
    values: dict[str, list[str]] = field(default_factory=dict)  # by label
    pools: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, entries: list[Entry], title: Title | None, vocabulary: Vocabulary) -> Self:
        draft = cls(vocabulary, title, Belongings(vocabulary))
        section: str | None = None
        form = title.form if title else None
        for index, entry in enumerate(entries):
            form = entry.form or (None if entry.kind == "forms" else form)
            if entry.kind in ("sheet", "heading"):
                draft._read_parts(entry, form)
            elif entry.kind != "forms" and (index or not title):  # a title is the first entry, if it is one at all
                draft._read_line(entry, section)
            section = section_after(entry, section)
        if title:
            draft.belongings.add_powers(title.description)
        return draft

    def read_leftovers(self, entries: list[Entry]) -> None:
        for entry in entries:
            self.belongings.pass_over(entry.piece.text)

    @property
    def names(self) -> tuple[str, ...]:
        labelled = split_name(self._value("name") or self._value("nicknames"))[0][:80]
        if self.title and not self._value("name"):
            return self.title.names
        return (labelled,) if labelled else ()

    def sheet(self, name: str, author: str | None, *, brief: bool) -> Sheet:
        creature = self.creature(brief=brief)
        nature = nature_of(creature) if creature else "other" if brief or name[-1:].isdigit() else "garou"
        form = self._form() if nature == "garou" else None
        settled, has = settle(self.ratings, nature, form), self.belongings
        doubted = {doubt.trait for doubt in settled.doubts}
        from_pools = {trait: dots for trait, dots in self._abilities_elsewhere().items() if trait not in doubted}
        return Sheet(
            short_name(name),
            player=split_name(self._value("player"))[0].removeprefix("@").removeprefix("u/") or author,
            nature=nature,
            breed=self._breed() if nature == "garou" else None,
            auspice=self._auspice(),
            traits=from_pools | settled.traits,
            specialties=self._specialties(),
            gifts=tuple(dict.fromkeys(has.gifts)),
            weapons=tuple(has.weapons),
            armor=has.armor,
            nicknames=(*self._nicknames(name), *[name] * (short_name(name) != name)),
            form=form,
            points=settled.points,
            wounds=_wounds(", ".join(self.values.get("wounds", ()))),
            form_traits=settled.form_traits,
            creature=None if creature in ("garou", "other") else creature,
            description=self._said_to_be() if nature != "garou" or creature == "black spiral dancer" else "",
            stats=has.stats,
            features=tuple(has.features),
            doubts=settled.doubts,
            unread=tuple(dict.fromkeys([*settled.unread, *has.unread])),
            unnamed=not self.names,
            stock="extra" if re.search(r"(?i)\b(?:extras?|mooks?)\b(?! \w)", self._description) else "",
        )

    def creature(self, *, brief: bool) -> str | None:
        """What the character is, by the most direct thing that the sheet says of it."""
        rated = {rating.trait for _, rating in self.ratings if rating.dots}
        labelled = creature_in(self._value("type"), anywhere=True)
        # A Garou of homid breed may be called human, or a wolf if lupus.
        if labelled and not (labelled == "human" and "rage" in rated):
            return labelled
        loose = [value for label in ("breed", "tribe", "auspice", "rest") for value in self.values.get(label, ())]
        said = creature_in(", ".join([self._description, *loose]))
        is_garou = bool(self._auspice() or (self._breed() and "rage" in rated))
        mistakable = said in ("human", "animal") and ("rage" in rated or self._breed() == "lupus")
        if said and not mistakable and (not is_garou or said in ("kinfolk", "black spiral dancer")):
            return said
        named = creature_in(self.names[0]) if self.names and not ("name" in self.values and "rage" in rated) else None
        if self._breed() or self._auspice() or self._form() or any(form for form, _ in self.ratings):
            return named if named == "black spiral dancer" else "garou"
        if "essence" in self.belongings.stats:
            return "spirit"
        if any(feature.name.lower() in ("celerity", "fortitude", "potence") for feature in self.belongings.features):
            return named or "vampire"
        if rated & {"rage", "gnosis", "primal-urge"} and named in (None, "human", "kinfolk", "animal"):
            return "garou"
        return named if brief or named != "animal" else None  # a player may be called Mad Dog

    def _said_to_be(self) -> str:
        loose = (item for line in self.values.get("rest", ()) for item in gear.items(line) if creature_in(item))
        parts = re.split(r"[()\[\]|:;,]| - ", ",".join([self._description, self._value("type"), *loose]))
        return ", ".join(dict.fromkeys(filter(None, (part.strip(" .-") for part in parts))))

    def _read_parts(self, entry: Entry, form: Form | None) -> None:
        ratings = list(entry.ratings)
        specialty = _WORD_SPECIALTY.fullmatch(entry.rest) if len(ratings) == 1 and not entry.fields else None
        if specialty:  # "Melee 4 - axes"
            ratings[0] = ratings[0]._replace(specialty=ratings[0].specialty or specialty[1].strip())
        else:
            self._note("rest", entry.rest, terse=entry.title is not None)
        self.ratings += [(form, rating) for rating in ratings]
        for labelled in entry.fields:
            written = entry.piece.text[labelled.start : labelled.end].strip(" ,;|")
            self._note(labelled.label, labelled.value, written)

    def _note(self, label: str, value: str, written: str = "", *, terse: bool = False) -> None:
        if not value:
            return
        self.values.setdefault(label, []).append(value)
        if label == "wounds":
            if not _wounds(value) and not _HEALTHY.search(value):
                self.belongings.add("rest", written)
        elif label in (*lexicon.LISTS, "rest"):
            self.belongings.add(label, value, terse=terse)
        elif label == "form" and not lexicon.forms_in(value):
            self.belongings.unread.append(written)
        elif label != "pools":
            self.belongings.pass_over(written, in_story=True)

    def _value(self, label: str) -> str:
        return self.values.get(label, [""])[0]

    def _read_line(self, entry: Entry, section: str | None) -> None:
        """A line with no label or rating of its own."""
        text = entry.piece.text
        is_sentence = text.endswith(".") and not re.match(r"[^,.]{1,40}[(:-]", text)
        goes_on = is_sentence or not entry.piece.opens_line or bool(_DETAIL.match(text))
        if entry.kind == "pool" and section not in lexicon.FEATURES:
            self.pools.append(text)
        elif section in lexicon.FEATURES and goes_on:
            self.belongings.say_more(text)
        elif section == "gifts" and (goes_on or re.match(r"(?i)(?:the|an?)\b", text)):
            self.belongings.pass_over(text, in_story=True)
        elif section in lexicon.LISTS and not goes_on and not self._is_off_the_list(text, section):
            self._note(section, text)
        elif lists_gear(text, self.vocabulary):
            self._note("gear", text)
        else:
            self.belongings.pass_over(text, in_story=section == "prose")

    def _is_off_the_list(self, text: str, section: str) -> bool:
        """A line under "Gifts: ..." or "Fetish: ..." may be about something else: "Wears a vest (armor 2)"."""
        if section in ("weapons", "armor", "gear"):
            return False
        worn = re.match(r"(?i)(?:wears|wearing|carries|carrying|wields) ", text)
        return bool(worn) or (section not in ("fetish", "talen", "power") and _only_gear(text, self.vocabulary))

    @property
    def _description(self) -> str:
        """What is said of the character outside any labelled field."""
        return f"{self.title.description if self.title else ''} {split_name(self._value('name'))[1]}"

    def _breed(self) -> Breed | None:
        if labelled := lexicon.table("breeds").first(self._value("breed")):
            return cast(Breed, labelled)
        said = f"{self._description} {self._value('type')} {self._value('rest')}"
        match = re.search(r"(?<!in )\b(homid|metis|lupus)\b(?! form)", said.lower())
        return cast(Breed, match[1]) if match else None

    def _auspice(self) -> str | None:
        said = f"{self._value('auspice')} {self._description} {self._value('breed')} {self._value('rest')}".lower()
        return next((auspice for auspice in lexicon.listed("auspices") if auspice in said), None)

    def _form(self) -> Form | None:
        return next(iter(lexicon.forms_in(self._value("form"))), self.title.form if self.title else None)

    def _abilities_elsewhere(self) -> dict[str, int]:
        """Abilities that only a ready-made pool rates. Its Attributes may be any form's, so they are left."""
        traits = lexicon.traits(self.vocabulary)
        terms = (term for pool in self.pools for term in re.findall(r"\+ ?([A-Za-z -]{2,20}?) ?(\d)\b", pool))
        found = {traits.meaning(word): int(dots) for word, dots in terms}
        return {trait: dots for trait, dots in found.items() if trait and lexicon.is_ability(trait)}

    def _specialties(self) -> dict[str, str]:
        traits = lexicon.traits(self.vocabulary)
        found = {rating.trait: rating.specialty for _, rating in self.ratings if rating.specialty}
        for item in (item for line in self.values.get("specialties", ()) for item in gear.items(line)):
            if trait := traits.first(item):
                found[trait] = traits.pattern.sub("", item, count=1).strip(" :-()[]")
        return {trait: text for trait, text in found.items() if not lexicon.forms_in(text) or trait not in ATTRIBUTES}

    def _nicknames(self, name: str) -> tuple[str, ...]:
        listed = [*self.values.get("name", ())[1:], *self.values.get("nicknames", ())]
        others = [split_name(item)[0].strip("\"'") for line in listed for item in gear.items(line)]
        found = dict.fromkeys([*nicknames_in(name, self._description), *others])
        return tuple(nickname for nickname in found if nickname and nickname != name)


def _only_gear(text: str, vocabulary: Vocabulary) -> bool:
    is_gift = lexicon.of(vocabulary.gifts).first(text)
    return not is_gift and bool(re.search(r"(?i)str ?\+|armou?r \d", text)) and lists_gear(text, vocabulary)


def _wounds(text: str) -> dict[str, int]:
    wounds: dict[str, int] = {}
    for before, kind, kind_first, after in _WOUND.findall(text):
        initial = (kind or kind_first)[0].lower()
        wounds[next(name for name in DAMAGE_TYPES if name[0] == initial)] = int(before or after)
    return {kind: levels for kind, levels in wounds.items() if levels}
