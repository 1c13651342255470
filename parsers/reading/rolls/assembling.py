"""Assembling rolls: a heading opens one, its figures fill it, and the next heading or a second result closes it."""

from collections import Counter

from parsers.reading.mood import is_hedged
from parsers.reading.people.voice import Voice
from parsers.reading.rolls.draft import Draft
from parsers.reading.rolls.figures import ROLES, take_figure
from parsers.reading.rolls.headings import HEADINGS, Heading, heading_at
from parsers.reading.rolls.notes import Notes, is_aside, is_reason, soak_figure
from parsers.reading.statements.tallies import cause_in, damage_type
from parsers.reading.tokens import Sentence, Token, at, beside, kinds, reaching
from pbp.model.action import Action

_FIGURES = kinds(
    "number half rounded faces d10 dice pool successes difficulty type damage levels rating willpower"
) | set(ROLES)
_OPENERS = kinds(
    "attribute ability point carry armor gift arms faces d10 dice pool successes number difficulty type damage"
)
_WHOSE_OWN = ("soak", "initiative", "healing", "raging-up", "rage-roll", "shift", "roll")


class Rolls:
    def __init__(self, voice: Voice) -> None:
        self.drafts: list[Draft] = []
        self._voice = voice
        self._notes = Notes()
        self._sentence = 0
        self._line = 0
        self._sum_follows = False
        self._aimed_first: tuple[Token, int] | None = None  # a target named before its attack, and the line

    @property
    def current(self) -> Draft | None:
        return self.drafts[-1] if self.drafts else None

    def awaits_figures(self, line: int) -> bool:
        """Whether a roll just above has yet to reach its result."""
        draft = self.current
        return bool(
            draft and (draft.terse or not draft.from_story) and not draft.working.results and line - draft.line <= 1
        )

    def adding_damage(self, line: int) -> bool:
        draft = self.current
        return bool(draft and draft.kind == "damage" and not draft.working.results and line - draft.line <= 1)

    def read(self, sentence: Sentence, mechanics: bool) -> None:
        tokens = sentence.tokens
        self._sentence += 1
        self._notes.start_sentence(new_line=sentence.line != self._line)
        self._line, self._sum_follows = sentence.line, sentence.sum_follows
        last_figure = max(
            (i for i, t in enumerate(tokens) if (t.figure or t.faces) and not t.used and t.kind in _FIGURES), default=-1
        )
        skip_to = 0
        for index, token in enumerate(tokens):
            if token.used or index < skip_to:
                continue
            if token.kind in HEADINGS and (heading := heading_at(tokens, index, self.current)):
                self._head(
                    heading, tokens, index, figures_follow=mechanics and last_figure >= index, mechanics=mechanics
                )
                if not (token.figure and mechanics):
                    continue
            if token.kind == "object":
                self._aim(tokens, index)
            elif not mechanics:
                self._notes.take_from_story(tokens, index, self.current, self._sentence)
            else:
                skip_to = is_aside(tokens, index) if self.current and self.current.kind != "initiative" else 0
                if not skip_to:
                    self._take(tokens, index)

    # Headings

    def _head(self, heading: Heading, tokens: list[Token], index: int, figures_follow: bool, mechanics: bool) -> None:
        token, draft = tokens[index], self.current
        if mechanics and (resumed := self._suspended(heading)):
            self.drafts[-2:] = [self.drafts[-1], draft := resumed]
        elif draft and mechanics and self._joins(draft, heading, token, figures_follow):
            heading.merge_into(draft)
            draft.from_story = False
            draft.line, draft.sentence = self._line, self._sentence
        elif (
            not mechanics
            and draft
            and draft.from_story
            and draft.sentence == self._sentence
            and (heading.kind == draft.kind or draft.kind == "roll")
        ):
            heading.merge_into(draft)
        elif (heading.in_passing and not figures_follow) or (not mechanics and is_hedged(tokens, index)):
            return
        elif not mechanics and heading.kind == "gift" and len(tokens) > 6 and not heading.in_game_terms:
            return
        else:
            draft = self._open(token, from_story=not mechanics)
            draft.terse = sum(each.kind == "word" for each in tokens) <= 1
            heading.merge_into(draft)
        draft.labelled |= heading.kind == draft.kind and _is_label(tokens, index)
        draft.declared |= heading.declares and (mechanics or heading.in_game_terms)
        if draft.sentence == self._sentence or figures_follow:
            draft.action.end = max(draft.action.end, token.end)
        self._notes.hand_to(draft)
        if (
            self._aimed_first
            and heading.kind == draft.kind == "attack"
            and not draft.action.target
            and self._line - self._aimed_first[1] <= 1
        ):
            draft.action.target = self._voice.other(self._aimed_first[0], draft.subject)
        self._aimed_first = None

    def _joins(self, draft: Draft, heading: Heading, token: Token, figures_follow: bool) -> bool:
        same_sentence, near = draft.sentence == self._sentence, self._line - draft.line <= 1
        if draft.from_story or (
            _named(token.subject)
            and _named(draft.subject)
            and token.subject != draft.subject
            and not token.possessive
            and not same_sentence
        ):
            return False
        if not draft.has_figures:
            return heading.refines(draft, same_sentence) and (near or heading.kind == draft.kind)
        if not draft.headed and draft.kind in ("roll", heading.kind):  # a label after its figures
            idle = not same_sentence and draft.working.total and not draft.working.terms and not draft.working.finished
            if idle or (heading.in_passing and not draft.working.faces and not draft.harm):
                return False
            waiting = bool(draft.working.faces) and not draft.working.results
            return near and (
                not figures_follow
                and (same_sentence or draft.line == self._line or waiting)
                or not draft.working.results
                and (waiting or not draft.working.faces)
            )
        if draft.kind == "initiative":
            return heading.kind == "initiative" and same_sentence
        if not draft.working.finished:
            return near and heading.explains(draft, same_sentence, figures_follow)
        return heading.concludes(draft, same_sentence, figures_follow) and near

    def _suspended(self, heading: Heading) -> Draft | None:
        """A roll whose sum was broken off to explain a Gift."""
        if len(self.drafts) < 2 or self.drafts[-1].kind != "gift":
            return None
        earlier = self.drafts[-2]
        broken_off = (
            earlier.has_figures and not earlier.working.finished and earlier.line == self.drafts[-1].line == self._line
        )
        return earlier if broken_off and earlier.kind == heading.kind else None

    def _open(self, token: Token, from_story: bool = False) -> Draft:
        draft = Draft(
            Action("roll", token.start, token.end), token.subject, self._line, self._sentence, from_story=from_story
        )
        self.drafts.append(draft)
        return draft

    def _aim(self, tokens: list[Token], index: int) -> None:
        token, draft = tokens[index], self.current
        if at(tokens, index - 1).meaning in ("arrow", "against") or at(tokens, index - 1).text in (">", "at"):
            self._aimed_first = (token, self._line)
        if draft is None or (
            draft.sentence != self._sentence
            and (draft.from_story or beside(tokens, index, -1, kinds("colon")).meaning != "against")
        ):
            return
        before = beside(tokens, index, -1, kinds("the colon"))
        own = before.kind in ("for", "soak") and not token.possessive and self._voice.may_play(token.meaning)
        own = own or (
            before.text in ("from", "by")
            and draft.kind == "damage"
            and not token.possessive
            and self._voice.may_play(token.meaning)
        )
        if (
            own
            and (draft.kind in _WHOSE_OWN or before.kind in ("for", "from"))
            and draft.kind != "attack"
            and not _named(draft.subject)
        ):
            draft.subject = token.meaning
        elif draft.action.target is None and (before.kind != "from" or draft.kind != "attack"):
            draft.action.target = self._voice.other(token, (draft.subject or "").removeprefix("~"))
            draft.action.end = max(draft.action.end, token.end)

    # Figures

    def _take(self, tokens: list[Token], index: int) -> None:
        token, draft = tokens[index], self.current
        if self._notes.take(tokens, index, draft, self._sentence):
            return
        if token.kind in ("undrawn", "link"):
            draft = (
                draft
                if draft and not draft.working.faces and (self._line - draft.line <= 2 or token.kind == "undrawn")
                else self._open(token)
            )
            draft.working.notes.add("no-dice-shown")
            draft.from_story = False
            return
        if token.kind in _OPENERS and (
            token.figure or token.faces or token.kind == "d10" or token.text == "unnumbered"
        ):
            if is_reason(tokens, index):
                return
            if draft is None or self._starts_another(draft, tokens, index):
                earlier, draft = draft, self._open(token)
                penalised = token.kind == "number" and at(tokens, index + 1).kind == "minus"
                if (
                    earlier
                    and earlier.kind == "attack"
                    and (penalised or self._notes.expects_roll)
                    and token.kind in ("number", "dice", "d10")
                ):
                    draft.action.kind, draft.headed, draft.labelled = "attack", True, True  # "Second: 8 - 3 = 5 dice"
                if token.kind == "d10" and token.value <= 1 and at(tokens, index + 1).kind == "plus":
                    draft.action.kind, draft.headed = "initiative", True  # nothing else adds to one die
            elif draft.from_story:
                if not draft.action.target and not draft.terse and draft.kind == "attack":
                    draft.action.what = ""  # a weapon named in story, and aimed at nobody
                draft.from_story, draft.declared = False, False
            self._notes.hand_to(draft)
            if not draft.has_figures:
                draft.speaks_of_dice = any(t.text in ("die", "d10", "rolled") for t in tokens[:60])
                draft.supposed = any(
                    t.kind == "if" or t.text == "had" for t in tokens[max(0, index - 8) : index]
                ) and not any(t.kind == "colon" for t in tokens[max(0, index - 3) : index])
            if token.kind == "type" and not draft.headed and not draft.has_figures:
                draft.action.damage_type = damage_type([token])
            if token.kind in ("type", "damage") and not draft.has_figures and not self._sum_follows:
                draft.cause = cause_in(tokens)
            if not draft.working.terms and _adds_up_damage(tokens, index):
                Heading("damage").overrule(draft)
            elif (
                token.kind == "carry"
                and draft.kind == "attack"
                and not draft.working.counted
                and not draft.working.names("trait")
            ):
                Heading("damage").overrule(draft)
                token.sign = token.sign or int(bool(draft.working.total))
            elif not draft.has_figures and token.meaning == "stamina" and draft.kind in ("attack", "damage"):
                Heading("soak").overrule(draft)  # "The bullet first: Stamina 5..."
        if draft is None or draft.from_story:
            return
        past = draft.sentence != self._sentence and draft.is_complete
        if past and (draft.kind == "initiative" or token.kind == "armor"):
            return
        if (
            token.kind == "willpower"
            and not draft.has_figures
            and draft.sentence != self._sentence
            and draft.kind not in ("attack", "defense")
        ):
            return
        if token.kind in _FIGURES and (token.figure or token.faces):
            if _named(token.subject) and not _named(draft.subject) and not draft.has_figures:
                draft.subject = token.subject
            if token.faces or draft.sentence == self._sentence or not draft.working.results:
                draft.action.end, draft.line, draft.sentence = (
                    max(draft.action.end, token.end),
                    self._line,
                    self._sentence,
                )
        if draft.kind in ("initiative", "roll") or not draft.headed:
            draft.tokens.append(token)
        if token.kind == "close" and at(tokens, index + 1).kind != "close":
            draft.working.stop_explaining()
        if soak_figure(draft, tokens, index):
            return
        if token.kind == "type" and token.figure and not draft.working.results_are_sure:
            draft.harm = damage_type([token])
        if (
            token.figure
            and token.kind in ("number", "dice", "pool", "successes", "type")
            and draft.sentence == self._sentence
            and not token.sign
            and at(tokens, index + 1).kind != "plus"
        ):
            draft.numbers.append(token.figure)
        take_figure(draft.working, tokens, index)

    def _starts_another(self, draft: Draft, tokens: list[Token], index: int) -> bool:
        token, working = tokens[index], draft.working
        if draft.from_story:
            return (
                self._sentence - draft.sentence > 1
                or token.kind == "number"
                and not draft.action.target
                and draft.sentence != self._sentence
                and draft.kind != "initiative"
            )
        if (
            _named(token.subject)
            and draft.has_figures
            and token.subject != (draft.subject or token.subject or "").removeprefix("~")
            and draft.sentence != self._sentence
        ):
            return True
        if draft.kind == "initiative":
            summed = any(t.kind in ("equals", "total") for t in draft.tokens)
            pool = len(token.faces) > 1 or (
                token.kind in ("d10", "dice") and token.value > 1 and token.figure_first == (token.kind == "dice")
            )
            return draft.sentence != self._sentence and (
                pool or (summed and token.kind in ("attribute", "d10", "successes"))
            )
        if not draft.has_figures:
            named = {
                t.kind if t.kind == "carry" else t.meaning
                for t in tokens[index : index + 8]
                if t.figure or t.text == "unnumbered"
            }
            fights = "dexterity" in named and bool(named & {"brawl", "melee", "firearms", "archery", "dodge"})
            if draft.sentence != self._sentence or draft.kind in ("shift", "gift", "fetish"):
                return ("carry" in named and draft.kind != "damage") or (
                    fights and draft.kind not in ("attack", "defense", "roll")
                )
        if token.kind in ("faces", "d10"):
            return (
                bool(working.faces)
                and not self._is_second_part(draft, token)
                or (bool(working.results) and working.halved)
                or (token.kind == "d10" and bool(working.results) and bool(working.rolled))
            )
        leads = token.kind in ("successes", "type", "damage") and not any(t.figure or t.faces for t in tokens[:index])
        if leads and self._sum_follows and working.counted and draft.line != self._line:
            return True  # a result, with its own working after it
        if not working.finished:
            return (
                token.kind == "attribute"
                and bool(working.total)
                and token.meaning not in working.names("trait")
                and any(n in ("dexterity", "strength", "stamina") for n in working.names("trait"))
                and draft.sentence != self._sentence
            )
        if token.kind in ("attribute", "carry", "arms", "armor", "point"):
            explains = (
                not working.terms
                and (draft.sentence == self._sentence or draft.line == self._line)
                and token.kind != "carry"
            )
            return (
                not explains
                and not (token.sign and token.kind != "carry")
                and (token.kind != "armor" or draft.kind != "soak")
                and (token.kind not in ("carry", "arms") or draft.kind != "damage")
            )
        elsewhere = draft.line != self._line
        if token.kind in ("dice", "pool"):
            return bool(working.total) and bool(working.results) and elsewhere
        summed = [t.kind for t in tokens[index + 1 : index + 4]]
        if (
            token.kind == "number"
            and not token.sign
            and draft.kind == "attack"
            and summed[:1] == ["plus"]
            and summed[2:] == ["plus"]
        ):
            return True  # damage, with no word to say so
        if token.kind == "number" and self._notes.expects_roll and draft.sentence != self._sentence:
            return True
        return (
            token.kind == "number"
            and elsewhere
            and bool(working.results)
            and any(t.kind in ("half", "dice") for t in tokens[index : index + 8])
        )

    def _is_second_part(self, draft: Draft, token: Token) -> bool:
        working = draft.working
        short = working.total is not None and len(working.faces) < working.total.value
        if token.faces and (short or working.rolled > len(working.faces)):
            return True
        if (
            token.faces
            and not Counter(f.value for f in token.faces) - Counter(f.value for f in working.faces)
            and draft.line == self._line
            and "specialty" not in working.notes
        ):
            token.used, token.faces, token.kind = True, (), "word"  # the faces that succeeded, listed again
            return True
        return short or "specialty" in working.notes or (not draft.headed and not working.results and not working.terms)


