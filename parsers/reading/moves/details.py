"""What the words near a move say of it: its weapon, its kind of damage, that Willpower is in it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parsers.reading.memory import Memory
from parsers.reading.moves.draft import Draft
from parsers.reading.moves.layout import Layout
from parsers.reading.moves.parts import word_kind
from parsers.reading.tagger.questions import Clues, Features, Tagger, likeliest
from parsers.reading.text.passage import SIGNS, Token, kinds
from pbp.model.kind import Kind


class Detail(NamedTuple):
    """A field of a move, or a note on it, and the words that may give it."""

    name: str  # as the tagger knows it
    moves: frozenset[str]
    words: frozenset[str]  # kinds of token, or meanings
    is_note: bool = False
    field: str = ""  # of the move, where that has another name


_COMBAT = "attack defense damage soak"
_ROLLS = f"{_COMBAT} gift shift rage-roll raging-up healing fetish roll"
DETAILS = (
    Detail("what", kinds("attack"), kinds("weapon melee shot thrown fire electricity"), field="weapon"),
    Detail("what", kinds("damage"), kinds("weapon fire electricity"), field="weapon"),
    Detail("what", kinds("defense"), kinds("dodge block parry"), field="way"),
    Detail("what", kinds("gift"), kinds("gift"), field="gift"),
    Detail("what", kinds("soak takes hazard"), kinds("cause"), field="cause"),
    Detail("what", kinds("roll"), kinds("gnosis willpower state-ends sideways"), field="attempt"),
    Detail("form", kinds("shift"), kinds("form")),
    Detail("damage_type", kinds("damage soak takes hazard healing heals raging-up"), kinds("type")),
    Detail("ordinal", kinds("attack defense damage"), kinds("ordinal")),
    Detail("attribute", kinds(_ROLLS), kinds("attribute")),
    Detail("ability", kinds(_ROLLS), kinds("ability")),
    Detail("willpower", kinds(_ROLLS), kinds("willpower"), True),
    Detail("rage-action", kinds("attack defense gift split"), kinds("rage-action rage"), True),
    Detail("split", kinds("attack defense"), kinds("split"), True),
    Detail("specialty", kinds(_ROLLS), kinds("specialty reroll"), True),
    Detail("botch", kinds(_ROLLS), kinds("botch"), True),
    Detail("no-botch", kinds(_ROLLS), kinds("botch failure"), True),
    Detail("auto-success", kinds(_COMBAT), kinds("automatic"), True),
    Detail("automatic-fire", kinds("attack"), kinds("burst"), True),
    Detail("flank", kinds("attack"), kinds("flank"), True),
    Detail("rear", kinds("attack"), kinds("rear"), True),
    Detail("head", kinds("attack"), kinds("head"), True),
    Detail("abort", kinds("attack defense"), kinds("abort"), True),
    Detail("silver", kinds("attack damage hazard"), kinds("silver"), True),
    Detail("parry", kinds("damage"), kinds("parry"), True),
    Detail("leaving-frenzy", kinds("roll"), kinds("escape frenzy"), True),
)
# The kinds of cue that also fill a field of their move.
_FIELD_OF_A_CUE = {kind: kind for kind in kinds("form gift point weapon frenzy state")}
_FIELD_OF_A_CUE |= {"defense": "way", "state-ends": "state"}
_EXCUSES = kinds("willpower split specialty silver flank rear")  # notes without which a right figure looks wrong
_BEFORE, _AFTER = 60, 25  # tokens
_MOST_WORDS = 5
_PLAIN_PURPOSE = 0.7  # a spend with no purpose accuses nobody


def read_details(layout: Layout, drafts: Sequence[Draft], memory: Memory, tagger: Tagger) -> None:
    passage = layout.passage
    labels = {word: draft for draft in drafts for word in draft.labels.values()}
    for draft in drafts:
        if draft.kind is Kind.SPEND:
            _read_purpose(layout, draft, tagger)
        details = [detail for detail in DETAILS if draft.kind in detail.moves]
        near = _words_near(layout, draft) if details else {}
        for detail in details:
            words = [
                word for key in detail.words for word in near.get(key, ()) if _may_give(detail, draft, word, labels)
            ]
            words = sorted(set(words), key=lambda word: (abs(layout.distance(draft, word)), -word.place))[:_MOST_WORDS]
            if words:
                clues = [Clues(_none(detail, draft), other=draft.first.place)]
                clues += (
                    Clues(_features(layout, detail, draft, word, labels, memory), word.place, draft.first.place)
                    for word in words
                )
                _take(
                    detail,
                    draft,
                    [None, *words],
                    tagger.rank("details", passage, (draft, detail), [None, *words], clues),
                )
        if draft.cue and draft.first.meaning and draft.first.kind in _FIELD_OF_A_CUE:
            draft.fields[_FIELD_OF_A_CUE[draft.first.kind]] = draft.first.meaning


def _words_near(layout: Layout, draft: Draft) -> dict[str, list[Token]]:
    near: dict[str, list[Token]] = {}
    for word in (
        *layout.passage.before(draft.first.place, _BEFORE),
        *layout.body(draft),
        *layout.passage.after(draft.last.place, _AFTER),
    ):
        if word.kind not in SIGNS and word.kind not in ("word", "everyday", "number"):
            near.setdefault(word_kind(word), []).append(word)
            if word.meaning and word.kind in ("attack", "defense", "point", "cause"):
                near.setdefault(word.meaning, []).append(word)
    return near


def _may_give(detail: Detail, draft: Draft, word: Token, labels: dict[Token, Draft]) -> bool:
    if detail.name in ("attribute", "ability"):  # a trait with no figure
        return word not in labels and detail.name not in draft.parts.values() and abs(word.line - draft.first.line) <= 2
    return detail.is_note or bool(value_of(detail, word))


def value_of(detail: Detail, word: Token | None) -> object:
    if word is None or detail.is_note:
        return word is not None or None
    if word.kind == "attack":
        return f"~{word.meaning}"
    return int(word.meaning) if word.kind == "ordinal" else word.meaning or ("harm" if word.kind == "cause" else None)


def _take(detail: Detail, draft: Draft, words: list[Token | None], chances: list[float]) -> None:
    odds: dict[object, float] = {}
    for word, chance in zip(words, chances, strict=True):
        odds[value_of(detail, word)] = odds.get(value_of(detail, word), 0.0) + chance
    value = max(odds, key=odds.__getitem__)
    if value is None:
        if detail.name in _EXCUSES:
            draft.doubt("weapon" if detail.name == "silver" else "figures", odds[None])
        return
    if detail.is_note:
        draft.notes.add(detail.name)
    elif detail.name in ("attribute", "ability"):
        draft.traits.append(next(word for word in words if word and word.meaning == value))
    else:
        draft.fields[detail.field or detail.name] = value
    draft.doubt(
        "weapon" if detail.field == "weapon" else "figures",
        min(odds[value] + odds[None] / 2, 1),
    )


def _none(detail: Detail, draft: Draft) -> Features:
    roles = " ".join(dict.fromkeys(role for role, _ in draft.figures))
    return [f"none|{detail.name}", f"none|{detail.name}|{draft.kind}", f"none|{detail.name}|{roles}"]


def _features(
    layout: Layout, detail: Detail, draft: Draft, word: Token, labels: dict[Token, Draft], memory: Memory
) -> Features:
    passage, side, far = layout.passage, layout.side(draft, word), layout.distance(draft, word)
    next_roll = layout.roll_after(word.place)
    another = layout.roll_around(word.place) not in (None, draft)
    heads_another = next_roll is not None and next_roll is not draft and next_roll.first.sentence == word.sentence
    shared = [
        f"side={side}",
        f"far={far}",
        f"labels={word in labels and (labels[word] is draft, labels[word].kind.value)}",
        f"in another={another}",
        f"aside={word.aside}|{draft.first.aside}",
        f"denied={any(each.kind in ('not', 'if') for each in passage.before(word.place, 4))}",
        f"heads another={heads_another}",
    ]
    own = [
        *shared,
        f"text={word.text}",
        f"kind={word.kind}|{side[:6]}",
        f"side={side}|{draft.kind}",
        f"far={far}|{draft.kind}",
        f"spent={any(each.kind == 'spend' for each in passage.before(word.place, 4))}",
        f"usual={any(word.meaning in memory.usual.get((name, 'weapon'), ()) for name in passage.own)}",
        *passage.around(word, 2),
        *(f"after={each.kind}" for each in passage.after(word.place, 4)),
    ]
    return [*shared, *(f"{detail.name}|{feature}" for feature in own)]


def _read_purpose(layout: Layout, draft: Draft, tagger: Tagger) -> None:
    """What a spend buys, and whether it only goes over one already made."""
    passage = layout.passage
    clues = [Clues(list(_spend_features(layout, draft)), draft.first.place)]
    purposes, repeats = (tagger.tag(task, passage, [draft], clues)[0] for task in ("purposes", "repeats"))
    if (purpose := likeliest(purposes)) != "none" and purposes[purpose] > _PLAIN_PURPOSE:
        draft.fields["purpose"] = purpose
    if (repeat := likeliest(repeats)) != "none":
        draft.notes.add(repeat)
    draft.doubt("kind", repeats[repeat])


def _spend_features(layout: Layout, draft: Draft) -> Iterator[str]:
    passage, word = layout.passage, draft.first
    point = draft.parts.get(word) or word.meaning
    roll = layout.roll_around(word.place) or layout.roll_after(word.place)
    yield from (f"point={point}", f"{point}|amount={min(word.value or 1, 3)}", f"voice={passage.voice}")
    yield f"{point}|roll={roll and (roll.kind.value, layout.side(roll, word)[:14])}"
    yield f"{point}|rolls={min(sum(each.kind in (Kind.ATTACK, Kind.DEFENSE) for each in layout.rolls[:8]), 3)}"
    yield f"{point}|last={layout.roll_after(word.place) is None}|{bool(layout.rolls)}"
    for side, tokens in (("before", list(passage.before(word.place, 8))), ("after", passage.after(word.place, 10))):
        crowded = False
        for step, token in enumerate(tokens):
            reach = "far" if crowded or token.sentence != word.sentence else "near" if step < 5 else "mid"
            crowded = crowded or (token.is_figure and step > 0)
            yield f"{point}|{side}|{reach}={token.kind}"
            if reach != "far":
                yield f"{side}:{token.text}"
