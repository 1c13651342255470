"""A seed as a finished fight."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import product
from random import Random

from tests.generator.cast import STORYTELLER, sheet, some_cast, some_pack
from tests.generator.enemies import KINDS, some_enemies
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
IN_THE_SUMS = (  # the slips that show without sheets
    "pool-total", "initiative", "missed-attack", "carry-over", "damage-taken", "halving", "dice-count",
    "success-count", "botch",
)  # fmt: skip
IN_A_ROUND = (  # the slips that do not show without markers
    "split-pool", "rage-limit", "rage-action", "action-count", "willpower-once", "dual-spending", "cannot-act",
)  # fmt: skip
TRIES, TRIES_FOR_A_PACK = 5_000, 40


@dataclass(frozen=True)
class Setup:
    """What kind of fight a pack has. Without sheets, its enemies have no stat line either."""

    enemy: str
    rules: str
    sheets: bool = True
    markers: bool = True

    def __str__(self):
        return f"{self.enemy}, {self.rules}{', no sheets' * (not self.sheets)}{', no markers' * (not self.markers)}"

    def shows(self, rule):
        in_rules = all(rule not in own for rules, own in ONLY_IN.items() if rules != self.rules)
        return in_rules and (self.sheets or rule in IN_THE_SUMS) and (self.markers or rule not in IN_A_ROUND)


SETUPS = [
    Setup(enemy, rules, sheets, markers)
    for sheets, markers, rules, enemy in product((True, False), (True, False), RULE_SETS, KINDS)
]


@dataclass(frozen=True)
class Fight:
    rules: str
    posts: list[Post]
    sheets: str  # empty where the thread holds them, or there are none
    standings: dict[str, dict] | None  # None where the players went on from a slip, or nobody has a sheet
    slip: Slip | None = None
    setup: Setup | None = None  # a pack's


def generate(seed, *, story=1):
    """Even seeds are legal fights. Odd seeds hold one slip, of each rule in turn. `story` is sentences a post."""
    chance = Random(seed)
    rule = SLIPS[seed // 2 % len(SLIPS)] if seed % 2 else None
    rules = next((name for name, own in ONLY_IN.items() if rule in own), None) or chance.choice(RULE_SETS)
    followed = chance.random() < 0.5
    for _ in range(TRIES):
        scene = _new_scene(chance, rules, some_cast(chance, chance.randint(2, 4)))
        scene.slip = rule and Slip(rule, followed)
        sheets = _hand_in_sheets(scene, scene.cast)
        if _played(scene, chance.randint(2, 4)):
            return Fight(rules, write_up(scene, story), sheets, _standings(scene), scene.slip)
    raise AssertionError(f"seed {seed} found no place for a slip of {rule}")


def pack_fight(seed, setup=None, *, story=1):
    """Even seeds are legal, and odd ones hold a slip that the setup can show. By default, each setup in turn."""
    chance = Random(f"pack {seed}")
    setup = setup or SETUPS[seed // 2 % len(SETUPS)]
    slips = [rule for rule in chance.sample(SLIPS, len(SLIPS)) if setup.shows(rule)] if seed % 2 else [None]
    for rule, _ in product(slips, range(TRIES_FOR_A_PACK)):  # not every slip can happen against every enemy
        pack = some_pack(chance, chance.randint(2, 4))
        enemies, entrance = some_enemies(chance, setup.enemy, with_figures=setup.sheets)
        scene = _new_scene(chance, setup.rules, pack + enemies)
        scene.slip = rule and Slip(rule, scene.maybe(0.5))
        scene.has_sheets, scene.has_markers = setup.sheets, setup.markers
        sheets = _hand_in_sheets(scene, pack) if setup.sheets else ""
        scene.announce(entrance)
        if _played(scene, chance.randint(2, 3)):
            return Fight(setup.rules, write_up(scene, story), sheets, _standings(scene), scene.slip, setup)
    raise AssertionError(f"seed {seed} found no place for a slip against {setup}")


def campaign(seed, rules, posts, *, story):
    """One long legal thread: the same five characters fight scene after scene, and are patched up in between."""
    chance = Random(seed)
    scene = _new_scene(chance, rules, some_cast(chance, 5))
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


def _new_scene(chance, rules, cast):
    accounts = dict.fromkeys([STORYTELLER, *(fighter.account for fighter in cast)])
    voices = {account: some_voice(chance, for_several=account == STORYTELLER) for account in accounts}
    return Scene(chance, rules, some_readings(chance), cast, voices)


def _hand_in_sheets(scene, fighters):
    """The text of a sheets file, which is empty if they are posted in the thread."""
    sheets = [sheet(scene.chance, fighter) for fighter in fighters]
    if not scene.maybe(0.2):
        return "\n\n".join(sheets)
    scene.drafts = [Draft(one.account, [text], True) for one, text in zip(fighters, sheets, strict=True)]
    return ""


def _played(scene, rounds):
    """False if the slip that was wanted is not in it."""
    try:
        play_rounds(scene, rounds)
    except HaltError:
        pass
    except UnplayableError:
        return False
    return not scene.slip or scene.slip.post is not None


def _standings(scene):
    if not scene.has_sheets or (scene.slip and scene.slip.followed):
        return None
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
