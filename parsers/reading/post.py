"""One post's text to its actions."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from parsers.reading.evidence import has_mechanical_figures, looks_like_mechanics
from parsers.reading.explaining import explain_lines
from parsers.reading.mood import is_hedged, is_question
from parsers.reading.numbers.faces import find_faces
from parsers.reading.numbers.labels import tie_figures
from parsers.reading.people.dice_bots import credit_asker
from parsers.reading.people.naming import find_names, learn_names
from parsers.reading.people.roster import Roster
from parsers.reading.people.voice import Voice
from parsers.reading.rolls.assembling import Rolls
from parsers.reading.rolls.tidying import finish_rolls, in_order
from parsers.reading.statements import plain as statements
from parsers.reading.statements.remarks import set_aside_remarks
from parsers.reading.statements.rulings import ruled_state, ruling_on_post
from parsers.reading.statements.spends import read_spends
from parsers.reading.statements.tallies import read_takes, read_tallies
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.text.scanning import Scanner, split_sentences
from parsers.reading.text.skimming import skim
from parsers.reading.text.tables import Table
from parsers.reading.text.zones import Line, split_lines
from parsers.reading.tokens import Sentence, Token, kinds
from pbp.model.action import Action, Reading
from pbp.model.board import Roller
from pbp.model.thread import Post

_GAME_TERMS = kinds("form spend raging-up")
_NOBODYS = ("round", "order")


class PostReader:
    def __init__(self, post: Post, lexicon: Lexicon, roster: Roster, rollers: tuple[Roller, ...]) -> None:
        self._post = post
        self._roster = roster
        self._lexicon = lexicon
        self._wants_subjects = len(roster.played_by(post)) != 1 or roster.moderates(post)
        self._scanner = Scanner(lexicon, rollers)
        self._voice = Voice(post, roster)
        self._rolls = Rolls(self._voice)
        self._table = Table()
        self._said: list[Action] = []
        self._figured: list[Sentence] = []
        self._spans: list[tuple[int, int]] = []  # of each sentence
        self._dice: int | None = None
        self._last_mechanics = -2

    def read(self, sheets: Sequence[tuple[int, int]], earlier: Sequence[Reading]) -> Reading:
        """`sheets` are the spans that hold character sheets, and `earlier` the last few posts."""
        self._roster.open(self._post)
        lines = split_lines(self._post.text, sheets)
        for number, line in enumerate(lines):
            if line.zone == "ruling":
                self._read_ruling(line)
            elif line.zone in ("open", "command"):
                self._read_line(line, number, heads_more=number + 1 < len(lines))
        rolls = finish_rolls(self._rolls.drafts, self._voice)
        for roll in rolls if any(said.kind in ("frenzy", "no-frenzy") for said in self._said) else ():
            if roll.kind == "roll" and not roll.what and not roll.terms and roll.faces:
                roll.kind = "rage-roll"  # called for by the Storyteller, and known by its outcome
        actions = in_order(rolls, self._said + self._voice.doubts + list(self._unread(rolls)))
        _mark_corrections(actions, lines)
        self._widen(actions)
        if not any(line.zone == "command" for line in lines):
            credit_asker(self._post, actions, earlier, self._roster)
        self._voice.settle(actions)
        return Reading(self._post, tuple(actions), explain_lines(lines, actions))

    def _widen(self, actions: list[Action]) -> None:
        starts = [start for start, _ in self._spans]
        for action in actions:
            first, last = (bisect_right(starts, place) - 1 for place in (action.start, action.end - 1))
            if (
                first >= 0
                and action.start < self._spans[first][1]
                and "ruled" not in action.notes
                and action.kind != "ruling"
            ):
                action.sentences = (starts[first], max(self._spans[last][1], action.end))

    def _read_ruling(self, line: Line) -> None:
        if ruling := ruling_on_post(line, self._post.text):
            self._said.append(ruling)
            return
        tokens = self._named(self._scanner.scan(line), learn=self._roster.moderates(self._post))
        self._said += ruled_state(tie_figures(tokens, False), line)

    def _read_line(self, line: Line, number: int, heads_more: bool) -> None:
        if line.ooc_from is None and not self._scanner.in_brackets:
            line = replace(line, text=skim(line.text, self._lexicon, self._roster, self._wants_subjects))
        tokens = self._table.label(find_names(self._scanner.scan(line), self._post.text, self._roster))
        sentences = split_sentences(tokens, number)
        if (
            len(sentences) > 1
            and any(token.kind in ("attribute", "dice", "successes") for token in tokens)
            and any(t.kind == "number" for t in tokens)
        ):
            for sentence in sentences:
                learn_names(sentence.tokens, self._post.text, self._roster)
            sentences = split_sentences(find_names(tokens, self._post.text, self._roster), number)
        for sentence in sentences:
            if not is_question(sentence):
                self._read_sentence(
                    sentence,
                    heading=heads_more and len(tokens) <= 4 and len(sentence.tokens) == len(tokens),
                    alone=len(sentences) == 1,
                )

    def _named(self, tokens: list[Token], learn: bool, heading: bool = False) -> list[Token]:
        tokens = find_names(tokens, self._post.text, self._roster)
        if learn and learn_names(tokens, self._post.text, self._roster, heading):
            return find_names(tokens, self._post.text, self._roster)
        return tokens

    def _read_sentence(self, sentence: Sentence, heading: bool, alone: bool) -> None:
        tokens, draft = sentence.tokens, self._rolls.current
        waiting = self._rolls.awaits_figures(sentence.line)
        if heading or _may_name_strangers(tokens):
            numbered = heading and tokens[-1].kind == "number" and self._roster.moderates(self._post)
            tokens = self._named(tokens, learn=not heading or numbered or _may_name_strangers(tokens), heading=numbered)
        if any(token.kind in ("number", "a", "not", "d10") or token.figure for token in tokens):
            tokens = find_faces(tokens, self._dice if waiting else None)
            self._dice = next(
                (token.value for token in reversed(tokens) if token.kind == "d10"), self._dice if waiting else None
            )
            tokens = tie_figures(tokens, in_damage=self._rolls.adding_damage(sentence.line))
        sentence.tokens = tokens
        self._spans.append((sentence.start, sentence.end))
        near = sentence.line - self._last_mechanics <= 1
        mechanics = looks_like_mechanics(tokens, continuing=waiting or near) or (near and _is_terse(tokens))
        mechanics = mechanics or bool(draft and not draft.headed and draft.line == sentence.line and len(tokens) < 5)
        if mechanics:
            self._last_mechanics = sentence.line
        self._voice.follow(tokens, mechanics or heading or any(token.kind in _GAME_TERMS for token in tokens))
        opening = draft is None and not near and alone
        for action, token in _statements(tokens, mechanics, waiting, opening):
            if action.actor is None and action.kind not in _NOBODYS and action.what != "all":
                self._voice.assign(action, token.subject)
            self._said.append(action)
        if mechanics:
            set_aside_remarks(tokens)
        self._rolls.read(sentence, mechanics)
        for action, token in _mentions(tokens, mechanics):
            self._voice.assign(action, token.subject)
            self._said.append(action)
        if mechanics and has_mechanical_figures(tokens):
            self._figured.append(sentence)

    def _unread(self, rolls: list[Action]) -> Iterator[Action]:
        """Sentences with figures that ended up in no action, unless they only go over a roll on a line nearby."""
        read = (
            [draft for draft in self._rolls.drafts if any(draft.action is roll for roll in rolls)]
            if len(rolls) < 50
            else self._rolls.drafts
        )
        lines = {line for draft in read for line in (draft.line, draft.line + 1)}
        spans, cursor = sorted((roll.start, roll.end) for roll in rolls), 0
        for sentence in self._figured:
            while cursor < len(spans) and spans[cursor][1] < sentence.start:
                cursor += 1
            covered = cursor < len(spans) and spans[cursor][0] <= sentence.end
            if not covered and not _is_commentary(sentence.tokens, sentence.line in lines):
                action = Action("unread", sentence.start, sentence.end, plan=_topics(sentence.tokens))
                self._voice.assign(action, sentence.tokens[-1].subject)
                yield action


def _topics(tokens: list[Token]) -> tuple[str, ...]:
    """Which parts of a character's state an unread sentence may have changed."""
    about = {
        "point": "points",
        "type": "health",
        "levels": "health",
        "healing": "health",
        "form": "form",
        "shift": "form",
        "frenzy": "frenzy",
    }
    return tuple({about[token.kind]: None for token in tokens if token.kind in about})


