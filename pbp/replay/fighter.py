"""One character's state in the fight."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pbp.model.game import POINTS, Breed, Form, Frenzy, Nature
from pbp.model.sheet import Sheet
from pbp.replay.ledger import Ledger
from pbp.replay.record import Record, sure
from pbp.rules.health import Track
from pbp.rules.pools import form_bonus
from pbp.rules.ruleset import Gift, RuleSet
from pbp.rules.shifting import breed_form

if TYPE_CHECKING:
    from pbp.replay.exchange import Exchange

_BREEDS: tuple[Breed, ...] = ("homid", "metis", "lupus")


@dataclass(slots=True)
class Turn:
    """What a character has done this round, counted by name: "attacks", "rage", "bought" and so on."""

    done: Counter[str] = field(default_factory=Counter)
    run: Counter[str] = field(default_factory=Counter)  # with no markers: in their posts just before this one
    broken: set[str] = field(default_factory=set)  # limits already reported
    unhealed: Record[Track] | None = None  # a healing roll may be posted early and count only at the end
    spare: int = 0  # actions that an earlier post paid for, which may belong to this round
    split: int = 0
    plan: tuple[str, ...] = ()
    barred: str = ""  # why they may not act again
    unsure: bool = False
    post: int = 0


@dataclass(slots=True)
class ActiveGift:
    gift: Gift
    successes: Record[int] | None = None
    certain: bool = True
    last_round: int | None = None
    post: int = 0
    rolled: bool = False  # in its post, rather than worked out


class Fighter:
    def __init__(self, name: str, sheet: Sheet | None, rules: RuleSet) -> None:
        self.name = name
        self.sheet = sheet
        self._rules = rules
        self.form: Form | None = None
        if sheet and sheet.nature == "garou":
            self.form = sheet.form or (breed_form(sheet.breed) if sheet.breed else "homid")
        self.form_in_doubt = not (sheet and sheet.form)
        self.hinted_form: Form | None = None
        self.stated: dict[tuple[str, Form | None], int] = {}  # ratings that only the posts give
        self.points: dict[str, Record[int]] = {}
        for point in POINTS:
            if sheet and point in sheet.traits:
                self.points[point] = sure(sheet.points.get(point, sheet.traits[point]))
        self.paid_ahead: Counter[str] = Counter()  # for a Gift that a later post rolls
        self.former: Form | None = None  # the form before the last shift
        self.spent: Counter[str] = Counter()
        self.health = Ledger(sure(Track(len(rules.switches.health_levels), **(sheet.wounds if sheet else {}))))  # type: ignore[arg-type]
        self.armor = Ledger(_armor(sheet, rules))
        self.frenzy: Record[Frenzy | None] = sure(None)
        self.frenzy_began: tuple[int, int | None] = (0, None)  # its post and round
        self.gifts: dict[str, ActiveGift] = {}
        self.turn = Turn()
        self.initiative: int | None = None
        self.incoming: list[Exchange] = []
        self.outgoing: list[Exchange] = []
        self.announced: dict[str, Record[int]] = {}  # pools posted ahead of their dice, by kind of roll
        self.slips: dict[tuple[str, str, int], int] = {}  # a wrong term, and the post that first had it
        self.collapse: int | None = None  # its entry in `health`
        self.last_healing: int | None = None  # likewise
        self.parry: Exchange | None = None  # the cut of a parry that pbp could not work out
        self.takes_part = False
        self.has_acted = False
        self.has_tallied = False
        self.last_post = 0  # with their own mechanics, before the present one

    @property
    def nature(self) -> Nature | None:
        return self.sheet.nature if self.sheet else "garou" if self.form else None

    @property
    def mortal(self) -> bool:
        return self.nature == "mortal"

    @property
    def breeds(self) -> tuple[Breed, ...]:
        """Every breed that a Garou could be."""
        return (self.sheet.breed,) if self.sheet and self.sheet.breed else _BREEDS

    def permanent(self, trait: str) -> int | None:
        on_sheet = self.sheet.traits.get(trait) if self.sheet else None
        return self.stated.get((trait, None)) if on_sheet is None else on_sheet

    def rating(self, trait: str, form: Form | None) -> Record[int] | None:
        """A trait in a form. One known only from earlier posts is unsure."""
        if self.sheet and trait in self.sheet.traits:
            rating, bonus = self.sheet.traits[trait], form_bonus(self._rules, trait, form)
            # A bare stat block does not say which form it is for.
            return sure(rating, rating + bonus) if self.sheet.nature == "other" else sure(rating + bonus)
        stated = self.stated.get((trait, None if trait in POINTS else form))
        return None if stated is None else sure(stated).doubted()

    def has_gift(self, gift: Gift) -> bool:
        vocabulary = self._rules.vocabulary.gifts
        names = (name.lower().replace("’", "'") for name in self.sheet.gifts) if self.sheet else ()
        return any(vocabulary.get(name, name) == gift.name.lower() for name in names)

    def doubt(self, *topics: str) -> None:
        if "form" in topics:
            self.form_in_doubt = True
        if "health" in topics:
            self.health.enter(Record.doubted)
            self.armor.enter(Record.doubted)
        if "points" in topics:
            self.points = {point: left.doubted() for point, left in self.points.items()}
        if "frenzy" in topics:
            self.frenzy = self.frenzy.doubted()


def _armor(sheet: Sheet | None, rules: RuleSet) -> Record[int]:
    if sheet is None:
        return sure(0).doubted()
    if sheet.armor is None or sheet.armor.dice is not None:
        return sure(sheet.armor.dice or 0 if sheet.armor else 0)
    name = sheet.armor.name.lower()
    row = rules.armor.get(rules.vocabulary.armor.get(name, name))
    return sure(*row.dice).doubted(not row.settled) if row else sure(0).doubted()
