"""How far the record can be held against a move, and what a doubtful or unread move leaves in doubt."""

from pbp.model.game import ATTRIBUTES
from pbp.model.kind import Kind
from pbp.model.move import COMBAT, OPENING_POSTS, Attack, Move, OtherRoll, Roll, Spend, Split, Term, Unread, Wound
from pbp.replay.state.facts import NONE, Facts, Topic, guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.verdict import THE_CHOICE
from pbp.replay.traits.gifts import allow_for_any_gift

# How many wounds pbp may count, with no figure of the player's to bear them out, and still be sure of the sum.
_SHORT_HISTORY = 2
_REPHRASE = (
    "I could not read this. A wording that works: "
    '"Claw at NAME: Dex 4 + Brawl 3 = 7 dice, 4 successes", with any faces after a colon.'
)
# What each kind of move changes, besides its blow and its character's turn.
_CHANGES: dict[Kind, tuple[Topic, ...]] = {
    **dict.fromkeys((Kind.SPEND, Kind.REGAIN, Kind.RATINGS), ("points",)),
    **dict.fromkeys((Kind.SHIFT, Kind.IN_FORM), ("form",)),
    **dict.fromkeys((Kind.REGENERATION, Kind.HEALING, Kind.HAZARD, Kind.NO_RAGING_UP), ("wounds",)),
    **dict.fromkeys((Kind.RAGE_ROLL, Kind.CHOKE), ("frenzy",)),
    Kind.GIFT: ("points", "gift"),
    Kind.RAGING_UP: ("wounds", "frenzy"),
}
_TAKES_A_TURN = (
    Kind.ATTACK, Kind.DEFENSE, Kind.SPLIT, Kind.SPEND, Kind.GIFT, Kind.REGENERATION, Kind.RAGE_ROLL, Kind.RAGING_UP,
    Kind.CHOKE, Kind.FETISH,
)  # fmt: skip


def take_bearings(fight: Fight, fighter: Fighter, move: Move) -> None:
    """Called before each move."""
    fighter.history = _doubt_of_the_history(fight, fighter)
    hearing = fight.judge.hearing
    hearing.tangled, hearing.among_guesses = fight.is_tangled, fight.has_guesses
    hearing.by_storyteller = fight.by_moderator and not fight.plays_by_the_sheet(fighter)
    if hearing.by_storyteller:
        hearing.adrift |= _doubt_of_the_storyteller(fight, fighter, move)
    if fighter.sheet is None and fighter.name in fight.shared:  # a player may have been taken for their enemy
        hearing.adrift |= fight.judge.guess("actor")
    if isinstance(move, COMBAT) and (_is_a_fragment(move) or (hearing.tangled and _is_a_lone_count(move))):
        hearing.adrift |= hearing.misread


def _doubt_of_the_storyteller(fight: Fight, fighter: Fighter, move: Move) -> Facts:
    """They move many characters and name few. Only the traits of a roll can show that it is a player's."""
    is_under_way = fight.is_tangled or fight.post > OPENING_POSTS
    if fight.is_the_storytellers(fighter):
        return fight.judge.guess("blow", when=is_under_way)
    traits, needed = _rated_traits(move), 2 if is_under_way else 1
    is_unlike_them = len(traits) > 1 and not any(_is_theirs(fighter, term) for term in traits)
    return fight.judge.guess("actor", when=fight.is_long or len(traits) < needed or is_unlike_them)


def _is_theirs(fighter: Fighter, trait: Term) -> bool:
    rating = fighter.rating(trait.name, fighter.form)
    return bool(rating and trait.figure and rating.fits(trait.figure.value))


def _rated_traits(move: Move) -> list[Term]:
    terms = move.terms if isinstance(move, Roll) else ()
    return [term for term in terms if term.role == "trait" and term.figure]


def _is_a_fragment(move: Roll) -> bool:
    """An Ability with no Attribute and no pool, as in "4 less 1 dodge", may be only a word about a roll."""
    has_only_it = len(move.terms) == 1 and not (move.pool or move.faces)
    return has_only_it and any(term.name not in ATTRIBUTES for term in _rated_traits(move))


def _doubt_of_the_history(fight: Fight, fighter: Fighter) -> Facts:
    wounds = fight.blows.unshown_wounds(fighter)
    if not fight.is_tangled or not wounds:
        return NONE
    unproved = len(wounds) > _SHORT_HISTORY or not all(blow.wound.by_own_word for blow in wounds) or fighter.strayed
    return guess("wounds", fighter.name, unproved)


def _is_a_lone_count(move: Roll) -> bool:
    """With no pool beside it, nothing shows that the number is what it was taken for."""
    shows_dice = move.pool or move.faces or any(term.figure for term in move.terms)
    return move.successes is not None and not shows_dice


def note_straying(fight: Fight, fighter: Fighter, first_report: int) -> None:
    """Called after each deed. One that pbp could not place may have been a healing, a Gift or a wound."""
    judge = fight.judge
    if judge.hearing.guess_at("kind") or any(map(judge.is_loose, judge.reports[first_report:])):
        fighter.strayed = True
    if isinstance(judge.move, Attack) and judge.hearing.guess_at("kind") and (target := fight.target_of(judge.move)):
        target.strayed = True


def spread_doubt(fight: Fight, fighter: Fighter | None, move: Move) -> None:
    """Called after each move. If it may be somebody else's, it leaves them in the same doubt.

    `fighter` is None if it was not counted, since it seems to be for another player's character.
    """
    hearing = fight.judge.hearing
    if not (doubts := hearing.doubts):
        return
    others = [fight.fighters[name] for name in move.stand_ins if name in fight.fighters and hearing.guess_at("actor")]
    counted = [fighter] if fighter else fight.own_characters if hearing.guess_at("actor") else []
    for each in dict.fromkeys((*counted, *others)):
        each.doubt(doubts, *_CHANGES.get(move.kind, ()))
        if move.kind in _TAKES_A_TURN:
            each.turn.facts |= doubts if isinstance(move, Spend | Split) else hearing.guess_at(*THE_CHOICE)
        if isinstance(move, (*COMBAT, OtherRoll)) and (each is not fighter or hearing.guess_at("kind")):
            fight.doubt_open_blows(each, doubts)
        if each is not fighter and isinstance(move, Wound):
            each.doubt(doubts, "wounds")


def not_read(fight: Fight, move: Unread) -> None:
    """It could have been any move that its account may make. One that may be only talk is not worth a finding."""
    judge = fight.judge
    if "kind" not in move.guessed:
        judge.unchecked(_REPHRASE, rule="unread")
    if move.actor in fight.fighters and move.about_wounds:
        fight.doubt(fight.fighter(move.actor), "wounds")
    for fighter in fight.fighters.values():
        if fight.by_moderator or fighter.player in (None, *fight.accounts) or fighter.name == move.actor:
            fight.doubt_open_blows(fighter)
            fight.doubt(fighter, "points", "form", "frenzy")
            allow_for_any_gift(fight, fighter)
        # It may have been an attack on anyone, a healing, or the start of a round.
        fighter.unseen = judge.guess("wounds", fighter.name)
        fighter.turn.facts |= judge.guess("round", fighter.name)
