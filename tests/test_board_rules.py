"""Each rule in the two boards' own rules posts, by name and in their order."""

import pytest

from tests.stage import claw, faces, staged

HOMID = "Round 1\n"
SWORD = "Osk attacks Wenna with sword: Dex 3 + Melee 3 = 6 dice, 3 successes"
STANDS = "Osk does not defend"
FRENZY = "Ruling: Wenna frenzies"
ARMOR = "Armor: 2"


def found(post, level, rule):
    return lambda fight: [each[:3] for each in fight.found if each[2] != "ruling"] == [(post, level, rule)]


def slip(post, rule):
    return lambda fight: fight.slips == [(post, rule)]


def passes(fight):
    return {each[2] for each in fight.found} <= {"ruling"}


def leaves(name, **state):
    return lambda fight: not fight.mistakes and all(getattr(fight[name], key) == to for key, to in state.items())


def rule(holds, *posts, **setting):
    return holds, posts, setting


def soaks(who, pool, dice):
    return f"{who} soaks: {pool} = {dice} dice, {(dice + 1) // 2} successes"


def rage_roll(rage, rating=None):
    return f"Wenna rolls for frenzy: Rage {rating or rage}, {(rage + 1) // 2} successes"


DICELESS = {
    "a pool is an Attribute and an Ability": rule(slip(2, "pool-total"), "", claw("Osk").replace("7 dice", "8 dice")),
    "successes are half of it, rounded up": rule(
        slip(2, "halving"), "", claw("Osk").replace("4 successes", "3 successes")
    ),
    "a secondary Ability replaces the usual one": rule(
        slip(2, "pool-traits"),
        "",
        "Wenna attacks Osk with bow: Dex 4 + Firearms 2 + Archery 3 = 9 dice, 5 successes",
        wenna="Archery 3",
    ),
    "damage is Strength, carry-over and the weapon": rule(
        passes, "", SWORD, "Wenna does not defend", "Osk deals damage: Str 8 + carry 2 + sword 2 = 12 dice, 6 successes"
    ),
    "carry-over is one less than the successes": rule(
        slip(2, "carry-over"), "", f"{SWORD}\nOsk deals damage: Str 8 + carry 3 + sword 2 = 13 dice, 7 successes"
    ),
    "a defense takes successes off, and with none left there is no damage": rule(
        slip(4, "missed-attack"),
        "",
        SWORD,
        "Wenna dodges: 6 dice, 3 successes",
        "Osk deals damage: 10 dice, 5 successes",
    ),
    "soak is Stamina, armor and Gifts": rule(
        passes,
        "",
        "Osk uses Luna's Armor: Stamina 6 = 6 dice, 3 successes",
        claw("Osk"),
        soaks("Osk", "Stamina 6 + armor 2 + Luna's Armor 3", 11),
        osk=ARMOR,
    ),
    **{
        f"armor does not soak {cause}": rule(
            slip(2, "soak-armor"), f"Osk faces 4 lethal from {cause}", soaks("Osk", "Stamina 6 + armor 2", 8), osk=ARMOR
        )
        for cause in ("fire", "electricity", "poison", "disease", "suffocation")
    },
    "soak Gifts do not stack": rule(
        slip(5, "soak-stacking"),
        "",
        "Osk uses Luna's Armor: 6 dice, 3 successes",
        "Osk uses Troll Skin: 6 dice, 3 successes",
        claw("Osk"),
        soaks("Osk", "Stamina 6 + Luna's Armor 3 + Troll Skin 3", 12),
    ),
    "Rage buys actions up to half its rating, rounded up": rule(
        slip(2, "rage-limit"), "", "Wenna spends 4 Rage for actions"
    ),
    "Rage for a shift is apart from that": rule(
        leaves("Wenna", rage=1),
        "",
        "Wenna spends 3 Rage for actions\nWenna spends 1 Rage to shift\nWenna shifts to Hispo",
    ),
    "no Gift that takes concentration on a Rage action": rule(
        slip(2, "rage-action"), "", "Wenna spends 1 Rage for actions\nWenna uses Luna's Armor: Rage action"
    ),
    "Gnosis has no limit in a turn": rule(passes, "", "Wenna spends 4 Gnosis on a fetish"),
    "a fetish may be activated by rolling Gnosis": rule(
        leaves("Wenna", gnosis=4), "", "Wenna activates a fetish: Gnosis 4, 2 successes"
    ),
    "Gnosis spent on one counts as its rating in successes": rule(
        slip(2, "fetish"), "", "Wenna spends 1 Gnosis on a fetish\nWenna activates a fetish: 2 successes"
    ),
    "Willpower buys a success once a round": rule(
        slip(2, "willpower-once"), "", "Wenna spends 2 Willpower for a success"
    ),
    "but none on damage": rule(
        slip(2, "willpower-target"),
        "",
        f"{SWORD}\nOsk deals damage: 12 dice, 6 before Willpower, 7 successes, with Willpower",
    ),
    "nor on a Gift": rule(
        slip(2, "willpower-target"),
        "",
        "Osk uses Luna's Armor: 6 dice, 3 before Willpower, 4 successes, with Willpower",
    ),
    "Willpower for a Gift's cost is apart": rule(
        leaves("Wenna", willpower=3), "", "Wenna uses Resist Pain\nWenna spends 1 Willpower for a success"
    ),
    "Rage and Gnosis do not share a round": rule(
        slip(2, "dual-spending"), "", "Wenna spends 1 Gnosis on a fetish\nWenna spends 1 Rage for actions"
    ),
    "raging up after Gnosis is allowed, and forfeits it": rule(
        found(4, "notice", "dual-spending"),
        "",
        "Wenna spends 1 Gnosis on a fetish",
        "Ruling: Wenna takes 8 lethal",
        "Wenna rages up: Rage 5, 3 successes",
    ),
    "a Gift may cost both, and then no more of either": rule(
        slip(3, "dual-spending"), "", "Wenna uses Might of Thor", "Wenna spends 1 Rage for actions"
    ),
    "any Rage roll may bring a frenzy": rule(
        leaves("Wenna", frenzy="berserk"), "Ruling: Wenna has permanent Rage 7", rage_roll(7)
    ),
    "the Storyteller says whether it is a fox frenzy": rule(
        leaves("Wenna", frenzy="fox"), FRENZY, "Ruling: Wenna is in a fox frenzy"
    ),
    "with Rage under four it takes a ruling": rule(
        leaves("Wenna", frenzy=None),
        "Ruling: Wenna has permanent Rage 3",
        "Wenna rolls for frenzy: Rage 3 + moon 4 = 7 dice, 4 successes",
    ),
    "six successes are the Thrall of the Wyrm": rule(
        leaves("Wenna", frenzy="thrall"), "", "Wenna rolls for frenzy: Rage 5 + moon 6 = 11 dice, 6 successes"
    ),
    "Willpower chokes a frenzy off, for the rest of the round's actions": rule(
        slip(3, "cannot-act"), FRENZY, "Wenna chokes the frenzy", claw("Osk")
    ),
    "but not the Thrall": rule(slip(2, "frenzy"), "Ruling: Wenna is in the Thrall", "Wenna chokes the frenzy"),
    "with more Rage than Gnosis, friend looks like foe": rule(
        lambda fight: "friend from foe" in fight.said,
        "Ruling: Wenna has permanent Rage 7",
        f"{rage_roll(7)}\nWenna frenzies",
    ),
    "a fox frenzy shifts to Lupus": rule(leaves("Wenna", form="lupus"), "Ruling: Wenna is in a fox frenzy"),
    **{
        f"in frenzy, no {what}": rule(slip(2, "frenzy-action"), FRENZY, move)
        for what, move in {
            "manoeuvres": "Wenna attacks Osk with sweep: declared",
            "pack tactics": "Wenna attacks Osk with fur gnarl: declared",
            "weapons": "Wenna attacks Osk with sword: declared",
            "splitting": "Wenna splits into 2",
            "Gifts": "Wenna uses Razor Claws",
            "stepping sideways": "Wenna steps sideways: Gnosis 4, 2 successes",
        }.items()
    },
    "in frenzy, Rage still buys actions": rule(
        passes, FRENZY, f"Wenna spends 1 Rage for actions\n{claw('Osk')}\n{claw('Osk')}"
    ),
    "in frenzy, wounds cost no dice": rule(passes, f"{FRENZY}\nRuling: Wenna takes 4 aggravated", claw("Osk")),
    "a Willpower roll ends it": rule(
        leaves("Wenna", frenzy=None), FRENZY, "Wenna rolls Willpower: 5 dice, 3 successes"
    ),
    **{
        f"breed form does not soak {kind}": rule(
            slip(2, "soak-form"),
            f"Wenna is in Homid\nWenna faces 4 {kind}",
            soaks("Wenna", "Stamina 3", 3),
            opening=HOMID,
        )
        for kind in ("lethal", "aggravated")
    },
    "unless it is a metis's": rule(passes, "Osk faces 4 aggravated", soaks("Osk", "Stamina 6", 6)),
    "a club in a Crinos's hands is lethal": rule(
        leaves("Wenna", lethal=3), "", SWORD.replace("sword", "bat"), "Wenna does not defend"
    ),
    "claws are aggravated": rule(leaves("Osk", aggravated=3), "", claw("Osk"), STANDS),
    "aggravated does not regenerate": rule(
        slip(2, "healing"),
        "Ruling: Osk takes 1 aggravated",
        "Osk regenerates: Stamina 6, 3 successes, heals 1 aggravated",
    ),
    "armor soaks what Stamina cannot": rule(
        passes, "Wenna is in Homid\nWenna faces 2 lethal", soaks("Wenna", "armor 2", 2), opening=HOMID, wenna=ARMOR
    ),
    "armor loses a die to a wound that is greater than it": rule(
        leaves("Osk", armor=1), "Osk faces 8 lethal", osk=ARMOR
    ),
    "and is gone at none": rule(leaves("Osk", armor=0), "Osk faces 7 lethal", osk="Armor: 1"),
    "a Stamina roll heals one level": rule(
        slip(2, "healing"), "Ruling: Wenna takes 3 lethal", "Wenna regenerates: Stamina 6, 3 successes, heals 3"
    ),
    "but not in breed form": rule(
        slip(2, "healing"),
        "Wenna is in Homid\nRuling: Wenna takes 1 lethal",
        "Wenna regenerates: Stamina 3, 2 successes, heals 1",
        opening=HOMID,
    ),
    "unless it is a metis who heals": rule(
        leaves("Osk", lethal=0), "Ruling: Osk takes 1 lethal", "Osk regenerates: Stamina 6, 3 successes"
    ),
    "silver is aggravated, and passes Stamina": rule(
        leaves("Wenna", aggravated=6), "", f"{SWORD}, silver", "Wenna does not defend"
    ),
    "armor soaks silver": rule(
        leaves("Wenna", aggravated=5), "", f"{SWORD}, silver", "Wenna does not defend", wenna=ARMOR
    ),
    "breed form soaks silver that would be bashing": rule(
        passes,
        "Wenna is in Homid\nOsk is in Homid",
        "Osk attacks Wenna with bat: Dex 2 + Melee 3 = 5 dice, 3 successes, silver",
        soaks("Wenna", "Stamina 3", 3),
        opening=HOMID,
    ),
    "a metis never soaks silver": rule(
        slip(2, "soak-silver"), "Osk faces 4 aggravated: silver", soaks("Osk", "Stamina 6", 6)
    ),
    "past Incapacitated is critical": rule(leaves("Wenna", condition="critical"), "Ruling: Wenna takes 8 lethal"),
    "felled by lethal, they revert to breed form": rule(
        leaves("Wenna", form="homid"), "Ruling: Wenna takes 8 lethal", "Wenna does not rage up"
    ),
    "and another level kills": rule(
        leaves("Wenna", condition="dead"),
        "Ruling: Wenna takes 8 lethal",
        "Ruling: Wenna takes 1 bashing",
        "Wenna does not rage up",
    ),
    "and they heal a level in eight hours": rule(
        lambda fight: "eight hours" in fight["Wenna"].recovery, "Ruling: Wenna takes 8 lethal"
    ),
    "felled by aggravated, they die unless they rage up": rule(
        leaves("Wenna", condition="dead"), "Ruling: Wenna takes 8 aggravated", "Wenna does not rage up"
    ),
    "raging up heals a level of any kind for each success": rule(
        leaves("Wenna", aggravated=4), "Ruling: Wenna takes 8 aggravated", "Wenna rages up: Rage 5, 3 successes"
    ),
    "it is only for those past Incapacitated": rule(
        slip(2, "raging-up"), "Ruling: Wenna takes 7 lethal", "Wenna rages up: Rage 5, 3 successes"
    ),
    "it must come at once": rule(
        slip(4, "raging-up"),
        "Ruling: Wenna takes 8 lethal",
        "Osk delays",
        "Round 2",
        "Wenna rages up: Rage 5, 3 successes",
    ),
    "it may bring a frenzy": rule(
        leaves("Wenna", frenzy="berserk"),
        "Ruling: Wenna has permanent Rage 7 and takes 8 lethal",
        "Wenna rages up: Rage 7, 4 successes",
    ),
    "and ends the round's actions": rule(
        slip(3, "cannot-act"),
        "Ruling: Wenna takes 8 lethal",
        "Wenna rages up: Rage 5, 3 successes",
        "Wenna attacks Osk with claw: declared",
    ),
}


