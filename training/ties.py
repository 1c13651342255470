"""Ties each figure of a label to its place in the post, and each move with no figure to the word that states it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from parsers.reading.moves.cues import CUES, OF_ALL
from parsers.reading.moves.draft import LONE_ROLES
from parsers.reading.moves.parts import LESS, word_kind
from parsers.reading.text.passage import Passage, Token, kinds
from pbp.model.game import ATTRIBUTES
from pbp.model.kind import Kind
from pbp.model.move import Figure, InForm, Initiative, Move, NoDefense, Ratings, Regeneration, Roll, Tally, Term
from training.corpus import Label

_ROLE_OF_KIND = {kind: role for role, kind in LONE_ROLES.items()} | {Kind.REGENERATION: "heal"}
# The kinds of word that stand before a figure of each role, and after it.
_BESIDE = {
    "pool": (kinds("equals arrow pool"), kinds("dice half pool")),
    "difficulty": (kinds("difficulty at"), kinds("")),
    "successes": (kinds("equals arrow soak successes"), kinds("successes type soak")),
    "counted": (kinds("equals arrow"), kinds("successes plus")),
    "incoming": (kinds("of at the"), kinds("type damage minus")),
    "heals": (kinds("healing"), kinds("type levels")),
    "takes": (kinds("takes"), kinds("taken type")),
    "spend": (kinds("spend"), kinds("point points")),
    "tally": (kinds("point at"), kinds("type left point")),
    "round": (kinds("round"), kinds("")),
    "term": (kinds("plus minus attribute ability"), kinds("plus minus")),
}
_PRINTED = {"d10": "pool", "target": "difficulty", "count": "successes"}


class Wanted(NamedTuple):
    role: str
    figure: Figure
    part: str = ""
    name: str = ""


@dataclass(eq=False)
class TiedMove:
    move: Move
    label: Label
    figures: dict[Token, Wanted] = field(default_factory=dict)
    untied: list[Wanted] = field(default_factory=list)
    word: Token | None = None
    cue: str = ""

    @property
    def is_roll(self) -> bool:
        return any(wanted.role not in LONE_ROLES for wanted in self.figures.values())


def tie(passage: Passage, labels: Sequence[Label]) -> list[TiedMove]:
    tied = [TiedMove(move, label) for label in labels for whole in label.moves for move in _apart(whole)]
    for (start, end), group in groupby(tied, lambda each: (each.label.start, each.label.end)):
        moves, tokens = list(group), [token for token in passage.tokens if start <= token.start < end]
        _tie_figures(passage, moves, tokens)
        for move in moves:
            if move.is_roll:
                _tie_repeats(passage, move, moves, tokens)
        for move in moves:
            if not move.figures and not move.move.has_figures:
                _tie_word(passage, move, moves, tokens)
    return tied


def _apart(move: Move) -> list[Move]:
    """The tagger reads each figure of a tally as a move."""
    if isinstance(move, Ratings):
        return [replace(move, ratings={name: rating}) for name, rating in move.ratings.items()]
    if isinstance(move, Tally) and move.figures:
        return [replace(move, figures={name: figure}) for name, figure in move.figures.items()]
    return [move]


def wanted_by(move: Move) -> Iterator[Wanted]:
    if isinstance(move, Tally):
        yield from (
            Wanted("tally", figure, name.replace("armor", "armor rating")) for name, figure in move.figures.items()
        )
    elif isinstance(move, Ratings):
        yield from (
            Wanted("rating", Figure(rating, place, 0), name)
            for place, (name, rating) in enumerate(move.ratings.items())
        )
    elif isinstance(move, Roll) and (move.has_figures or not isinstance(move, Regeneration)):
        yield from (
            Wanted("face" if term.role == "die" else "term", term.figure, _part(term), term.name)
            for term in move.terms
            if term.figure
        )
        yield from (Wanted("subtotal", each.figure) for each in move.subtotals)
        yield from (Wanted("face", face) for face in move.faces)
        for role in ("pool", "difficulty", "counted", "successes", "incoming", "total", "levels"):
            if figure := getattr(move, role, None):
                yield Wanted("heals" if role == "levels" else role, figure)
    elif figure := move.measure or getattr(move, "incoming", None) or getattr(move, "difficulty", None):
        yield Wanted(_ROLE_OF_KIND[move.kind], figure, getattr(move, "point", ""))


def _part(term: Term) -> str:
    part = term.role if term.role != "trait" else "attribute" if term.name in ATTRIBUTES else "ability"
    is_less = term.figure and (term.figure.value < 0 or term.role in ("wounds", "split"))
    return part + LESS * bool(is_less)


def _fit(passage: Passage, wanted: Wanted, token: Token, value: int | None) -> float:
    """Nothing, unless the token has the figure."""
    if value is None or abs(wanted.figure.value) != (
        value or 10 if wanted.role == "face" and wanted.figure.value else value
    ):
        return 0
    if token.faces or token.kind in _PRINTED:
        return 3.0 if wanted.role == _PRINTED.get(token.kind, "face") else 0.1 * (not token.faces)
    before, after = _BESIDE.get(wanted.role, (kinds(""), kinds("")))
    left, right = passage.at(token.place - 1), passage.at(token.place + 1)
    named = wanted.role == "term" and any(wanted.part.rstrip(LESS) == word_kind(each) for each in (left, right))
    return 2 + 0.4 * (left.kind in before) + 0.5 * (right.kind in after) + 0.5 * named - 0.3 * (token.text != "0")


def _tie_figures(passage: Passage, moves: list[TiedMove], tokens: list[Token]) -> None:
    """In the order of the text as far as may be, and then each that is left to the nearest number that is free."""
    wanted = [
        (move, each) for move in moves for each in sorted(wanted_by(move.move), key=lambda each: each.figure.start)
    ]
    slots = [(token, value) for token in tokens if token.is_figure for value in _values(token)]
    fits = [[_fit(passage, each, *slot) for slot in slots] for _, each in wanted]
    places = _best_in_order(fits, [token.place for token, _ in slots])
    for index, (move, each) in enumerate(wanted):
        if index not in places:
            near = [
                slots[place][0].place
                for other, place in places.items()
                if wanted[other][0] is move or abs(other - index) == 1
            ]
            free = [place for place, fit in enumerate(fits[index]) if fit and place not in places.values()]
            away = {place: min((abs(slots[place][0].place - each) for each in near), default=0) for place in free}
            best = max(free, key=lambda place: fits[index][place] - 0.1 * away[place], default=None)
            if best is None or (each.role != "spend" and abs(each.figure.value) <= 1 and away[best] > 12):
                move.untied.append(each)
                continue
            places[index] = best
        move.figures.setdefault(slots[places[index]][0], each)


def _values(token: Token) -> list[int | None]:
    return [face.value for face in token.faces] or [token.value]


def _best_in_order(fits: list[list[float]], positions: list[int]) -> dict[int, int]:
    """The best increasing match of rows to columns. Figures that stand close together match better."""
    ends: list[tuple[float, int, dict[int, int]]] = [(0.0, -1, {})]
    for row, own in enumerate(fits):
        for column, fit in [(column, fit) for column, fit in enumerate(own) if fit]:
            options = (
                (
                    score
                    + fit
                    + 0.001 * column
                    - (min(0.04 * (positions[column] - positions[last]), 1.2) if last >= 0 else 0),
                    path,
                )
                for score, last, path in ends
                if last < column and row not in path
            )
            score, path = max(options, key=lambda option: option[0])
            ends.append((score, column, {**path, row: column}))
        ends = list({last: (score, last, path) for score, last, path in sorted(ends, key=lambda end: end[0])}.values())
    return max(ends, key=lambda end: end[0])[2]


def _tie_repeats(passage: Passage, move: TiedMove, moves: list[TiedMove], tokens: list[Token]) -> None:
    """A label gives a figure once, where a post and its roller may each give it."""
    first, last = (extreme(token.place for token in move.figures) for extreme in (min, max))
    taken = {token for each in moves for token in each.figures}
    roll, has_a_pool = Roll.like(move.move), not isinstance(move.move, Initiative)
    size = roll.pool.value if roll.pool else len(roll.faces)
    for token in tokens:
        if token in taken or not token.is_figure:
            continue
        between = passage.tokens[min(token.place, last) : max(token.place, first)]
        if any(each in taken and each not in move.figures for each in between) and not first < token.place < last:
            continue
        near = first - 8 <= token.place <= last + 4
        is_pool = (token.kind == "d10" or passage.at(token.place + 1).kind == "dice") and has_a_pool
        if token.kind in ("undrawn", "link") and "no-dice-shown" in move.move.notes:
            move.figures[token] = Wanted("undrawn", token.figure)
        elif near and is_pool and (token.value == size or (token.kind == "d10" and first < token.place < last)):
            move.figures[token] = Wanted("pool", token.figure)
        elif near and token.kind == "target":
            move.figures[token] = Wanted("difficulty", token.figure)


def _tie_word(passage: Passage, tied: TiedMove, moves: list[TiedMove], tokens: list[Token]) -> None:
    move = tied.move
    if "no-dice-shown" in move.notes and (
        tag := next((each for each in tokens if each.kind in ("undrawn", "link")), None)
    ):
        tied.figures[tag] = Wanted("undrawn", tag.figure)
        return
    cue = "no-soak" if isinstance(move, NoDefense) and move.no_soak else move.kind.value
    if isinstance(move, Tally) and any(figure.value for figure in move.figures.values()):
        return
    meaning = next(filter(None, map(vars(move).get, ("form", "point", "gift", "state"))), "")
    index = moves.index(tied)
    after = max((token.place for each in moves[:index] for token in (*each.figures, each.word) if token), default=-1)
    for kind in CUES.get(cue, "").split():
        words = [
            token
            for token in tokens
            if token.kind == kind and (token.meaning == meaning or not meaning or kind in ("shift", "beast"))
        ]
        words = [word for word in words if all(each.word is not word or each.move.kind == move.kind for each in moves)]
        if words:
            unused = [word for word in words if all(each.word is not word for each in moves)]
            tied.word, tied.cue = max(unused or words, key=lambda word: _cue_fit(passage, word, cue, after)), cue
            break
    sharing = [each for each in moves if each.word is tied.word is not None]
    named = tied.word and any(
        token.who for token in passage.sentences[tied.word.sentence] if token.place < tied.word.place
    )
    if (isinstance(move, InForm) and move.everyone) or (
        len(sharing) > 1 and not named and cue in ("form", "no-defense")
    ):
        for each in sharing:
            each.cue = cue + OF_ALL


def _cue_fit(passage: Passage, word: Token, cue: str, after: int) -> float:
    denied = any(each.kind in ("not", "everyone") for each in passage.before(word.place, 4))
    in_list = passage.at(word.place + 1).kind in ("comma", "arrow", "and")
    told = word.aside if not cue.endswith("hint") else not word.aside
    return (
        2 * (denied == cue.startswith("no-"))
        + told
        + (word.place >= after)
        + 3 * (cue == "order" and in_list)
        + 0.5 * word.line
        - 0.001 * word.place
    )
