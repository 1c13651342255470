"""Each sentence of a post in turn: its figures, whether it is mechanics, whom it is about, and what it says."""

from parsers.reading.declarations import declarations_in, gifts_mentioned
from parsers.reading.evidence import is_terse_outcome, looks_like_mechanics
from parsers.reading.numbers.faces import find_faces
from parsers.reading.numbers.labels import tie_figures
from parsers.reading.people.voice import Voice
from parsers.reading.rolls.assembling import Rolls
from parsers.reading.statements.remarks import set_aside_remarks
from parsers.reading.tokens import Sentence, kinds
from pbp.model.action import Action

_MAY_BE_FIGURES = kinds("number a not d10")  # "a Rage", "no successes"
_GAME_TERMS = kinds("form spend raging-up")  # whoever these are said of is a subject, even in story
_NOBODYS = ("round", "order")


class SentenceReader:
    def __init__(self, voice: Voice) -> None:
        self.rolls = Rolls(voice)
        self.said: list[Action] = []  # all that is not a roll
        self.mechanics: list[Sentence] = []
        self.spans: list[tuple[int, int]] = []  # of every sentence
        self._voice = voice
        self._dice: int | None = None  # the size of a dice expression that has yet to get its faces

    def read(self, sentence: Sentence, heading: bool, alone: bool) -> None:
        """A `heading` is a few words on a line with more below. A sentence that is `alone` has its line to itself."""
        waiting = self.rolls.awaits_figures(sentence.line)
        near = bool(self.mechanics) and sentence.line - self.mechanics[-1].line <= 1
        if _may_hold_figures(sentence):
            self._read_figures(sentence, waiting)
        self.spans.append((sentence.start, sentence.end))
        mechanics = self._is_mechanics(sentence, waiting, near)
        if mechanics:
            self.mechanics.append(sentence)
        self._voice.follow(sentence.tokens, mechanics or heading or not sentence.kinds.isdisjoint(_GAME_TERMS))
        opening = alone and not near and self.rolls.current is None
        self._read_declarations(sentence, mechanics, waiting, opening)
        if mechanics:
            set_aside_remarks(sentence.tokens)
        self.rolls.read(sentence, mechanics)
        if "gift" in sentence.kinds:
            for action, token in gifts_mentioned(sentence.tokens):
                self._voice.assign(action, token.subject)
                self.said.append(action)

    def _read_figures(self, sentence: Sentence, waiting: bool) -> None:
        tokens = sentence.tokens
        if not waiting:
            self._dice = None
        if "number" in sentence.kinds:
            tokens = find_faces(tokens, self._dice)
        if "d10" in sentence.kinds:
            self._dice = next(token.value for token in reversed(tokens) if token.kind == "d10")
        sentence.refine(tie_figures(tokens, in_damage=self.rolls.adding_damage(sentence.line)))

    def _is_mechanics(self, sentence: Sentence, waiting: bool, near: bool) -> bool:
        """`near` says that there are mechanics on this line or the one above."""
        tokens, draft = sentence.tokens, self.rolls.current
        if looks_like_mechanics(tokens, sentence.kinds, continuing=waiting or near):
            return True
        if near and is_terse_outcome(tokens, sentence.kinds):
            return True
        after_unnamed_roll = draft is not None and not draft.headed and draft.line == sentence.line
        return after_unnamed_roll and len(tokens) < 5  # its label, as in "7, 2, 9. To dodge."

    def _read_declarations(self, sentence: Sentence, mechanics: bool, waiting: bool, opening: bool) -> None:
        for action, token in declarations_in(sentence, mechanics, waiting, opening):
            if action.actor is None and action.kind not in _NOBODYS and action.what != "all":
                self._voice.assign(action, token.subject)
            self.said.append(action)


def _may_hold_figures(sentence: Sentence) -> bool:
    return not sentence.kinds.isdisjoint(_MAY_BE_FIGURES) or any(token.figure for token in sentence.tokens)
