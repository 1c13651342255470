"""The notation's grammar: HEAD, or HEAD: CLAUSE, CLAUSE...

A {slot} holds a field of the move, and a [part] is left out when its slots are empty.
"""

from typing import Any, NamedTuple

from pbp.model import move as moves


class Head(NamedTuple):
    type: type[moves.Move]
    phrase: str
    fixed: dict[str, Any] = {}  # noqa: RUF012 (a row of a table, never changed)


# The first that fits is used, both ways.
HEADS = (
    Head(moves.Round, "Round {number}"),
    Head(moves.Round, "New round"),
    Head(moves.NewScene, "New scene"),
    Head(moves.Order, "Order of play is {names}"),
    Head(moves.Order, "{actor} has initiative {total}"),
    Head(moves.CalledDifficulty, "The difficulty is {difficulty}"),
    Head(moves.Initiative, "{actor} rolls initiative"),
    Head(moves.Attack, "{actor} attacks[ {target}][ with {weapon}]"),
    Head(moves.Defense, "{actor} dodges[ {attacker}]", {"way": "dodge"}),
    Head(moves.Defense, "{actor} blocks[ {attacker}]", {"way": "block"}),
    Head(moves.Defense, "{actor} parries[ {attacker}]", {"way": "parry"}),
    Head(moves.Defense, "{actor} defends[ against {attacker}]"),
    Head(moves.NoDefense, "{actor} does not soak", {"no_soak": True}),
    Head(moves.NoDefense, "{actor} does not defend[ against {attacker}]"),
    Head(moves.Damage, "{actor} damages {target}[ with {weapon}]"),
    Head(moves.Damage, "{actor} deals damage[ with {weapon}]"),
    Head(moves.Soak, "{actor} soaks {cause}"),
    Head(moves.Soak, "{actor} soaks[ {attacker}]"),
    Head(moves.Wound, "{actor} takes {levels}[ {damage_type}] from {cause}"),
    Head(moves.Wound, "{actor} takes {levels}[ {damage_type}][ from {attacker}]"),
    Head(moves.Hazard, "{actor} faces {incoming}[ {damage_type}][ from {cause}]"),
    Head(moves.Healing, "{actor} heals {levels}[ {damage_type}]"),
    Head(moves.Regeneration, "{actor} tends {target}"),
    Head(moves.Regeneration, "{actor} regenerates"),
    Head(moves.RagingUp, "{actor} rages up"),
    Head(moves.NoRagingUp, "{actor} does not rage up"),
    Head(moves.Spend, "{actor} spends {points} {point}[ {purpose}]"),
    Head(moves.Regain, "{actor} regains {points} {point}"),
    Head(moves.InForm, "Everyone is in {form}", {"everyone": True}),
    Head(moves.InForm, "{actor} is in {form}"),
    Head(moves.FormHint, "{actor} may be in {form}"),
    Head(moves.FormHint, "{actor} may have shifted"),
    Head(moves.Shift, "{actor} shifts[ to {form}]"),
    Head(moves.Fetish, "{actor} activates a fetish"),
    Head(moves.Gift, "{actor} uses {gift}[ on {target}]"),
    Head(moves.GiftHint, "{actor} may be using {gift}"),
    Head(moves.Split, "{actor} splits[ into {actions}][ for {plan}]"),
    Head(moves.Delay, "{actor} delays"),
    Head(moves.RageRoll, "{actor} rolls for frenzy"),
    Head(moves.InFrenzy, "{actor} is in a fox frenzy", {"frenzy": "fox"}),
    Head(moves.InFrenzy, "{actor} is in the Thrall", {"frenzy": "thrall"}),
    Head(moves.InFrenzy, "{actor} frenzies"),
    Head(moves.NoFrenzy, "{actor} does not frenzy"),
    Head(moves.Choke, "{actor} chokes the frenzy"),
    Head(moves.InState, "{actor} goes on full defense", {"state": "on full defense"}),
    Head(moves.InState, "{actor} is {state}"),
    Head(moves.StateEnds, "{actor} stands up", {"state": "knocked down"}),
    Head(moves.StateEnds, "{actor} gets free", {"state": "held"}),
    Head(moves.StateEnds, "{actor} is no longer {state}"),
    Head(moves.OtherRoll, "{actor} tries to break free[ of {target}]", {"attempt": "held"}),
    Head(moves.OtherRoll, "{actor} tries to stand", {"attempt": "knocked down"}),
    Head(moves.OtherRoll, "{actor} steps sideways", {"attempt": "sideways"}),
    Head(moves.OtherRoll, "{actor} rolls[ {attempt}]"),
    Head(moves.Out, "{actor} is out of the fight"),
    Head(moves.Ratings, "{actor} is rated"),
    Head(moves.Tally, "{actor} has"),
    Head(moves.Unread, "{actor} writes something unread about wounds", {"about_wounds": True}),
    Head(moves.Unread, "{actor} writes something unread"),
)

