"""What is said of a roll in passing, and the figures in it that belong to something else."""

from parsers.reading.rolls.draft import Draft
from parsers.reading.mood import is_denied, is_supposed
from parsers.reading.statements.tallies import cause_in, damage_type
from parsers.reading.tokens import FILLER, Token, at, beside, kinds, reaching
from pbp.model.action import Action, Figure, Note

_LEADING: dict[str, Note] = {
    "rage-action": "rage-action", "split": "split", "specialty": "specialty", "reroll": "specialty", "head": "head",
    "abort": "abort", "silver": "silver", "burst": "automatic-fire",
}  # fmt: skip
_HARM = kinds("type levels damage")
_ROLL_TO_COME = kinds("attack weapon defense gift damage soak attribute faces d10 dice")


class Notes:
    """A note may come before the roll that it is about: "Rage action, claw at..."."""

    def __init__(self) -> None:
        self._held: set[Note] = set()
        self._ordinal: int | None = None
        self._age = 0

    def start_sentence(self, new_line: bool) -> None:
        self._age += new_line
        if self._age > 1:
            self._held, self._ordinal = set(), None

    @property
    def expects_roll(self) -> bool:
        return self._ordinal is not None or "rage-action" in self._held

    def hand_to(self, draft: Draft) -> None:
        if not draft.working.finished:
            draft.working.notes |= self._held
            draft.action.ordinal = draft.action.ordinal or self._ordinal
            self._held, self._ordinal = set(), None

    def take(self, tokens: list[Token], index: int, draft: Draft | None, sentence: int) -> bool:
        """True if the token was a note and nothing more."""
        token = tokens[index]
        note = _leading_note(tokens, index)
        if note or token.kind == "ordinal":
            to_come = any(t.kind in _ROLL_TO_COME for t in reaching(tokens, index, 1, kinds("close"), 14))
            ahead = (
                draft is None
                or draft.from_story
                or (
                    draft.working.finished
                    and (to_come or draft.sentence != sentence)
                    and not (
                        note == "specialty"
                        and draft.sentence >= sentence - 1
                        and draft.working.faces
                        and not any(t.kind in ("attack", "weapon") for t in tokens[index:])
                    )
                )
            )
            if draft and not ahead:
                draft.working.notes |= {note} if note else set()
                if token.kind == "ordinal" and draft.kind == "attack" and not draft.has_figures:
                    draft.action.ordinal = int(token.meaning)
            else:
                self._age = 0
                self._held |= {note} if note else set()
                self._ordinal = int(token.meaning) if token.kind == "ordinal" else self._ordinal
            return token.figure is None
        if draft is None or draft.from_story:
            return False
        if outcome := _outcome(tokens, index, draft):
            draft.working.notes.add(outcome)
            return True
        if token.kind == "cause" and draft.kind in ("soak", "damage") and not draft.working.finished:
            draft.action.what = token.meaning or draft.action.what or "harm"
        if (
            token.kind == "type"
            and (draft.kind == "damage" or not draft.working.has_pool and draft.kind == "roll")
            and not is_denied(tokens, index)
        ):
            draft.action.damage_type = draft.action.damage_type or damage_type([token])
            draft.action.end = max(draft.action.end, token.end)
        return False

    def take_from_story(self, tokens: list[Token], index: int, draft: Draft | None, sentence: int) -> None:
        """A line with no figures may still introduce the roll under it."""
        note = _leading_note(tokens, index)
        if note == "head" and not tokens[index].meaning and not any(token.kind == "called" for token in tokens):
            note = "maybe-head"
        if note in ("rage-action", "head", "maybe-head", "specialty", "abort") and len(tokens) < 40:
            if draft and draft.from_story and draft.sentence == sentence:
                draft.working.notes.add(note)
            elif note != "maybe-head" and len(tokens) < 12:
                self._held, self._age = self._held | {note}, 0


def _leading_note(tokens: list[Token], index: int) -> Note | None:
    token = tokens[index]
    if token.kind == "extra" and at(tokens, index + 1).kind in ("actions", "attack"):
        return "rage-action"
    if (
        token.kind == "point"
        and token.meaning == "rage"
        and not token.figure
        and at(tokens, index + 1).kind in ("weapon", "defense", "colon", "hash")
    ):
        return "rage-action"
    if token.text == "1a" or token.text.endswith(" half"):
        return "split"
    return _LEADING.get(token.kind)


def _outcome(tokens: list[Token], index: int, draft: Draft) -> Note | None:
    token, working = tokens[index], draft.working
    if is_supposed(tokens, index):
        return None
    if token.kind == "botch":
        denied = (
            is_denied(tokens, index, kinds("word"))
            or at(tokens, index - 1).text in ("almost", "nearly")
            or at(tokens, index - 2).text in ("almost", "nearly", "than")
        )
        return "no-botch" if denied else "botch"
    if token.kind == "failure" and working.faces:
        plain = any(
            t.text in ("just", "plain", "ordinary", "simple", "only", "regular", "normal", "simply")
            for t in tokens[max(0, index - 3) : index]
        )
        return "no-botch" if plain else None
    if token.kind == "automatic" and not working.faces:
        counted = (
            at(tokens, index + 1).kind == "successes"
            or token.text in ("autosuccess", "auto", "without rolling", "no need to roll")
            or token.text.startswith("auto -")
        )
        return "auto-success" if counted and not is_denied(tokens, index) else None
    return None


