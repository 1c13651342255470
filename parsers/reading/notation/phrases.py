"""The notation's grammar: HEAD, or HEAD: CLAUSE, CLAUSE...

A {slot} holds a field of the move, and a [part] is left out when its slots are empty.
"""

from typing import Any, NamedTuple

from pbp.model.action import Role


class Head(NamedTuple):
    kind: str
    phrase: str
    fixed: dict[str, Any] = {}  # noqa: RUF012 (a row of a table, never changed)


# The first that fits is used, both ways.
HEADS = (
    Head("round", "Round {amount}"),
    Head("round", "New round"),
    Head("new-scene", "New scene"),
    Head("order", "Order of play is {names}"),
    Head("order", "{actor} has initiative {amount}"),
    Head("difficulty", "The difficulty is {difficulty}"),
    Head("initiative", "{actor} rolls initiative"),
    Head("attack", "{actor} attacks[ {target}][ with {weapon}]"),
    Head("defense", "{actor} dodges[ {target}]", {"what": "dodge"}),
    Head("defense", "{actor} blocks[ {target}]", {"what": "block"}),
    Head("defense", "{actor} parries[ {target}]", {"what": "parry"}),
    Head("defense", "{actor} defends[ against {target}]"),
    Head("no-defense", "{actor} does not soak", {"what": "soak"}),
    Head("no-defense", "{actor} does not defend[ against {target}]"),
    Head("damage", "{actor} damages {target}[ with {weapon}]"),
    Head("damage", "{actor} deals damage[ with {weapon}]"),
    Head("soak", "{actor} soaks {cause}"),
    Head("soak", "{actor} soaks[ {target}]"),
    Head("takes", "{actor} takes {amount}[ {damage_type}] from {cause}"),
    Head("takes", "{actor} takes {amount}[ {damage_type}][ from {target}]"),
    Head("hazard", "{actor} faces {incoming}[ {damage_type}][ from {cause}]"),
    Head("heals", "{actor} heals {amount}[ {damage_type}]"),
    Head("healing", "{actor} tends {target}"),
    Head("healing", "{actor} regenerates"),
    Head("raging-up", "{actor} rages up"),
    Head("no-raging-up", "{actor} does not rage up"),
    Head("spend", "{actor} spends {amount} {point}[ {purpose}]"),
    Head("regain", "{actor} regains {amount} {point}"),
    Head("form", "Everyone is in {form}", {"what": "all"}),
    Head("form", "{actor} is in {form}"),
    Head("form-hint", "{actor} may be in {form}"),
    Head("form-hint", "{actor} may have shifted"),
    Head("shift", "{actor} shifts[ to {form}]"),
    Head("fetish", "{actor} activates a fetish"),
    Head("gift", "{actor} uses {gift}[ on {target}]"),
    Head("gift-hint", "{actor} may be using {gift}"),
    Head("split", "{actor} splits[ into {amount}][ for {kinds}]"),
    Head("delay", "{actor} delays"),
    Head("rage-roll", "{actor} rolls for frenzy"),
    Head("frenzy", "{actor} is in a fox frenzy", {"frenzy": "fox"}),
    Head("frenzy", "{actor} is in the Thrall", {"frenzy": "thrall"}),
    Head("frenzy", "{actor} frenzies"),
    Head("no-frenzy", "{actor} does not frenzy"),
    Head("choke", "{actor} chokes the frenzy"),
    Head("state", "{actor} goes on full defense", {"what": "on full defense"}),
    Head("state", "{actor} is {state}"),
    Head("state-ends", "{actor} stands up", {"what": "knocked down"}),
    Head("state-ends", "{actor} gets free", {"what": "held"}),
    Head("state-ends", "{actor} is no longer {state}"),
    Head("roll", "{actor} tries to break free[ of {target}]", {"what": "held"}),
    Head("roll", "{actor} tries to stand", {"what": "knocked down"}),
    Head("roll", "{actor} steps sideways", {"what": "sideways"}),
    Head("roll", "{actor} rolls[ {point}]"),
    Head("out", "{actor} is out of the fight"),
    Head("ratings", "{actor} is rated"),
    Head("status", "{actor} has"),
    Head("unread", "{actor} writes something unread about wounds", {"plan": ("health",)}),
    Head("unread", "{actor} writes something unread"),
)

# With no clause after them, these heads would be plain story.
NEED_A_CLAUSE = frozenset(("initiative", "attack", "defense", "damage", "soak", "healing", "roll", "status", "ratings"))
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
    ("amount", "heals {amount}[ {damage_type}]"),
    ("amount", "total {amount}"),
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
PARTS: dict[str, Role] = {
    "weapon": "weapon", "armor": "armor", "carry": "carry", "wounds": "wounds", "split": "split", "die": "die",
    "form": "form",
}  # fmt: skip
