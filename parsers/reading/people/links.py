"""Whom a name means: someone who is known, by these words or by others, or someone new."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice

from parsers.reading.memory import Memory
from parsers.reading.people.roster import Character, Roster, Words, name_words, stem
from parsers.reading.sheets.creatures import creature_in
from parsers.reading.tagger.questions import Clues, Features, Tagger, likeliest
from parsers.reading.text.passage import Passage, Token, bucket
from pbp.model.kind import Kind

_MOST_NAMESAKES = 10
_MOST_FOES = 6
_LATELY = 40  # tokens
_LIKELY_A_NAME = 0.5
_SURELY = 0.8  # the chance at which a wording becomes one of theirs
_WARY = 0.3  # of a link that no word bears out, since two taken for one cost more than one taken for two


class Links:
    def __init__(self, roster: Roster, memory: Memory, tagger: Tagger) -> None:
        self._roster, self._memory, self._tagger = roster, memory, tagger
        self._company: dict[str, set[str]] = {}  # for each plain word, whom it has shared a sentence with

    def note(self, passage: Passage) -> None:
        """Once its names are found. A word that was passed over here may be taken for a name later."""
        for sentence in passage.sentences.values():
            names = {name for token in sentence[:_LATELY] for name in token.who}
            for token in sentence[:_LATELY]:
                if token.kind == "word":
                    self._company.setdefault(token.text, set()).update(names)

    def whom(self, passage: Passage, span: Sequence[Token], before: Sequence[Token], chance: float) -> dict[str, float]:
        """`before` are the post's tokens so far, with their names found, and `chance` is that this is a name at all."""
        roster, words, foes = self._roster, words_of(passage, span), self._foes()
        namesakes = self._namesakes(span, words)
        others = (*foes, *self._strangers()) if chance > _LIKELY_A_NAME else ()
        # One who was named beside this word is somebody else, unless the word says what they are.
        beside = () if creature_in(" ".join(words)) else self._company.get(words[-1], ())
        others = tuple(name for name in others if name not in beside)
        names = [name for name in dict.fromkeys((*namesakes, *others)) if not _is_numbered_otherwise(words, name)]
        use = _use(passage, span)
        features = [[*_new_features(span, words), *self._as_new(passage, use, foes)]]
        for name in names:
            character, said = roster.characters[name], f"namesake={name in namesakes}"
            signs = (
                *self._as_a_foe(character, words, use, foes),
                *_as_described(character, span, words),
                *_in_post(name, span[0], before, use),
            )
            features.append([*_link_features(passage, words, character), said, *(f"{said}|{each}" for each in signs)])
        clues = [Clues(each, span[0].place, span[-1].place) for each in features]
        new, *chances = self._tagger.rank("links", passage, span, [None, *names], clues)
        # It is not for a player to bring on a second enemy.
        trusted = (*namesakes, *(foes if len(foes) == 1 and passage.voice == "player" else ()))
        chances = [each if name in trusted else each * _WARY for name, each in zip(names, chances, strict=True)]
        if new > sum(chances):
            title = " ".join(written(passage, span).replace("*", "").split())
            names, chances, new = [roster.add(title[0].upper() + title[1:], credence=chance)], [1.0], 0
        total, least = sum(chances) + new, 0.1 * max(chances)
        odds = {name: each / total for name, each in zip(names, chances, strict=True) if each > least}
        if max(odds.values()) > _SURELY:
            roster.call(likeliest(odds), words)
            roster.characters[likeliest(odds)].looks |= _looks(span)
        for character in map(roster.characters.__getitem__, odds):
            character.credence = max(character.credence, chance)
            character.is_a_being |= any(token.meaning == "foe" for token in span)
        return odds

    def _namesakes(self, span: Sequence[Token], words: Words) -> list[str]:
        roster = self._roster
        alike = (
            name
            for word in words
            for name in (*roster.by_word.get(word, ())[-_MOST_NAMESAKES:], *roster.by_stem.get(stem(word), ())[-4:])
        )
        numbered = list(roster.active)[-_MOST_NAMESAKES:] if any(map(str.isdigit, words)) else ()
        return [*(name for name in alike if self._may_be(span, words, roster.characters[name])), *numbered]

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
        return not is_plain and any(likeness(word, known) for word in words for known in theirs)

    def _foes(self) -> list[str]:
        """Those in the fight whom no player plays, the latest first. A writer may call them anything."""
        roster = self._roster
        lately = (name for each in (roster.active, roster.presented) for name in islice(reversed(each), 2 * _MOST_FOES))
        return [name for name in dict.fromkeys(lately) if roster.is_nobodys(name)][:_MOST_FOES]

    def _strangers(self) -> Iterator[str]:
        """Those who have only been named so far."""
        roster = self._roster
        for name in islice(reversed(roster.mentioned), _MOST_FOES):
            if not roster.is_established(name) and roster.characters[name].credence > _LIKELY_A_NAME:
                yield name

    def _as_new(self, passage: Passage, use: str, foes: Sequence[str]) -> Iterator[str]:
        statted = any(name in self._roster.presented for name in foes)
        yield from (f"new|{use}", f"new|{use}|statted={statted}", f"new|{use}|foes={min(len(foes), 3)}")
        yield f"new|{passage.voice}|post={min(bucket(passage.post.number), 4)}|{bool(self._memory.blows)}|{statted}"

    def _as_a_foe(self, character: Character, words: Words, use: str, foes: Sequence[str]) -> Iterator[str]:
        name, memory, sheet = character.name, self._memory, character.sheet
        standing = sum(each not in memory.out for each in foes)
        place = f"foe={min(foes.index(name), 2) if name in foes else None}|of {min(standing, 3)}"
        yield from (place, f"{place}|{use}", f"out={name in memory.out}", f"wordings={min(len(character.wordings), 4)}")
        yield f"owes={any(memory.awaiting(Kind.SOAK, name))}|{use}"
        yield f"statted={name in self._roster.presented}|{bool(character.moves)}|{use}"
        yield f"word={words[-1]}"
        yield f"extra={character.is_extra}|{sheet is not None}|{character.player is None}|{bool(character.moves)}"


