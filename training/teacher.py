"""A labelled fight, answering the reader's questions in the model's place, and writing each down as an example."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from parsers.reading.moves.cues import NO_MOVE
from parsers.reading.moves.details import Detail, value_of
from parsers.reading.moves.draft import IDLE, LONE_ROLES, OPENS, Draft
from parsers.reading.people.mentions import BEGINS, GOES_ON, OUTSIDE
from parsers.reading.people.roster import UNNAMED, Words, name_words
from parsers.reading.tagger.questions import NETWORKS, Clues, Features, Odds, at_a_glance
from parsers.reading.text.passage import Passage, Token
from parsers.reading.thread import read_thread
from pbp.model.kind import Kind
from pbp.model.move import Move, Roll, Spend
from pbp.rules.checksum import sums_that_come_out
from pbp.rules.loading import load_rule_set
from training.corpus import LabelledFight
from training.ties import TiedMove, tie

_LONGEST_NAME = 7
_UNLISTED = 0.1  # the share of fights that are read as if no moderator had been named
# The reader's own errors, at about their rates, since what comes after must learn to live with them.
_FALSE_NAMES = {"": 0.1, "looks": 0.1, "foe": 0.6}  # a word taken for a name, by its meaning
_MISSED_NAMES = 0.12  # a name of plain words that is never noticed, and as often one that is missed just here
_CREDENCE_OF_A_NAME, _CREDENCE_OF_A_FALSE_NAME = (2, 0.3), (0.7, 1.5)  # as beta distributions
_UNSURE_TARGETS, _WRONG_TARGETS = 0.4, 0.2  # of an attack on an enemy, or one that does not name its target


class Example(NamedTuple):
    task: str
    clues: Sequence[Clues]
    answers: Sequence[str] | Sequence[bool]  # each item's label, or whether each option is right


class Lesson(NamedTuple):
    """All that one network is asked about one post."""

    network: str
    writer: str
    tokens: list[Features]
    examples: list[Example]


def taught(fight: LabelledFight, seed: int = 0) -> "Teacher":
    """Its teacher, once the reader has been through it."""
    chance = random.Random(f"{seed} {fight.name}")
    moderators, teacher = () if chance.random() < _UNLISTED else fight.storytellers, Teacher(fight, chance)
    vocabulary = load_rule_set(fight.rules).vocabulary
    read_thread(fight.posts, fight.sheets, vocabulary, moderators, sums_that_come_out, teacher)
    return teacher


class Teacher:
    defers = False  # a line that happens to be in the notation is an example like any other

    def __init__(self, fight: LabelledFight, chance: random.Random) -> None:
        self._fight, self._chance = fight, chance
        self.lessons: list[Lesson] = []
        self._aliases: dict[str, set[str]] = defaultdict(set)  # whom each wording may name
        for name, aliases in fight.aliases.items():
            for alias in (name, *aliases):
                self._aliases[_plain(alias)].add(name)
        for sheet in fight.cast:
            for word in name_words(sheet.name):
                if word.isalpha() and len(word) > 2:
                    self._aliases[word].add(sheet.name)
        self._by_words: dict[Words, set[str]] = defaultdict(set)
        for alias, names in self._aliases.items():
            self._by_words[name_words(alias)] |= names
        self._bound = {sheet.name: sheet.name for sheet in fight.cast}  # the reader's name for each of the labels'
        self._passage: Passage | None = None
        self._tied: list[TiedMove] = []
        self._by_token: dict[Token, TiedMove] = {}
        self.untied: list[tuple[int, TiedMove, list[str]]] = []  # each with its post, and the labels before it

    def tag(self, task: str, passage: Passage, items: Sequence[Any], clues: Sequence[Clues]) -> list[Odds]:
        if task == "mentions":
            labels = self._mentions(passage)
        else:
            self._open(passage)
            labels = [getattr(self, f"_{task}")(item) for item in items]
        self._write_down(passage, Example(task, clues, labels))
        return list(self._as_if_read(passage, labels)) if task == "mentions" else [{label: 1.0} for label in labels]

    def rank(
        self, task: str, passage: Passage, item: Any, options: Sequence[Any], clues: Sequence[Clues]
    ) -> list[float]:
        """Where the labels do not say, nothing is learnt and the answer is the first option."""
        right = self._links(passage, item, options) if task == "links" else getattr(self, f"_{task}")(item, options)
        if right and not all(right):
            self._write_down(passage, Example(task, clues, right))
        if task == "links" and right:
            return [each / sum(right) for each in right]
        answer = right.index(True) if right else 0
        if task == "target" and item.kind is Kind.ATTACK and answer and self._may_miss(options[answer], clues[answer]):
            return self._as_if_guessed(answer, len(options))
        return [float(place == answer) for place in range(len(options))]

    def _may_miss(self, target: str, clues: Clues) -> bool:
        return clues.place < 0 or all(sheet.name != target for sheet in self._fight.cast)

    def _as_if_guessed(self, answer: int, options: int) -> list[float]:
        luck, rival = self._chance.random(), self._chance.choice([at for at in range(min(options, 4)) if at != answer])
        share = 0.1 if luck < _WRONG_TARGETS else 0.6 if luck < _UNSURE_TARGETS else 1
        return [{answer: share, rival: 1 - share}.get(place, 0) for place in range(options)]

    def _write_down(self, passage: Passage, example: Example) -> None:
        network = next(network for network, tasks in NETWORKS.items() if example.task in tasks)
        if network not in passage.states:
            tokens = [at_a_glance(passage, token) for token in passage.tokens]
            passage.states[network] = Lesson(network, self._fight.writer, tokens, [])
            self.lessons.append(passage.states[network])
        passage.states[network].examples.append(example)

    def _as_if_read(self, passage: Passage, labels: list[str]) -> Iterator[Odds]:
        credence = 1.0
        for token, label, after in zip(passage.tokens, labels, [*labels[1:], OUTSIDE], strict=False):
            is_word = token.kind == "word"
            if label == OUTSIDE and is_word and (token.capital or passage.at(token.place - 1).kind == "the"):
                label = BEGINS if self._chance.random() < _FALSE_NAMES[token.meaning] else label
                credence = self._chance.betavariate(*_CREDENCE_OF_A_FALSE_NAME)
            elif label == BEGINS:
                is_plain = after != GOES_ON and is_word and not (token.meaning or token.capital)
                luck = min(random.Random(self._fight.name + token.text).random(), self._chance.random())
                is_missed = is_plain and luck < _MISSED_NAMES
                label, credence = OUTSIDE if is_missed else label, self._chance.betavariate(*_CREDENCE_OF_A_NAME)
            yield {OUTSIDE: 1.0} if label == OUTSIDE else {label: credence, OUTSIDE: 1 - credence}

    def _open(self, passage: Passage) -> None:
        if passage is self._passage:
            return
        self._passage, self._tied = passage, tie(passage, self._fight.labels[passage.post.number - 1])
        self._by_token = {token: move for move in reversed(self._tied) for token in (*move.figures, move.word) if token}
        for place, move in enumerate(self._tied):
            if move.untied:
                earlier = [each.label.line for each in self._tied[:place] if each.label is not move.label]
                self.untied.append((passage.post.number, move, earlier))

    def _mentions(self, passage: Passage) -> list[str]:
        labels: list[str] = []
        while (place := len(labels)) < len(passage.tokens):
            spans = (passage.tokens[place : place + size] for size in range(_LONGEST_NAME, 0, -1))
            span = next((span for span in spans if self._named_by(passage, span)), ())
            labels += [BEGINS, *[GOES_ON] * (len(span) - 1)] if span else [OUTSIDE]
        return labels

    def _named_by(self, passage: Passage, span: Sequence[Token]) -> set[str]:
        written = passage.post.text[span[0].start : span[-1].end]
        if any(token.kind in ("name", "break") for token in span) or span[0].kind == "the" or not span[-1].text.strip():
            return set()
        names = self._aliases.get(_plain(written), set())
        is_a_term = len(span) == 1 and span[0].kind not in ("word", "everyday")
        if not span[0].capital and not any(
            _plain(written) in map(_plain, (name, *self._fight.aliases.get(name, ()))) for name in names
        ):
            return set()  # a word of a deed name
        return {
            name
            for name in names
            if not is_a_term or (written in self._fight.aliases.get(name, ()) and not span[0].is_figure)
        }

    def _meant_by(self, name: str) -> set[str]:
        """Whom a character of the reader's may be."""
        bound = {labelled for labelled, own in self._bound.items() if own == name}
        return bound or self._by_words.get(name_words(name), set())

    def _links(self, passage: Passage, span: Sequence[Token], options: Sequence[str | None]) -> list[bool]:
        named = self._named_by(passage, span)
        fitting = [name for name in options if name and named & self._meant_by(name)]
        fitting = [name for name in fitting if name in self._bound.values()] or fitting[:1]
        return [name in fitting if name else not fitting for name in options]

    def _figures(self, token: Token) -> str:
        move = self._by_token.get(token)
        if move is None or token not in move.figures:
            rolls = ([each.place for each in move.figures] for move in self._tied if move.is_roll)
            return IDLE[any(min(places) < token.place < max(places) for places in rolls)]
        role = move.figures[token].role
        opens = role not in LONE_ROLES and token.place == min(each.place for each in move.figures)
        return OPENS * opens + role

    def _move(self, draft: Draft) -> Move:
        return self._by_token[draft.first].move

    def _kinds(self, draft: Draft) -> str:
        return self._move(draft).kind.value

    def _parts(self, token: Token) -> str:
        return self._by_token[token].figures[token].part

    def _cues(self, word: Token) -> str:
        return self._by_token[word].cue if word in self._by_token else NO_MOVE

    def _purposes(self, draft: Draft) -> str:
        move = self._move(draft)
        return (move.purpose if isinstance(move, Spend) else None) or "none"

    def _repeats(self, draft: Draft) -> str:
        return next((note for note in ("in-all", "recalled") if note in self._move(draft).notes), "none")

    def _details(self, item: tuple[Draft, Detail], words: Sequence[Token | None]) -> list[bool]:
        draft, detail = item
        move = self._move(draft)
        if detail.is_note:
            wanted: set[object] = {True} if detail.name in move.notes else set()
        elif detail.name in ("attribute", "ability"):
            wanted = {term.name for term in move.terms if term.figure is None} if isinstance(move, Roll) else set()
        else:
            wanted = {getattr(move, detail.field or detail.name)}
        right = [word is not None and value_of(detail, word) in wanted for word in words]
        unsaid = detail.field == "weapon" and wanted <= {"", "~"}
        if unsaid and any(word and word.sentence == draft.first.sentence for word in words):
            return []  # a label may leave out a weapon that the line names
        return [not any(right), *right[1:]]

    def _actor(self, draft: Draft, options: Sequence[str | None]) -> list[bool]:
        moves = [each.move for each in self._tied if draft.first in (*each.figures, each.word)]
        right = self._among({move.actor for move in moves}, options)
        assert self._passage
        if right[0] and (actor := moves[0].actor):
            if self._passage.voice != "storyteller":
                self._bound.setdefault(actor, self._passage.post.author)
            elif draft.is_roll and UNNAMED not in options:
                self._by_words[name_words(UNNAMED)] = {actor}
        return right

    def _target(self, draft: Draft, options: Sequence[str | None]) -> list[bool]:
        target = self._move(draft).other
        return self._among({target}, options) if target or draft.kind in (Kind.ATTACK, Kind.GIFT) else []

    def _among(self, wanted: set[str | None], options: Sequence[str | None]) -> list[bool]:
        """The name that the reader already uses for them, or else the nearest that could be theirs."""
        for labelled in sorted(filter(None, wanted)):
            free = (name for name in options if name and name not in self._bound.values())
            if own := next((name for name in free if labelled in self._meant_by(name)), None):
                self._bound.setdefault(labelled, own)
        right = [name is not None and any(self._bound.get(each or "") == name for each in wanted) for name in options]
        return [not any(right), *right[1:]]


def _plain(alias: str) -> str:
    return " ".join(alias.casefold().replace("’", "'").split()).removeprefix("the ")
