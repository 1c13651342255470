"""One character's state in the fight."""

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from pbp.model.game import FORMS, POINTS, Breed, Form, Frenzy, Nature
from pbp.model.sheet import Sheet
from pbp.replay.state.facts import NONE, Facts, Topic, from_sheet, guess
from pbp.replay.state.gear import armor_dice, carried_weapons
from pbp.replay.state.ledger import Ledger
from pbp.replay.state.record import Record, record, sure
from pbp.replay.state.turn import Turn
from pbp.replay.state.verdict import Move
from pbp.rules.health import Track, track_with
from pbp.rules.pools import form_bonus
from pbp.rules.ruleset import Gift, RuleSet, Weapon
from pbp.rules.shifting import breed_form

if TYPE_CHECKING:
    from pbp.replay.state.exchange import Exchange

# Whoever the Storyteller rolls for without naming them.
NAMELESS = "the unnamed enemy"

_BREEDS: tuple[Breed, ...] = ("homid", "metis", "lupus")


class ShortRoll(NamedTuple):
    """A roll with too few faces, whose other dice may be still to come."""

    post: int
    missing: int
    move: Move


class ActiveGift:
    def __init__(self, gift: Gift, certain: bool, successes: Record[int] | None = None) -> None:
        self.gift = gift
        self.certain = certain  # that it is up
        self.successes = successes
        self.last_round: int | None = None
        self.post = 0
        self.facts = NONE
        self.rolled = False  # in its post, rather than worked out

    @property
    def soaks(self) -> bool:
        return bool(self.gift.soak or self.gift.soak_per_success)

    def dice(self, given: Record[int]) -> Record[int]:
        """A Gift that may not be up adds its dice or none."""
        if not self.certain:
            given = record((0, *given.readings), given.posted, given.facts)
        return given.on(self.facts | guess("gift", when=not self.gift.settled))

    def applies_to(self, weapon: Weapon | None) -> bool:
        return not self.gift.weapons or weapon is None or weapon.name.lower() in self.gift.weapons


