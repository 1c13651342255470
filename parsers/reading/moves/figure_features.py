"""What the tagger is told about each number."""

from collections.abc import Iterator, Sequence

from parsers.reading.memory import Memory
from parsers.reading.tagger.questions import Features
from parsers.reading.text.passage import EDGE, HEADINGS, SIGNS, Passage, Token, bucket, kinds

_FILLER = SIGNS | kinds("word everyday the a he i of for at with from and in has rounded")
_REACH = 12
_MOST_TERMS = 6


def features_of_figures(passage: Passage, figures: Sequence[Token], memory: Memory) -> list[Features]:
    shapes = [wording(passage, token) for token in figures]
    sums = [list(_arithmetic(passage, figures, place)) for place in range(len(figures))]
    recalled = _recalled(memory)
    dice = "dice" if memory.rolls_dice or any(token.faces for token in figures) else "halves"
    rows = []
    for place, token in enumerate(figures):
        last = figures[place - 1] if place else EDGE
        after = figures[place + 1] if place + 1 < len(figures) else EDGE
        left, right = passage.at(token.place - 1).kind, passage.at(token.place + 1).kind
        heading = _nearest(passage.before(token.place, 40), HEADINGS, token.line)
        label = _nearest_but(passage.before(token.place, 5)), _nearest_but(passage.after(token.place, 4))
        gap = _gap(last, token)
        fresh = _nearest(passage.before(token.place, min(token.place - last.place - 1, _REACH)), HEADINGS, token.line)
        ended = f"{last.kind}|{_nearest_but(passage.after(last.place, 2))}" if place else ""
        rows.append(
            [
                "bias",
                *_itself(token),
                *passage.around(token),
                *passage.tone(token),
                f"shape={shapes[place]}",
                f"aside={token.aside}|{passage.voice}",
                f"heading={heading}",
                f"heading={heading}|l={left}",
                f"heading={heading}|r={right}",
                f"heading={heading}|{dice}|{token.kind}",
                f"left={label[0]}",
                f"right={label[1]}",
                f"labels={label}",
                f"since={fresh}|{gap}",
                f"since={fresh}|{ended}",
                f"ended={ended}|{gap}",
                f"gap={gap}",
                f"gap={gap}|{last.kind}|{token.kind}",
                f"next gap={_gap(token, after)}|{after.kind}",
                f"last={shapes[place - 1] if place else ''}",
                f"next={shapes[place + 1] if after is not EDGE else ''}",
                f"last r={passage.at(last.place + 1).kind}|{gap}",
                f"next l={passage.at(after.place - 1).kind}|{right}",
                f"habit={memory.habits.get((passage.post.author, shapes[place]))}",
                *_between("since", passage.before(token.place, min(token.place - last.place - 1, _REACH))),
                *_between(
                    "until",
                    passage.after(token.place, min(after.place - token.place - 1, 6) if after is not EDGE else 6),
                ),
                *sums[place],
                *(f"{each}|l={left}" for each in sums[place]),
                *(f"{each}|r={right}" for each in sums[place]),
                *(f"{each}|{dice}|{gap}" for each in sums[place]),
                *(f"next {each}" for each in (sums[place + 1] if after is not EDGE else ())),
                *(f"last {each}" for each in (sums[place - 1] if place else ())),
                *(f"{what}|{label[0]}" for what, values in recalled.items() if token.value in values),
                *_wounds(memory, last, token, label[0]),
            ]
        )
    return rows


def wording(passage: Passage, token: Token) -> str:
    """A number's setting, which one account tends to use for one role."""
    at, place = passage.at, token.place
    return (
        f"{at(place - 2).kind} {at(place - 1).kind} {token.kind}{(token.over == 2 and '/2') or ''} {at(place + 1).kind}"
    )


