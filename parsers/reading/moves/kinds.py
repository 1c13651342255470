"""What kind of roll each one is."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from parsers.reading.memory import Memory
from parsers.reading.moves.draft import Draft
from parsers.reading.moves.layout import Layout
from parsers.reading.tagger.questions import Clues, Features, Tagger, likeliest
from parsers.reading.text.passage import HEADINGS, SIGNS, Token
from pbp.model.kind import Kind
from pbp.model.move import Roll

_STEPS = (Kind.ATTACK, Kind.DEFENSE, Kind.DAMAGE, Kind.SOAK)
_MEANINGFUL = ("attribute", "ability", "point", "defense", "attack", "type")


def read_kinds(layout: Layout, memory: Memory, tagger: Tagger) -> None:
    if not layout.rolls:
        return
    clues = [Clues(_features(layout, roll, memory), roll.first.place, roll.last.place) for roll in layout.rolls]
    for roll, odds in zip(layout.rolls, tagger.tag("kinds", layout.passage, layout.rolls, clues), strict=True):
        roll.kind = Kind(likeliest(odds))
        roll.doubt("kind", odds[roll.kind])


def _features(layout: Layout, roll: Draft, memory: Memory) -> Features:
    lead, body, trail = layout.lead(roll, 30), layout.body(roll), layout.trail(roll)
    near = [token for token in lead if token.sentence == roll.first.sentence][:12]
    above = [token for token in lead if token.sentence != roll.first.sentence]
    close = [token for token in trail if token.sentence == roll.last.sentence]
    below = list(takewhile(lambda token: not token.is_figure, layout.passage.after(roll.last.place, 14)))
    roles = " ".join(dict.fromkeys(role for role, _ in roll.figures))
    terms = sum(1 for _ in roll.tokens("term"))
    headings = [_heading(near), _heading(list(body)), _heading(close), _heading(above)]
    before = layout.roll_before(roll.first.place)
    follows = "first" if before is None else f"{min(roll.first.line - before.last.line, 2)}"
    return [
        "bias",
        f"roles={roles}",
        f"terms={min(terms, 4)}",
        f"size={min(roll.size or 0, 14)}",
        f"follows={follows}",
        f"voice={layout.passage.voice}|{follows}",
        f"headings={headings[:3]}",
        f"first heading={next(filter(None, headings), '')}",
        f"headless={not any(headings[:3])}|{headings[3]}",
        f"ends={_name(layout.passage.at(roll.last.place + 1))}",
        f"first term={next((token.value for token in roll.tokens('term')), None)}",
        f"outer heading={_heading(near[::-1])}",
        f"outer heading={_heading(near[::-1])}|{headings[0]}",
        f"afterword={_heading(trail)}|{not any(headings[:2])}|{len(near) > 6}",
        f"below={_heading(below)}|{not any(headings[:3])}",
        f"by roller={roll.first.kind}|{roll.first.value == 1}",
        *(f"role={role}" for role in roles.split()),
        *(f"heading{n}={heading}" for n, heading in enumerate(headings)),
        *_bag("near", near),
        *_bag("body", body),
        *_bag("close", close),
        *_bag("above", above[:14]),
        *(f"trail={_name(token)}" for token in trail if token not in close),
        *(f"{fact}|{follows == 'first'}" for fact in set(_expected(layout, roll, memory))),
    ]


def _name(token: Token) -> str:
    return f"{token.kind}:{token.meaning}" if token.kind in _MEANINGFUL else token.kind


def _heading(tokens: list[Token]) -> str:
    return next((token.kind for token in tokens if token.kind in HEADINGS), "")


def _bag(where: str, tokens: Sequence[Token]) -> set[str]:
    words = [token for token in tokens if token.kind not in SIGNS and not token.is_figure]
    return {
        *(f"{where}={_name(token)}" for token in words),
        *(f"{where}:{token.text}" for token in words if where != "above"),
    }


def _expected(layout: Layout, roll: Draft, memory: Memory) -> Iterator[str]:
    """What the fight so far leads one to expect of whoever may be rolling."""
    passage = layout.passage
    named = next((token.who for token in layout.lead(roll) if token.who and passage.voice != "player"), ())
    first = next((token.value for token in roll.tokens("term")), None)
    for name in named or passage.own:
        for kind in _STEPS:
            if kind is not Kind.ATTACK and any(memory.awaiting(kind, name)):
                yield f"owes {kind}"
            if roll.size in memory.usual.get((name, kind), ()):
                yield f"usual {kind}"
            if first in memory.usual.get((name, f"{kind} term"), ()):
                yield f"usual {kind} term"
        if any(blow.damage for blow in memory.awaiting(Kind.SOAK, name)):
            yield "faces damage"
    if memory.last:
        yield f"after {memory.last.kind}|{isinstance(memory.last, Roll) and bool(memory.last.successes)}"
    yield f"begun={bool(memory.blows)}"
