"""A seed as a finished fight."""

from copy import deepcopy
from dataclasses import dataclass
from random import Random

from tests.generator.cast import STORYTELLER, sheet, some_cast
from tests.generator.rounds import play_rounds
from tests.generator.scene import Draft, HaltError, Scene, Slip, UnplayableError
from tests.generator.tables import some_readings
from tests.generator.voices import some_voice
from tests.generator.writing import Post, write_up

RULE_SETS = ("diceless", "rolled")
ONLY_IN = {
    "diceless": ("halving", "armor-wear"),
    "rolled": ("dice-count", "difficulty", "success-count", "botch", "auto-success"),
}
SLIPS = (
    "trait-value", "pool-traits", "pool-total", "wound-penalty", "split-pool", "shift", "initiative", "missed-attack",
    "carry-over", "damage-pool", "damage-type", "block", "parry", "soak-form", "soak-silver", "soak-armor",
    "soak-stacking", "damage-taken", "status", "rage-limit", "rage-action", "action-count", "overspend",
    "willpower-once", "willpower-target", "dual-spending", "fetish", "frenzy", "frenzy-action", "healing",
    "raging-up", "cannot-act", *ONLY_IN["diceless"], *ONLY_IN["rolled"],
)  # fmt: skip
TRIES = 5_000


@dataclass(frozen=True)
class Fight:
    rules: str
    posts: list[Post]
    sheets: str  # empty where the thread holds them
    standings: dict[str, dict] | None  # None where the players went on from a slip, so that theirs are wrong
    slip: Slip | None = None


def generate(seed, *, story=1):
    """Even seeds are legal fights. Odd seeds hold one slip, of each rule in turn. `story` is sentences a post."""
    chance = Random(seed)
    rule = SLIPS[seed // 2 % len(SLIPS)] if seed % 2 else None
    rules = next((name for name, own in ONLY_IN.items() if rule in own), None) or chance.choice(RULE_SETS)
    followed = chance.random() < 0.5
    for _ in range(TRIES):
        scene = _new_scene(chance, rules, chance.randint(2, 4))
        scene.slip = rule and Slip(rule, followed)
        sheets = [sheet(chance, fighter) for fighter in scene.cast]
        posted = scene.maybe(0.2)
        if posted:
            scene.drafts = [Draft(one.account, [text], True) for one, text in zip(scene.cast, sheets, strict=True)]
        if _played(scene, chance.randint(2, 4)) and (not rule or scene.slip.post):
            standings = None if rule and followed else _standings(scene)
            return Fight(rules, write_up(scene, story), "" if posted else "\n\n".join(sheets), standings, scene.slip)
    raise AssertionError(f"seed {seed} found no place for a slip of {rule}")


def campaign(seed, rules, posts, *, story):
    """One long legal thread: the same five characters fight scene after scene, and are patched up in between."""
    chance = Random(seed)
    scene = _new_scene(chance, rules, 5)
    sheets = "\n\n".join(sheet(chance, fighter) for fighter in scene.cast)
    drafts = []
    while len(drafts) < posts:
        cast = deepcopy(scene.cast)
        scene.drafts = []
        play_rounds(scene, 2)
        if any(fighter.frenzy or fighter.condition in ("critical", "dead") for fighter in scene.cast):
            scene.cast = cast
            continue
        scene.announce("\n".join(["Ruling: new scene", *(line for one in scene.cast for line in _patch_up(one))]))
        drafts += scene.drafts
    scene.drafts = drafts[:posts]
    return Fight(rules, write_up(scene, story), sheets, None)


def _new_scene(chance, rules, size):
    cast = some_cast(chance, size)
    accounts = dict.fromkeys([STORYTELLER, *(fighter.account for fighter in cast)])
    voices = {account: some_voice(chance, for_several=account == STORYTELLER) for account in accounts}
    return Scene(chance, rules, some_readings(chance), cast, voices)


def _played(scene, rounds):
    try:
        play_rounds(scene, rounds)
    except HaltError:
        pass
    except UnplayableError:
        return False
    return True


def _standings(scene):
    return {fighter.full_name: fighter.standing() for fighter in scene.cast}


def _patch_up(fighter):
    lines = [f"Ruling: {fighter.name} heals {fighter.filled}"] if fighter.filled else []
    fighter.heal(fighter.filled)
    fighter.active_gifts.clear()
    for point, left in fighter.points.items():
        if spent := fighter.ratings[point] - left:
            lines.append(f"Ruling: {fighter.name} regains {spent} {point}")
            fighter.points[point] += spent
    return lines
