"""Untidy but honest ways of posting, none of which may be called a mistake."""

import re

import pytest

from tests.posts import (
    BAD_CLAW,
    CLAW,
    DAMAGE,
    NO_DODGE,
    ONE,
    RAGE,
    REPLY,
    ROLLED_CLAW,
    TWO,
    audit,
    perrin,
    torvald,
    warden,
    ysolde,
)
from tests.replay.table import MODERATOR, YSOLDE, but

CLAWS = CLAW.text
HURT4, BERSERK = warden("Ruling: Ysolde takes 4 lethal"), warden("Ruling: Ysolde is in a berserk frenzy")
GAP = {"missing": ("page 2",)}
HISPO_BITE = "Bite at Torvald: Dex 5 + Brawl 3 = 8 dice, 4 successes"
LAST_COUNT = re.compile(r"^.*\b(\d+) (?:success|bashing|aggravated)", re.MULTILINE)  # of each line


def thread(*posts, **options):
    return posts, options


FAIR = {
    "rage-declared-then-repeated-with-the-rolls": thread(
        ONE,
        RAGE,
        torvald("((Torvald will dodge))"),
        ysolde("((Spending 2 Rage for extra actions, as declared.))\n" + "\n".join([CLAWS] * 3)),
    ),
    "rage-recalled-in-the-past-tense": thread(
        ONE, RAGE, REPLY, ysolde("Ysolde spent 2 Rage for extra actions above.\n" + CLAWS)
    ),
    "willpower-declared-then-rolled": thread(
        ONE,
        ysolde("((Ysolde spends 1 Willpower for a success on her claw at Torvald))"),
        NO_DODGE,
        ysolde("Claw at Torvald: 7 dice, 4 successes + 1 Willpower = 5 successes\nWillpower 4/5"),
    ),
    "gnosis-for-a-named-gift-then-its-roll": thread(
        ONE,
        ysolde("Ysolde spends 1 Gnosis for Luna's Armor."),
        ysolde("Luna's Armor: Sta 5 + Survival 2 = 7 dice, 4 successes\nGnosis 3/4"),
    ),
    "split-at-the-foot": thread(
        ONE,
        ysolde(
            "Claw at Torvald: 5 dice, 3 successes\n"
            "Claw at Torvald: 4 dice, 2 successes\n((Ysolde splits for 2 actions.))"
        ),
    ),
    "split-shown-only-by-its-pools": thread(
        ONE, ysolde("Claw at Torvald: 5 dice, 3 successes\nClaw at Torvald: 4 dice, 2 successes")
    ),
    "gift-at-the-foot": thread(ONE, HURT4, ysolde(CLAWS + "\n((Ysolde activates Resist Pain, so no penalty.))")),
    "shift-at-the-foot": thread(ONE, ysolde(HISPO_BITE + "\n((Spent 1 Rage to shift to Hispo first.))")),
    "willpower-on-its-own-line-never-botches": thread(
        ONE,
        ysolde(
            "Ysolde spends 1 Willpower for a success.\n"
            "Claw at Torvald: 7 dice, diff 6: 1, 2, 3, 3, 4, 4, 5 = 1 success, no botch"
        ),
        rules="rolled",
    ),
    "late-willpower-then-its-carry-over": thread(
        ONE,
        ROLLED_CLAW,
        ysolde("Ysolde spends 1 Willpower on that for an extra success."),
        NO_DODGE,
        ysolde("Damage: Str 7 + claws 1 + 3 carry-over = 11 dice, diff 6: 2,2,2,2,2,2,2,2,9,9,9 = 3 aggravated"),
        rules="rolled",
    ),
    "last-rounds-split-dodge-after-the-marker": thread(
        ONE,
        ysolde("Ysolde splits for 2 actions: claw, dodge.\nClaw at Torvald: 7 - 2 = 5 dice, 3 successes"),
        REPLY,
        TWO,
        ysolde("Dodge: Dex 4 + Dodge 2 - 3 split = 3 dice, 2 successes\n" + CLAWS),
    ),
    "damage-for-a-blow-struck-before-shifting": thread(
        ONE,
        CLAW,
        torvald("Dodge: 5 dice, 3 successes"),
        ysolde("Ysolde shifts to Homid.\nDamage from the claw: Str 7 + claws 1 = 8 dice, 4 aggravated"),
    ),
    "void-spend-then-what-followed-it": thread(
        ONE, RAGE, ysolde(f"{CLAWS}\n{CLAWS}\nRage 3/5"), warden("Ruling: void post 2")
    ),
    "void-shift-then-what-followed-it": thread(
        ONE, ysolde("Ysolde spends 1 Rage to shift to Hispo."), ysolde(HISPO_BITE), warden("Ruling: void post 2")
    ),
    "stands-after-the-right-figure-was-followed": thread(
        ONE, BAD_CLAW, NO_DODGE, DAMAGE, warden("Ruling: post 2 stands")
    ),
    "retype-after-the-old-figure-was-followed": thread(
        ONE,
        BAD_CLAW,
        NO_DODGE,
        ysolde("Damage: Str 7 + claws 1 + 5 carry-over = 13 dice, 7 aggravated"),
        warden("Ruling: post 2 line 1 reads: " + CLAWS),
    ),
    "correction-of-a-shift-roll": thread(
        ONE,
        ysolde("Ysolde shifts to Crinos: Sta 2 + Primal-Urge 2 = 4 dice, 3 successes"),
        ysolde("Correction: Ysolde shifts to Crinos: Sta 2 + Primal-Urge 2 = 4 dice, 2 successes"),
        sheets=(but(YSOLDE, form="homid"),),
    ),
    "correction-of-the-first-of-two": thread(
        ONE,
        ysolde(
            "Ysolde splits for 2 actions.\n"
            "Claw at Torvald: 7 - 2 = 5 dice, 2 successes\nClaw at Torvald: 7 - 3 = 4 dice, 2 successes"
        ),
        ysolde("Correction: first claw at Torvald: 7 - 2 = 5 dice, 3 successes"),
    ),
    "correction-of-a-whole-post": thread(
        ONE,
        ysolde(f"Ysolde spends 1 Rage for an extra action.\n{BAD_CLAW.text}\n{CLAWS}"),
        ysolde(f"Correction:\nYsolde spends 1 Rage for an extra action.\n{CLAWS}\n{CLAWS}"),
    ),
    "hazard-open-across-a-gap": thread(
        ONE,
        warden("Torvald has to soak 5 lethal."),
        torvald("Soak: Sta 6, 3 successes. Torvald takes 0.", after_gap=True),
        **GAP,
    ),
    "damage-type-across-a-gap": thread(ONE, CLAW, ysolde("Damage: 7 dice, 4 bashing", after_gap=True), **GAP),
    "no-markers-rage-bought-two-posts-back": thread(
        RAGE,
        REPLY,
        ysolde("Dodge: 6 dice, 3 successes"),
        perrin("Punch at Torvald: 4 dice, 2 successes"),
        ysolde(f"{CLAWS}\n{CLAWS}"),
    ),
    "marker-in-the-post-that-fells": thread(
        ONE,
        warden("Ruling: Ysolde takes 8 lethal\nRound 2. Ysolde, you may rage up."),
        ysolde("Raging up: Rage 5 = 5 dice, 3 successes"),
    ),
    "st-ends-a-frenzy": thread(
        ONE, BERSERK, TWO, warden("((Ysolde's frenzy is over.))"), ysolde("Ysolde activates Resist Pain.")
    ),
    "st-heals-without-a-ruling": thread(ONE, HURT4, TWO, warden("((The spirit heals Ysolde for 4 levels.))"), CLAW),
    "st-gives-gnosis-back": thread(
        ONE,
        ysolde("Ysolde spends 4 Gnosis."),
        TWO,
        warden("((Ysolde gets 2 Gnosis back from the caern.))"),
        ysolde("Ysolde spends 1 Gnosis."),
    ),
    "st-sets-a-difficulty": thread(
        ONE,
        warden("((Torvald is prone, so attacks on him are at difficulty 4.))"),
        ysolde("Claw at Torvald: 7 dice, diff 4: 8, 2, 7, 3, 9, 4, 5 = 5 successes"),
        rules="rolled",
    ),
    "reroll": thread(
        ONE,
        ROLLED_CLAW,
        warden("Reroll that please, wrong roller."),
        ysolde("Reroll: " + ROLLED_CLAW.text),
        rules="rolled",
    ),
    "next-turn": thread(ONE, CLAW, REPLY, ysolde("Next turn: " + CLAWS)),
}


@pytest.mark.parametrize("name", FAIR)
def test_fair_play_is_not_called_a_mistake(name):
    posts, options = FAIR[name]
    fight = audit(*posts, **options)
    assert fight.mistakes == [], fight.said
    for each in fight.audit.posts:
        if each.post.author != MODERATOR and not each.voided:
            assert each.actions, f"nothing was read in {each.post.text!r}"
            counts = [move.successes for move in each.actions if move.successes is not None]
            assert counts == [int(count) for count in LAST_COUNT.findall(each.post.text)]


@pytest.mark.parametrize(
    "post",
    [
        "Claw at Torvald: 7d10 = 8, 2, 7, 3, 9, 4, 5, three.",
        "Claw at Torvald, Dex 4 + Brawl 3, three successes.\nRolled 7d10 : 8, 2, 7, 3, 9, 4, 5, total 38",
    ],
)
def test_a_count_in_words_is_no_further_die_or_attack(post):
    fight = audit(ONE, ysolde(post), rules="rolled")
    assert fight.audit.posts[1].actions[0].kind == "attack"
    assert fight.mistakes == []
