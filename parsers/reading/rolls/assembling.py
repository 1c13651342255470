"""Assembling rolls: a heading opens one, its figures fill it, and the next heading or a second result closes it."""

from parsers.reading.mood import is_hedged
from parsers.reading.numbers.grammar import UNNUMBERED
from parsers.reading.people.voice import Voice
from parsers.reading.rolls.aiming import Aim
from parsers.reading.rolls.asides import aside_end, is_reason, names_a_face
from parsers.reading.rolls.boundaries import starts_another
from parsers.reading.rolls.draft import Draft, Place, is_named
from parsers.reading.rolls.figures import FIGURES, take_figure
from parsers.reading.rolls.heading_words import HEADINGS, heading_at, is_label
from parsers.reading.rolls.headings import Heading
from parsers.reading.rolls.inferring import infer_carry_over, infer_from_figure, infer_from_opening
from parsers.reading.rolls.joining import joins, resumes
from parsers.reading.rolls.levels import take_levels
from parsers.reading.rolls.notes import IN_STORY, Notes
from parsers.reading.rolls.outcomes import OUTCOMES, take_outcome
from parsers.reading.tokens import Sentence, Token, at, kinds
from pbp.model.action import Action

_OPENERS = kinds(
    "attribute ability point carry armor gift arms faces d10 dice pool successes number difficulty type damage"
)
_OF_NOTE_IN_STORY = HEADINGS | IN_STORY | {"object"}
_GLUE = kinds("plus equals colon comma open the a he i of for at and in with everyday")  # nothing, taken alone
_PLAIN_NUMBERS = kinds("number dice pool successes type")