# With no clause after them, these heads would be plain story.
NEED_A_CLAUSE = (*moves.COMBAT, moves.Initiative, moves.Regeneration, moves.OtherRoll, moves.Tally, moves.Ratings)
STAND_IN = "perhaps by "
NO_FIGURES = "declared"
NOBODY = "Someone"
UNCLEAR = "someone"  # a target whose name fits two

# A clause that gives one field.
FIGURES = (
    ("pool", "{pool} dice"),
    ("difficulty", "difficulty {difficulty}"),
    ("faces", "faces {faces}"),
    ("counted", "{counted} before Willpower"),
    ("successes", "{successes} successes"),
    ("incoming", "against {incoming}[ {damage_type}]"),
    ("levels", "heals {levels}[ {damage_type}]"),
    ("total", "total {total}"),
    ("takes", "takes {takes}[ {taken_type}]"),
    ("damage_type", "{damage_type}"),
    ("ordinal", "action {ordinal}"),
)

# A clause that says one thing in passing.
NOTES = {
    "with Willpower": "willpower",
    "Willpower after the dice": "willpower-late",
    "one added": "plus-one",
    "specialty": "specialty",
    "botch": "botch",
    "no botch": "no-botch",
    "automatic success": "auto-success",
    "Rage action": "rage-action",
    "split action": "split",
    "aborted": "abort",
    "silver": "silver",
    "from a parry": "parry",
    "automatic fire": "automatic-fire",
    "to leave frenzy": "leaving-frenzy",
    "from the flank": "flank",
    "from behind": "rear",
    "at the head": "head",
    "perhaps at the head": "maybe-head",
    "for a reason": "excuse",
    "pool or result": "pool-or-result",
    "difficulty or pool": "difficulty-or-pool",
    "halved": "halved",
    "dice not shown": "no-dice-shown",
    "by a bot": "bot-answer",
    "by account": "by-account",
    "again": "again",
    "another": "another",
    "in all": "in-all",
    "said before": "recalled",
    "correction": "correction",
    "after a correction": "after-correction",
}

PURPOSES = {
    "for actions": "action",
    "to shift": "shift",
    "on a Gift": "gift",
    "for a success": "success",
    "against frenzy": "choke",
    "to abort": "abort",
    "on a fetish": "fetish",
    "on something else": "other",
}

# An attack that has only a verb to go by.
VAGUE_WEAPONS = {"a hand weapon": "~melee", "a shot": "~shot", "a throw": "~thrown"}
STATES = ("knocked down", "held", "blinded", "cowed", "gnarled")
CAUSES = ("fire", "electricity", "poison", "disease", "suffocation", "harm")

# The words for a pool's parts that are no trait, weapon, form or Gift by name.
PARTS: dict[str, moves.Role] = {
    "weapon": "weapon", "armor": "armor", "carry": "carry", "wounds": "wounds", "split": "split", "die": "die",
    "form": "form",
}  # fmt: skip
