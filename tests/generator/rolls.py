"""One pool, from its terms to its successes, with the slips that any roll can have."""

from dataclasses import dataclass, field

from tests.generator.fighter import Fighter
from tests.generator.tables import count, half, is_botch

NEVER_BOTCH = ("damage", "soak")
CONTESTED = ("attack", "defence")


@dataclass
class Roll:
    """What a post shows. `result` is the successes that the fight goes on from."""

    actor: Fighter
    kind: str
    label: str  # a key of `phrases.PHRASES`
    terms: list[tuple[str, int]]
    difficulty: int = 6
    facts: dict = field(default_factory=dict)
    pool: int = 0
    faces: list[int] | None = None
    successes: int = 0  # before Willpower
    willpower: bool = False
    verdict: str | None = None  # "botch", or "failure" to deny one
    harm: str | None = None
    bare: bool | None = None  # whether the terms are left out; None leaves it to the player
    sequel: tuple[str, dict] | None = None  # a phrase that follows on the same line
    result: int = 0


def total(terms):
    return sum(value for _, value in terms)


def changed(terms, label, by):
    return [(name, value + by * (name == label)) for name, value in terms]


def throw(scene, roll, posted_terms=None):
    """Fill in the roll's figures. `posted_terms` are a slip's, where `roll.terms` are right."""
    right_pool, right_difficulty = total(roll.terms), roll.difficulty
    slipped_before = scene.slipped and not posted_terms
    roll.terms = posted_terms or _misstated(scene, roll)
    roll.pool = total(roll.terms) + _miscounted(scene, roll)
    if scene.rolled:
        right = _roll_dice(scene, roll, right_pool, right_difficulty)
    else:
        right, roll.successes = half(right_pool), half(roll.pool)
        if roll.kind in (*CONTESTED, *NEVER_BOTCH) and roll.pool > 1 and scene.slips("halving"):
            roll.successes += -1 if roll.pool % 2 else 1
    bought = _buy_success(scene, roll)
    if roll.faces and roll.kind not in NEVER_BOTCH and not roll.willpower:
        _call_botch(scene, roll)
    if scene.slipped and not slipped_before and roll.bare is None:
        roll.bare = False  # a hidden term would make it a slip of another rule
    roll.result = scene.believed(roll.successes + roll.willpower, right + bought)
    return roll


def recount(scene, roll, pool):
    """The successes of a roll whose pool has shrunk since it was posted."""
    return _count(scene, roll, roll.faces[:pool], roll.difficulty) if scene.rolled else half(pool)


def _misstated(scene, roll):
    terms, first = roll.terms, roll.terms[0][0]
    labels = dict(terms)
    stated = first in ("Strength", "Dexterity", "Stamina") and roll.kind in ("attack", *NEVER_BOTCH)
    if stated and not roll.actor.disputed and scene.slips("trait-value"):
        return changed(terms, terms[1][0] if roll.kind == "attack" and scene.maybe(0.5) else first, 1)
    strength = roll.actor.term("Strength")
    if roll.kind == "attack" and strength[1] > terms[0][1] and scene.slips("pool-traits"):
        return [strength, *terms[1:]]
    if roll.kind in CONTESTED and "wounds" in labels and scene.slips("wound-penalty"):
        return [term for term in terms if term[0] != "wounds"]
    if roll.facts.get("place") and scene.slips("split-pool"):
        return changed(terms, "split", 1)
    return terms


def _miscounted(scene, roll):
    if roll.kind in (*CONTESTED, *NEVER_BOTCH) and len(roll.terms) > 1 and scene.slips("pool-total"):
        roll.bare = roll.kind == "attack" and len(roll.terms) == 2 and scene.has_sheets and scene.maybe(0.3)
        return scene.chance.choice((1, 2))
    if roll.kind == "damage" and roll.label == "damage" and scene.slips("damage-pool"):
        roll.bare = True
        return 4  # more than any disputed value, or a wound penalty that was in the right pool, explains
    return 0


def _roll_dice(scene, roll, right_pool, right_difficulty):
    dice = roll.pool
    if roll.kind in (*CONTESTED, *NEVER_BOTCH) and dice > 2 and scene.slips("dice-count"):
        dice += scene.chance.choice((-1, 1))
    roll.faces = [scene.chance.randint(1, 10) for _ in range(dice)]
    if roll.facts.get("standard") and scene.slips("difficulty"):
        roll.difficulty -= 1
    roll.successes = _count(scene, roll, roll.faces, roll.difficulty)
    countable = roll.kind in CONTESTED or (roll.kind in NEVER_BOTCH and 1 not in roll.faces)
    if countable and roll.successes and scene.slips("success-count"):
        roll.successes += 1
    return _count(scene, roll, roll.faces[:right_pool], right_difficulty)


def _count(scene, roll, faces, difficulty):
    return count(faces, difficulty, roll.kind not in NEVER_BOTCH or scene.readings.ones_cancel_damage)


def _buy_success(scene, roll):
    """Spend Willpower, perhaps. True if the success counts."""
    actor = roll.actor
    if scene.silent or not actor.is_calm or roll.kind not in (*CONTESTED, *NEVER_BOTCH, "gift"):
        return False
    if "Willpower" not in actor.points:
        return False
    has_some, again = actor.points["Willpower"] > 0, "Willpower" in actor.turn.used
    allowed = roll.kind not in ("damage", "gift")
    legal = allowed and has_some and not again and scene.maybe(0.2)
    roll.willpower = (
        legal
        or (allowed and has_some and again and scene.slips("willpower-once"))
        or (allowed and not has_some and not again and scene.slips("overspend"))
        or (not allowed and has_some and not again and scene.slips("willpower-target"))
    )
    if roll.willpower:
        actor.spend("Willpower")
        actor.turn.used.add("Willpower")
    return legal


def _call_botch(scene, roll):
    botched = is_botch(roll.faces, roll.difficulty)
    if roll.kind in CONTESTED and not roll.successes and 1 in roll.faces and scene.slips("botch"):
        roll.verdict = "failure" if botched else "botch"
    elif botched:
        roll.verdict = "botch"
