"""What each number is for, and which numbers make one roll."""

from collections.abc import Callable, Iterator, Sequence
from math import exp

from parsers.reading.memory import Memory
from parsers.reading.moves.draft import IDLE, LONE_ROLES, OPENS, Draft
from parsers.reading.moves.figure_features import features_of_figures, wording
from parsers.reading.tagger.questions import Clues, Odds, Tagger
from parsers.reading.text.passage import HEADINGS, Passage, Token
from pbp.model.kind import Kind

# How many of a roll's sums come out, and how many do not: terms, pool, difficulty, faces and successes.
Checksum = Callable[[Sequence[int], int | None, int | None, Sequence[int], int | None], tuple[int, int]]

Path = tuple[str, ...]

_READINGS = 12
_FAR_FETCHED = 0.002
_LONGEST_STRETCH = 40  # figures
# A reading is close if it has this share of the best one's chance.
_CLOSE = 0.1
_WORTH_OF_A_SUM = 1.6
_COST_OF_A_SLIP = 0.5
_PROBABLY_IDLE = 0.45
# What a roller prints can have only one role, which is how a board's own roller needs no training.
_PRINTED = {"target": "difficulty", "count": "successes", "undrawn": "undrawn"}


def read_figures(
    passage: Passage, memory: Memory, tagger: Tagger, checksum: Checksum
) -> tuple[list[Draft], list[Token]]:
    """The drafts of every move that has a figure, and the numbers that may be figures and were left out."""
    tokens = [token for token in passage.tokens if token.is_figure and not token.settled]
    if not tokens:
        return [], []
    clues = map(Clues, features_of_figures(passage, tokens, memory), (token.place for token in tokens))
    labels = tagger.tag("figures", passage, tokens, list(clues))
    drafts = []
    for start, stop in _stretches(labels):
        readings = [
            (_drafts(passage, tokens[start:stop], path), chance) for path, chance in _readings(labels[start:stop])
        ]
        drafts += _chosen(readings, passage, checksum)
    placed = {token for draft in drafts for _, token in draft.figures}
    left_out = [
        token
        for token, odds in zip(tokens, labels, strict=True)
        if token not in placed and (sum(odds.get(idle, 0) for idle in IDLE) < _PROBABLY_IDLE or _is_dice(token))
    ]
    for draft in drafts:
        draft.sums_right, sums_wrong = _sums([draft], passage, checksum)
        if draft.sums_right and not sums_wrong:
            memory.habits.update({(passage.post.author, wording(passage, each)): role for role, each in draft.figures})
    return drafts, left_out


def _is_dice(token: Token) -> bool:
    return token.kind in ("faces", "undrawn")


