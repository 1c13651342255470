"""Changing a rating on a hidden sheet changes nothing in public, beyond whether a figure is right or a blow hits."""

from dataclasses import replace
from random import Random

import pytest

from pbp.archive.exports.files import Export
from pbp.archive.store import Archive
from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.model.sheet import Sheet, SheetArmor, SheetWeapon
from pbp.model.thread import Post, Thread
from pbp.report.render import render

pytestmark = pytest.mark.slow

HIDDEN, KEEPER = "Osk", "keeper"
PLAYERS = {HIDDEN: KEEPER, "Wenna": "reed", "Ivo": "tarn"}
DOTS = (
    "strength",
    "dexterity",
    "stamina",
    "wits",
    "intelligence",
    "brawl",
    "melee",
    "dodge",
    "primal-urge",
    "survival",
    "medicine",
)
POINTS = ("rage", "gnosis", "willpower")
GEAR = ("armor", "weapon")
# Each step of a blow. An empty line leaves the step to pbp.
ATTACKS = (
    *("{a} attacks {b} with claw: declared", "{a} attacks {b} with a hand weapon: declared"),
    *("{a} attacks {b} with bite: {pool}", "{a} attacks {b} with claw: Dex {n} + Brawl {m} = {sum}"),
    "{a} attacks {b} with sword: Dex {n} + Melee {m} = {sum}",
)
DEFENSES = (
    *("", "{b} does not defend", "{b} does not defend"),
    *("{b} dodges {a}: declared", "{b} dodges {a}: {pool}", "{b} parries {a}: declared"),
)
DAMAGE = ("", "", "{a} damages {b}: {pool}", "{a} damages {b}: Str {n} + carry {m} = {sum}")
SOAKS = ("", "", "{b} soaks {a}: {pool}", "{b} soaks {a}: Stamina {n} + armor {m} = {sum}", "{b} takes {m} from {a}")
BLOW = (("a", ATTACKS), ("b", DEFENSES), ("a", DAMAGE), ("b", SOAKS))
ASIDES = (
    *("{a} rolls for frenzy: {pool}", "{a} rolls for frenzy: {pool}\n{a} does not frenzy"),
    *("{a} rolls for frenzy: declared", "{a} rages up: heals {m}", "{a} rages up: {pool}"),
    *("{a} regenerates: {pool}", "{a} heals 1", "{a} faces {n} aggravated from fire"),
    *("{a} uses Luna's Armor", "{a} uses Mother's Touch on {b}", "{a} uses Mother's Touch on {b}: {pool}"),
    *("{a} spends {m} Rage for actions", "{a} spends {n} Gnosis", "{a} spends 1 Willpower for a success"),
    *("{a} regains 1 Rage", "{a} has: Rage {n}, Willpower {m}", "{a} has: {m} aggravated", "{a} has: armor {m}"),
    *("{a} rolls initiative: Wits {m} + Dex {n} + die 4 = {total}", "{a} rolls initiative: faces {n}"),
    *("{a} has initiative {total}", "{a} shifts to Hispo: {pool}", "{a} splits into 2"),
    *("{a} activates a fetish: {pool}", "{a} rolls Willpower: {pool}"),
)


def figures(random, rules, size):
    if rules == "diceless":
        return f"{size} dice, {(size + 1) // 2} successes"
    faces = [random.randint(2, 10) for _ in range(size)]
    return f"{size} dice, difficulty 6, faces {' '.join(map(str, faces))}, {sum(face > 5 for face in faces)} successes"


def any_thread(random, rules):
    """Figures are drawn with no regard to the sheets, so that some are right and many are wrong."""
    lines = [(KEEPER, "Round 1")]
    for _ in range(random.randint(2, 5)):
        a, b = random.sample(list(PLAYERS), 2)
        for who, choices in BLOW if random.random() < 0.55 else [("a", ASIDES)]:
            n, m = random.randint(2, 7), random.randint(1, 4)
            pool, total = figures(random, rules, random.randint(3, 9)), figures(random, rules, n + m)
            if line := random.choice(choices).format(a=a, b=b, n=n, m=m, pool=pool, sum=total, total=n + m + 4):
                lines.append((PLAYERS[a if who == "a" else b], line))
        if random.random() < 0.3:
            lines.append((KEEPER, random.choice(("New round", f"Ruling: {b} takes 8 lethal"))))
    return Thread(tuple(Post(author, text, number) for number, (author, text) in enumerate(lines, 1)), key="thread")


