"""Narration and speech. It is full of the game's words and of numbers, and never hints at a change of form."""

SUBJECTS = ("She", "He", "{name}", "{name}", "The old woman on the porch", "Somebody behind the pumps")
DEEDS = (
    "circles to the left through the wet bracken",
    "spits out a tooth and laughs",
    "remembers the bite of the wind on the ferry",
    "takes three steps back toward the culvert",
    "has never been much good at dodging questions",
    "feels the rage come up like floodwater",
    "claws at the mud for a handhold",
    "stares at the damage to the truck",
    "counts 4 windows, and a light in only one",
    "lets the rain soak through to the skin",
    "would give a great deal for the strength to walk away",
    "blocks the doorway for a moment",
    "thinks about the two brothers buried at the sept",
    "comes round the end of the trailer at a dead run",
    "ducks under the clothes line",
    "hits the fence hard enough to make it sing",
)
TAILS = (
    "",
    ", breathing hard",
    " while the dogs on Route 9 start up again",
    ", and for a second nobody moves at all",
    " as the last of the light goes off the water",
    ", just as their grandmother always said they would",
    " (not for the first time that night)",
    ", with the smell of diesel and cut grass over everything",
    " — too late, of course, and knowing it",
)
SPEECH = (
    '"You should have stayed on your side of the river," {name} says.',
    '"Go on, spend 2 Rage on me. See what it buys you."',
    "“I count 3 of you,” says {name}. “That hardly seems fair on you.”",
    '"I will bite you in half, and then I will claw what is left."',
    '"Last chance. Walk away, and we never speak of it."',
    "“Is that all? My aunt hits harder, and she is 84.”",
)


def sentence(chance, name):
    if chance.random() < 0.2:
        return chance.choice(SPEECH).format(name=name)
    return f"{chance.choice(SUBJECTS).format(name=name)} {chance.choice(DEEDS)}{chance.choice(TAILS)}."


def paragraph(chance, names, sentences):
    return " ".join(sentence(chance, chance.choice(names)) for _ in range(sentences))