def _may_name_strangers(tokens: list[Token]) -> bool:
    """Story brings nobody into the fight."""
    if not any(token.kind == "word" for token in tokens):
        return False
    found = {token.kind for token in tokens}
    figured = any(token.figure and not token.spelt for token in tokens) or "d10" in found
    gamey = found & {
        "attribute",
        "dice",
        "successes",
        "d10",
        "point",
        "type",
        "half",
        "difficulty",
        "initiative",
        "equals",
        "soak",
        "unhurt",
    }
    declined = "defense" in found and "not" in found
    return (
        any(t.ooc for t in tokens)
        or "form" in found
        or declined
        or "initiative" in found
        or bool(figured and gamey)
        or ("point" in found and "spend" in found)
        or (len(tokens) <= 8 and bool(found & {"weapon", "attack"}) and tokens[0].kind in ("weapon", "attack"))
    )


def _is_terse(tokens: list[Token]) -> bool:
    """ "No damage." and "Botch!" right after a roll are part of it."""
    telling = kinds("botch failure damage takes nothing specialty type willpower point")
    return (
        any(token.kind in telling for token in tokens)
        and sum(token.kind == "word" for token in tokens) <= len(tokens) // 3
    )


def _is_commentary(tokens: list[Token], beside_a_roll: bool) -> bool:
    figures = [token for token in tokens if token.figure and not token.used]
    if any(token.faces or token.kind == "half" for token in tokens):
        return False
    netting = all(token.kind in ("net", "successes", "number", "carry") for token in figures) and any(
        t.kind in ("net", "failure") for t in tokens
    )
    chatty = sum(token.kind in ("word", "everyday", "i", "the", "deals") for token in tokens) >= 2 * len(
        figures
    ) and not any(t.kind == "attribute" for t in figures)
    return beside_a_roll or netting or chatty or any(token.kind in ("you", "if") for token in tokens)