def any_sheet(random, name):
    traits = {trait: random.randint(1, 4) for trait in DOTS} | {point: random.randint(2, 8) for point in POINTS}
    armor, weapons = SheetArmor("armor", random.randint(1, 3)), (SheetWeapon("sword", 2),)
    return Sheet(name, PLAYERS[name], breed="metis", traits=traits, form="crinos", armor=armor, weapons=weapons)


def changed(random, sheet, rating):
    if rating == "armor":
        return replace(sheet, armor=SheetArmor("armor", sheet.armor.dice + 1))
    if rating == "weapon":
        return replace(sheet, weapons=(SheetWeapon("sword", 3),))
    others = [dots for dots in range(1, 10 if rating in POINTS else 6) if dots != sheet.traits[rating]]
    return replace(sheet, traits={**sheet.traits, rating: random.choice(others)})


def allowed(audit):
    """All that may depend on the sheet: the verdict on each figure and move, each blow's fate, and who is down."""
    return (
        [(mark.start, mark.verdict) for post in audit.posts for mark in post.marks],
        [(f.post, f.span, f.level, f.rule) for f in audit.findings if f.level == "mistake" or f.stated is not None],
        [roll.resolved_successes == roll.successes for post in audit.posts for roll in post.actions if roll.successes],
        [blow.outcome for blow in audit.exchanges],
        [(standing.condition, standing.frenzy) for standing in audit.standings],
    )


def twins(seed):
    """A thread, its board, and pairs of casts that differ in one hidden rating and in nothing that may be told."""
    random = Random(seed)
    rules = ("diceless", "rolled")[seed % 2]
    thread, board = any_thread(random, rules), Board(rules, moderators=(KEEPER,), hidden=(HIDDEN,))
    cast = secret, *others = [any_sheet(random, name) for name in PLAYERS]
    first = audit_thread(thread, cast, board)
    for rating in (*DOTS, *POINTS, *GEAR):
        second = audit_thread(thread, (changed(random, secret, rating), *others), board)
        if allowed(first) == allowed(second):
            yield rating, board, first, second


def in_public(audit):
    replies = [render(audit, format, full=full) for format in ("bbcode", "markdown") for full in (False, True)]
    return "\n".join([*replies, render(audit, "html")])


def exported(audit, board, path):
    with Archive(path) as archive:
        fights = [archive.add(audit.thread, audit.sheets, board).fight]
        formats = ("csv", "html", "markdown", "bbcode")
        return "\n".join("".join(Export(archive, fights, format, full=True).pieces()) for format in formats)


# These have a slip that is followed or repeated, or a worked-out wound that posted figures replace.
RARE = (244, 255, 386, 534, 574)


@pytest.mark.parametrize("seeds", [*(range(first, first + 5) for first in range(0, 40, 5)), RARE])
def test_no_reply_or_log_depends_on_a_hidden_rating(seeds):
    told_the_moderator = 0
    for seed in seeds:
        public = None
        for rating, _, first, second in twins(seed):
            public = public or in_public(first)
            assert in_public(second) == public, f"seed {seed} gives away {rating}"
            told_the_moderator += (first.findings, first.exchanges) != (second.findings, second.exchanges)
    assert told_the_moderator, "no rating mattered, so nothing was shown"


@pytest.mark.parametrize("seed", range(6))
def test_no_export_depends_on_a_hidden_rating(seed, tmp_path):
    pairs = list(twins(seed))
    _, board, first, _ = pairs[0]
    public = exported(first, board, tmp_path / "first.db")
    for rating, _, _, second in pairs:
        assert exported(second, board, tmp_path / f"{rating}.db") == public, rating
