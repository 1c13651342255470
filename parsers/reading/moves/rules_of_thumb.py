"""Where a post's own words or sums settle what the tagger got wrong, or was unsure of."""

from collections.abc import Sequence
from itertools import pairwise

from parsers.reading.memory import Memory
from parsers.reading.moves.draft import Draft
from parsers.reading.moves.layout import Layout
from parsers.reading.text.passage import HEADINGS, Passage, Token, kinds
from pbp.model.kind import Kind

_ABOUT_AN_ATTACK = kinds("attack weapon attribute ability damage rage-action split")
_ABOUT_INITIATIVE = kinds("initiative order round")
_OF_A_BLOW = kinds("attack defense damage soak")
_OF_A_ROLL = HEADINGS | kinds("roll dice successes attribute ability")
_FEW_WORDS = 2
_ONLY_IN = {"carry": Kind.DAMAGE, "dodge": Kind.DEFENSE}  # parts that one kind of roll alone has


def hand_on_terms(passage: Passage, drafts: Sequence[Draft]) -> None:
    """A sum on the lines between two rolls goes to the second, if it makes that one's dice and not the first's."""
    for first, second in pairwise(draft for draft in drafts if draft.is_roll):
        end = max((token.line for role, token in first.figures if role != "term"), default=first.last.line)
        if first.last.line == end or any(second.tokens("term")):
            continue
        stretch = passage.tokens[first.first.place : first.last.place + 1]
        terms = [token for token in stretch if token.line > end and token.kind == "number"]
        if terms and len(first.faces) != sum(token.value or 0 for token in terms) == len(second.faces):
            first.figures = [(role, token) for role, token in first.figures if token.line <= end]
            second.figures[:0] = [("term", token) for token in terms]
            first.last, second.first = first.figures[-1][1], terms[0]
            first.chances.pop("figures", None)


