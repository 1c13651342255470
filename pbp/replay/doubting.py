"""What is left in doubt by a move that the reader is unsure of, or could not read at all."""

from pbp.model.action import Action
from pbp.replay.state.facts import Topic
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.verdict import THE_CHOICE
from pbp.replay.stated import COMBAT
from pbp.replay.traits.gifts import allow_for_any_gift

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
            each.doubt_open_blows(doubts)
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
            fighter.doubt_open_blows(judge.guess("blow"))
            fight.doubt(fighter, "points", "form", "frenzy")
            allow_for_any_gift(fight, fighter)
        # It may have been an attack on anyone, a healing, or the start of a round.
        fighter.unseen = judge.guess("wounds", fighter.name)
        fighter.turn.facts |= judge.guess("round", fighter.name)
