"""Learning new names from their place in a sentence: whoever acts, or is aimed at, is in the fight."""

from parsers.reading.people.naming import VERBS, is_numbered
from parsers.reading.people.roster import Roster
from parsers.reading.tokens import Token, at, beside, kinds, kinds_in

_VERBS = VERBS | kinds("gift")
_AIMS = kinds("attack weapon")
_BEFORE_A_SUBJECT = kinds("open colon comma and semicolon bar everyone everyday because")
_ASIDES = kinds("comma in form everyday not equals colon has and open close extra ordinal minus")  # "Ana, in Crinos,"
_ASIDES_AND_OTHERS = _ASIDES | kinds("word name everyone")  # "Ana and Bo both"
_LISTED = kinds("and comma word name equals everyone in everyday open")
_COUNTED = kinds("attribute dice successes d10 point type half difficulty equals soak unhurt")


def may_name_strangers(tokens: list[Token], found: set[str]) -> bool:
    """Story brings nobody into the fight. `found` are the sentence's kinds."""
    if "word" not in found:
        return False
    if "form" in found or "initiative" in found or found >= {"defense", "not"} or found >= {"point", "spend"}:
        return True
    declares_attack = len(tokens) <= 8 and tokens[0].kind in _AIMS  # "Knife at Bo"
    if declares_attack or "d10" in found or any(token.ooc for token in tokens):
        return True
    return not found.isdisjoint(_COUNTED) and any(token.figure and not token.spelt for token in tokens)


def learn_names(tokens: list[Token], written: str, roster: Roster, heading: bool = False) -> None:
    """Add a sentence's strangers to the roster. If it is a `heading`, a name needs nothing else with it."""
    resume = 0
    for index in [place for place, token in enumerate(tokens) if token.kind == "word" and len(token.text) > 1]:
        if index < resume:
            continue
        stranger = _Stranger(tokens, index, written, roster)
        if (heading and stranger.stands_alone()) or stranger.acts() or stranger.is_aimed_at():
            _learn(tokens[index : stranger.last + 1], written, roster)
        resume = stranger.last + 1