def drop_repeated_terms(drafts: Sequence[Draft]) -> None:
    """Prose names a pool's parts, and then writes the same numbers out as a sum."""
    for roll in drafts:
        terms = list(roll.tokens("term"))
        named, again = terms[: len(terms) // 2], terms[len(terms) // 2 :]
        values = [sorted(token.value or 0 for token in half) for half in (named, again)]
        if len(named) > 1 and values[0] == values[1] and sum(values[0]) == roll.pool:
            roll.figures = [(role, token) for role, token in roll.figures if token not in again]


def unname_baseless_rolls(passage: Passage, drafts: Sequence[Draft], memory: Memory) -> None:
    """A roll that is of its kind only for want of anything else becomes one with no stated purpose."""
    words = {token.kind for token in passage.tokens}
    declared = any(blow.hits is None for name in passage.own for blow in memory.awaiting(Kind.DAMAGE, name))
    aimed = any(token.is_a_fighter and set(token.who).difference(passage.own) for token in passage.tokens)
    no_attack = passage.voice == "player" and not (declared or aimed or words & _ABOUT_AN_ATTACK)
    owes_damage = any(any(memory.awaiting(Kind.DAMAGE, name)) for name in passage.own)
    rolls = [draft for draft in drafts if draft.is_roll]
    for roll in rolls:
        is_halved = any(token.over == 2 for _, token in roll.figures)
        no_initiative = not words & _ABOUT_INITIATIVE and (
            is_halved or any(_follows(passage, roll, kind) for kind in _OF_A_BLOW)
        )
        is_baseless = no_attack and not _is_their_usual_attack(passage, roll, memory)
        is_for_nothing = no_attack and not owes_damage and "type" not in words and roll is rolls[0]
        if {Kind.ATTACK: is_baseless, Kind.INITIATIVE: no_initiative, Kind.DAMAGE: is_for_nothing}.get(roll.kind):
            roll.kind = Kind.OTHER_ROLL


def _is_their_usual_attack(passage: Passage, roll: Draft, memory: Memory) -> bool:
    """It starts from the dice that they attack with, and they have no blow to answer."""
    dice = {roll.size, next((token.value for token in roll.tokens("term")), None)}
    owes = any(any(memory.awaiting(kind, name)) for kind in (Kind.DEFENSE, Kind.DAMAGE) for name in passage.own)
    return not owes and any(not dice.isdisjoint(memory.usual.get((name, Kind.ATTACK), ())) for name in passage.own)


def name_rolls_before_damage(drafts: Sequence[Draft]) -> None:
    """One with no stated purpose is most likely the attack that the damage is for."""
    for roll, after in pairwise(draft for draft in drafts if draft.is_roll):
        if (roll.kind, after.kind) == (Kind.OTHER_ROLL, Kind.DAMAGE) and after.first.line - roll.last.line <= 1:
            roll.kind = Kind.ATTACK
            roll.doubt("kind", 0)


def name_dice_by_the_next_sum(drafts: Sequence[Draft]) -> None:
    """An attack's bare dice are damage, if they follow another attack and just make the sum for damage after them."""
    rolls = [draft for draft in drafts if draft.is_roll]
    for attack, dice, damage in zip(rolls, rolls[1:], rolls[2:], strict=False):
        is_bare = not any(dice.tokens("term")) and not damage.faces
        in_turn = (attack.kind, dice.kind, damage.kind) == (Kind.ATTACK, Kind.ATTACK, Kind.DAMAGE)
        if in_turn and is_bare and 0 < len(dice.faces) == damage.sum_of_terms:
            dice.kind = Kind.DAMAGE


def links_in_talk(passage: Passage, drafts: Sequence[Draft]) -> list[Draft]:
    """A link stands for dice only if it is by itself, or its sentence speaks of a roll."""

    def is_talk(words: Sequence[Token]) -> bool:
        said = [word.kind for word in words]
        return _OF_A_ROLL.isdisjoint(said) and said.count("word") + said.count("everyday") > _FEW_WORDS

    links = (draft for draft in drafts if [token.kind for _, token in draft.figures] == ["link"])
    return [draft for draft in links if is_talk(passage.sentences[draft.first.sentence])]


def wounds_that_may_be_healed(passage: Passage, drafts: Sequence[Draft]) -> list[Draft]:
    """An unsure tally straight after a word of healing may as well be the levels that went."""
    healed = {
        draft.first.sentence
        for draft in drafts
        if draft.kind in (Kind.HEALING, Kind.REGENERATION, Kind.RAGING_UP, Kind.GIFT)
    }
    unsure = (draft for draft in drafts if draft.kind in (Kind.TALLY, Kind.WOUND) and "figures" in draft.guessed)
    return [draft for draft in unsure if draft.first.sentence not in healed and _follows(passage, draft, "healing")]


def _follows(passage: Passage, draft: Draft, kind: str) -> bool:
    words: list[Token] = passage.sentences[draft.first.sentence]
    return any(word.kind == kind and word.place < draft.first.place for word in words)


def settle_by_parts(layout: Layout) -> None:
    """A part that only one kind of roll has leaves no doubt of the kind."""
    for roll in layout.rolls:
        parts = (*roll.parts.values(), *(word.meaning for word in roll.labels.values()))
        if any(_ONLY_IN.get(part) == roll.kind for part in parts):
            roll.chances.pop("kind", None)


def settle_by_neighbours(layout: Layout) -> None:
    at = layout.passage.at
    for roll, again in pairwise(layout.rolls):  # a roll's count, said over again, shows what the roll was
        is_repeated = [(role, token.value) for role, token in again.figures] == [("successes", roll.value("successes"))]
        if is_repeated and roll.kind is again.kind and "kind" not in again.guessed:
            roll.chances.pop("kind", None)
    for roll in layout.rolls:
        own = (word for word in (*layout.lead(roll), *layout.body(roll)) if word.sentence == roll.first.sentence)
        weapon = roll.fields.get("weapon")
        if weapon and any(word.kind == "silver" and at(word.place + 1).meaning == weapon for word in own):
            roll.notes.add("silver")
        # Willpower that adds a success is not what is rolled.
        if roll.fields.get("attempt") == "willpower" and "willpower" in roll.notes:
            del roll.fields["attempt"]


def settle_splits(layout: Layout, drafts: Sequence[Draft]) -> None:
    """The post bears a split's number out, if it goes on to roll just that many actions."""
    for split in (draft for draft in drafts if draft.kind is Kind.SPLIT and draft.figures):
        later = (roll for roll in layout.rolls if roll.first.place > split.first.place)
        if sum(roll.kind in (Kind.ATTACK, Kind.DEFENSE) for roll in later) == split.first.value != 1:
            split.chances.pop("figures", None)


def spends_within_rolls(layout: Layout, drafts: Sequence[Draft]) -> list[Draft]:
    """The "+ 1 WP" between a roll's two counts of successes is a part of that roll, and no second point."""
    counts = [[token.place for token in roll.tokens("counted", "successes")] for roll in layout.rolls]
    spends = (draft for draft in drafts if draft.kind is Kind.SPEND and draft.parts.get(draft.first) == "willpower")
    return [draft for draft in spends if any(own and own[0] < draft.first.place < own[-1] for own in counts)]


def drop_borrowed_notes(layout: Layout, drafts: Sequence[Draft]) -> None:
    splits = {draft.first.sentence for draft in drafts if draft.kind is Kind.SPLIT}
    for roll in layout.rolls:
        # A split that is declared apart may be another character's, and is a move by itself anyway.
        own = (*layout.lead(roll), *layout.body(roll), *layout.trail(roll))
        if splits and not any(word.kind == "split" and word.sentence not in splits for word in own):
            roll.notes.discard("split")
        # Nor is a part of a split a Rage action on the strength of another roll's words.
        if "split" in roll.notes and not any(word.kind == "rage-action" or word.meaning == "rage" for word in own):
            roll.notes.discard("rage-action")
