"""Gathers one block's entries into a Sheet."""

import re
from dataclasses import dataclass, field
from typing import cast

from parsers.reading.sheets import gear, lexicon
from parsers.reading.sheets.blocks import lists_gear, section_after
from parsers.reading.sheets.entries import Entry
from parsers.reading.sheets.names import Title, nicknames_in, split_name
from parsers.reading.sheets.ratings import Rating
from pbp.model.board import Vocabulary
from pbp.model.game import ATTRIBUTES, DAMAGE_TYPES, PHYSICAL, Breed, Form, Nature
from pbp.model.sheet import Sheet, SheetArmor, SheetWeapon

HIGHEST_HOMID = 5
_LISTS = ("gifts", "weapons", "armor", "gear", "specialties")
_WOUND = re.compile(r"(?<![\d-])(\d) ?(bashing|lethal|agg\w*|[bla])\b|(bashing|lethal|agg\w*):? (\d)", re.IGNORECASE)


@dataclass(slots=True)
class Draft:
    vocabulary: Vocabulary
    title: Title | None
    ratings: list[tuple[Form | None, Rating]] = field(default_factory=list)
    values: dict[str, list[str]] = field(default_factory=dict)  # by label
    pools: list[str] = field(default_factory=list)

    def read(self, entries: list[Entry]) -> None:
        section: str | None = None
        form = self.title.form if self.title else None
        for entry in entries:
            form = entry.form or (None if entry.kind == "forms" else form)
            self.ratings += [(form, rating) for rating in entry.ratings]
            for labelled in entry.fields:
                self._note(labelled.label, labelled.value)
            if len(entry.ratings) != 1 or re.search(r"\d", entry.rest):  # else a specialty: "Melee 4 - axes"
                self._note("rest", entry.rest)
            if entry.kind == "pool":
                self.pools.append(entry.piece.text)
            if entry.kind not in ("sheet", "heading", "forms"):
                self._read_line(entry, section)
            section = section_after(entry, section)
        self._rescale()

    @property
    def names(self) -> tuple[str, ...]:
        labelled = split_name(self._value("name") or self._value("nicknames"))[0][:80]
        if self.title and not self._value("name"):
            return self.title.names
        return (labelled,) if labelled else ()

    def sheet(self, name: str, author: str | None, *, brief: bool) -> Sheet:
        nature = self._nature(name, brief)
        traits, form_traits = self._traits(nature)
        weapons, armor = self._gear()
        gifts = [gift for line in self.values.get("gifts", ()) for gift in gear.read_gifts(line, self.vocabulary)]
        return Sheet(
            name,
            player=split_name(self._value("player"))[0].removeprefix("@").removeprefix("u/") or author,
            nature=nature,
            breed=self._breed() if nature == "garou" else None,
            auspice=self._auspice(),
            traits=traits,
            specialties=self._specialties(),
            gifts=tuple(dict.fromkeys(gifts)),
            weapons=weapons,
            armor=armor,
            nicknames=self._nicknames(name),
            form=self._form() if nature == "garou" else None,
            points={r.trait: r.left for _, r in self.ratings if r.left is not None and r.left != traits.get(r.trait)},
            wounds=self._wounds(),
            form_traits=form_traits,
        )

    def _note(self, label: str, value: str) -> None:
        if value:
            self.values.setdefault(label, []).append(value)

    def _value(self, label: str) -> str:
        return self.values.get(label, [""])[0]

    def _read_line(self, entry: Entry, section: str | None) -> None:
        text = entry.piece.text
        is_sentence = text.endswith(".") and not re.match(r"[^,.]{1,40}[(:-]", text)
        is_gift_detail = re.match(r"(?i)(?:system|cost|roll|effect|duration|difficulty|the|an?)\b", text)
        if section in _LISTS and entry.piece.opens_line and not is_sentence:
            if section != "gifts" or not (is_gift_detail or entry.kind == "pool"):
                self._note(section, text)
        elif entry.kind != "pool" and lists_gear(text, self.vocabulary):
            self._note("gear", text)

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

    def _nature(self, name: str, brief: bool) -> Nature:
        natures = lexicon.table("natures")
        rated = {rating.trait for _, rating in self.ratings if rating.dots}
        loose = " ".join(
            value for label in ("breed", "tribe", "auspice", "rest") for value in self.values.get(label, ())
        )
        said = natures.first(f"{self._value('type')} {self._description}") or natures.first(loose)
        # A Garou of homid breed may be called human, and any Garou may be named "Bane of Giants".
        if said and not (said == "mortal" and "rage" in rated):
            return cast(Nature, said)
        if self._breed() or self._auspice() or self._form() or any(form for form, _ in self.ratings):
            return "garou"
        named = natures.first(name)
        if rated & {"rage", "gnosis", "primal-urge"} and (named != "other" or "name" in self.values):
            return "garou"
        return cast(Nature, named or ("other" if brief or name[-1:].isdigit() else "garou"))

    def _traits(self, nature: Nature) -> tuple[dict[str, int], dict[Form, dict[str, int]]]:
        traits: dict[str, int] = {}
        form_traits: dict[Form, dict[str, int]] = {}
        for form, trait, dots in self._figures():
            if trait not in PHYSICAL:
                traits[trait] = traits.get(trait) or dots
            elif form in (None, "homid") or nature != "garou":
                traits[trait] = min(dots, traits.get(trait, dots))  # of forms in columns, Homid's is the least
            elif form:
                form_traits.setdefault(form, {}).setdefault(trait, dots)
        if nature == "garou" and any(traits.get(trait, 0) > HIGHEST_HOMID for trait in PHYSICAL):
            # These are some other form's. Only the sheet can say which: a guess would accuse its player.
            physical = {trait: traits.pop(trait) for trait in PHYSICAL if trait in traits}
            if (form := self._form()) and form != "homid":
                form_traits.setdefault(form, physical)
        complete = all(trait in traits for trait in PHYSICAL)
        return self._abilities_elsewhere() | traits, {} if complete else form_traits

    def _figures(self) -> list[tuple[Form | None, str, int]]:
        # Printed sheets have five or ten O's for an empty row. Any other number of them, and O's are filled dots.
        filled = any(rating.letters and rating.dots not in (5, 10) for _, rating in self.ratings)
        figures = []
        for form, rating in self.ratings:
            dots = 0 if rating.letters and not filled else rating.dots or 0
            if dots or lexicon.is_ability(rating.trait):
                figures.append((form, rating.trait, dots))
        return figures

    def _rescale(self) -> None:
        """Where no point has a maximum other than ten, "Rage 4/10" is a rating out of ten, not what is left."""
        if {rating.dots for _, rating in self.ratings if rating.dots and rating.left is not None} == {10}:
            self.ratings = [
                (form, r._replace(dots=r.left, left=None) if r.dots and r.left is not None else r)
                for form, r in self.ratings
            ]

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

    def _gear(self) -> tuple[tuple[SheetWeapon, ...], SheetArmor | None]:
        weapons, armors = [], []
        for label in ("weapons", "armor", "gear", "rest"):
            for item in (item for line in self.values.get(label, ()) for item in gear.items(line)):
                is_weapon = gear.is_weapon(item, self.vocabulary)
                if not is_weapon and (label == "armor" or gear.is_armor(item, self.vocabulary)):
                    armors.append(gear.read_armor(item))
                elif label == "weapons" or (is_weapon and not gear.is_a_blow(item, self.vocabulary)):
                    weapons.append(gear.read_weapon(item))
        best = max(filter(None, armors), key=lambda armor: armor.dice or 0, default=None)
        return tuple(filter(None, weapons)), best

    def _nicknames(self, name: str) -> tuple[str, ...]:
        listed = [*self.values.get("name", ())[1:], *self.values.get("nicknames", ())]
        others = [split_name(item)[0].strip("\"'") for line in listed for item in gear.items(line)]
        found = dict.fromkeys([*nicknames_in(name, self._description), *others])
        return tuple(nickname for nickname in found if nickname and nickname != name)

    def _wounds(self) -> dict[str, int]:
        wounds: dict[str, int] = {}
        for before, kind, kind_first, after in _WOUND.findall(self._value("wounds")):
            initial = (kind or kind_first)[0].lower()
            wounds[next(name for name in DAMAGE_TYPES if name[0] == initial)] = int(before or after)
        return {kind: levels for kind, levels in wounds.items() if levels}
