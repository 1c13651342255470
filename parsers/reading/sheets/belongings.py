"""Sorts the items of a sheet's lists, and keeps whatever could change a figure and fits none of them."""

import re
from dataclasses import dataclass, field, replace

from parsers.reading.sheets import features, gear, lexicon
from parsers.reading.sheets.creatures import creature_in
from parsers.reading.sheets.dots import FULL
from pbp.model.board import Vocabulary
from pbp.model.sheet import FeatureKind, SheetArmor, SheetFeature, SheetWeapon

_MODIFIER = re.compile(
    r"(?<![\w'\"])[+-] ?\d(?![\d'\"])|\w\+\d"
    r"|\b(?:\d+|one|two|three|extra|an?) (?:\w+ )?(?:dice|die\b(?! [a-z])|success)"
    r"|\b(?:diff|difficulty|soak|armou?r|damage|dmg)\W{1,3}\d|\bhealth (?:level|box)|\bwound penalt|\bextra action"
    r"|\bsoaks? (?:lethal|agg|silver|bashing)|\b(?:immune|immunity) to\b",
    re.IGNORECASE,
)
_RATED = re.compile(rf"[^\W\d_][ :=(]{{1,3}}(?:\d{{1,2}}(?:[.,]\d+)?(?![\w'\"]| [a-z])|[{FULL}])")
_COMBAT = re.compile(r"(?i)\b(?:silver|bonus|penalty|aggravated|regenerates?|unsoakable|soaks?|initiative)\b")
_LEVEL_ALONE = re.compile(r"(?<=[\w\"]) (?<!dmg )(?<!damage )(?:\d|[(\[]\d[)\]])$")


@dataclass(slots=True)
class Belongings:
    vocabulary: Vocabulary
    gifts: list[str] = field(default_factory=list)
    weapons: list[SheetWeapon] = field(default_factory=list)
    armor: SheetArmor | None = None
    features: list[SheetFeature] = field(default_factory=list)
    stats: dict[str, int] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    _armor_words: str = ""

    def add(self, label: str, text: str, *, terse: bool = False) -> None:
        """`label` is one of `lexicon.LISTS`, or "rest" for the words between a line's ratings.

        In a `terse` line, a Storyteller's, nothing is there for colour.
        """
        if label == "gifts":
            self._add_gifts(text)
        elif kind := next((kind for kind in lexicon.FEATURES if kind == label), None):
            self._add_features(kind, text)
        elif label != "specialties":
            # "Claws and Fangs" is one power, where "sword and knife" are two weapons.
            for part in gear.split(text, at_and=False) if label == "rest" else ():
                if features.is_power(part):
                    self.features.append(features.read_feature("power", part))
                    text = text.replace(part, "", 1)
            for item in gear.items(text):
                self._add_item(label, item, terse)

    def add_feature(self, feature: SheetFeature) -> None:
        self.features.append(feature)
        if feature.kind in ("fetish", "power") and gear.is_weapon(feature.words, self.vocabulary):
            # A fetish's bare figure is its level, and not its damage.
            weapon = gear.read_weapon(_LEVEL_ALONE.sub("", feature.words))
            if weapon and (feature.kind == "fetish" or weapon.damage is not None):
                self.weapons.append(weapon)

    def add_powers(self, description: str) -> None:
        """What the words about a character give them: "(vampire, Celerity 2)"."""
        for item in re.split(r"[(),;|]", description):
            if _RATED.search(item) and not lexicon.table("labels").pattern.match(item.strip()):
                self.add("rest", item)

    def say_more(self, text: str) -> None:
        """A sentence about the feature before it."""
        if self.features:
            self.features[-1] = replace(self.features[-1], words=f"{self.features[-1].words} {text}")
        else:
            self.pass_over(text)

    def pass_over(self, text: str, *, in_story: bool = False) -> None:
        """Words that nothing reads. A story is full of ages and dates, so there only a modifier counts."""
        if not re.search(r"[^\W\d_]|[+-]", lexicon.among("backgrounds").pattern.sub("", text)):
            return
        names_a_trait = re.match(r"[^:]{1,20}: ?\S", text) and lexicon.traits(self.vocabulary).meaning(
            text.split(":")[0]
        )
        if _MODIFIER.search(text) or (not in_story and (_RATED.search(text) or _COMBAT.search(text) or names_a_trait)):
            self.unread.append(text)

    def _add_gifts(self, text: str) -> None:
        found = gear.read_gifts(text, self.vocabulary)
        self.gifts += found
        if not found and gear.items(text) and not text.rstrip().endswith(":"):
            self.unread.append(text)

    def _add_features(self, kind: FeatureKind, text: str) -> None:
        for feature in features.read_features(kind, text):
            self.add_feature(feature)

    def _add_item(self, label: str, item: str, terse: bool) -> None:
        is_weapon = gear.is_weapon(item, self.vocabulary)
        magic = re.search(r"(?i)\b(?:(talen)|fetish)\b(?! \d)", item)
        if label == "rest" and (stat := features.read_stat(item)):
            self.stats[stat[0]] = stat[1]
        elif magic:
            self._add_features("talen" if magic[1] else "fetish", item)
        elif not is_weapon and (label == "armor" or gear.is_armor(item, self.vocabulary)):
            self._add_armor(item)
        elif (label == "weapons" and not gear.is_ammunition(item, self.vocabulary)) or (
            is_weapon and not gear.is_a_blow(item, self.vocabulary)
        ):
            self._add_weapon(item)
        elif label == "rest" and _may_matter(item, terse):
            self.unread.append(item)
        elif label == "rest" or _MODIFIER.search(item) or _COMBAT.search(item):
            self.pass_over(item)
        else:
            self.features.append(features.read_feature("gear", item))

    def _add_weapon(self, item: str) -> None:
        if weapon := gear.read_weapon(item):
            self.weapons.append(weapon)
        if not weapon or re.search(r"(?i)[+-] ?\d (?:to hit|accuracy|diff|dice to|to attack)", item):
            self.unread.append(item)

    def _add_armor(self, item: str) -> None:
        """Only the best piece counts, so the others are listed."""
        armor = gear.read_armor(item)
        if armor and self.armor and (armor.dice or 0) <= (self.armor.dice or 0):
            self.unread.append(item)
        elif armor:
            self.unread += [self._armor_words] if self.armor else []
            self.armor, self._armor_words = armor, item


def _may_matter(item: str, terse: bool) -> bool:
    if lexicon.table("labels").pattern.match(item) or not re.search(r"\w", item):
        return False
    describes = creature_in(item) or lexicon.forms_in(item) or item.lower() in ("and", "each", "all", "both")
    return bool(re.search(r"\d", item)) or (terse and not describes)
