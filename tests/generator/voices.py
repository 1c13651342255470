"""How one player writes mechanics. A voice is a random mix of habits, so few are alike."""

from dataclasses import dataclass

from tests.generator.phrases import PHRASES

SHORT = {"Strength": "Str", "Dexterity": "Dex", "Stamina": "Sta", "carry-over": "carry", "aggravated": "agg"}
SPELLINGS = (
    {},
    SHORT,
    SHORT | {"Stamina": "Stam", "carry-over": "carry over", "armor": "armour", "wounds": "wound penalty"},
    SHORT | {"carry-over": "rollover", "Primal-Urge": "Primal Urge", "Athletics": "Athl", "Willpower": "WP"},
    {"carry-over": "extra successes", "wounds": "for wounds", "split": "for the split"},
)
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("First", "Second", "Third")
AFTER_THEIR_FIGURE = ("carry-over", "parry successes", "wounds", "split", "Spirit of the Fray")
HALVINGS = (
    "{sum}/2 = {result}",
    "{sum}, halved is {result}",
    "{sum} dice, {result}",
    "{sum} -> {result}",
    "{sum}, divided by 2 is {result}",
    "{sum} ÷ 2 = {result}",
    "{sum}, so {result}",
)
DICE = (
    "{sum} dice, {diff}: {faces} = {result}",
    "{sum} dice at {diff} [{faces}] = {result}",
    "{sum} dice, {diff}: {spaced} -> {result}",
    "{sum} dice, {diff}: {result} ({tight})",
    "{sum}. Roll {pool}D10 ({diff}): {faces}. That is {result}",
    "{sum}, {diff}: {pool}d10 ⇒ ({faces}) = {face_sum} {result}",
    "{sum}\nRolled {pool}d10>{above} : {faces}, total {kept_sum}\n{result}",
    "{sum}\n{name} rolls {pool}d10 diff {difficulty}: [{faces}] - {result}",
)


@dataclass(frozen=True)
class Voice:
    named: float  # how often a line names its character
    spelling: dict
    term: str
    plus: str
    successes: str
    difficulty: str
    halving: str
    dice: str
    colon: str
    zone: str
    bare: float  # how often a pool is given without its terms
    lower_case: bool
    spelt_numbers: bool

    def phrase(self, chance, key, fighter, **facts):
        if self.spelt_numbers and facts.get("n", len(NUMBERS)) < len(NUMBERS):
            facts["n"] = NUMBERS[facts["n"]]
        facts["harm"] = self._spelt(facts.get("harm"))
        text = chance.choice(PHRASES[key][chance.random() >= self.named]).format(name=fighter.name, **facts)
        return self._cased(text[0].upper() + text[1:])

    def roll(self, chance, roll):
        label = self.phrase(chance, roll.label, roll.actor, **roll.facts)
        if roll.facts.get("bought"):
            label = f"Rage action, {label}" if chance.random() < 0.6 else f"{label} (Rage action)"
        elif roll.facts.get("place") is not None and chance.random() < 0.5:
            label = f"{ORDINALS[roll.facts['place']]} action, {label}"
        bare = chance.random() < self.bare if roll.bare is None else roll.bare
        shape = self.halving if roll.faces is None else self.dice
        if bare and not shape.startswith("{sum} dice"):
            shape = shape.replace("{sum}", "{sum} dice", 1)
        working = shape.format(sum=self._sum(roll, bare), result=self._result(roll), **self._dice(roll))
        sequel = f". {self.phrase(chance, roll.sequel[0], roll.actor, **roll.sequel[1])}" if roll.sequel else ""
        return self._cased(label + self.colon + working + sequel)

    def initiative(self, chance, fighter, terms, die, stated):
        label = self.phrase(chance, "initiative", fighter)
        rating = sum(value for _, value in terms)
        shapes = [f"{self._terms(terms)} + {die} (d10)", f"{self._terms(terms)} + d10 ({die})"]
        if rating > 0:
            shapes += [f"1d10+{rating}: [{die}]+{rating}", f"1d10 + {rating} ⇒ ({die}) + {rating}"]
        return self._cased(f"{label}: {chance.choice(shapes) if die else self._terms(terms)} = {stated}")

    def _sum(self, roll, bare):
        if bare:
            return roll.pool
        alone = len(roll.terms) == 1 and " dice" not in (self.halving if roll.faces is None else self.dice)
        return self._terms(roll.terms) + ("" if alone and not self.term.endswith(")") else f" = {roll.pool}")

    def _terms(self, terms):
        text = ""
        for label, value in terms:
            shape = "{value} {label}" if label in AFTER_THEIR_FIGURE and not self.term.endswith(")") else self.term
            text += (" - " if value < 0 else self.plus) if text else ""
            text += shape.format(label=self._spelt(label), value=abs(value))
        return text

    def _result(self, roll):
        if roll.verdict:
            return f"0 {self.successes}, " + ("botch" if roll.verdict == "botch" else "a plain failure and no botch")
        final = roll.successes + roll.willpower
        unit = "success" if final == 1 and self.successes == "successes" else self.successes
        result = f"{final} {self._spelt(roll.harm) or unit}"
        return f"{roll.successes} + 1 {self._spelt('Willpower')} = {result}" if roll.willpower else result

    def _dice(self, roll):
        faces = roll.faces or []
        return {
            "name": roll.actor.name,
            "pool": roll.pool,
            "difficulty": roll.difficulty,
            "diff": self.difficulty.format(roll.difficulty),
            "above": roll.difficulty - 1,
            "faces": ", ".join(map(str, faces)),
            "tight": ",".join(map(str, faces)),
            "spaced": " ".join(map(str, faces)),
            "face_sum": sum(faces),
            "kept_sum": sum(face for face in faces if face >= roll.difficulty),
        }

    def _spelt(self, word):
        return self.spelling.get(word, word)

    def _cased(self, text):
        return text.lower() if self.lower_case else text


def some_voice(chance, *, for_several):
    """One who writes for several characters names them every time."""
    pick = chance.choice
    return Voice(
        named=1 if for_several else pick((0, 0.2, 0.5, 1)),
        spelling=pick(SPELLINGS),
        term=pick(("{label} {value}", "{label} {value}", "{value} ({label})", "{value} {label}", "{label} ({value})")),
        plus=pick((" + ", " + ", " + ", "+", " plus ")),
        successes=pick(("successes", "successes", "successes", "sux", "succ", "hits", "suxx")),
        difficulty=pick(("diff {}", "diff {}", "difficulty {}", "vs {}", "DC {}", "diff. {}")),
        halving=pick(HALVINGS),
        dice=pick(DICE),
        colon=pick((": ", ": ", ": ", ", ", ". ")),
        zone=pick(("none", "none", "parentheses", "block", "brackets", "ooc", "spoiler")),
        bare=pick((0, 0, 0, 0.3)),
        lower_case=chance.random() < 0.15,
        spelt_numbers=chance.random() < 0.15,
    )
