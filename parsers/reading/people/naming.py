"""Finding characters' names among the tokens: those on the roster, and new ones by their place in a sentence."""

from parsers.reading.people.roster import Roster
from parsers.reading.tokens import Token, at, beside, kinds

_VERBS = kinds(
    "attack weapon defense damage soak initiative healing raging-up rage-roll shift activate roll spend takes must "
    "status split use delay choke gift buy"
)
_AIMS = kinds("attack weapon")
_ASIDES = kinds("comma in form everyday not equals colon has and open close extra ordinal minus")
_UNITS = kinds("dice successes type plus minus slash equals half point levels damage d10 carry attribute net")
_NEVER_NAMES = kinds("number open close comma colon minus plus equals slash bar semicolon faces")


def find_names(tokens: list[Token], written: str, roster: Roster) -> list[Token]:
    """Join each known name into one token. An ambiguous name's meaning lists its candidates, a line each."""
    found: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if token.text not in roster.longest and token.kind != "word" and " " not in token.text:
            found.append(token)
            index += 1
            continue
        length, names = _known_name(tokens, index, written, roster)
        if names:
            found.append(_name_token(tokens[index : index + length], "\n".join(names)))
            _note_spelling(roster, names, written[found[-1].start : tokens[index + length - 1].end])
        else:
            found.append(tokens[index])
        index += length
    return found


def _known_name(tokens: list[Token], index: int, written: str, roster: Roster) -> tuple[int, list[str]]:
    token = tokens[index]
    first = token.text.partition(" ")[0]
    for length in range(min(roster.longest.get(first, 0), len(tokens) - index), 0, -1):
        words = tuple(word for part in tokens[index : index + length] for word in part.text.split())
        names = roster.called(words)
        # A name that is also a game word or an everyday one ("Hunter Silver") needs its capital.
        if names and (length > 1 or token.kind == "word" or _is_proper(token, names, written)):
            if (
                length == 1
                and _is_numbered(tokens, index)
                and not roster.characters[names[0]].has_sheet
                and any(n[-1].isdigit() for n in names)
            ):
                break
            return length, names
    if token.kind == "word" and token.text.endswith("s") and (names := roster.called((token.text[:-1],))):
        token.possessive = True
        return 1, names if len(names) == 1 and not names[0][-1].isdigit() else []
    return 1, []


def _is_proper(token: Token, names: list[str], written: str) -> bool:
    leading = names[0].lower().startswith(token.text)
    return (
        written[token.start].isupper()
        and token.kind not in _NEVER_NAMES
        and (token.kind == "everyday" or (leading and token.kind not in _VERBS))
    )


def _name_token(parts: list[Token], meaning: str) -> Token:
    first, last = parts[0], parts[-1]
    return Token(
        "name", meaning, first.start, last.end, first.text, ooc=first.ooc, depth=first.depth, possessive=last.possessive
    )


def _note_spelling(roster: Roster, names: list[str], spelling: str) -> None:
    character = roster.characters[names[0]]
    spelling = spelling[: len(character.name)]
    if (
        not character.has_sheet
        and not character.spellings
        and spelling[0].isupper()
        and spelling.lower() == character.name.lower()
    ):
        character.spellings.append(spelling)


def _is_numbered(tokens: list[Token], index: int) -> bool:
    number = at(tokens, index + 1)
    return (
        number.kind == "number"
        and not number.spelt
        and 0 < number.value < 30
        and at(tokens, index + 2).kind not in _UNITS | {"number"}
    )


def learn_names(tokens: list[Token], written: str, roster: Roster, heading: bool = False) -> bool:
    """Add to the roster the strangers who act or are aimed at in a sentence of mechanics. True if there were any."""
    learnt = False
    index = 0
    while index < len(tokens):
        last = _end_of_stranger(tokens, index, written)
        if last is None:
            index += 1
            continue
        capital = written[tokens[index].start].isupper()
        alone = heading and index == 0 and capital and all(token.kind == "colon" for token in tokens[last + 1 :])
        if alone or _acts(tokens, index, last, capital, roster) or _is_aimed_at(tokens, index, last, capital, roster):
            learnt |= _learn(tokens[index : last + 1], written, roster)
        index = last + 1
    return learnt