def _is_label(tokens: list[Token], index: int) -> bool:
    lead = beside(
        tokens, index, -1, kinds("name i he ordinal extra rage-action actions roll everyday for use weapon attack not")
    )
    introduces = any(token.kind == "colon" for token in reaching(tokens, index, 1, kinds("number dice"), 5))
    counted = any(token.figure and token.kind in ("number", "dice") for token in tokens[max(0, index - 2) : index + 2])
    return (
        introduces
        or (counted and tokens[index].kind in ("soak", "defense") and not is_hedged(tokens, index))
        or (
            lead.kind in kinds("open comma colon bar and semicolon minus close equals") | {""}
            and not is_hedged(tokens, index)
        )
    )


def _adds_up_damage(tokens: list[Token], index: int) -> bool:
    """Strength with a weapon or a carry-over is a damage pool, whatever the words before it."""
    terms = [tokens[index], *reaching(tokens, index, 1, kinds("equals half faces semicolon"), 10)]
    found = {token.kind for token in terms if token.figure}
    return (
        "ability" not in found
        and (tokens[index].meaning == "strength" or tokens[index].kind == "arms")
        and len(found & {"attribute", "arms", "carry"}) > 1
    )


def _named(subject: str | None) -> bool:
    return bool(subject) and not (subject or "").startswith("~")
