"""Fights built from moves, with no text to parse.

`diceless(...)` and `rolled(...)` put "Round 1" in post 1, so their first argument is post 2. A list is one post.
"""

from dataclasses import fields, replace
from itertools import count

from pbp.model.board import Board
from pbp.model.move import MEASURES, TYPES, Figure, Reading, Term
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, Thread
from pbp.replay.rulings.in_force import posted_rulings
from pbp.replay.walk import Replay
from pbp.rules.loading import load_rule_set

Y, T, P, MODERATOR = "Ysolde", "Torvald", "Perrin", "Warden"


def but(sheet, **changes):
    """A sheet with other fields or traits."""
    own = {field.name: changes.pop(field.name) for field in fields(Sheet) if field.name in changes}
    return replace(sheet, **{"traits": {**sheet.traits, **changes}, **own})


_GAROU = Sheet("", breed="homid", form="crinos", traits={"primal-urge": 2, "survival": 2, "dodge": 2, "gnosis": 4})
# In Crinos: Strength 7, Dexterity 4, Stamina 5. She claws with 7 dice and dodges with 6.
YSOLDE = but(
    _GAROU,
    name=Y,
    player="ysolde",
    strength=3,
    dexterity=3,
    stamina=2,
    wits=3,
    brawl=3,
    melee=2,
    athletics=1,
    rage=5,
    willpower=5,
)
# In Crinos: Strength 6, Dexterity 3, Stamina 6. He claws and dodges with 5 dice, and parries with 6.
TORVALD = but(
    _GAROU, name=T, player="torvald", strength=2, dexterity=2, stamina=3, wits=2, brawl=2, melee=3, rage=4, willpower=4
)
PERRIN = but(
    Sheet(P, "perrin", "mortal"),
    strength=2,
    dexterity=3,
    stamina=3,
    wits=2,
    brawl=1,
    melee=0,
    firearms=2,
    dodge=1,
    willpower=3,
)

_TERMS = {
    "wounds": ("wounds", ""), "split": ("split", ""), "carry": ("carry", ""), "armor": ("armor", "armor"),
    "weapon": ("weapon", ""), "bare": ("bare", ""), "shape": ("form", ""), "totem": ("other", "totem"),
    "burst": ("other", "burst"), "bare_too": ("bare", ""),
    "dex": ("trait", "dexterity"), "sta": ("trait", "stamina"), "urge": ("trait", "primal-urge"),
    "rage": ("point", "rage"), "gnosis": ("point", "gnosis"), "willpower": ("point", "willpower"),
    "luna": ("gift", "luna's armor"), "troll": ("gift", "troll skin"), "razor": ("gift", "razor claws"),
    "fray": ("gift", "spirit of the fray"), "boon": ("gift", "boon"),
}  # fmt: skip
_SHORT = {"at": "difficulty", "got": "successes"}
_FIGURES = ("pool", "difficulty", "successes", "counted", "incoming", *MEASURES)
_WIDTH = 100  # of the stretch of a post that each move is given


def act(kind, actor=None, **stated):
    """`at` is the difficulty and `got` the successes. A keyword that is no field of the move is a term of the pool."""
    return {"kind": kind, "actor": actor, **stated}


def attack(actor=Y, target=T, weapon="claw", **stated):
    return act("attack", actor, target=target, weapon=weapon, **stated)


def defend(actor=T, way="dodge", **stated):
    return act("defense", actor, way=way, **stated)


def stand(actor=T):
    return act("no-defense", actor)


def damage(actor=Y, **stated):
    return act("damage", actor, **stated)


def soak(actor=T, **stated):
    return act("soak", actor, **stated)


def takes(actor, levels, kind=None, **stated):
    return act("takes", actor, levels=levels, damage_type=kind, **stated)


def hazard(actor, levels, kind, cause="", **stated):
    return by(MODERATOR, act("hazard", actor, incoming=levels, damage_type=kind, cause=cause, **stated))


def spend(point, amount, purpose=None, actor=Y, **stated):
    return act("spend", actor, point=point, points=amount, purpose=purpose, **stated)


def gift(name, actor=Y, **stated):
    return act("gift", actor, gift=name, **stated)


