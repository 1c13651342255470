"""One character's sheet and state."""

from dataclasses import dataclass, field

from tests.generator.tables import BREED_FORMS, FORMS, HANDED, HARMS, TRACKS, Weapon

PHYSICAL = ("Strength", "Dexterity", "Stamina")
DOWN = ("incapacitated", "critical", "dead")


@dataclass
class Slot:
    """An action in hand."""

    penalty: int = 0
    place: int | None = None  # within a split
    bought: bool = False


@dataclass
class Turn:
    """What a character has done this round."""

    slots: list[Slot] | None = None  # None until they declare
    actions: int = 1
    attacks: int = 0
    used: set[str] = field(default_factory=set)  # Rage or Gnosis spent or rolled, and Willpower for a success
    reeling: bool = False  # from raging up, or from choking a frenzy
    bare: bool = False  # they declared an attack with no figures, which a later one may be taken to work out
    fallen: bool = False  # they let the moment for raging up go by


@dataclass
class Fighter:
    full_name: str
    account: str
    breed: str | None  # None for all but Garou
    ratings: dict[str, int]
    points: dict[str, int]
    form: str | None = None
    weapon: Weapon | None = None
    armor_name: str | None = None
    armor: int = 0
    wear_unposted: bool = False  # a bare declaration wore it, so the player may not have counted that yet
    gifts: tuple[str, ...] = ()
    active_gifts: dict[str, int] = field(default_factory=dict)
    wounds: dict[str, int] = field(default_factory=lambda: dict.fromkeys(HARMS, 0))
    condition: str = "active"
    felled_by: str | None = None
    frenzy: str | None = None
    has_attacked: bool = False
    turn: Turn = field(default_factory=Turn)
    side: str | None = None  # None in a free-for-all
    kind: str | None = None  # one of `enemies.KINDS`
    track: tuple[int, ...] = TRACKS["usual"]
    natural: tuple[Weapon, ...] = ()  # in place of a form's
    soaks: tuple[str, ...] = HARMS[:1]  # without armour or powers; a Garou's depends on the form
    powers: dict[str, int] = field(default_factory=dict)
    bonuses: dict[str, int] = field(default_factory=dict)  # to traits
    totem: str | None = None
    names_totem: bool = False  # as a term of its own, and not within the trait
    disputed: bool = False  # their figures rest on a choice of edition, or on blood, which no sheet shows

    @property
    def name(self):
        return self.full_name if self.kind else self.full_name.split()[0]

    @property
    def is_spirit(self):
        return self.kind == "spirit"

    @property
    def is_mortal(self):
        return not self.breed and self.kind in (None, "extra")

    @property
    def has_hands(self):
        return (self.form or "homid") in HANDED and self.kind not in ("spirit", "animal")

    @property
    def boxes(self):
        return len(self.track) - 1

    @property
    def in_breed_form(self):
        return self.breed is not None and self.form == BREED_FORMS[self.breed]

    @property
    def filled(self):
        return sum(self.wounds.values())

    @property
    def penalty(self):
        return 0 if self.frenzy or "Resist Pain" in self.active_gifts else self.track[self.filled]

    @property
    def can_act(self):
        return self.condition == "active" and not self.turn.reeling and self.frenzy != "thrall"

    @property
    def is_calm(self):
        return self.can_act and not self.frenzy

    def term(self, trait):
        """A trait in the present form, as a term of a pool."""
        bonus = FORMS[self.form][PHYSICAL.index(trait)] if self.form and trait in PHYSICAL else 0
        return trait, self.ratings.get(trait, 0) + bonus + self.bonuses.get(trait, 0)

    def pool(self, attribute, ability):
        if self.is_spirit:
            return [self.term("Willpower")]
        speed = self.power_term("Celerity", less="Celerity" in self.turn.used) if attribute == "Dexterity" else []
        return [self.term(attribute), self.term(ability), *speed, *self.wound_term()]

    def power_term(self, power, less=0):
        dice = self.powers.get(power, 0) - less
        return [(power, dice)] if dice else []

    def itemised(self, terms):
        """The terms as this player writes them."""
        raised = [label for label, _ in terms if self.names_totem and label in self.bonuses]
        return [(label, value - (label in raised)) for label, value in terms] + [("totem", 1)] * len(raised)

    def wound_term(self):
        return [("wounds", -self.penalty)] if self.penalty else []

    def may_spend(self, point):
        barred_by = {"Rage": "Gnosis", "Gnosis": "Rage", "Blood": "Blood"}.get(point)
        return self.points.get(point, 0) > 0 and barred_by not in self.turn.used

    def spend(self, point, amount=1):
        self.points[point] = max(0, self.points[point] - amount)
        if point != "Willpower":
            self.turn.used.add(point)

    def suffers(self, harm):
        return "lethal" if harm == "aggravated" and self.is_mortal else harm

    def take(self, levels, harm):
        if self.is_spirit:
            self.spend("Essence", levels)
            self.condition = "active" if self.points["Essence"] else "dead"
            return
        harm = self.suffers(harm)
        beyond = max(0, self.filled + levels - self.boxes)
        self.wounds[harm] += levels
        self._remove_lightest(beyond)
        if harm == "bashing":
            worsened = min(beyond, self.wounds["bashing"])
            self.wounds["bashing"] -= worsened
            self.wounds["lethal"] += worsened
        if beyond and harm != "bashing":
            self.condition, self.felled_by = "critical" if self.breed else "dead", harm
        elif self.filled == self.boxes:
            self.condition = "incapacitated"

    def heal(self, levels):
        self._remove_lightest(levels)
        self.condition = "active"

    def succumb(self):
        """The round has turned, and they did not rage up."""
        if self.felled_by == "aggravated":
            self.condition = "dead"
        else:
            self.form = BREED_FORMS[self.breed]

    def _remove_lightest(self, levels):
        for harm in HARMS:
            gone = min(levels, self.wounds[harm])
            self.wounds[harm] -= gone
            levels -= gone

    def standing(self):
        """A tuple is a choice: the rules do not say what becomes of a creature that is felled."""
        points = {point.lower(): left for point, left in self.points.items()}
        state = {"armor": self.armor, "condition": self.condition, "frenzy": self.frenzy}
        if self.condition != "active" and not self.breed and not self.is_mortal:
            state["condition"] = DOWN
        if self.is_spirit:
            return points | state
        state |= {"boxes": self.boxes} if self.side else {}
        return self.wounds | points | state | ({"form": self.form} if self.breed else {})