def _itself(token: Token) -> Features:
    over = token.over and ("2" if token.over == 2 else "more" if token.over >= (token.value or 0) else "less")
    size = min(token.value, 12 + token.value.bit_length()) if token.value is not None else None
    return [
        f"kind={token.kind}",
        f"text={token.text}",
        f"value={token.kind}|{size}",
        f"over={over}",
        f"glued={token.glued}",
    ]


def _gap(one: Token, two: Token) -> str:
    if one is EDGE or two is EDGE:
        return "none"
    apart = "line" if one.line != two.line else "sentence" if one.sentence != two.sentence else "near"
    return f"{apart}{min(bucket(two.place - one.place - 1), 5)}"


def _nearest(tokens: Iterator[Token], wanted: frozenset[str], line: int) -> str:
    return next((token.kind + "^" * (token.line != line) for token in tokens if token.kind in wanted), "")


def _nearest_but(tokens: Iterator[Token] | Sequence[Token]) -> str:
    """The first word that says anything."""
    return next((token.kind for token in tokens if token.kind not in _FILLER or token.kind in ("break", "stop")), "")


def _between(side: str, tokens: Iterator[Token] | Sequence[Token]) -> set[str]:
    features = set()
    for token in tokens:
        features.add(f"{side}={token.kind}")
        if token.kind in ("word", "everyday", "equals", "has", "if"):
            features.add(f"{side}:{token.text}")
    return features


def _arithmetic(passage: Passage, figures: Sequence[Token], place: int) -> Iterator[str]:
    """How a number follows from its neighbours, by plain sums that any game might use."""
    token = figures[place]
    before = [each for each in reversed(figures[max(place - _MOST_TERMS, 0) : place]) if token.line - each.line <= 2]
    after = [each for each in figures[place + 1 : place + 1 + _MOST_TERMS] if each.line - token.line <= 2]
    value = len(token.faces) or token.value
    if value is None:
        return
    if token.faces:
        yield f"as many as said={any(each.value == value for each in before)}"
    for name, others in (("before", before), ("after", after)):
        total = 0
        for count, other in enumerate(others, 1):
            if other.faces:
                yield from (
                    f"{fact} of faces {name}" for fact in _of_faces(value, [face.value for face in other.faces])
                )
                break
            total += (other.value or 0) * (-1 if passage.at(other.place - 1).kind == "minus" else 1)
            if count > 1 and total == value:
                yield f"sum {name}"
            if count <= 3 and other.value == value:
                yield f"same {name} {count}"
            if total > 1 and value in (total // 2, (total + 1) // 2):
                yield f"half {name} {min(count, 2)}"
            if count == 1 and value > 1 and total in (value // 2, (value + 1) // 2):
                yield f"double {name}"
    values = [each.value or 0 for each in before[:2]]
    if values and value == values[0] + 1:
        yield "one more"
    if len(values) == 2 and value == abs(values[1] - values[0]):
        yield "difference"


def _of_faces(value: int, faces: list[int]) -> Iterator[str]:
    high = sum(face >= 6 for face in faces)
    counts = {"number": (len(faces),), "sum": (sum(faces),), "high": (high, max(high - faces.count(1), 0))}
    return (name for name, fitting in counts.items() if value in fitting)


def _recalled(memory: Memory) -> dict[str, set[int | None]]:
    blows = [blow for blow in memory.blows if memory.post - blow.post <= 4 and not blow.taken]
    return {
        "open damage": {blow.damage for blow in blows} - {None},
        "open hits": {blow.hits for blow in blows} - {None},
        "open carry": {blow.hits - (blow.defense or 0) - 1 for blow in blows if blow.hits},
        "next round": {memory.round + 1},
    }


def _wounds(memory: Memory, last: Token, token: Token, label: str) -> Iterator[str]:
    if last.value is None or token.value is None:
        return
    for blow in memory.blows:
        if blow.damage and not blow.taken and memory.post - blow.post <= 4:
            if token.value == max(blow.damage - last.value, 0):
                yield "damage less last"
            if memory.wounds.get(blow.target) and token.value == memory.wounds[blow.target] + last.value:
                yield f"wounds plus last|{label}"
