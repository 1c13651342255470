"""One character's state in the fight."""

from collections import Counter, defaultdict
from typing import NamedTuple

from pbp.model.game import FORMS, POINTS, Breed, Form, Frenzy, Nature
from pbp.model.sheet import Sheet
from pbp.replay.state.effect import Effect
from pbp.replay.state.facts import NONE, Facts, Topic, from_sheet, guess
from pbp.replay.state.gear import armor_dice, carried_weapons
from pbp.replay.state.ledger import Ledger
from pbp.replay.state.record import Record, sure
from pbp.replay.state.turn import Turn
from pbp.replay.state.verdict import Hearing
from pbp.rules.features import creature_of, health_levels, standing_powers, unknown_features
from pbp.rules.health import Track, track_with
from pbp.rules.pools import form_bonus
from pbp.rules.ruleset import Power, RuleSet
from pbp.rules.shifting import breed_form

# Whoever the Storyteller rolls for without naming them.
NAMELESS = "the unnamed enemy"

_BREEDS: tuple[Breed, ...] = ("homid", "metis", "lupus")


class ShortRoll(NamedTuple):
    """A roll with too few faces, whose other dice may be still to come."""

    post: int
    missing: int
    hearing: Hearing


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
    unposted_healing: tuple[int, int] | None = None  # the post and the entry of one that pbp has worked out
    feature_doubt: Facts = NONE  # of what their sheet has that no rule gives
    short_roll: ShortRoll | None = None

    def __init__(self, name: str, sheet: Sheet | None, rules: RuleSet) -> None:
        self.name = name
        self.carried = sheet.carried if sheet else None
        sheet = None if self.carried and self.carried.sheet == "none" else sheet
        self.creature, self.levels = creature_of(rules, sheet), health_levels(rules, sheet)
        self.mortal = sheet is not None and sheet.nature == "mortal"
        self.breeds = (sheet.breed,) if sheet and sheet.breed else _BREEDS  # every one that a Garou could be
        self.form = _opening_form(sheet)
        self.form_in_doubt = not (sheet and sheet.form)
        self.health = Ledger(self._opening_health(sheet))
        self.foreseen_wounds: set[int] = set()  # entries in `health` that pbp has made before any damage is posted
        self.armor = Ledger(armor_dice(rules, sheet))
        self.frenzy: Record[Frenzy | None] = sure(None)
        self.effects: dict[str, Effect] = {}
        self.declared_powers: set[str] = set()  # paid for, and still to be rolled
        self.points = self._opening_points(sheet)
        self.spent: Counter[str] = Counter()
        self.unshown_spends: dict[str, list[int]] = defaultdict(list)  # their posts, until a tally or a roll shows each
        self.paid_ahead: Counter[str] = Counter()  # for a Gift that a later post rolls
        self.turn = Turn()
        self.stated: dict[tuple[str, Form | None], int] = {}  # ratings that only the posts give
        self.ruled: dict[str, tuple[int, ...]] = {}  # Homid ratings that a ruling has set, each way it can be read
        self.announced: dict[str, Record[int]] = {}  # pools posted ahead of their dice, by kind of roll
        self.difficulties: dict[str, int] = {}  # last posted for each weapon that no rule gives
        self.slips: dict[tuple[str, str, int], int] = {}  # a wrong term, and the post that first had it
        self._rules = rules
        self.take_sheet(sheet)

    def _opening_health(self, sheet: Sheet | None) -> Record[Track]:
        wounds = self.carried.wounds if self.carried else sheet.wounds if sheet else {}
        doubt = guess("wounds", self.name, self.carried and self.carried.wounds_unsure)
        return sure(track_with(len(self.levels.names), wounds)).on(from_sheet("wounds", self.name) | doubt)

    def _opening_points(self, sheet: Sheet | None) -> dict[str, Record[int]]:
        carried, facts = self.carried, from_sheet("points", self.name)
        listed: list[str] = [point for point in POINTS if point in sheet.traits] if sheet else []
        points = {point: sure(sheet.points.get(point, sheet.traits[point])).on(facts) for point in listed if sheet}
        for point, left in carried.points.items() if carried else ():
            points[point] = sure(left).on(facts | guess("points", self.name, carried and carried.points_unsure))
        if sheet and "blood" in sheet.stats:  # Storytellers seldom post all of it that they spend
            points["blood"] = sure(sheet.stats["blood"]).on(facts | guess("points", self.name))
        return points

    def take_sheet(self, sheet: Sheet | None, facts: Facts = NONE) -> None:
        """Their ratings, weapons and Gifts from here on. The ratings rest on `facts` as well."""
        rules = self._rules
        self.sheet, self.weapons = sheet, carried_weapons(rules, sheet)
        self._sheet_facts = from_sheet("rating", self.name) | facts
        self._doubted = {doubt.trait: doubt.readings or (0,) for doubt in sheet.doubts} if sheet else {}
        self._sheet_ratings: dict[tuple[str, Form | None], Record[int]] = {}
        listed = (*sheet.gifts, *(feature.name for feature in sheet.features)) if sheet else ()
        self._known_gifts = {power.key for name in listed if (power := rules.power(name))}
        self.unknown_features = {feature.kind for feature in unknown_features(rules, sheet)} if sheet else set()
        self.effects = {key: effect for key, effect in self.effects.items() if not effect.is_standing}
        for power, dots in standing_powers(rules, sheet) if sheet else ():
            self.effects[power.key] = Effect(power, True, None if dots is None else sure(dots))
            self.effects[power.key].facts = self._sheet_facts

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
    def granted_actions(self) -> int:
        """The most that their powers give them in a round, besides what Rage buys."""
        return sum(max(each.times(each.power.actions).every) for each in self.effects.values() if each.power.actions)

    def is_spared(self, cost: str) -> bool:
        return any(cost in effect.power.waives for effect in self.effects.values())

    def sheet_lists(self, trait: str) -> bool:
        return trait in self.ruled or (self.sheet is not None and trait in self.sheet.traits)

    def sheet_doubts(self, trait: str) -> bool:
        return trait in self._doubted

    def has_gift(self, gift: Power) -> bool:
        return gift.key in self._known_gifts

    def permanent(self, trait: str) -> int | None:
        if trait in self.ruled:
            return self.ruled[trait][0]
        on_sheet = self.sheet.traits.get(trait) if self.sheet else None
        return self.stated.get((trait, None)) if on_sheet is None else on_sheet

    def rating(self, trait: str, form: Form | None) -> Record[int] | None:
        """A trait in a form. One that the sheet leaves in doubt, or that only earlier posts give, is unsure."""
        if trait in self.ruled:
            return sure(*[dots + form_bonus(self._rules, trait, form) for dots in self.ruled[trait]])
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
            for effect in self.effects.values():
                effect.facts |= facts


def _opening_form(sheet: Sheet | None) -> Form | None:
    if sheet is None or sheet.nature != "garou":
        return None
    return sheet.form or breed_form(sheet.breed or "homid")