def _stretches(labels: Sequence[Odds]) -> Iterator[tuple[int, int]]:
    """Cut where a roll surely begins, so that the readings of one roll do not crowd out those of the next."""
    start = 0
    for place, odds in enumerate(labels):
        begins = sum(chance for label, chance in odds.items() if label.startswith(OPENS))
        crowded = place - start >= _LONGEST_STRETCH or (begins > 0.5 and place - start >= _LONGEST_STRETCH // 3)
        if place > start and (begins > 0.997 or crowded):
            yield start, place
            start = place
    yield start, len(labels)


def _readings(labels: Sequence[Odds]) -> list[tuple[Path, float]]:
    """The likeliest ways to label a stretch, best first, each with its chance."""
    paths: list[tuple[Path, float]] = [((), 1.0)]
    for odds in labels:
        longer = [((*path, label), so_far * chance) for path, so_far in paths for label, chance in odds.items()]
        longer.sort(key=lambda path: -path[1])
        paths = [path for path in longer[:_READINGS] if path[1] > longer[0][1] * _FAR_FETCHED]
    return paths


def _drafts(passage: Passage, tokens: Sequence[Token], labels: Path) -> list[Draft]:
    drafts: list[Draft] = []
    roll = None
    for token, label in zip(tokens, labels, strict=True):
        role = label.removeprefix(OPENS)
        if token.kind in _PRINTED and (roll or role not in IDLE):
            role = _PRINTED[token.kind]
        if role == "spend" and (token.over or 0) > 2:
            role = "tally"
        if role in IDLE or (token.value is None and role != ("face" if token.faces else "undrawn")):
            continue
        if role in LONE_ROLES:
            drafts.append(Draft(LONE_ROLES[role], token))
            drafts[-1].add(role, token)
            continue
        if roll is None or (label.startswith(OPENS) and not _is_next_lot(passage, roll, token)):
            drafts.append(roll := Draft(Kind.OTHER_ROLL, token))
            roll.is_roll = True
        roll.add(role, token)
    return drafts


def _is_next_lot(passage: Passage, roll: Draft, dice: Token) -> bool:
    """A roller that takes few dice at a time is run again at once, with no count or label between."""
    if (
        dice.kind != "d10"
        or not roll.last.faces
        or roll.value("successes") is not None
        or (dice.value or 0) > len(roll.last.faces)
    ):
        return False
    between = passage.tokens[roll.last.place + 1 : dice.place]
    return (
        len(between) < 10
        and not any(token.kind in HEADINGS or token.is_figure for token in between)
        and roll.first.line < dice.line
    )


def _chosen(readings: list[tuple[list[Draft], float]], passage: Passage, checksum: Checksum) -> list[Draft]:
    """Of the close readings, the one whose sums come out. Each move is as sure as the readings that share it."""
    if len(readings) == 1:
        return readings[0][0]
    best, (right, wrong) = readings[0][1], _sums(readings[0][0], passage, checksum)
    weights = []
    for drafts, chance in readings:
        own_right, own_wrong = _sums(drafts, passage, checksum)
        # A slip is not explained away by a far-fetched reading that merely leaves the wrong figure out.
        spared = wrong - own_wrong if chance >= _CLOSE * best or own_right > right else min(wrong - own_wrong, 0)
        weights.append(chance * exp(_WORTH_OF_A_SUM * (own_right - right) + _COST_OF_A_SLIP * spared))
    gists = [set(map(_gist, drafts)) for drafts, _ in readings]
    chosen = readings[weights.index(max(weights))][0]
    for draft in chosen:
        shared = sum(weight for weight, gist in zip(weights, gists, strict=True) if _gist(draft) in gist)
        # Each sum that comes out is a witness of its own, and "a Rage" is one whether or not "a" is its figure.
        witnesses = 1 + _sums([draft], passage, checksum)[0]
        draft.doubt("figures", 1 if draft.first.text in ("a", "an") else (shared / sum(weights)) ** (1 / witnesses))
    return chosen


def _gist(draft: Draft) -> tuple[object, ...]:
    """Two readings that differ only in which copy of a figure they take say the same."""
    if not draft.is_roll:
        return draft.kind, draft.first.sentence, draft.first.value
    difficulty = None if draft.is_six_either_way else draft.value("difficulty")
    scalars = (difficulty, *(draft.value(role) for role in ("successes", "heals", "total")))
    terms = tuple(token.value for token in draft.tokens("term"))
    return terms if len(terms) > 1 else (), draft.size, tuple(draft.faces), *scalars


def _sums(drafts: Sequence[Draft], passage: Passage, checksum: Checksum) -> tuple[int, int]:
    right = wrong = 0
    for draft in (draft for draft in drafts if draft.is_roll):
        terms = [(token.value or 0) * (-1 if _follows_minus(passage, token) else 1) for token in draft.tokens("term")]
        count = draft.value("successes") if draft.value("counted") is None else draft.value("counted")
        own = checksum(terms, draft.pool, draft.value("difficulty"), draft.faces, count)
        right, wrong = right + own[0], wrong + own[1]
    return right, wrong


def _follows_minus(passage: Passage, token: Token) -> bool:
    one, two = passage.at(token.place - 1), passage.at(token.place - 2)
    return one.kind == "minus" or (two.kind == "minus" and not one.is_figure)
