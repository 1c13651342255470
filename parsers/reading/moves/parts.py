"""What each term, spend and tally is of: Dexterity, carry-over, Rage, lethal wounds."""

from collections.abc import Sequence

from parsers.reading.moves.draft import Draft
from parsers.reading.moves.layout import Layout
from parsers.reading.tagger.questions import Clues, Features, Tagger
from parsers.reading.text.passage import SIGNS, Passage, Token, kinds
from pbp.model.game import DAMAGE_TYPES, FUELS, POINTS

# A term's part is the kind of word that labels it, with this after it if it is taken off the pool.
LESS = "-"
_TERMS = kinds("attribute ability point form weapon carry armor gift wounds split die other bare")
_PARTS = {
    "term": _TERMS | {part + LESS for part in _TERMS},
    "spend": frozenset(POINTS + FUELS),
    "rating": frozenset(POINTS),
    "regain": frozenset(POINTS),
    "tally": frozenset((*POINTS, *FUELS, *DAMAGE_TYPES, "levels", "armor rating", "health")),
}
_NAMED = kinds("attribute ability point form weapon gift other")
_FILLER = SIGNS | kinds("the a he i of for from with and at in has points dice")


def read_parts(layout: Layout, drafts: Sequence[Draft], tagger: Tagger) -> None:
    passage = layout.passage
    items = [(draft, role, token) for draft in drafts for role, token in draft.figures if role in _PARTS]
    if not items:
        return
    items.sort(key=lambda item: item[2].place)
    clues = [Clues(_features(layout, *item), item[2].place, item[0].first.place) for item in items]
    parts = tagger.tag("parts", passage, [token for _, _, token in items], clues)
    for (draft, role, token), odds in zip(items, parts, strict=True):
        fitting = {part: chance for part, chance in odds.items() if part in _PARTS[role]}
        draft.parts[token] = part = max(fitting, key=fitting.__getitem__, default="bare" if role == "term" else "")
        draft.doubt("figures", sum(chance for each, chance in fitting.items() if _is_alike(each, part)))
    for roll in layout.rolls:
        _find_labels(layout, roll)


def _is_alike(one: str, other: str) -> bool:
    """To leave a term bare says less than to name it, and nothing against it."""
    either_bare = "bare" in (one.rstrip(LESS), other.rstrip(LESS))
    return one == other or (either_bare and one.endswith(LESS) == other.endswith(LESS))


def word_kind(token: Token) -> str:
    """Dodge is an Ability as well as a defence."""
    return "ability" if token.meaning == "dodge" else token.kind


def _features(layout: Layout, draft: Draft, role: str, token: Token) -> Features:
    passage = layout.passage
    left = _label(passage, token, -1)
    right = _label(passage, token, 1)
    terms = list(draft.tokens("term"))[:12]
    place = f"{terms.index(token)}" if token in terms else ""
    last = f"{terms[-1] is token}" if terms else ""
    # A post that puts one label before its number mostly puts them all there.
    habit = f"{_label(passage, terms[0], -1) in _NAMED}|{_label(passage, terms[-1], 1, 1) == ''}" if terms else ""
    lead = {word_kind(each) for each in layout.lead(draft, 8) if each.line == token.line} & _NAMED
    near = [
        each for each in (*passage.before(token.place, 4), *passage.after(token.place, 4)) if each.line == token.line
    ]
    what = f"{role}|{draft.kind}"
    minus = any(each.kind == "minus" for each in passage.before(token.place, 3))
    return [
        what,
        f"{what}|{place}",
        f"{what}|{last}|{left}|{right}",
        f"{role}|left={left}",
        f"{role}|right={right}",
        f"{role}|{habit}|left={left}",
        f"{role}|{habit}|right={right}",
        f"{role}|{left}|{right}",
        f"{role}|over={token.over is not None}",
        f"{what}|value={min(token.value or 0, 11)}",
        f"{role}|meant={passage.at(token.place - 1).meaning}|{passage.at(token.place + 1).meaning}"[:40]
        if role != "term"
        else "",
        f"minus={minus}|{passage.at(token.place - 1).kind}",
        *(f"{role == 'term'}|{each}" for each in passage.around(token, 2)),
        *(f"{what}|{place}|lead={each}" for each in lead),
        *{f"{role}|near={each.meaning if each.kind in ('point', 'type') else each.kind}" for each in near},
        *{f"{role}|near:{each.text}" for each in near if each.kind in ("word", "everyday", "extra")},
    ]


def _label(passage: Passage, token: Token, way: int, reach: int = 4) -> str:
    """The first word on one side, with no sum's sign or other figure in between."""
    for step in range(1, reach + 1):
        word = passage.at(token.place + way * step)
        if word.is_figure or word.kind in ("plus", "minus", "equals", "comma", "break", "stop", "bar", "arrow", "edge"):
            return "" if step == 1 or word.kind != "minus" else "minus"
        if word.kind not in _FILLER:
            return word.meaning if word.kind in ("point", "type") else word_kind(word)
    return ""


def _find_labels(layout: Layout, roll: Draft) -> None:
    """Each named term takes a word of its kind: in order if there are as many of each, and else the nearest."""
    words = [*reversed(layout.lead(roll, 8)), *layout.body(roll), *layout.trail(roll)[:6]]
    for kind in _NAMED:
        terms = [token for token in roll.tokens("term") if roll.parts[token].rstrip(LESS) == kind][:8]
        wanted = ("word", "everyday", "extra", "burst", "head", "called", "specialty") if kind == "other" else (kind,)
        free = [word for word in words if word_kind(word) in wanted] if terms else []
        if len(free) == len(terms) and kind != "other":
            roll.labels.update(zip(terms, free, strict=True))
            continue
        for term in terms:
            if word := min(free, key=lambda word: abs(word.place - term.place - 0.1 * (kind == "other")), default=None):
                roll.labels[term] = word
                free.remove(word)
