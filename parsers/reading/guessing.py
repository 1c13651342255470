"""What the reader is unsure of in each action, and the lines that it may have passed over."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from parsers.reading.people.roster import Roster, name_words
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.text.zones import Line
from pbp.model.action import Action, Figure, Guess
from pbp.model.thread import Post

_SUPPOSING = re.compile(r"\b(?:if|would|could|maybe)\b(?! (?:it|that|this) (?:lands|hits))", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+|\d+")
_NUMBER = re.compile(r"(?<![\d/:\[])(?<!/ )(?<!\dd)(?<!\bd)\d+(?![:\d])")
_SENTENCE = re.compile(r"[^.!?\n]+")
_ROLLS = (
    "attack",
    "defense",
    "damage",
    "soak",
    "initiative",
    "gift",
    "shift",
    "healing",
    "rage-roll",
    "raging-up",
    "roll",
)
_SET_APART = re.compile(r"\d|^\W*[(\[]|\booc\b|[)\]]\W*$", re.IGNORECASE)
_MOST_UNKNOWN_LINES = 5
_MARKUP = ("ooc", "spoiler", "rolls", "mechanics", "crunch")
_REACH = 600  # letters
_LARGEST_POOL = 20
_FIGURES: frozenset[Guess] = frozenset(("figures",))
_KIND: frozenset[Guess] = frozenset(("kind",))


def with_guesses(
    post: Post, actions: Sequence[Action], lines: Sequence[Line], roster: Roster, lexicon: Lexicon
) -> tuple[Action, ...]:
    placed = {at for action in actions for figure in _figures(action) for at in range(figure.start, figure.end)}
    for action in actions:
        if action.kind not in ("ruling", "unread") and "ruled" not in action.notes:
            action.guessed = frozenset(_guesses(post, action, placed, roster))
    for roll, wound in pairwise(actions):
        if wound.kind == "takes" and wound.sentences == roll.sentences:
            wound.guessed |= roll.guessed & _FIGURES
            roll.guessed |= _KIND if roll.kind in ("gift", "roll", "attack") else frozenset()
    read = list(actions)
    for line in lines:
        if line.zone == "open" and _is_in_unknown_words(
            post.text[line.start : line.end], bool(actions) or roster.moderates(post), roster, lexicon
        ):
            reach = post.text.find("\n", line.end + 1) % (len(post.text) + 1)  # the next line may go on from it
            reach = reach if re.search(r"\d", line.text) else line.end
            for action in read:
                starts = (action.start, action.end - 1, *(figure.start for figure in _figures(action)))
                action.guessed |= _KIND if any(line.start <= start < reach for start in starts) else frozenset()
            place = next((at for at, action in enumerate(read) if action.end >= line.start), len(read))
            read.insert(place, Action("unread", line.start, line.end, guessed=_KIND))
        if len(read) > len(actions) + _MOST_UNKNOWN_LINES:
            break
    return tuple(read)


def _is_in_unknown_words(line: str, beside_mechanics: bool, roster: Roster, lexicon: Lexicon) -> bool:
    """It stands where mechanics would, and pbp knows none of its words."""
    words = [word for word in _WORD.findall(line.lower()) if word.isalpha() and len(word) > 1 and word not in _MARKUP]
    if not words or any(
        word in lexicon.words or word in lexicon.second_words or word in roster.first_words for word in words
    ):
        return False
    return beside_mechanics or bool(_SET_APART.search(line))


def _guesses(post: Post, action: Action, placed: set[int], roster: Roster) -> Iterator[Guess]:
    text, (start, end) = post.text, action.sentences or (action.start, action.end)
    start, end = max(start, action.start - _REACH), min(end, action.end + _REACH)
    if _is_stray(action) or _has_a_loose_number(text, action, placed) or _has_an_odd_face(text, action):
        yield "figures"
    if _is_counted_as_written(text, action) or _is_a_lone_number(text[start:end], action):
        yield "figures"
    if (_SUPPOSING.search(text, start, end) and not action.faces) or _is_of_no_clear_kind(action):
        yield "kind"
    if action.kind == "attack" and action.what[:1].isalpha() and _names_no_weapon(text, action):
        yield "weapon"
    is_a_deed = action.kind in (*_ROLLS, "takes", "spend", "no-defense")
    if roster.moderates(post) and is_a_deed and action.actor and not _leads(text, start, end, action.actor, roster):
        yield "actor"


def _is_stray(action: Action) -> bool:
    """A sum that comes to its total, and to as many faces, leaves a stray number nothing to be."""
    checks_out = _adds_up(action) and action.size == len(action.faces)
    return "stray-figure" in action.notes and not checks_out


def _is_of_no_clear_kind(action: Action) -> bool:
    traits = {term.name for term in action.terms if term.role == "trait"}
    if action.kind == "roll":
        return not traits and not action.what
    if action.kind == "shift":
        return any(term.role == "point" for term in action.terms)
    if action.kind == "damage":
        penalties = [term for term in action.terms if term.role == "bare" and term.figure and term.figure.value < 0]
        return len(penalties) > 1 or ("pool-or-result" in action.notes and not action.terms)
    return action.kind != "initiative" and traits >= {"wits", "dexterity"}


def _has_a_loose_number(text: str, action: Action, placed: set[int]) -> bool:
    """One that is no figure of any action, and is neither one of this action's over again nor a sum of them."""
    if action.kind not in (*_ROLLS, "takes"):
        return False
    terms = [term.figure.value for term in action.terms if term.figure]
    own = {abs(figure.value) for figure in _figures(action) if figure not in action.faces}
    own |= {sum(terms[:count]) for count in range(len(terms) + 1)}
    own |= {len(action.faces), sum(face.value for face in action.faces), 1, 10, *(() if action.faces else (2,))}
    own.add(action.difficulty.value - 1 if action.difficulty else 0)
    numbers = _NUMBER.finditer(text, action.start, action.end)
    loose = [int(each[0][:4]) for each in numbers if each.start() not in placed]
    rolled_twice = len({text.count("\n", action.start, face.start) for face in action.faces}) > 1
    if "halved" in action.notes and len(terms) > 1:
        return False
    spare = [value for value in action.spare if value <= _LARGEST_POOL]
    if any(value not in own for value in spare) or (1 in spare and not terms):
        return True
    checked = rolled_twice or _adds_up(action)
    return not checked and any(value not in own and value <= _LARGEST_POOL for value in loose)