def is_reason(tokens: list[Token], index: int) -> bool:
    """A count quoted to explain another: "since he had 3 successes", "after your 2"."""
    if tokens[index].kind not in ("successes", "number", "type", "damage") or tokens[index].sign:
        return False
    earlier = reaching(tokens, index, -1, kinds("comma close open colon equals semicolon faces half"), 7)
    theirs = at(tokens, index - 1).text in ("his", "her", "their") or at(tokens, index - 1).possessive
    left = tokens[index].kind == "successes" and at(tokens, index + 1).kind == "left"
    beaten = (
        theirs
        and tokens[index].kind in ("number", "successes")
        and at(tokens, index - 2).kind not in ("", "open", "equals")
    )
    return (
        left
        or beaten
        or (at(tokens, index - 1).kind == "the" and tokens[index].kind == "successes")
        or any(token.kind in ("because", "you") or token.text == "from" for token in earlier)
    )


def is_aside(tokens: list[Token], index: int) -> int:
    """Where a bracket that only explains the term before it ends: "Str 7 (3 + 4) + ...". Otherwise 0."""
    before, first = at(tokens, index - 1), at(tokens, index + 1)
    if (
        tokens[index].kind != "open"
        or not before.figure
        or before.kind not in ("attribute", "carry", "wounds", "split", "gift", "armor", "arms", "bonus")
    ):
        return 0
    inside = reaching(tokens, index, 1, kinds("close"), 24)
    end = index + len(inside) + 1
    if (
        first.kind in ("plus", "form")
        and before.kind == "attribute"
        or any(t.kind in ("faces", "difficulty", "d10", "half", "dice") for t in inside)
    ):
        return 0
    explains = before.kind in ("carry", "wounds", "split") and len(inside) > 1
    return end + 1 if explains or at(tokens, end + 1).kind in ("plus", "minus", "equals", "half") else 0


def soak_figure(draft: Draft, tokens: list[Token], index: int) -> bool:
    """Levels beside a soak are the damage that it faces or what gets through; beside a healing roll, what heals."""
    token, action = tokens[index], draft.action
    harm = token.kind in _HARM and token.figure is not None
    if draft.kind in ("healing", "raging-up", "rage-roll"):
        verb = (
            beside(tokens, index, -1, FILLER | kinds("colon for of another equals")).kind == "healing"
            or at(tokens, index + 1).kind == "healing"
        )
        left = beside(tokens, index, -1, kinds("colon at")).text in ("now", "still", "leaving", "down to") or at(
            tokens, index + 1
        ).kind in ("left", "total")
        if harm and left:
            return True
        if harm or (
            token.kind == "number"
            and verb
            and (draft.working.counted or at(tokens, index + 1).kind not in ("half", "colon", "equals"))
        ):
            action.amount, action.end = action.amount or token.figure, max(action.end, token.end)
            action.damage_type = action.damage_type or damage_type(tokens[index : index + 3])
            return True
        return False
    spare = token.kind in ("successes", "net") or (
        token.kind == "bonus" and token.meaning in ("extra", "spare", "over")
    )
    if draft.kind == "damage" and spare and token.sign > 0 and not draft.working.counted:
        token.kind, token.meaning = "carry", ""
    if draft.kind != "soak":
        return False
    against = beside(tokens, index, -1, FILLER).kind in ("at", "of", "from", "soak")
    if not draft.working.finished and not (harm and draft.working.total and not against):
        facing = (
            token.kind == "number"
            and beside(tokens, index, -1, FILLER).kind in ("soak", "at")
            and any(t.kind in ("must", "cause") for t in tokens)
        )
        if (harm and not draft.working.halved) or facing:
            action.incoming = action.incoming or token.figure
            action.damage_type = action.damage_type or damage_type(tokens[index : index + 4])
            action.what = cause_in(tokens) or action.what
            if any(t.kind == "must" for t in tokens):
                draft.declared = True
            return True
        return False
    return _levels_through(draft, tokens, index, harm)


def _levels_through(draft: Draft, tokens: list[Token], index: int, harm: bool) -> bool:
    token, before, after = tokens[index], beside(tokens, index, -1, FILLER), at(tokens, index + 1)
    subtracted = before.kind == "equals" and any(
        t.kind == "minus" for t in reaching(tokens, index, -1, kinds("half faces comma"), 6)
    )
    figure = None
    if token.kind == "not" and after.kind == "damage":
        figure = Figure(0, token.start, after.end)
    elif (
        after.kind != "minus"
        and not token.sign
        and (
            (harm and before.kind not in ("at", "of", "from", "soak", "object", "everyone"))
            or (token.kind == "number" and subtracted and not draft.working.revising)
        )
    ):
        figure = token.figure
    if figure:
        draft.taken = Action("takes", token.start, token.end, amount=figure, damage_type=damage_type([token]))
    return harm or figure is not None