def _statements(tokens: list[Token], mechanics: bool, in_roll: bool, opening: bool) -> Iterator[tuple[Action, Token]]:
    found = {token.kind for token in tokens}
    if "round" in found:
        yield from statements.read_rounds(tokens)
    if found & {"name", "object"} and found & {"number", "order", "initiative"}:
        yield from statements.read_order(tokens)
    if found & {"not", "nothing", "delay"}:
        yield from statements.read_refusals(tokens, mechanics)
    if found & {"takes", "taken"}:
        yield from read_takes(tokens, mechanics)
    listed = "status" in found or any(token.out_of is not None and token.kind == "point" for token in tokens)
    if "point" in found and not (listed and not found & {"spend", "for", "at", "plus", "minus"}):
        yield from read_spends(tokens, mechanics, in_roll)
    if found & {"point", "type", "levels", "damage", "unhurt", "armor"}:
        yield from read_tallies(tokens, mechanics, in_roll, opening)
    if "split" in found:
        yield from statements.read_splits(tokens, mechanics)
    if "form" in found:
        yield from statements.read_forms(tokens, mechanics)
    if found & {"frenzy", "choke"}:
        yield from statements.read_frenzy(tokens, mechanics)
    if not mechanics:
        yield from statements.read_change_hints(tokens)
    for index, token in enumerate(tokens):
        if token.kind == "point" and token.figure and not token.used and not in_roll and _is_rating(tokens, index):
            token.used = True
            yield Action("ratings", token.start, token.end, ratings={token.meaning: token.value}), token


def _is_rating(tokens: list[Token], index: int) -> bool:
    """ "She has a Rage of 5", with no roll in sight."""
    rolled = kinds("half faces d10 difficulty dice successes undrawn rage-roll raging-up roll initiative plus")
    return not any(token.kind in rolled and not token.used for token in tokens[max(0, index - 8) : index + 8])


def _mentions(tokens: list[Token], mechanics: bool) -> Iterator[tuple[Action, Token]]:
    """A Gift that is named and not activated may be up all the same."""
    for index, token in enumerate(tokens):
        if token.kind == "gift" and not token.used and not token.figure and not is_hedged(tokens, index):
            yield Action("gift-hint", token.start, token.end, what=token.meaning), token


def _mark_corrections(actions: list[Action], lines: list[Line]) -> None:
    """The first line with a roll from "Correction:" on replaces something; what follows it may."""
    start = next((line.start for line in lines if line.correction), None)
    if start is None:
        return
    later = [
        action for action in actions if action.start >= start and (action.has_figures or action.amount or action.tally)
    ]
    first_end = next((line.end for line in lines if later and line.end >= min(a.start for a in later)), 0)
    for action in later:
        action.notes |= {"correction" if action.start <= first_end else "after-correction"}
