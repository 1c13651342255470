"""Which words name a character, and whom."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from parsers.reading.people.roster import Character, Roster, Words, name_words, stem
from parsers.reading.tagger.questions import RECALLED, Clues, Features, Odds, Tagger, likeliest
from parsers.reading.text.passage import Passage, Token, bucket, kinds

OUTSIDE, BEGINS, GOES_ON = "outside", "begins", "goes-on"
_NOT_A_NAME = {False: 0.85, True: 0.96}  # by whether it is an unknown word with a capital
_LONGEST = 7  # tokens
_MOST_NAMESAKES = 10
_UNITS = kinds("dice successes type")
_ORDINARY = kinds("word everyday name")


class Mentions:
    """Is shown each post of a thread in turn."""

    def __init__(self, roster: Roster, tagger: Tagger) -> None:
        self._roster, self._tagger = roster, tagger
        self._uses: dict[str, set[str]] = {}  # how each word has been used so far
        self._openers = {words[0] for words in roster.given}

    def named(self, passage: Passage) -> Passage:
        """The passage with each name as one token."""
        if not passage.tokens:
            return passage
        passage = _rebuilt(passage, list(self._with_given_names(passage)))
        for token in passage.tokens:
            self._note_use(passage, token)
        clues = [Clues(self._features(passage, token), token.place) for token in passage.tokens]
        labels = list(map(_eager, passage.tokens, self._tagger.tag("mentions", passage, passage.tokens, clues)))
        passage = _rebuilt(passage, list(self._with_strangers(passage, labels)))
        for token in passage.tokens:
            if token.who:
                self._roster.note_mention(likeliest(token.who), passage.post.number)
        return passage

    def _with_given_names(self, passage: Passage) -> Iterator[Token]:
        """A name from a sheet is taken whole, whatever its words would mean apart."""
        place = 0
        while place < len(passage.tokens):
            token = passage.tokens[place]
            may_open = token.text.partition(" ")[0] in self._openers
            spans = (passage.tokens[place : place + size] for size in range(_LONGEST, 0, -1)) if may_open else ()
            if span := next((span for span in spans if self._is_given(passage, span)), None):
                names = self._roster.known_as(_words(passage, span))
                token = _name(span, dict.fromkeys(names, 1 / len(names)))
            elif span := self._account_at(passage, place):
                token = _name(span, {self._roster.accounts[name_words(_written(passage, span))]: 1.0})
            yield token
            place += len(span) if span else 1

    def _account_at(self, passage: Passage, place: int) -> Sequence[Token] | None:
        if passage.voice not in ("bot", "stranger") or passage.tokens[place].kind != "word":
            return None
        spans = (passage.tokens[place : place + size] for size in range(_LONGEST, 0, -1))
        whole = (span for span in spans if span[-1].text[0].isalnum() and span[0].line == span[-1].line)
        return next((span for span in whole if name_words(_written(passage, span)) in self._roster.accounts), None)

    def _is_given(self, passage: Passage, span: Sequence[Token]) -> bool:
        words = _words(passage, span)
        if words not in self._roster.given or name_words(_written(passage, span[-1:]))[-1:] != words[-1:]:
            return False
        if len(words) > 1:
            return span[0].line == span[-1].line
        is_first_name = any(name_words(name)[0] == words[0] for name in self._roster.given[words])
        is_here = not all(self._roster.is_absent(self._roster.characters[name]) for name in self._roster.given[words])
        is_word = len(span) == 1 and span[0].kind in _ORDINARY
        return is_word and (span[0].capital or (is_here and is_first_name))

    def _note_use(self, passage: Passage, token: Token) -> None:
        if token.text[0].isalpha():
            before, uses = passage.at(token.place - 1), self._uses.setdefault(token.text, set())
            if token.capital and before.kind not in ("edge", "stop", "break", "open", "colon"):
                uses.add("capital")
            if not token.capital:
                uses.add("small")
            if before.kind in ("the", "a") or (
                before.kind == "word" and passage.at(token.place - 2).kind in ("the", "a")
            ):
                uses.add("the")
            if passage.at(token.place + 1).kind in ("soak", "takes", "defense", "initiative", "possessive"):
                uses.add("acts")
            if before.kind in ("at", "attack") and token.aside:
                uses.add("aimed at")

    def _features(self, passage: Passage, token: Token) -> Features:
        if token.kind in ("name", "break", "stop", "comma", "faces", "plus", "equals", "colon"):
            return [f"kind={token.kind}"]
        word = str(token.value) if token.kind == "number" else token.text
        known = self._roster.by_word.get(word, ())[-5:]
        before = self._roster.by_word.get(passage.at(token.place - 1).text, ())
        fights = any(self._roster.characters[name].moves for name in known)
        sentence = passage.sentences[token.sentence]
        own = f"{token.kind if token.kind in _ORDINARY or token.is_figure else 'term'}|{token.capital}"
        return [
            f"kind={token.kind}",
            f"{own}|{token.meaning}",
            f"{own}|figures={min(sum(each.is_figure for each in sentence[:40]), 2)}",
            *(f"{own}|{use}" for use in self._uses.get(token.text, ())),
            f"{RECALLED}{own}|known={bool(known)}|{fights}",
            f"{RECALLED}follows={any(name in before for name in known)}",
            f"{RECALLED}{own}|alike={not known and self._is_alike(token)}",
        ]

    def _is_alike(self, token: Token) -> bool:
        """It starts a known name, or nearly is one."""
        if token.kind != "word":
            return False
        namesakes = (self._roster.characters[name] for name in self._roster.by_stem.get(stem(token.text), ())[-6:])
        return any(_likeness(token.text, word) for each in namesakes for words in each.wordings for word in words)

    def _with_strangers(self, passage: Passage, labels: Sequence[str]) -> Iterator[Token]:
        place = 0
        while place < len(labels):
            size = max(_length(passage, labels, place), self._known_length(passage, place))
            span = passage.tokens[place : place + size]
            if size and any(map(str.isalnum, _words(passage, span))):
                yield _name(span, self._whom(passage, span))
            else:
                yield from span or passage.tokens[place : place + 1]
            place += max(size, 1)

    def _known_length(self, passage: Passage, place: int) -> int:
        """How many tokens from here are just what somebody in the fight has been called."""
        token, roster = passage.tokens[place], self._roster
        if token.kind != "word" or not any(
            roster.characters[name].moves for name in roster.by_word.get(token.text, ())[-5:]
        ):
            return 0
        for size in (3, 2, 1):
            span = passage.tokens[place : place + size]
            is_plain = (
                all(each.kind in ("word", "number") for each in span) and passage.at(place + size).kind not in _UNITS
            )
            names = roster.known_as(_words(passage, span)) if is_plain else ()
            if any(roster.characters[name].moves and not roster.characters[name].sheet for name in names):
                return size
        return 0

    def _whom(self, passage: Passage, span: Sequence[Token]) -> dict[str, float]:
        roster, words = self._roster, _words(passage, span)
        alike = (
            name
            for word in words
            for name in (*roster.by_word.get(word, ())[-_MOST_NAMESAKES:], *roster.by_stem.get(stem(word), ())[-4:])
        )
        numbered = list(roster.active)[-_MOST_NAMESAKES:] if any(map(str.isdigit, words)) else ()
        alike_enough = (name for name in alike if self._may_be(span, words, roster.characters[name]))
        names = [name for name in dict.fromkeys((*alike_enough, *numbered)) if not _is_numbered_otherwise(words, name)]
        features = [
            _new_features(span, words),
            *(_link_features(passage, words, roster.characters[name]) for name in names),
        ]
        new, *chances = self._tagger.rank(
            "links", passage, span, [None, *names], [Clues(each, span[0].place, span[-1].place) for each in features]
        )
        if new > 0.5:
            written = " ".join(_written(passage, span).replace("*", "").split())
            names, chances = [roster.add(written[0].upper() + written[1:])], [1.0]
        odds = {
            name: chance / sum(chances)
            for name, chance in zip(names, chances, strict=True)
            if chance > 0.1 * max(chances)
        }
        if max(odds.values()) > 0.8:
            roster.call(likeliest(odds), words)
        return odds

    def _may_be(self, span: Sequence[Token], words: Words, character: Character) -> bool:
        """They share a word of it; or are here, and it is no common noun and much like their name."""
        theirs = {word for wording in character.wordings for word in wording}
        if self._roster.is_absent(character):
            return words in character.wordings
        if not theirs.isdisjoint(words):
            return True
        if any(token.capital for token in span) and any(
            word.startswith(known) for word in words for known in theirs if len(word) > len(known) + 1
        ):
            return False  # a longer name is another name
        is_plain = character.sheet and any(token.meaning for token in span)
        return not is_plain and any(_likeness(word, known) for word in words for known in theirs)


def _eager(token: Token, odds: Odds) -> str:
    """A name too many costs little, since nobody joins the fight until a move is given to them."""
    return (
        OUTSIDE
        if odds.get(OUTSIDE, 0) > _NOT_A_NAME[token.capital and token.kind == "word"]
        else max((BEGINS, GOES_ON), key=lambda label: odds.get(label, 0))
    )


def _length(passage: Passage, labels: Sequence[str], place: int) -> int:
    """Of the name that the tagger finds here. Two words with capitals are never two people."""
    size = 0
    for token, label in zip(passage.tokens[place : place + _LONGEST], labels[place : place + _LONGEST], strict=True):
        both_capitals = token.capital and passage.at(token.place - 1).capital and token.kind == "word"
        if label == OUTSIDE or token.kind in ("name", "break") or (size and label == BEGINS and not both_capitals):
            break
        if token.kind == "the" and not size:
            break
        size += 1
    return size


def _rebuilt(passage: Passage, tokens: list[Token]) -> Passage:
    return passage if tokens == passage.tokens else Passage(passage.post, tokens, passage.voice, passage.own)


def _written(passage: Passage, span: Sequence[Token]) -> str:
    return passage.post.text[span[0].start : span[-1].end]


def _words(passage: Passage, span: Sequence[Token]) -> Words:
    """ "Second dog" and "dog two" are both "dog 2"."""
    counted = [
        token
        for token in span
        if token.kind == "ordinal" or (token.kind == "number" and token.text not in ("0", "one"))
    ]
    if not counted or len(span) > 3:
        return name_words(_written(passage, span))
    rest = name_words(" ".join(_written(passage, [token]) for token in span if token is not counted[0]))
    return (*rest, counted[0].meaning)


def _name(span: Sequence[Token], who: dict[str, float]) -> Token:
    first = span[0]
    token = Token("name", "", "Name", first.start, span[-1].end)
    token.who, token.line, token.sentence, token.aside = who, first.line, first.sentence, first.aside
    token.capital, token.glued, token.settled = first.capital, first.glued, first.settled
    return token


def _is_numbered_otherwise(words: Words, name: str) -> bool:
    mine, theirs = ({word for word in each if word.isdigit() or len(word) == 1} for each in (words, name_words(name)))
    return bool(mine and theirs) and mine != theirs


def _likeness(word: str, known: str) -> str:
    if word == known or min(len(word), len(known)) < 2 or word[0] != known[0]:
        return ""
    if known.startswith(word.removesuffix("s")) or word.startswith(known):
        return f"start{min(len(word), len(known), 4)}"
    if len(word) > 3 and word[:3] == known[:3]:
        return "stem"
    return "typo" if abs(len(word) - len(known)) < 2 and SequenceMatcher(None, word, known).ratio() > 0.7 else ""


def _new_features(span: Sequence[Token], words: Words) -> Features:
    return ["new", f"new|{min(len(words), 3)}|{span[0].capital}", f"new|last={words[-1] if words[-1].isalpha() else 0}"]


def _link_features(passage: Passage, words: Words, character: Character) -> Features:
    mine, theirs = set(words), {word for wording in character.wordings for word in wording}
    numbers, their_numbers = set(filter(str.isdigit, mine)), set(filter(str.isdigit, theirs))
    shared, extra = min(len(mine & theirs), 2), min(len(mine - theirs), 2)
    lacks = min(len(set(wording) - mine) for wording in character.wordings)
    heads = {wording[-1] for wording in character.wordings if wording}
    alike = sorted({_likeness(word, known) for word in mine - theirs for known in theirs} - {""})
    overlap = f"{shared}|{extra}|{min(lacks, 2)}"
    return [
        f"exact={words in character.wordings}",
        f"overlap={overlap}",
        f"head={words[-1] in heads}|{overlap}",
        f"first={words[0] in theirs}|{overlap}",
        f"numbers={bool(numbers)}|{bool(their_numbers)}|{numbers == their_numbers}|{shared}",
        f"alike={alike[:1]}|{shared}|{extra}",
        f"alike={alike[:1]}|sheet={character.sheet is not None}",
        f"fights={bool(character.moves)}|{bool(shared)}",
        f"last={bucket(passage.post.number - character.last_post)}",
        f"own={character.name in passage.own}|{bool(alike)}",
        *(f"extra={word}" for word in mine - theirs if shared),
        *(f"shared={word}" for word in mine & theirs if extra),
    ]
