"""The wordings of each thing that a player does: those that name the character, and those that do not."""

PHRASES = {
    # The labels of rolls
    "natural attack": (
        ("{name} {verb} {target}", "{name} goes for {target} with a {weapon}", "{name}'s {weapon} on {target}"),
        ("{weapon} at {target}", "{weapon} on {target}", "Attack on {target} ({weapon})", "I {weapon} {target}"),
    ),
    "armed attack": (
        ("{name} {verb} {target} with the {weapon}", "{name} swings the {weapon} at {target}"),
        ("{weapon} at {target}", "{weapon} attack on {target}", "Attacking {target} with my {weapon}"),
    ),
    "shot": (
        ("{name} shoots {target} with the {weapon}", "{name} fires the {weapon} at {target}"),
        ("Shooting {target} with the {weapon}", "{weapon} at {target}", "I fire my {weapon} at {target}"),
    ),
    "spirit attack": (("{name} attacks {target}", "{name} strikes at {target}"),) * 2,
    "dodge": (("{name} dodges", "{name}'s dodge", "{name} tries to dodge"), ("Dodge", "Dodging", "I dodge")),
    "block": (("{name} blocks", "{name} tries to block"), ("Block", "Blocking", "I block")),
    "parry": (("{name} parries with the {weapon}",), ("Parry with the {weapon}", "{weapon} parry", "Parrying")),
    "damage": (("{name}'s damage", "Damage from {name}"), ("Damage", "Dmg", "Damage to {target}", "For damage")),
    "parry damage": (("{name}'s parry damage to {target}",), ("Parry damage to {target}", "Damage from the parry")),
    "soak": (("{name} soaks", "{name}'s soak", "Soak for {name}"), ("Soak", "Soaking", "Soak roll", "I soak")),
    "shift roll": (("{name} rolls to shift",), ("Shifting roll", "Rolling to shift")),
    "gift roll": (
        ("{name} activates {gift} for 1 Gnosis", "{name} uses {gift}"),
        ("{gift} (1 Gnosis)", "Spending 1 Gnosis on {gift}", "Activating {gift}"),
    ),
    "fetish roll": (("{name} rolls Gnosis to activate a fetish",), ("Gnosis roll to activate my fetish",)),
    "rage roll": (("{name} makes a Rage roll", "{name}'s Rage roll"), ("Rage roll", "Frenzy check")),
    "calm": (("{name} rolls Willpower to leave the frenzy",), ("Willpower roll to come out of the frenzy",)),
    "raging up": (("{name} rages up",), ("Raging up", "Rolling to rage up")),
    "healing": (("{name} regenerates", "{name}'s healing roll"), ("Healing roll", "Regenerating", "Regeneration")),
    "initiative": (("{name}'s initiative", "Initiative for {name}"), ("Initiative", "Init", "Inits")),
    # What follows a roll
    "takes": (("{name} takes {n} {harm}.",), ("Takes {n} {harm}.", "I take {n} {harm}.", "{n} {harm} gets through.")),
    "takes nothing": (("{name} takes no damage.", "{name} takes nothing."), ("No damage taken.", "All soaked.")),
    "stopped": (("That stops it.",), ("That stops it.", "Blocked, so no damage.")),
    "now in": (("{name} shifts to {form}.", "{name} is now in {form}."), ("Shifts to {form}.", "Now in {form}.")),
    "heals": (("{name} heals {n} {harm}.",), ("Heals {n} {harm}.", "I heal {n} {harm}.")),
    "heals a level": (("{name} heals 1 level.",), ("Heals 1 level.", "That heals one level.")),
    "heals levels": (("{name} heals {n} levels.",), ("Heals {n} levels.", "{n} levels healed.")),
    "no frenzy": (("{name} does not frenzy.",), ("No frenzy.", "Not a frenzy.")),
    "berserk": (("{name} frenzies.", "{name} goes into a berserk frenzy."), ("That's a frenzy.",)),
    "thrall": (("{name} is in the Thrall of the Wyrm.",), ("That is the Thrall of the Wyrm.",)),
    # Lines of their own
    "declared attack": (("(({name} {verb} {target}))", "Action: {name} {verb} {target}"),) * 2,
    "automatic success": (
        ("{name} attacks {target} with the {weapon}: {pool} dice, so takes an automatic success instead of rolling.",),
        ("{weapon} at {target}: {pool} dice beats the difficulty, so I'll take the automatic success.",),
    ),
    "no defence": (
        ("{name} does not dodge.", "{name} doesn't dodge.", "{name} isn't dodging.", "No dodge from {name}."),
        ("No dodge.", "Not dodging.", "No defense.", "I don't dodge."),
    ),
    "no soak": (
        ("{name} can't soak that, and takes {n} {harm}.", "{name} has no soak and takes {n} {harm}."),
        ("No soak, so I take {n} {harm}.", "Can't soak it. Takes {n} {harm}."),
    ),
    "split": (
        ("{name} splits for {n} actions.", "{name} is splitting into {n} actions."),
        ("Splitting into {n} actions.", "I split my action {n} ways.", "Splitting my action in {n}."),
    ),
    "split the rage action": (("{name} splits the Rage action in two.",), ("Splitting the Rage action in two.",)),
    "rage for one": (
        ("{name} spends {n} Rage for an extra action.", "{name} burns a Rage for an extra action."),
        ("Spending {n} Rage for an extra action.", "{n} Rage for an extra action.", "I spend a Rage to act again."),
    ),
    "rage for more": (
        ("{name} spends {n} Rage for extra actions.", "{name} burns {n} Rage for {n} extra actions."),
        ("Spending {n} Rage for {n} extra actions.", "{n} Rage spent on extra actions."),
    ),
    "free shift": (("{name} shifts to {form}.", "{name} shifts back to {form}."), ("I shift to {form}, for free.",)),
    "rage shift": (
        ("{name} spends 1 Rage to shift to {form}.", "{name} shifts to {form} (1 Rage)."),
        ("Spending 1 Rage to shift to {form}.", "1 Rage to go {form}.", "Shifting to {form} with a point of Rage."),
    ),
    "gift": (
        ("{name} activates {gift} for 1 {point}.", "{name} spends 1 {point} on {gift}."),
        ("{gift}, 1 {point}.", "Activating {gift} (cost: 1 {point}).", "Using {gift}."),
    ),
    "fray": (("{name} spends {n} Gnosis on Spirit of the Fray.",), ("Spirit of the Fray, spending {n} Gnosis.",)),
    "talen": (
        ("{name} spends 1 Gnosis to activate a talen, for {n} successes.",),
        ("Spending 1 Gnosis to activate my talen: {n} successes.",),
    ),
    "choke": (("{name} spends 1 Willpower to choke off the frenzy.",), ("Spending a Willpower to stop the frenzy.",)),
    "tally": (("{name}'s status: {tally}", "{name} is at: {tally}"), ("Status: {tally}", "Currently at {tally}")),
}
