"""What is said of a roll in passing: that it is a Rage action, a second attack, or a blow to the head."""

from parsers.reading.rolls.draft import Draft, is_named
from parsers.reading.spotting import has_kind
from parsers.reading.tokens import Token, at, kinds, reaching
from pbp.model.action import Note

IN_STORY = kinds("extra point rage-action specialty reroll head abort")  # the kinds of token that story may note

_NOTES: dict[str, Note] = {
    "rage-action": "rage-action", "split": "split", "specialty": "specialty", "reroll": "specialty", "head": "head",
    "abort": "abort", "silver": "silver", "burst": "automatic-fire",
}  # fmt: skip
_ROLL_TO_COME = kinds("attack weapon defense gift damage soak attribute faces d10 dice")
_LONG_SENTENCE, _SHORT_SENTENCE = 40, 12  # in tokens


class Notes:
    """A note may come before the roll that it is about, "Rage action, claw at...", and is held until the next line."""

    def __init__(self) -> None:
        self._held: set[Note] = set()
        self._ordinal: int | None = None
        self._age = 0  # in lines
        self._about: str | None = None  # the subject of the sentence that they were in

    @property
    def expects_roll(self) -> bool:
        return self._ordinal is not None or "rage-action" in self._held

    def start_line(self) -> None:
        self._age += 1
        if self._age > 1:
            self._drop()

    def hand_to(self, draft: Draft) -> None:
        if is_named(self._about) and is_named(draft.subject) and self._about != draft.subject:
            self._drop()
        elif (self._held or self._ordinal) and not draft.working.finished:
            draft.working.notes |= self._held
            draft.action.ordinal = draft.action.ordinal or self._ordinal
            self._drop()

    def take(self, tokens: list[Token], index: int, draft: Draft | None, sentence: int) -> bool:
        """True if the token was a note and nothing more."""
        token, note = tokens[index], _note_at(tokens, index)
        if note is None and token.kind != "ordinal":
            return False
        notes = {note} if note else set()
        ordinal = int(token.meaning) if token.kind == "ordinal" else None
        if draft and _is_about(draft, note, tokens, index, sentence):
            draft.working.notes |= notes
            if ordinal and draft.kind == "attack" and not draft.has_figures:
                draft.action.ordinal = ordinal
        else:
            self._hold(token, notes, ordinal)
        return token.figure is None

    def take_from_story(self, tokens: list[Token], index: int, draft: Draft | None, sentence: int) -> None:
        """A line with no figures may still introduce the roll under it."""
        note = _note_at(tokens, index)
        if note is None or len(tokens) >= _LONG_SENTENCE:
            return
        if note == "head" and not tokens[index].meaning and not has_kind(tokens, {"called"}):
            note = "maybe-head"
        if draft and draft.from_story and draft.sentence == sentence:
            draft.working.notes.add(note)
        elif note != "maybe-head" and len(tokens) < _SHORT_SENTENCE:
            self._hold(tokens[index], {note})

    def _hold(self, token: Token, notes: set[Note], ordinal: int | None = None) -> None:
        self._about = token.subject
        self._held |= notes
        self._ordinal, self._age = ordinal or self._ordinal, 0

    def _drop(self) -> None:
        self._held.clear()
        self._ordinal = self._about = None


def _note_at(tokens: list[Token], index: int) -> Note | None:
    token = tokens[index]
    if token.kind == "extra" and at(tokens, index + 1).kind in ("actions", "attack"):
        return "rage-action"
    if token.kind == "point" and token.meaning == "rage" and not token.figure:  # "Rage claw", "Rage #2"
        return "rage-action" if at(tokens, index + 1).kind in ("weapon", "defense", "colon", "hash") else None
    if token.text == "1a" or (token.kind == "ordinal" and token.text.endswith(" half")):
        return "split"
    return _NOTES.get(token.kind)


def _is_about(draft: Draft, note: Note | None, tokens: list[Token], index: int, sentence: int) -> bool:
    """Whether the note is about the roll under way, and not the next."""
    if draft.from_story:
        return False
    if not draft.working.finished:
        return True
    just_rolled = draft.working.faces and draft.sentence >= sentence - 1
    if note == "specialty" and just_rolled and not has_kind(tokens[index:], {"attack", "weapon"}):
        return True
    return draft.sentence == sentence and not has_kind(reaching(tokens, index, 1, kinds("close"), 14), _ROLL_TO_COME)