def strike(pool="Dex 4 + Brawl 3", dice=7, successes=3, weapon="claw", more=""):
    return f"Wenna attacks Osk with {weapon}: {pool} = {dice} dice, {faces(dice, successes)}{more}"


def initiative(who, wits, dexterity, die, total=None, more=""):
    return (
        f"{who} rolls initiative: Wits {wits} + Dex {dexterity} + die {die}{more} = {total or wits + dexterity + die}"
    )


def roll(head, pool, dice, successes, more=""):
    return f"{head}: {pool} = {dice} dice, {faces(dice, successes)}{more}"


OSK_CLAWS = roll("Osk attacks Wenna with claw", "Dex 3 + Brawl 3", 6, 1)
WENNA_FIRST = initiative("Wenna", 3, 4, 9), initiative("Osk", 2, 3, 2)
GUARD = "Guard (human): Str 2, Dex 2, Sta 3, Brawl 1"
PARRIED = "", strike(successes=1), roll("Osk parries Wenna", "Dex 3 + Melee 3", 6, 3)

ROLLED = {
    "initiative is Wits, Dexterity and one die": rule(slip(2, "initiative"), "", initiative("Wenna", 3, 4, 5, 13)),
    "Spirit of the Fray adds 10, and 10 more for Gnosis": rule(
        leaves("Wenna", gnosis=3),
        "",
        initiative("Wenna", 3, 4, 5, 32, " + Spirit of the Fray 10 + Gnosis 10"),
        wenna="Gifts: Spirit of the Fray",
    ),
    "the highest acts first": rule(found(4, "notice", "turn-order"), "", *WENNA_FIRST, OSK_CLAWS),
    "unless they delay": rule(passes, "", *WENNA_FIRST, "Wenna delays", OSK_CLAWS),
    "a tie goes to the higher rating": rule(
        found(4, "notice", "turn-order"), "", initiative("Wenna", 3, 4, 2), initiative("Osk", 2, 3, 4), OSK_CLAWS
    ),
    "wounds come off initiative": rule(
        slip(2, "initiative"), "Ruling: Wenna takes 2 aggravated", initiative("Wenna", 3, 4, 5)
    ),
    "a defense may come out of turn": rule(
        passes, "", *WENNA_FIRST, strike(), roll("Osk dodges Wenna", "Dex 3 + Dodge 1", 4, 1)
    ),
    "extra actions come at the end of the round": rule(
        found(4, "notice", "turn-order"), "", *WENNA_FIRST, f"Wenna spends 1 Rage for actions\n{strike()}\n{strike()}"
    ),
    "they cannot be split": rule(
        slip(2, "rage-action"), "", "Wenna spends 1 Rage for actions\nWenna splits into 2: Rage action"
    ),
    "a split is declared beforehand": rule(found(3, "notice", "action-count"), "", strike(), "Wenna splits into 2"),
    "a split's first action loses a die for each, and the next one more": rule(
        slip(2, "split-pool"), "", "\n".join(("Wenna splits into 2", *[strike("Dex 4 + Brawl 3 - 2 split", 5)] * 2))
    ),
    **{
        f"{weapon} takes {ability}": rule(slip(2, "pool-traits"), "", strike(f"Dex 4 + {wrong} 2", 6, weapon=weapon))
        for weapon, ability, wrong in (
            ("punch", "Brawl", "Melee"),
            ("sword", "Melee", "Firearms"),
            ("rifle", "Firearms", "Melee"),
            ("thrown", "Athletics", "Firearms"),
        )
    },
    "Dexterity alone will do": rule(lambda fight: not fight.mistakes, "", strike("Dex 4", 4)),
    "a gun with no Firearms is one harder": rule(
        slip(2, "difficulty"), "", roll("Osk attacks Wenna with rifle", "Dex 3", 3, 1, ", difficulty 6")
    ),
    "an attack is at 6": rule(slip(2, "difficulty"), "", strike(more=", difficulty 5")),
    "an abort is one harder": rule(slip(2, "difficulty"), "", strike(more=", difficulty 6, aborted")),
    "or costs Willpower": rule(
        passes, "", "Wenna spends 1 Willpower to abort\n" + strike(more=", difficulty 6, aborted")
    ),
    "a botch needs no success at all": rule(
        slip(2, "botch"), "", "Wenna attacks Osk with claw: 7 dice, faces 8 1 1 1 2 3 4, 0 successes, botch"
    ),
    "successes past the first, less the dodge, add damage dice": rule(
        lambda fight: fight.waiting[0][:3] == ("Wenna", "damage", 10),
        "",
        strike(successes=4),
        roll("Osk dodges", "Dex 3 + Dodge 1", 4, 1),
    ),
    "automatic fire adds to the attack alone": rule(
        slip(2, "damage-pool"),
        "",
        strike("Dex 4 + Firearms 2 + burst 3", 9, 1, "uzi", ", automatic fire")
        + "\n"
        + roll("Wenna deals damage", "uzi 4 + burst 3", 7, 2),
    ),
    "there is no automatic success": rule(
        slip(2, "auto-success"), "", "Wenna attacks Osk with claw: 7 dice, automatic success"
    ),
    "a block stops only bashing": rule(
        slip(3, "block"), "", strike(), roll("Osk blocks Wenna", "Dex 3 + Brawl 3", 6, 2)
    ),
    "unless there is armor": rule(passes, "", strike(), roll("Osk blocks Wenna", "Dex 3 + Brawl 3", 6, 2), osk=ARMOR),
    "a dodge takes Dodge": rule(
        slip(3, "pool-traits"), "", strike(), roll("Osk dodges Wenna", "Dex 3 + Brawl 3", 6, 2)
    ),
    "a parry takes Melee": rule(
        slip(3, "pool-traits"), "", strike(), roll("Osk parries Wenna", "Dex 3 + Dodge 1", 4, 2)
    ),
    "a blade that beats a brawler hurts them": rule(
        lambda fight: fight.waiting == [("Osk", "damage", 12, 6)], *PARRIED, osk="Weapons: sword"
    ),
    "with the weapon's own damage and the successes": rule(
        passes, *PARRIED, roll("Osk deals damage", "sword 2 + carry 2", 4, 2), osk="Weapons: sword"
    ),
    "several dodges are a split": rule(
        slip(3, "split-pool"),
        "",
        OSK_CLAWS,
        "Wenna splits into 2\n" + roll("Wenna dodges Osk", "Dex 4 + Dodge 2", 6, 1),
    ),
    "soak is at 6": rule(
        slip(2, "difficulty"), "Osk faces 3 lethal", roll("Osk soaks", "Stamina 6", 6, 1, ", difficulty 5")
    ),
    "and never at 8 for lethal": rule(
        found(2, "notice", "difficulty"), "Osk faces 3 lethal", roll("Osk soaks", "Stamina 6", 6, 1, ", difficulty 8")
    ),
    "armor soaks claws": rule(passes, "", strike(), roll("Osk soaks Wenna", "Stamina 6 + armor 2", 8, 1), osk=ARMOR),
    "a called shot may pass it": rule(
        slip(4, "soak-armor"),
        "",
        strike(),
        "Ruling: post 2 ignores armor",
        roll("Osk soaks Wenna", "Stamina 6 + armor 2", 8, 1),
        osk=ARMOR,
    ),
    "a blow to the head is two harder": rule(
        slip(2, "difficulty"), "", strike(weapon="punch", more=", difficulty 6, at the head")
    ),
    "and lethal": rule(
        slip(2, "damage-type"),
        "Wenna is in Homid",
        strike("Dex 3 + Brawl 3", 6, 1, "punch", ", difficulty 8, at the head")
        + "\n"
        + roll("Wenna deals damage", "Str 3", 3, 1, ", bashing"),
        opening=HOMID,
    ),
    "a mortal takes aggravated as lethal": rule(
        leaves("Guard", lethal=3, aggravated=0), GUARD, "Ruling: Guard takes 3 aggravated"
    ),
    "a mortal soaks bashing": rule(passes, f"{GUARD}\nGuard faces 2 bashing", roll("Guard soaks", "Stamina 3", 3, 1)),
    "and not lethal": rule(
        slip(2, "soak-form"), f"{GUARD}\nGuard faces 2 lethal", roll("Guard soaks", "Stamina 3", 3, 1)
    ),
    "a Garou heals a level a turn": rule(
        leaves("Osk", lethal=1), "Ruling: Osk takes 2 lethal", "Round 2", "Osk has: 1 lethal"
    ),
    "though in combat it takes a Stamina roll": rule(leaves("Osk", lethal=2), "Ruling: Osk takes 2 lethal", "Round 2"),
    "breed form does not regenerate": rule(
        slip(2, "healing"),
        "Wenna is in Homid\nRuling: Wenna takes 1 lethal",
        roll("Wenna regenerates", "Stamina 3", 3, 1, ", heals 1"),
        opening=HOMID,
    ),
    **{
        f"breed form soaks {harm}": rule(
            passes, f"Wenna is in Homid\nWenna faces 3 {harm}", roll("Wenna soaks", "Stamina 3", 3, 1), opening=HOMID
        )
        for harm in ("lethal", "aggravated", "aggravated: silver")
    },
    "no other form soaks silver": rule(
        slip(2, "soak-silver"), "Wenna faces 3 aggravated: silver", roll("Wenna soaks", "Stamina 6", 6, 1)
    ),
    "a metis never does": rule(
        slip(2, "soak-silver"), "Osk faces 3 aggravated: silver", roll("Osk soaks", "Stamina 6", 6, 1)
    ),
    "silver always does a level": rule(
        leaves("Wenna", aggravated=1),
        "Wenna is in Homid\nWenna faces 1 aggravated: silver",
        roll("Wenna soaks", "Stamina 3", 3, 2),
        opening=HOMID,
    ),
}


@pytest.mark.parametrize(
    ("rules", "name"), [*(("diceless", name) for name in DICELESS), *(("rolled", name) for name in ROLLED)]
)
def test_the_board_says(rules, name):
    holds, posts, setting = (DICELESS if rules == "diceless" else ROLLED)[name]
    fight = staged(*posts, rules=rules, **setting)
    assert holds(fight), (fight.found, fight.said)