def _is_a_lone_number(sentence: str, action: Action) -> bool:
    """It is taken for successes, though nothing calls it so."""
    alone = action.kind in ("attack", "defense", "shift") and action.successes and not (action.terms or action.faces)
    return bool(alone) and not re.search(r"su[cx]|hit|\d[sd]\b|[=/>→]|hal[fv]|dice", sentence, re.IGNORECASE)


def _has_an_odd_face(text: str, action: Action) -> bool:
    """The last is set off otherwise than the rest, as a count would be."""
    gaps = [text[left.end : right.start].strip() for left, right in pairwise(action.faces)]
    return len(gaps) > 2 and len(set(gaps[:-1])) == 1 and gaps[-1] != gaps[0] and "and" not in gaps[-1]


def _adds_up(action: Action) -> bool:
    terms = [term.figure.value for term in action.terms if term.figure]
    return len(terms) > 1 and sum(terms) == action.size


def _is_counted_as_written(text: str, action: Action) -> bool:
    """A roller's ">6" is read as 7, but its own count may show that it means 6."""
    at, count = action.difficulty, action.successes
    if at is None or count is None or text[at.start : at.end] != str(at.value - 1):
        return False
    faces = [face.value for face in action.faces]
    hits = sum(face >= at.value - 1 for face in faces)
    return at.value - 1 in faces and count.value in (hits, hits - faces.count(1))


def _names_no_weapon(text: str, action: Action) -> bool:
    """It was named on another line, beside other things."""
    start = text.rfind("\n", 0, action.end - 1) + 1
    first = min((figure.start for figure in _figures(action)), default=start)
    line = text[text.rfind("\n", 0, first) + 1 : action.end].lower()
    has_a_verb = bool(re.match(r"\W*(?:stab|cut|slash|swing|shoot|shot|strike)", line))
    return has_a_verb and action.what.split()[-1][:3] not in line


def _leads(text: str, start: int, end: int, name: str, roster: Roster) -> bool:
    """They open their own sentence, or else the one above it, and theirs opens with no stranger."""
    own = set(name_words(name)) - {"the"}
    words = _words(text[start:end])
    if own.intersection(words):
        return words[0] in own or any(
            re.search(rf"(?:: |\bfor ){re.escape(word)}\b", text[start:end].lower()) for word in own
        )
    if any(roster.called((word,)) for word in words[1:4]) and not roster.called(tuple(words[:1])):
        return _is_under_their_heading(text, start, own)
    for sentence in reversed(_SENTENCE.findall(text, max(start - _REACH, 0), start)):
        if (words := _words(sentence)) and roster.called((words[0],)):
            return words[0] in own
    return False


def _is_under_their_heading(text: str, start: int, own: set[str]) -> bool:
    above = [_words(line) for line in text[max(start - _REACH, 0) : start].split("\n")]
    heading = next((words for words in reversed(above) if 0 < len(words) <= 3), None)
    return heading is not None and set(heading) <= own


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if word not in ("the", "ooc")]


def _figures(action: Action) -> list[Figure]:
    single = (action.pool, action.difficulty, action.counted, action.successes, action.amount, action.incoming)
    parts = (*(term.figure for term in action.terms), *(subtotal.figure for subtotal in action.subtotals))
    return [figure for figure in (*single, *parts, *action.faces, *action.tally.values()) if figure]