class Rolls:
    """The rolls of one post, which is given to `read` a sentence at a time."""

    def __init__(self, voice: Voice) -> None:
        self.drafts: list[Draft] = []
        self.current: Draft | None = None  # the last of them
        self._aim = Aim(voice)
        self._notes = Notes()
        self._place = Place()

    def awaits_figures(self, line: int) -> bool:
        """Whether a roll just above has yet to reach its result."""
        draft = self._unfinished(line)
        return draft is not None and (draft.terse or not draft.from_story)

    def adding_damage(self, line: int) -> bool:
        draft = self._unfinished(line)
        return draft is not None and draft.kind == "damage"

    def _unfinished(self, line: int) -> Draft | None:
        draft = self.current
        return draft if draft and line - draft.line <= 1 and not draft.working.results else None

    def read(self, sentence: Sentence, mechanics: bool) -> None:
        if sentence.line != self._place.line:
            self._notes.start_line()
        self._place = Place(sentence.line, self._place.sentence + 1, mechanics, sentence.sum_follows)
        if mechanics:
            self._read_mechanics(sentence.tokens)
        else:
            self._read_story(sentence.tokens)

    def _read_story(self, tokens: list[Token]) -> None:
        for index, token in enumerate(tokens):
            if token.kind not in _OF_NOTE_IN_STORY or token.used:
                continue
            if token.kind in HEADINGS and (heading := heading_at(tokens, index, self.current)):
                self._head(heading, tokens, index, figures_follow=False)
            elif token.kind == "object":
                self._aim.take(tokens, index, self.current, self._place)
            elif token.kind in IN_STORY:
                self._notes.take_from_story(tokens, index, self.current, self._place.sentence)

    def _read_mechanics(self, tokens: list[Token]) -> None:
        last_figure, skip_to = _last_figure(tokens), 0
        for index, token in enumerate(tokens):
            if token.used or index < skip_to:
                continue
            if token.kind in HEADINGS and (heading := heading_at(tokens, index, self.current)):
                self._head(heading, tokens, index, figures_follow=last_figure >= index)
                if not token.figure:
                    continue
            if token.kind == "open" and (skip_to := self._aside_end(tokens, index)):
                continue
            if token.kind in _GLUE and not token.figure:
                self._take_glue(token)
            elif token.kind == "object":
                self._aim.take(tokens, index, self.current, self._place)
            else:
                self._take(tokens, index)

    def _aside_end(self, tokens: list[Token], index: int) -> int:
        return aside_end(tokens, index) if self.current and self.current.kind != "initiative" else 0

    def _open(self, token: Token, from_story: bool = False) -> Draft:
        action, place = Action("roll", token.start, token.end), self._place
        self.current = Draft(action, token.subject, place.line, place.sentence, from_story=from_story)
        self.drafts.append(self.current)
        return self.current

    # Headings

    def _head(self, heading: Heading, tokens: list[Token], index: int, figures_follow: bool) -> None:
        token, place = tokens[index], self._place
        draft = self._join(heading, token, figures_follow) if place.mechanics else self._join_in_story(heading)
        if draft is None:
            if (heading.in_passing and not figures_follow) or (
                not place.mechanics and _is_idle(heading, tokens, index)
            ):
                return
            draft = self._open(token, from_story=not place.mechanics)
            draft.terse = [each.kind for each in tokens].count("word") <= 1
            heading.merge_into(draft)
        draft.labelled = draft.labelled or (heading.kind == draft.kind and is_label(tokens, index))
        draft.declared |= heading.declares and (place.mechanics or heading.in_game_terms)
        if draft.sentence == place.sentence or figures_follow:
            draft.extend_to(token)
        self._notes.hand_to(draft)
        self._aim.hand_to(draft, heading, place)

    def _join(self, heading: Heading, token: Token, figures_follow: bool) -> Draft | None:
        """The roll under way that this heading belongs to, if any."""
        draft = self.current
        if draft is None:
            return None
        if len(self.drafts) > 1 and resumes(heading, self.drafts[-2], draft, self._place):
            self.current = self.drafts[-2]
            self.drafts[-2:] = [draft, self.current]
            return self.current
        if not joins(heading, token, draft, self._place, figures_follow):
            return None
        heading.merge_into(draft)
        draft.move_to(self._place)
        return draft

    def _join_in_story(self, heading: Heading) -> Draft | None:
        """A sentence of story tells of one deed of a kind, in however many words."""
        draft = self.current
        if (
            draft
            and draft.from_story
            and draft.sentence == self._place.sentence
            and draft.kind in (heading.kind, "roll")
        ):
            heading.merge_into(draft)
            return draft
        return None

    # Figures

    def _take(self, tokens: list[Token], index: int) -> None:
        token, draft = tokens[index], self.current
        if self._notes.take(tokens, index, draft, self._place.sentence):
            return
        if token.kind in OUTCOMES and draft and not draft.from_story and take_outcome(draft, tokens, index):
            return
        if token.kind in ("undrawn", "link"):
            self._take_unseen_dice(token)
            return
        if token.kind in _OPENERS and _may_open_roll(token):
            if is_reason(tokens, index) or names_a_face(tokens, index, self.current):
                return
            draft = self._roll_for_figure(tokens, index)
        if draft and not draft.from_story and not self._has_no_use_for(draft, token):
            self._feed(draft, tokens, index)

    def _take_glue(self, token: Token) -> None:
        draft = self.current
        if draft and _may_be_initiative(draft) and not draft.from_story and not self._has_no_use_for(draft, token):
            draft.tokens.append(token)

    def _take_unseen_dice(self, token: Token) -> None:
        """A roller's tag that the forum did not draw, or a link to dice that were rolled elsewhere."""
        draft = self.current
        if draft is None or draft.working.faces or (token.kind == "link" and self._place.line - draft.line > 2):
            draft = self._open(token)
        draft.working.notes.add("no-dice-shown")
        draft.from_story = False

    def _roll_for_figure(self, tokens: list[Token], index: int) -> Draft:
        draft, expected = self.current, self._notes.expects_roll
        if draft is None or starts_another(draft, tokens, index, self._place, expected):
            earlier, draft = draft, self._open(tokens[index])
            infer_from_opening(draft, earlier, tokens, index, expected)
        elif draft.from_story:
            if draft.kind == "attack" and not draft.action.target and not draft.terse:
                draft.action.what = ""  # a weapon named in story, and aimed at nobody
            draft.from_story = draft.declared = False
        self._notes.hand_to(draft)
        infer_from_figure(draft, tokens, index, self._place)
        return draft

    def _has_no_use_for(self, draft: Draft, token: Token) -> bool:
        """What a later sentence says of armour or Willpower is seldom part of the roll, nor anything of initiative."""
        if draft.sentence == self._place.sentence:
            return False
        if token.kind == "willpower" and not draft.has_figures and draft.kind not in ("attack", "defense"):
            return True
        return (token.kind == "armor" or draft.kind == "initiative") and draft.is_complete

    def _feed(self, draft: Draft, tokens: list[Token], index: int) -> None:
        token = tokens[index]
        if token.kind in FIGURES and (token.figure or token.faces):
            self._stretch(draft, token)
        if _may_be_initiative(draft):
            draft.tokens.append(token)
        if token.sign > 0:
            infer_carry_over(draft, token)
        if take_levels(draft, tokens, index):
            return
        if token.figure and token.kind in _PLAIN_NUMBERS:
            draft.keep_number(token, token.figure, at(tokens, index + 1), self._place)
        take_figure(draft.working, tokens, index)

    def _stretch(self, draft: Draft, figure: Token) -> None:
        """A roll reaches as far as its last figure, and its first may say whose it is."""
        if is_named(figure.subject) and not is_named(draft.subject) and not draft.has_figures:
            draft.subject = figure.subject
        if draft.sentence == self._place.sentence or figure.faces or not draft.working.results:
            draft.extend_to(figure)
            draft.move_to(self._place)


def _last_figure(tokens: list[Token]) -> int:
    for index in range(len(tokens) - 1, -1, -1):
        token = tokens[index]
        if token.kind in FIGURES and (token.figure or token.faces) and not token.used:
            return index
    return -1


def _is_idle(heading: Heading, tokens: list[Token], index: int) -> bool:
    """In story: something that is not being done, or a Gift's name in a long sentence that does not pay for it."""
    return (heading.kind == "gift" and len(tokens) > 6 and not heading.in_game_terms) or is_hedged(tokens, index)


def _may_open_roll(token: Token) -> bool:
    return bool(token.figure or token.faces) or token.kind == "d10" or token.text == UNNUMBERED


def _may_be_initiative(draft: Draft) -> bool:
    return not draft.headed or draft.action.kind in ("initiative", "roll")
