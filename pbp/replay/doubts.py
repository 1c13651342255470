"""How far the record can be held against a move, and what a doubtful or unread move leaves in doubt."""

from pbp.model.action import Action
from pbp.model.game import ATTRIBUTES
from pbp.replay.state.facts import NONE, Facts, Topic, guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.verdict import THE_CHOICE
from pbp.replay.stated import COMBAT
from pbp.replay.traits.gifts import allow_for_any_gift

# How many wounds pbp may count, with no figure of the player's to bear them out, and still be sure of the sum.
_SHORT_HISTORY = 2
_REPHRASE = (
    "I could not read this. A wording that works: "
    '"Claw at NAME: Dex 4 + Brawl 3 = 7 dice, 4 successes", with any faces after a colon.'
)
# What each kind of move changes, besides its blow and its character's turn.
_CHANGES: dict[str, tuple[Topic, ...]] = {
    "spend": ("points",), "regain": ("points",), "ratings": ("points",), "gift": ("points", "gift"),
    "shift": ("form",), "form": ("form",), "healing": ("wounds",), "heals": ("wounds",), "hazard": ("wounds",),
    "raging-up": ("wounds", "frenzy"), "no-raging-up": ("wounds",), "rage-roll": ("frenzy",), "choke": ("frenzy",),
}  # fmt: skip
_TAKES_A_TURN = ("attack", "defense", "split", "spend", "gift", "healing", "rage-roll", "raging-up", "choke", "fetish")


def take_bearings(fight: Fight, fighter: Fighter, action: Action) -> None:
    """Called before each move."""
    fighter.history = _doubt_of_the_history(fight, fighter)
    move = fight.judge.move
    move.tangled = fight.is_tangled
    move.by_storyteller = fight.by_moderator and not fight.plays_by_the_sheet(fighter)
    if move.by_storyteller:
        move.adrift |= _doubt_of_the_storyteller(fight, fighter, action)
    if fighter.sheet is None and fighter.name in fight.shared:  # a player may have been taken for their enemy
        move.adrift |= fight.judge.guess("actor")
    if _is_a_fragment(action) or (move.tangled and _is_a_lone_count(action)):
        move.adrift |= move.misread


def _doubt_of_the_storyteller(fight: Fight, fighter: Fighter, action: Action) -> Facts:
    """They move many characters and name few. Only the traits of a roll can show that it is a player's."""
    if fight.is_the_storytellers(fighter):
        return fight.if_tangled("blow")
    needed = 2 if fight.is_tangled else 1
    return fight.judge.guess("actor", when=fight.is_long or len(_rated_traits(action)) < needed)


def _rated_traits(action: Action) -> list[str]:
    return [term.name for term in action.terms if term.role == "trait" and term.figure]


def _is_a_fragment(action: Action) -> bool:
    """An Ability with no Attribute and no pool, as in "4 less 1 dodge", may be only a word about a roll."""
    has_only_it = len(action.terms) == 1 and not (action.pool or action.faces)
    return has_only_it and action.kind in COMBAT and any(name not in ATTRIBUTES for name in _rated_traits(action))


def _doubt_of_the_history(fight: Fight, fighter: Fighter) -> Facts:
    wounds = fight.blows.unshown_wounds(fighter)
    if not fight.is_tangled or not wounds:
        return NONE
    unproved = len(wounds) > _SHORT_HISTORY or not all(blow.wound.by_own_word for blow in wounds) or fighter.strayed
    return guess("wounds", fighter.name, unproved)


def _is_a_lone_count(action: Action) -> bool:
    """With no pool beside it, nothing shows that the number is what it was taken for."""
    shows_dice = action.pool or action.faces or any(term.figure for term in action.terms)
    return action.kind in COMBAT and action.successes is not None and not shows_dice


def note_straying(fight: Fight, fighter: Fighter, first_report: int) -> None:
    """Called after each deed. One that pbp could not place may have been a healing, a Gift or a wound."""
    judge = fight.judge
    if judge.move.guess_at("kind") or any(map(judge.is_loose, judge.reports[first_report:])):
        fighter.strayed = True


def spread_doubt(fight: Fight, fighter: Fighter, action: Action) -> None:
    """Called after each move. If it may be somebody else's, it leaves them in the same doubt."""
    move = fight.judge.move
    if not (doubts := move.doubts):
        return
    others = [fight.fighters[name] for name in action.stand_ins if name in fight.fighters and move.guess_at("actor")]
    for each in dict.fromkeys((fighter, *others)):
        each.doubt(doubts, *_CHANGES.get(action.kind, ()))
        if action.kind in _TAKES_A_TURN:
            each.turn.facts |= doubts if action.kind in ("spend", "split") else move.guess_at(*THE_CHOICE)
        if action.kind in (*COMBAT, "roll") and (each is not fighter or move.guess_at("kind")):
            fight.doubt_open_blows(each, doubts)
        if each is not fighter and action.kind == "takes":
            each.doubt(doubts, "wounds")


def not_read(fight: Fight, action: Action) -> None:
    """It could have been any move that its account may make. One that may be only talk is not worth a finding."""
    judge = fight.judge
    if "kind" not in action.guessed:
        judge.unchecked(_REPHRASE, rule="unread")
    if action.actor in fight.fighters and "health" in action.plan:
        fight.doubt(fight.fighter(action.actor), "wounds")
    for fighter in fight.fighters.values():
        if fight.by_moderator or fighter.player in (None, *fight.accounts) or fighter.name == action.actor:
            fight.doubt_open_blows(fighter)
            fight.doubt(fighter, "points", "form", "frenzy")
            allow_for_any_gift(fight, fighter)
        # It may have been an attack on anyone, a healing, or the start of a round.
        fighter.unseen = judge.guess("wounds", fighter.name)
        fighter.turn.facts |= judge.guess("round", fighter.name)