def split(actions, actor=Y, **stated):
    return act("split", actor, actions=actions, **stated)


def tally(actor=Y, **figures):
    return act("status", actor, figures=figures)


def marker(number=None):
    return act("round", number=number)


def ruled(kind, actor=None, **stated):
    return by(MODERATOR, act(kind, actor, notes="ruled", **stated))


def by(author, *actions, **post):
    return (author, actions, post)


def dice(successes, pool):
    """Faces with this many successes at any usual difficulty, and no 1 or 10."""
    return (9,) * successes + (2,) * (pool - successes)


def roll(successes, pool, **stated):
    return {"pool": pool, "faces": dice(successes, pool), "got": successes, **stated}


def _move(stated, start):
    places = count(start, 2)

    def figure(value):
        return None if value is None else Figure(value, place := next(places), place + 1)

    kind, made = TYPES[stated["kind"]], {}
    own = {field.name for field in fields(kind)}
    for key, value in list(stated.items())[1:]:
        key = _SHORT.get(key, key)
        if key in _FIGURES:
            made[key] = figure(value)
        elif key == "faces":
            made[key] = tuple(map(figure, value))
        elif key == "figures":
            made[key] = {name: figure(each) for name, each in value.items()}
        elif key in ("notes", "guessed"):
            made[key] = frozenset(value.split())
        elif key in own and (key != "weapon" or isinstance(value, str)):
            made[key] = value
        else:
            made["terms"] = (*made.get("terms", ()), Term(*_TERMS.get(key, ("trait", key)), figure(value)))
    return kind(start=start, end=start + _WIDTH - 1, **made)


def reading(post, number):
    if not isinstance(post, tuple):
        actions = post if isinstance(post, list) else [post]
        post = by((actions[0]["actor"] or MODERATOR).lower(), *actions)
    author, actions, more = post
    made = ()
    for place, stated in enumerate(actions):
        alike = [each.start for each in made if each.kind == stated["kind"] and "again" in stated.get("notes", "")]
        made += (_move(stated, alike[-1] if alike else place * _WIDTH),)
    return Reading(Post(author, "." * _WIDTH * len(made), number, **more), made)


def mistake(post, rule, stated=None, expected=None):
    return (post, "mistake", rule, stated, expected)


def notice(post, rule):
    return (post, "notice", rule)


def unchecked(post, rule="missing-fact"):
    return (post, "unchecked", rule)


class Outcome:
    """An audit in brief. `outcome[name]` is that character's standing."""

    def __init__(self, audit):
        self.audit = audit
        self.found = [
            mistake(f.post, f.rule, f.stated, f.expected) if f.level == "mistake" else (f.post, f.level, f.rule)
            for f in audit.findings
        ]
        self.mistakes = [each for each in self.found if each[1] == "mistake"]
        self.slips = [(each[0], each[2]) for each in self.mistakes]
        self.said = "\n".join(finding.message for finding in audit.findings)
        self.waiting = [(each.character, each.for_, each.pool, each.difficulty) for each in audit.waiting]

    def __getitem__(self, name):
        return next(each for each in (*self.audit.standings, *self.audit.onlookers) if each.name == name)

    def wounds(self, name):
        """Bashing, lethal and aggravated."""
        return (self[name].bashing, self[name].lethal, self[name].aggravated)

    def successes(self, post):
        """What the rules make of a post's last roll."""
        return self.audit.posts[post - 1].actions[-1].resolved_successes


def play(rules, *posts, house=None, sheets=(YSOLDE, TORVALD, PERRIN), marked=True, **own):
    """`y=`, `t=` and `p=` are changes to that character's sheet."""
    sheets = [but(sheet, **own.get(sheet.name[0].lower(), {})) for sheet in sheets]
    readings = [reading(post, number) for number, post in enumerate((marker(1),) * marked + posts, 1)]
    board = Board(rules, house or {}, (MODERATOR,))
    rulings = posted_rulings(Thread(tuple(reading.post for reading in readings)), readings, board.moderators)
    return Outcome(Replay(readings, sheets, load_rule_set(rules, board.house), board, rulings).run())


def diceless(*posts, **setting):
    return play("diceless", *posts, **setting)


def rolled(*posts, **setting):
    return play("rolled", *posts, **setting)