def _end_of_stranger(tokens: list[Token], index: int, written: str) -> int | None:
    """A run of unknown words with capitals, or one without, and its number if it has one."""

    def is_part(token: Token) -> bool:
        return token.kind in ("word", "name") and written[token.start].isupper()

    if tokens[index].kind != "word" or len(tokens[index].text) < 2:
        return None
    last = index
    if (
        at(tokens, index - 1).kind == "the"
        and at(tokens, index + 1).kind in ("word", "name")
        and not is_part(tokens[index])
    ):
        last += at(tokens, index + 2).kind in _VERBS | {"colon"}  # "the grey hound"
    while last - index < 3 and is_part(tokens[last]) and not tokens[last].possessive:
        after = at(tokens, last + 1)
        step = 2 if after.text == "-" and after.start == tokens[last].end else 1
        following = at(tokens, last + step)
        if not is_part(following) or (step == 1 and written[tokens[last].end : following.start] != " "):
            break
        last += step
    return last + 1 if _is_numbered(tokens, last) and not tokens[last].possessive else last


def _acts(tokens: list[Token], first: int, last: int, capital: bool, roster: Roster) -> bool:
    before = beside(tokens, first, -1, kinds("the"))
    if before.kind not in (
        "",
        "open",
        "colon",
        "comma",
        "and",
        "semicolon",
        "bar",
        "everyone",
        "equals",
        "everyday",
        "because",
    ):
        return False
    if before.kind == "equals" and before.text != "so":
        return False
    after = at(tokens, last + 1)
    verb = beside(
        tokens, last, 1, _ASIDES | {"word", "name", "everyone"} if after.kind in ("and", "comma") else _ASIDES
    )
    if capital and (any(token.kind == "form" for token in tokens[last + 1 : last + 8]) and _in_form(tokens, last)):
        return True
    inflected = (
        verb.text.endswith("s") or tokens[last].possessive or after.kind == "colon" or after.text in ("is", "does")
    )
    if not capital:
        in_list = at(tokens, first - 1).kind == "the" or not any(c.has_sheet for c in roster.characters.values())
        return in_list and ((verb is after and verb.kind in _VERBS and inflected) or _in_form(tokens, last, 3))
    if verb.kind in _VERBS:
        opener = tokens[last].text.endswith(("ing", "ly", "ared", "lled")) and last == first
        if after.kind == "comma":  # "Ana, knife at Bo" and "Righto, knife at Bo" differ only in who is writing
            return (first == 0 and not opener and roster.casting) or _in_form(tokens, last)
        return (
            (inflected or verb.kind in ("initiative", "soak", "damage", "status"))
            and not opener
            or _in_form(tokens, last)
        )
    if after.kind == "colon" and first == 0 and roster.casting:
        return (
            verb.kind == "unhurt"
            or any(token.kind == "slash" for token in tokens)
            and any(token.kind == "point" for token in tokens)
        )
    return verb.kind in ("attribute", "point", "a") and (after.kind == "has" or tokens[last].possessive)


def _in_form(tokens: list[Token], last: int, reach: int = 8) -> bool:
    following = [token.kind for token in tokens[last + 1 : last + 1 + reach]]
    if "form" not in following or following[following.index("form") - 1] != "in":
        return False
    listed = ("and", "comma", "word", "name", "equals", "everyone", "in", "everyday", "open")
    return following[0] != "word" and all(kind in listed for kind in following[: following.index("form")])


def _is_aimed_at(tokens: list[Token], first: int, last: int, capital: bool, roster: Roster) -> bool:
    before = beside(tokens, first, -1, kinds("the colon"))
    article = at(tokens, first - 1).kind == "the"
    if before.kind == "at":
        place = next(p for p in range(first - 1, -1, -1) if tokens[p] is before)
        aimer = beside(tokens, place, -1, kinds("everyday another comma open"))
        aimed = aimer.kind in _AIMS or before.meaning == "against" or (capital and aimer.kind == "damage")
    else:
        aimed = (
            before.kind in _AIMS
            and (capital or before.text.endswith(("s", "ing")))
            and at(tokens, first - 1).kind != "colon"
        )
    sheetless = not any(character.has_sheet for character in roster.characters.values())
    if tokens[last].possessive and not capital:
        return False
    return aimed and (
        capital
        or ((article or sheetless or before.kind == "at") and at(tokens, last + 1).kind not in ("word", "weapon"))
    )


def _learn(parts: list[Token], written: str, roster: Roster) -> bool:
    name = written[parts[0].start : parts[-1].end - (2 if parts[-1].possessive else 0)]
    words = tuple(part.text for part in parts)
    if name.casefold() == roster.author:
        return False
    known = [part.meaning for part in parts if part.kind == "name" and name[0].isupper() and "\n" not in part.meaning]
    short = roster.shortened(words[0]) if len(words) == 1 and len(words[0]) > 2 else []
    if known or len(short) == 1:
        roster.lengthen((known or short)[0], words)
    else:
        roster.add(name)
    return True