def _as_described(character: Character, span: Sequence[Token], words: Words) -> Iterator[str]:
    """A dog is not the driver, and the black one is not the red one."""
    sheet, is_a_being = character.sheet, any(token.meaning == "foe" for token in span)
    if sheet and sheet.description:
        yield f"described so={not set(words).isdisjoint(name_words(sheet.description))}"
    creature, theirs = creature_in(" ".join(words)), sheet.creature if sheet else creature_in(character.name)
    yield f"beings={is_a_being}|{character.is_a_being}"
    yield f"creatures={creature}|{theirs}|{is_a_being}|{character.is_a_being}"
    if creature:
        yield f"creature={theirs and theirs == creature}"
    if looks := _looks(span):
        yield f"looks={bool(looks & character.looks)}|{bool(character.looks - looks)}"


def _looks(span: Sequence[Token]) -> set[str]:
    return {token.text for token in span if token.meaning == "looks"}


def _use(passage: Passage, span: Sequence[Token]) -> str:
    """ "The ghoul" is likely to be known already, and "a ghoul" or "another ghoul" to be new."""
    lead = passage.at(span[0].place - 1)
    if lead.kind == "word" and not span[0].capital:
        lead = passage.at(lead.place - 1)
    article = lead.kind if lead.kind in ("the", "a", "another", "ordinal", "he", "possessive") else ""
    return f"{article}|{span[0].capital}|{passage.voice == 'storyteller'}"


def _in_post(name: str, first: Token, before: Sequence[Token], use: str) -> Iterator[str]:
    """Two names in one sentence are two people, unless one stands right beside the other."""
    named = [(back, token) for back, token in enumerate(reversed(before[-_LATELY:])) if token.who]
    for order, (back, token) in enumerate(named[:4]):
        if name in token.who:
            apart = min(first.sentence - token.sentence, 2)
            yield from (f"named={min(order, 2)}|{apart}", f"named={apart}|{use}")
            if back < 4:
                yield f"beside={[each.kind for each in before[len(before) - back :]]}"
            return
    yield "named=None"


def written(passage: Passage, span: Sequence[Token]) -> str:
    return passage.post.text[span[0].start : span[-1].end]


def words_of(passage: Passage, span: Sequence[Token]) -> Words:
    """ "Second dog" and "dog two" are both "dog 2"."""
    counted = [
        token
        for token in span
        if token.kind == "ordinal" or (token.kind == "number" and token.text not in ("0", "one"))
    ]
    if not counted or len(span) > 3:
        return name_words(written(passage, span))
    rest = name_words(" ".join(written(passage, [token]) for token in span if token is not counted[0]))
    return (*rest, counted[0].meaning)


def _is_numbered_otherwise(words: Words, name: str) -> bool:
    mine, theirs = ({word for word in each if word.isdigit() or len(word) == 1} for each in (words, name_words(name)))
    return bool(mine and theirs) and mine != theirs


def likeness(word: str, known: str) -> str:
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
    alike = sorted({likeness(word, known) for word in mine - theirs for known in theirs} - {""})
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
