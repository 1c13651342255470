"""The lines of a post that are in the notation."""

import re
from collections.abc import Sequence

from parsers.reading.notation.parser import LONGEST_LINE, Naming, NotAMoveError, parse_move
from parsers.reading.notation.phrases import HEADS, NO_FIGURES
from parsers.reading.people.roster import Roster, name_words
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.text.zones import Line
from pbp.model.audit import ENTRANCE
from pbp.model.move import Move, Ratings, Roll, Tally
from pbp.model.naming import short_name

_VERBS = re.compile("|".join((ENTRANCE, *(re.sub(r"^\{actor\} |\[.*| \{.*", "", head.phrase) for head in HEADS))))
_ENTERS = re.compile(ENTRANCE + r'("[^"]{1,80}"|[^\W_a-z][^:,".!?]{0,39})')
_LONE_NAME = re.compile(r"([^\W\d_][\w'’-]{1,30})(?: \d{1,2})?")
_MOST_MOVES = 40


def moves_in_notation(text: str, lines: Sequence[Line], lexicon: Lexicon, roster: Roster) -> dict[int, list[Move]]:
    """By where each line starts. A roll that lacks its result is left to the tagger if other lines may hold that."""
    found: dict[int, list[Move]] = {}
    readable = [line for line in lines if line.zone in ("open", "rules", "command")]
    for line in readable:
        written = text[line.start : line.end]
        if len(written) <= LONGEST_LINE * 4 and _VERBS.search(written):
            newcomers: list[str] = []
            if (moves := _moves(written, line.start, lexicon, _naming(roster, lexicon, newcomers), roster)) is not None:
                found[line.start], line.zone = moves, "open"
                for name in newcomers:
                    roster.add(name)
    if any(line.start not in found and any(map(str.isdigit, line.text)) for line in readable):
        return {start: moves for start, moves in found.items() if all(_is_whole(move, text) for move in moves)}
    return found


def _moves(written: str, start: int, lexicon: Lexicon, naming: Naming, roster: Roster) -> list[Move] | None:
    moves: list[Move] = []
    for part in list(re.finditer(r"[^;\s][^;]*", written))[:_MOST_MOVES]:
        words = part[0].rstrip()
        if (entrance := _ENTERS.fullmatch(words)) and entrance[1].strip('"') not in roster.characters:
            roster.add(entrance[1].strip('"'))
        elif not entrance:
            try:
                moves += parse_move(words, start + part.start(), lexicon, naming)
            except NotAMoveError:
                return None
    return moves


def _naming(roster: Roster, lexicon: Lexicon, newcomers: list[str]) -> Naming:
    """A newcomer's name is one word with a capital, unless a line has brought them on with "Enter"."""

    def whom(words: str) -> str | None:
        quoted, words = words.startswith('"'), words.strip('"')
        if quoted and words not in roster.characters:
            words = short_name(words).strip()
        if words in roster.characters:
            return words
        if known := roster.known_as(name_words(words)):
            return known[0] if len(known) == 1 else None
        lone = _LONE_NAME.fullmatch(words)
        is_new = lone and words[0].isupper() and lone[1].lower() not in lexicon.words
        if quoted or (is_new and (" " in words or words.lower() not in roster.by_word)):
            newcomers.append(words)
            return words
        return None

    return whom


def _is_whole(move: Move, text: str) -> bool:
    if not isinstance(move, Roll | Tally | Ratings):
        return True
    has_its_result = (
        move.successes or move.measure if isinstance(move, Roll) else isinstance(move, Tally) and move.figures
    )
    return bool(has_its_result) or text[move.start : move.end].endswith(NO_FIGURES)
