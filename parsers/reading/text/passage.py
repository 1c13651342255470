"""A post as tokens."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pbp.model.move import Figure
from pbp.model.thread import Post


class Token:
    """A word, a sign, a number or a list of faces. `kind` and `meaning` are those of words.toml."""

    value: int | None = None
    over: int | None = None  # the 2 of "7/2", and the 5 of "3/5"
    faces: tuple[Figure, ...] = ()
    who: Mapping[str, float] = {}  # for a name, how likely each character is
    credence = 1.0  # for a name, the chance that it is one at all
    side = ""  # for a name, as `Roster.side_of` gives it
    capital = False
    glued = False  # to the token before it
    aside = False  # in brackets, or otherwise out of character
    settled = False  # on a line of notation, so not the tagger's to read
    place = line = sentence = -1

    def __init__(self, kind: str, meaning: str, text: str, start: int, end: int) -> None:
        self.kind, self.meaning, self.text, self.start, self.end = kind, meaning, text, start, end

    @property
    def figure(self) -> Figure:
        return Figure(self.value or 0, self.start, self.end)

    @property
    def is_a_fighter(self) -> bool:
        """It names someone who has a sheet or has been in a move."""
        return self.side in ("player", "enemy")

    @property
    def is_figure(self) -> bool:
        return self.kind in FIGURES


EDGE = Token("edge", "", "|", 0, 0)


def kinds(words: str) -> frozenset[str]:
    return frozenset(words.split())


# What may hold a roll's figure. A "target" and a "count" are a difficulty and successes as a roller prints them.
FIGURES = kinds("number faces d10 target count nothing ordinal undrawn link")
SIGNS = kinds("plus minus equals arrow slash colon comma semicolon bar open close stop sign break possessive")
_OPENERS = kinds("edge break stop open and bar semicolon")
# Words that say what a stretch of text is about.
HEADINGS = kinds(
    "attack weapon defense damage soak initiative healing raging-up rage-roll gift shift fetish spend takes status "
    "round split regain order"
)


class Passage:
    def __init__(self, post: Post, tokens: Sequence[Token], voice: str, own: Sequence[str]) -> None:
        """`voice` is "storyteller", "player", or "stranger" for an account that is not known to play anyone."""
        self.post, self.tokens, self.voice, self.own = post, tokens, voice, own
        self.sentences: dict[int, list[Token]] = {}
        for place, token in enumerate(tokens):
            token.place = place
            self.sentences.setdefault(token.sentence, []).append(token)
        self.states: dict[str, Any] = {}  # what each network has made of it
        self._tone: dict[int, list[str]] = {}

    def at(self, place: int) -> Token:
        return self.tokens[place] if 0 <= place < len(self.tokens) else EDGE

    def before(self, place: int, most: int) -> Iterator[Token]:
        """Nearest first."""
        return reversed(self.tokens[max(place - most, 0) : max(place, 0)])

    def after(self, place: int, most: int) -> Sequence[Token]:
        return self.tokens[place + 1 : place + 1 + most]

    def before_article(self, token: Token) -> Token:
        """The token before, passing over "the"."""
        before = self.at(token.place - 1)
        return self.at(token.place - 2) if before.kind == "the" else before

    def opens_a_clause(self, token: Token) -> bool:
        """As its subject would."""
        return self.before_article(token).kind in _OPENERS

    def around(self, token: Token, reach: int = 3) -> list[str]:
        """The features that every task takes from a token's neighbours."""
        place, at = token.place, self.at
        l3, l2, l1, r1, r2, r3 = (
            at(place - 3),
            at(place - 2),
            at(place - 1),
            at(place + 1),
            at(place + 2),
            at(place + 3),
        )
        features = [
            f"l={l1.kind}", f"r={r1.kind}", f"l2={l2.kind}", f"r2={r2.kind}", f"lw={l1.text}", f"rw={r1.text}",
            f"ll={l2.kind}|{l1.kind}", f"rr={r1.kind}|{r2.kind}", f"lr={l1.kind}|{r1.kind}",
        ]  # fmt: skip
        if reach > 2:
            features += (
                f"l3={l3.kind}", f"r3={r3.kind}", f"l2w={l2.text}", f"r2w={r2.text}", f"llw={l2.text}|{l1.text}",
                f"rrw={r1.text}|{r2.text}", f"lll={l3.kind}|{l2.kind}|{l1.kind}", f"rrr={r1.kind}|{r2.kind}|{r3.kind}",
            )  # fmt: skip
        return features

    def tone(self, token: Token) -> list[str]:
        """The features of its sentence that tell play from talk and story."""
        if token.sentence not in self._tone:
            words = self.sentences[token.sentence]
            prose = sum(each.kind in ("word", "everyday") for each in words)
            figures = sum(each.is_figure for each in words)
            self._tone[token.sentence] = [
                *{f"s={each.kind}" for each in words if each.kind not in SIGNS},
                f"s0={words[0].text}",
                f"asks={any(each.text == '?' for each in words[-3:])}",
                f"prose={bucket(prose)}|{min(figures, 3)}",
                f"voice={self.voice}",
            ]
        return self._tone[token.sentence]


def bucket(count: int) -> int:
    """Counts that are much alike are one feature."""
    return count if count < 3 else count.bit_length() + 1
