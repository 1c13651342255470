"""Which words name a character."""

from collections.abc import Iterator, Sequence

from parsers.reading.memory import Memory
from parsers.reading.people.links import Links, likeness, words_of, written
from parsers.reading.people.roster import Roster, name_words, stem
from parsers.reading.tagger.questions import RECALLED, Clues, Features, Odds, Tagger, likeliest
from parsers.reading.text.passage import Passage, Token, kinds

OUTSIDE, BEGINS, GOES_ON = "outside", "begins", "goes-on"
_NOT_A_NAME = {False: 0.85, True: 0.96}  # by whether it is an unknown word with a capital
_LONGEST = 7  # tokens
_UNITS = kinds("dice successes type")
_LOOSE_ENDS = kinds("the a he i of in with at and")  # no name ends in one
_ORDINARY = kinds("word everyday name")


class Mentions:
    """Is shown each post of a thread in turn."""

    def __init__(self, roster: Roster, memory: Memory, tagger: Tagger) -> None:
        self._roster, self._tagger, self._links = roster, tagger, Links(roster, memory, tagger)
        self._uses: dict[str, set[str]] = {}  # how each word has been used so far
        self._openers = {words[0] for words in roster.given}

    def named(self, passage: Passage) -> Passage:
        """The passage with each name as one token."""
        if not passage.tokens:
            return passage
        passage = _rebuilt(passage, list(self._with_given_names(passage)))
        for token in passage.tokens:
            self._note_use(passage, token)
        figures = {at: min(sum(each.is_figure for each in own[:40]), 2) for at, own in passage.sentences.items()}
        clues = [Clues(self._features(passage, each, figures[each.sentence]), each.place) for each in passage.tokens]
        odds = self._tagger.tag("mentions", passage, passage.tokens, clues)
        passage = _rebuilt(passage, self._with_strangers(passage, odds))
        for token in passage.tokens:
            if token.who:
                self._roster.note_mention(likeliest(token.who), passage.post.number, passage.opens_a_clause(token))
        self._links.note(passage)
        return passage

    def _with_given_names(self, passage: Passage) -> Iterator[Token]:
        """A name from a sheet is taken whole, whatever its words would mean apart."""
        place = 0
        while place < len(passage.tokens):
            token = passage.tokens[place]
            may_open = token.text.partition(" ")[0] in self._openers
            spans = (passage.tokens[place : place + size] for size in range(_LONGEST, 0, -1)) if may_open else ()
            if span := next((span for span in spans if self._is_given(passage, span)), None):
                names = self._roster.known_as(words_of(passage, span))
                token = self._name(span, dict.fromkeys(names, 1 / len(names)))
            elif span := self._account_at(passage, place):
                token = self._name(span, {self._roster.accounts[name_words(written(passage, span))]: 1.0})
            yield token
            place += len(span) if span else 1

    def _account_at(self, passage: Passage, place: int) -> Sequence[Token] | None:
        if passage.voice not in ("bot", "stranger") or passage.tokens[place].kind != "word":
            return None
        spans = (passage.tokens[place : place + size] for size in range(_LONGEST, 0, -1))
        whole = (span for span in spans if span[-1].text[0].isalnum() and span[0].line == span[-1].line)
        return next((span for span in whole if name_words(written(passage, span)) in self._roster.accounts), None)

    def _is_given(self, passage: Passage, span: Sequence[Token]) -> bool:
        words = words_of(passage, span)
        if words not in self._roster.given or name_words(written(passage, span[-1:]))[-1:] != words[-1:]:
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

    def _features(self, passage: Passage, token: Token, figures: int) -> Features:
        """`figures` are those in its sentence."""
        if token.kind in ("name", "break", "stop", "comma", "faces", "plus", "equals", "colon"):
            return [f"kind={token.kind}"]
        word = str(token.value) if token.kind == "number" else token.text
        known = self._roster.by_word.get(word, ())[-5:]
        before = self._roster.by_word.get(passage.at(token.place - 1).text, ())
        fights = any(self._roster.characters[name].moves for name in known)
        own = f"{token.kind if token.kind in _ORDINARY or token.is_figure else 'term'}|{token.capital}"
        return [
            f"kind={token.kind}",
            f"{own}|{token.meaning}",
            f"{own}|figures={figures}",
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
        return any(likeness(token.text, word) for each in namesakes for words in each.wordings for word in words)

    def _with_strangers(self, passage: Passage, odds: Sequence[Odds]) -> list[Token]:
        labels, tokens, place = list(map(_eager, passage.tokens, odds)), list[Token](), 0
        while place < len(labels):
            size = max(_length(passage, labels, place), self._known_length(passage, place))
            span = passage.tokens[place : place + size]
            chance = 1 - min((each.get(OUTSIDE, 0) for each in odds[place : place + size]), default=1)
            if size and (who := self._whom(passage, span, tokens, chance)):
                tokens.append(self._name(span, who))
                tokens[-1].credence = chance
            else:
                tokens += span or passage.tokens[place : place + 1]
            place += max(size, 1)
        return tokens

    def _whom(self, passage: Passage, span: Sequence[Token], before: Sequence[Token], chance: float) -> Odds:
        if not any(map(str.isalnum, words_of(passage, span))):
            return {}
        who, fighters = self._links.whom(passage, span, before, chance), self._roster.fighters
        return {name: each for name, each in who.items() if fighters is None or name in fighters}

    def _name(self, span: Sequence[Token], who: dict[str, float]) -> Token:
        first = span[0]
        token = Token("name", "", "Name", first.start, span[-1].end)
        token.who, token.line, token.sentence, token.aside = who, first.line, first.sentence, first.aside
        token.capital, token.glued, token.settled = first.capital, first.glued, first.settled
        token.side = self._roster.side_of(likeliest(who))
        return token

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
            names = roster.known_as(words_of(passage, span)) if is_plain else ()
            if any(roster.characters[name].moves and not roster.characters[name].sheet for name in names):
                return size
        return 0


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
    while size and passage.at(place + size - 1).kind in _LOOSE_ENDS:
        size -= 1
    return size


def _rebuilt(passage: Passage, tokens: list[Token]) -> Passage:
    return passage if tokens == passage.tokens else Passage(passage.post, tokens, passage.voice, passage.own)