class _Stranger:
    """A run of unknown words with capitals, or one without, and its number if it has one."""

    def __init__(self, tokens: list[Token], first: int, written: str, roster: Roster) -> None:
        self._tokens = tokens
        self._roster = roster
        self._first = first
        self.last = _end_of_name(tokens, first, written)
        self._capital = written[tokens[first].start].isupper()
        self._article = at(tokens, first - 1).kind == "the"
        self._possessive = tokens[self.last].possessive
        self._after = at(tokens, self.last + 1)

    def stands_alone(self) -> bool:
        return self._first == 0 and self._capital and kinds_in(self._tokens[self.last + 1 :]) <= {"colon"}

    def acts(self) -> bool:
        before = beside(self._tokens, self._first, -1, kinds("the"))
        if before.kind and before.kind not in _BEFORE_A_SUBJECT and before.text != "so":
            return False
        skipped = _ASIDES_AND_OTHERS if self._after.kind in ("and", "comma") else _ASIDES
        verb = beside(self._tokens, self.last, 1, skipped)
        if not self._capital:
            return self._acts_without_capital(verb)
        if self._is_in_a_form(reach=7):
            return True
        if verb.kind in _VERBS:
            return self._is_subject_of(verb) or self._is_in_a_form(reach=8)
        if self._after.kind == "colon" and self._first == 0 and self._roster.casting:
            return verb.kind == "unhurt" or kinds_in(self._tokens) >= {"slash", "point"}  # "Ana: Rage 3/5"
        has = self._after.kind == "has" or self._possessive
        return has and verb.kind in ("attribute", "point", "a")  # "Ana has a Rage of 4"

    def is_aimed_at(self) -> bool:
        before = beside(self._tokens, self._first, -1, kinds("the colon"))
        if not self._follows_an_attack(before):
            return False
        if self._capital:
            return True
        if self._possessive or self._after.kind in ("word", "weapon"):
            return False
        return self._article or before.kind == "at" or not self._roster.has_sheets

    def _acts_without_capital(self, verb: Token) -> bool:
        """As in "the hound bites". With no sheets to go by, "ana bites" will do."""
        if self._roster.has_sheets and not self._article:
            return False
        straight_after = verb is self._after and verb.kind in _VERBS and self._agrees_with(verb)
        return straight_after or self._is_in_a_form(reach=3)

    def _is_subject_of(self, verb: Token) -> bool:
        if self._is_opening_word():
            return False
        if self._after.kind == "comma":  # "Ana, knife at Bo" and "Righto, knife at Bo" differ only in who is writing
            return self._first == 0 and self._roster.casting
        return self._agrees_with(verb) or verb.kind in ("initiative", "soak", "damage", "status")

    def _is_opening_word(self) -> bool:
        """As "Snarling" and "Quickly" are."""
        return self.last == self._first and self._tokens[self.last].text.endswith(("ing", "ly", "ared", "lled"))

    def _agrees_with(self, verb: Token) -> bool:
        """As in "Ana bites", "Ana's bite", "Ana: bite" and "Ana is biting"."""
        linked = self._after.kind == "colon" or self._after.text in ("is", "does")
        return linked or self._possessive or verb.text.endswith("s")

    def _is_in_a_form(self, reach: int) -> bool:
        """As in "Ana and Bo are in Crinos"."""
        following = [token.kind for token in self._tokens[self.last + 1 : self.last + 1 + reach]]
        if "form" not in following:
            return False
        between = following[: following.index("form")]
        return between[-1:] == ["in"] and between[0] != "word" and _LISTED.issuperset(between)

    def _follows_an_attack(self, before: Token) -> bool:
        """As in "claw at Bo", "vs Bo", "damage to Bo" and "bites Bo"."""
        tokens, first = self._tokens, self._first
        if before.kind == "at":
            place = next(place for place in range(first - 1, -1, -1) if tokens[place] is before)
            aimer = beside(tokens, place, -1, kinds("everyday another comma open"))
            return aimer.kind in _AIMS or before.meaning == "against" or (self._capital and aimer.kind == "damage")
        if before.kind not in _AIMS or at(tokens, first - 1).kind == "colon":
            return False
        return self._capital or before.text.endswith(("s", "ing"))


def _end_of_name(tokens: list[Token], first: int, written: str) -> int:
    last = first + 1 if _is_adjective(tokens, first, written) else first
    while last - first < 3 and (following := _next_part(tokens, last, written)):
        last = following
    return last + 1 if is_numbered(tokens, last) and not tokens[last].possessive else last


def _is_adjective(tokens: list[Token], index: int, written: str) -> bool:
    """As "grey" is in "the grey hound bites"."""
    if at(tokens, index - 1).kind != "the" or _is_capitalised(tokens[index], written):
        return False
    noun, verb = at(tokens, index + 1), at(tokens, index + 2)
    return noun.kind in ("word", "name") and (verb.kind in _VERBS or verb.kind == "colon")


def _next_part(tokens: list[Token], index: int, written: str) -> int | None:
    """The place of the capitalised word that a space or a hyphen joins to this one."""
    part, after = tokens[index], at(tokens, index + 1)
    if part.possessive or not _is_capitalised(part, written):
        return None
    if after.text == "-" and after.start == part.end:
        return index + 2 if _is_capitalised(at(tokens, index + 2), written) else None
    return index + 1 if _is_capitalised(after, written) and written[part.end : after.start] == " " else None


def _is_capitalised(token: Token, written: str) -> bool:
    return token.kind in ("word", "name") and written[token.start].isupper()


def _learn(parts: list[Token], written: str, roster: Roster) -> None:
    """A new character, unless the name holds a known one or is short for one."""
    name = written[parts[0].start : parts[-1].end - (2 if parts[-1].possessive else 0)]
    if name.casefold() == roster.author:
        return
    words = tuple(part.text for part in parts)
    held = [part.meaning for part in parts if part.kind == "name" and "\n" not in part.meaning]
    short_for = roster.shortened(words[0]) if len(words) == 1 and len(words[0]) > 2 else []
    if held and name[0].isupper():
        roster.lengthen(held[0], words)
    elif len(short_for) == 1:
        roster.lengthen(short_for[0], words)
    else:
        roster.add(name)