class Fighter:
    player: str | None = None  # the account
    sightings: int = 0  # a plain line counts for two, and a doubtful one for one
    unseen: Facts = NONE  # a line that was not read may have wounded or healed them
    wounds_shown_in: int = 0  # the last post in which a tally or a penalty bore their wounds out
    strayed: bool = False  # since then, they have made a move that pbp could not place
    history: Facts = NONE  # doubt of the wounds counted since then
    has_acted: bool = False
    has_tallied: bool = False
    out: bool = False  # said to be dead, down or fled, and has not acted since
    last_post: int = 0  # with their own mechanics, before the present one
    initiative: int | None = None
    hinted_form: Form | None = None
    forms_shown: tuple[Form, ...] = FORMS  # that their figures have fitted, while no post states one
    former_form: Form | None = None  # before the last shift
    frenzy_began: int = 0  # its post
    collapse_entry: int | None = None  # in `health`
    healing_entry: int | None = None  # likewise, for the latest
    short_roll: ShortRoll | None = None
    parry: "Exchange | None" = None  # the cut of a parry that pbp could not work out

    def __init__(self, name: str, sheet: Sheet | None, rules: RuleSet) -> None:
        self.name = name
        self.mortal = sheet is not None and sheet.nature == "mortal"
        self.breeds = (sheet.breed,) if sheet and sheet.breed else _BREEDS  # every one that a Garou could be
        self.form = _opening_form(sheet)
        self.form_in_doubt = not (sheet and sheet.form)
        track = track_with(len(rules.switches.health_levels), sheet.wounds if sheet else {})
        self.health = Ledger(sure(track).on(from_sheet("wounds", name)))
        self.armor = Ledger(armor_dice(rules, sheet))
        self.frenzy: Record[Frenzy | None] = sure(None)
        self.gifts: dict[str, ActiveGift] = {}
        self.points = _opening_points(sheet) if sheet else {}
        self.spent: Counter[str] = Counter()
        self.spent_since: dict[str, int] = {}  # the first post to spend each point since they last tallied it
        self.paid_ahead: Counter[str] = Counter()  # for a Gift that a later post rolls
        self.turn = Turn()
        self.incoming: list[Exchange] = []
        self.outgoing: list[Exchange] = []
        self.stated: dict[tuple[str, Form | None], int] = {}  # ratings that only the posts give
        self.announced: dict[str, Record[int]] = {}  # pools posted ahead of their dice, by kind of roll
        self.difficulties: dict[str, int] = {}  # last posted for each weapon that no rule gives
        self.slips: dict[tuple[str, str, int], int] = {}  # a wrong term, and the post that first had it
        self._rules = rules
        self.take_sheet(sheet)

    def take_sheet(self, sheet: Sheet | None, facts: Facts = NONE) -> None:
        """Their ratings, weapons and Gifts from here on. The ratings rest on `facts` as well."""
        rules = self._rules
        self.sheet, self.weapons = sheet, carried_weapons(rules, sheet)
        self._sheet_facts = from_sheet("rating", self.name) | facts
        self._doubted = {doubt.trait: doubt.readings or (0,) for doubt in sheet.doubts} if sheet else {}
        self._sheet_ratings: dict[tuple[str, Form | None], Record[int]] = {}
        gifts = (gift.lower().replace("’", "'") for gift in (sheet.gifts if sheet else ()))
        self._known_gifts = {rules.vocabulary.gifts.get(gift, gift) for gift in gifts}

    @property
    def nameless(self) -> bool:
        return self.name == NAMELESS

    @property
    def takes_part(self) -> bool:
        """One doubtful line brings nobody into the fight."""
        return self.sightings > 1 and not self.nameless

    @property
    def wounds(self) -> Record[Track]:
        """Their health, for a check to rest on."""
        return self.health.now.on(self.unseen | self.history | guess("wounds", self.name, self.nameless))

    @property
    def wounds_unshown(self) -> list["Exchange"]:
        wounds = (blow for blow in self.incoming if blow.levels and blow.levels.value)
        return [blow for blow in wounds if blow.last_post > self.wounds_shown_in]

    def show_wounds(self, post: int) -> None:
        self.wounds_shown_in, self.strayed, self.history = post, False, NONE

    @property
    def unknown_kind(self) -> Facts:
        """A creature that no sheet or form describes may have more health levels or actions than a person."""
        return guess("rating", self.name, self.nature is None)

    @property
    def form_facts(self) -> Facts:
        return guess("form", self.name, self.may_have_shifted)

    @property
    def nature(self) -> Nature | None:
        if self.sheet:
            return self.sheet.nature
        return "garou" if self.form else None

    @property
    def breed(self) -> Breed | None:
        return self.sheet.breed if self.sheet else None

    @property
    def in_frenzy(self) -> bool:
        """By both records, though they may be unsure."""
        return not self.frenzy.fits(None)

    @property
    def may_have_shifted(self) -> bool:
        """The story hints at a form that no post has stated."""
        return self.form_in_doubt and self.hinted_form is not None

    @property
    def last_blow(self) -> "Exchange | None":
        return self.outgoing[-1] if self.outgoing else None

    def sheet_lists(self, trait: str) -> bool:
        return self.sheet is not None and trait in self.sheet.traits

    def sheet_doubts(self, trait: str) -> bool:
        return trait in self._doubted

    def has_gift(self, gift: Gift) -> bool:
        return gift.name.lower() in self._known_gifts

    def permanent(self, trait: str) -> int | None:
        on_sheet = self.sheet.traits.get(trait) if self.sheet else None
        return self.stated.get((trait, None)) if on_sheet is None else on_sheet

    def rating(self, trait: str, form: Form | None) -> Record[int] | None:
        """A trait in a form. One that the sheet leaves in doubt, or that only earlier posts give, is unsure."""
        if rating := self._sheet_ratings.get((trait, form)):
            return rating
        if self.sheet and trait in self.sheet.traits:
            listed = self.sheet.traits[trait]
            shifted = listed + form_bonus(self._rules, trait, form)
            # A bare stat block does not say which form it is for.
            rating = sure(listed, shifted) if self.sheet.nature == "other" else sure(shifted)
            rating = self._sheet_ratings[trait, form] = rating.on(self._sheet_facts)
            return rating
        if readings := self._doubted.get(trait):
            bonus = form_bonus(self._rules, trait, form)
            return sure(*[reading + bonus for reading in readings]).on(guess("rating", self.name))
        stated = self.stated.get((trait, None if trait in POINTS else form))
        return None if stated is None else sure(stated).on(guess("rating", self.name))

    def unseen_since(self, post: int) -> Facts:
        """A line that went unread after a blow began may have been another blow, and the one that they answer."""
        return frozenset([fact for fact in self.unseen if fact.post >= post]) if self.unseen else NONE

    def suspect_form(self, hinted: Form | None) -> None:
        """They may have shifted since their figures last showed a form."""
        self.form_in_doubt, self.hinted_form, self.forms_shown = True, hinted, FORMS

    def may_have_paid(self, point: str, cost: int) -> None:
        if left := self.points.get(point):
            self.points[point] = left.also(*(max(points - cost, 0) for points in left.every))

    def doubt(self, facts: Facts, *topics: Topic) -> None:
        """These parts of their state now rest on `facts`."""
        if "form" in topics:
            self.suspect_form(self.hinted_form)
        if "wounds" in topics:
            self.health.enter(lambda health: health.on(facts))
            self.armor.enter(lambda armor: armor.on(facts))
        if "points" in topics:
            self.points = {point: left.on(facts) for point, left in self.points.items()}
        if "frenzy" in topics:
            self.frenzy = self.frenzy.on(facts)
        if "gift" in topics:
            for active in self.gifts.values():
                active.facts |= facts

    def doubt_open_blows(self, facts: Facts) -> None:
        """They have done something that could not be followed."""
        self.turn.facts |= facts
        for blow in (*self.incoming, *self.outgoing, *filter(None, [self.parry])):
            # What they post next may seem to go with an older blow, if it was an attack that went unread.
            if (blow.taken is None and not blow.lapses) or (blow.missed and not blow.expired):
                blow.facts |= facts


def _opening_form(sheet: Sheet | None) -> Form | None:
    if sheet is None or sheet.nature != "garou":
        return None
    return sheet.form or breed_form(sheet.breed or "homid")


def _opening_points(sheet: Sheet) -> dict[str, Record[int]]:
    facts = from_sheet("points", sheet.name)
    listed = (point for point in POINTS if point in sheet.traits)
    return {point: sure(sheet.points.get(point, sheet.traits[point])).on(facts) for point in listed}
