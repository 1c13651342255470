"""Finding the names of those on the roster among the tokens."""

from parsers.reading.people.roster import Roster
from parsers.reading.tokens import Token, at, kinds

VERBS = kinds(  # what a character may be said to do
    "attack weapon defense damage soak initiative healing raging-up rage-roll shift activate roll spend takes must "
    "status split use delay choke buy"
)
_NEVER_NAMES = VERBS | kinds("gift number open close comma colon minus plus equals slash bar semicolon faces")
_AFTER_A_FIGURE = kinds(
    "number dice successes type plus minus slash equals half point levels damage d10 carry attribute net"
)


def find_names(tokens: list[Token], written: str, roster: Roster) -> list[Token]:
    """Join each known name into one token. An ambiguous name's meaning lists its candidates, a line each."""
    first_words = roster.first_words
    found: list[Token] = []
    done = 0
    for index in [place for place, token in enumerate(tokens) if token.text in first_words or " " in token.text]:
        if index < done:
            continue
        length, names = _known_name(tokens, index, written, roster)
        if names:
            name = _name_token(tokens[index], tokens[index + length - 1], names)
            roster.characters[names[0]].note_spelling(written[name.start : name.end])
            found += [*tokens[done:index], name]
            done = index + length
    return found + tokens[done:] if found else tokens


def is_numbered(tokens: list[Token], index: int) -> bool:
    """As in "Thug 2", and not "Thug 2 successes"."""
    number = at(tokens, index + 1)
    small = number.kind == "number" and not number.spelt and 0 < number.value < 30
    return small and at(tokens, index + 2).kind not in _AFTER_A_FIGURE


def _known_name(tokens: list[Token], index: int, written: str, roster: Roster) -> tuple[int, list[str]]:
    """The longest name that starts here: its length in tokens, and whom it may mean."""
    token = tokens[index]
    longest = min(roster.longest.get(token.text.partition(" ")[0], 0), len(tokens) - index)
    for length in range(longest, 1, -1):
        words = " ".join([part.text for part in tokens[index : index + length]]).split()
        if names := roster.called(tuple(words)):
            return length, names
    names = roster.called(tuple(token.text.split())) if longest else []
    if names and _is_proper(token, names, written) and not _is_another_of(tokens, index, names, roster):
        return 1, names
    return 1, _owners(token, roster)


def _is_proper(token: Token, names: list[str], written: str) -> bool:
    """A name that is also a game word or an everyday one ("Hunter Silver") needs its capital."""
    if token.kind == "word":
        return True
    if not written[token.start].isupper() or token.kind in _NEVER_NAMES:
        return False
    return token.kind == "everyday" or names[0].lower().startswith(token.text)


def _is_another_of(tokens: list[Token], index: int, names: list[str], roster: Roster) -> bool:
    """As "Thug 3" is, when only Thug 1 and Thug 2 are known."""
    if roster.characters[names[0]].has_sheet:
        return False
    return is_numbered(tokens, index) and any(name[-1].isdigit() for name in names)


def _owners(token: Token, roster: Roster) -> list[str]:
    """Whom a possessive with no apostrophe means: "Anas claws", but not "the thugs"."""
    names = roster.called((token.text[:-1],)) if token.kind == "word" and token.text.endswith("s") else []
    if not names:
        return []
    token.possessive = True
    return names if len(names) == 1 and not names[0][-1].isdigit() else []


def _name_token(first: Token, last: Token, names: list[str]) -> Token:
    name = Token("name", "\n".join(names), first.start, last.end, first.text)
    name.ooc, name.depth, name.possessive = first.ooc, first.depth, last.possessive
    return name
