"""Moves that have no figure, and that one word states: "no dodge", "in Crinos", "burning Rage"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from parsers.reading.memory import Memory
from parsers.reading.moves.draft import Draft
from parsers.reading.moves.layout import Layout
from parsers.reading.tagger.questions import Clues, Features, Odds, Tagger, likeliest
from parsers.reading.text.passage import SIGNS, Passage, Token, kinds
from pbp.model.kind import Kind

NO_MOVE = "none"
_NAMED_LATELY = 40  # tokens
OF_ALL = "-all"  # after a kind that is said of several, whom it does not name

# The kinds of word that may state each kind of move, the most telling first.
CUES = {
    "attack": "weapon attack", "defense": "defense", "no-defense": "defense not takes", "no-soak": "soak",
    "soak": "soak", "form": "form", "form-hint": "form shift beast", "shift": "form shift",
    "gift": "gift", "gift-hint": "gift",
    "spend": "point", "split": "split", "delay": "delay", "round": "round", "new-scene": "new-scene", "order": "name",
    "frenzy": "frenzy", "no-frenzy": "frenzy escape", "choke": "choke frenzy", "raging-up": "raging-up",
    "no-raging-up": "raging-up", "healing": "healing", "heals": "healing", "fetish": "fetish", "status": "unhurt",
    "out": "out", "state": "state", "state-ends": "state-ends",
}  # fmt: skip
_CUE_WORDS = kinds(" ".join(CUES.values()))
_WORTH_A_DOUBT = 0.1  # a hint only leaves a form unsure
_IN_A_LIST = kinds("comma arrow and")


def read_cues(layout: Layout, drafts: Sequence[Draft], memory: Memory, tagger: Tagger) -> list[Draft]:
    passage = layout.passage
    words = [token for token in passage.tokens if token.kind in _CUE_WORDS and _may_be_cue(passage, token)]
    if not words:
        return []
    roles = {token: role for draft in drafts for role, token in draft.figures}
    in_post = {draft.kind for draft in drafts}
    in_sentence: dict[int, set[Kind]] = {}
    for draft in drafts:
        for token in (draft.first, draft.last):
            in_sentence.setdefault(token.sentence, set()).add(draft.kind)
    clues = [
        Clues(_features(layout, word, roles, in_sentence.get(word.sentence, set()), in_post, memory), word.place)
        for word in words
    ]
    odds = dict(zip(words, map(_fitting, words, tagger.tag("cues", passage, words, clues)), strict=True))
    stated = [each for _, together in groupby(words, attrgetter("sentence")) for each in _stated(list(together), odds)]
    for draft in stated:
        kinds_said = {word.kind for word in passage.sentences[draft.first.sentence]}
        if tagger.defers and "name" in kinds_said and "everyone" not in kinds_said:  # so it is said of them alone
            draft.cue = draft.cue.removesuffix(OF_ALL)
        elif draft.cue == f"form{OF_ALL}" and _may_be_of_the_enemy(passage, draft.first):
            draft.doubt("kind", 0)
    return [draft for draft in stated if not _is_a_blow_in_the_story(draft)]


def _is_a_blow_in_the_story(draft: Draft) -> bool:
    """pbp would work it out to the last box, so in character it counts only if it is surely a declaration."""
    return draft.kind is Kind.ATTACK and not draft.first.aside and "kind" in draft.guessed


def _may_be_of_the_enemy(passage: Passage, word: Token) -> bool:
    """A Storyteller's "both in Crinos" is said to nobody, and follows the names of some who are not players."""
    sentence = passage.sentences[word.sentence]
    named = {token.side for token in passage.before(word.place, _NAMED_LATELY) if token.who}
    is_both = any(each.text == "both" for each in sentence) and not any(each.kind == "you" for each in sentence)
    return is_both and bool(named - {"player"})


def _fitting(word: Token, odds: Odds) -> Odds:
    return {cue: chance for cue, chance in odds.items() if word.kind in CUES.get(cue.removesuffix(OF_ALL), "").split()}


def _stated(words: list[Token], odds: dict[Token, Odds]) -> Iterator[Draft]:
    """In one sentence. Where two words might each state a move, as in "swings his sword", their chances add up."""
    stating = [word for word in words if sum(odds[word].values()) > (_WORTH_A_DOUBT if word.kind == "beast" else 0.5)]
    spare: Counter[str] = Counter()
    for word in words:
        spare.update({} if word in stating else odds[word])
    for word in stating:
        cue = likeliest(odds[word])
        chance = sum(odds[word].values()) if word.kind == "form" and cue != "form-hint" else odds[word][cue]
        yield _draft(word, cue, chance + spare.pop(cue, 0))
    for cue, chance in spare.items():
        if chance > 0.5:
            yield _draft(max(words, key=lambda word: odds[word].get(cue, 0)), cue, chance)


def _draft(word: Token, cue: str, chance: float) -> Draft:
    draft = Draft(Kind.NO_DEFENSE if cue == "no-soak" else Kind(cue.removesuffix(OF_ALL)), word, cue)
    draft.doubt("kind", chance)
    return draft


def _may_be_cue(passage: Passage, token: Token) -> bool:
    if token.kind == "name":  # only at the head of a list of names
        listed = passage.at(token.place + 1).kind in _IN_A_LIST and any(
            each.who for each in passage.after(token.place, 4)
        )
        return listed and not token.settled
    return not token.settled


def _features(
    layout: Layout, word: Token, roles: dict[Token, str], beside: set[Kind], in_post: set[Kind], memory: Memory
) -> Features:
    passage, kind = layout.passage, word.kind
    near_before = [token for token in passage.before(word.place, 6) if token.sentence == word.sentence]
    near_after = [token for token in passage.after(word.place, 6) if token.sentence == word.sentence]
    before, after, around = (
        layout.roll_before(word.place),
        layout.roll_after(word.place),
        layout.roll_around(word.place),
    )
    again = [token for token in passage.after(word.place, 80) if (token.kind, token.meaning) == (kind, word.meaning)]
    earlier = [token for token in passage.before(word.place, 80) if (token.kind, token.meaning) == (kind, word.meaning)]
    features = [
        "bias",
        f"text={word.text}",
        f"aside={word.aside}|{passage.voice}",
        f"capital={word.capital}",
        f"within={around and around.kind}",
        f"next roll={after and (after.kind.value, layout.side(after, word))}",
        f"last roll={before and (before.kind.value, layout.side(before, word))}",
        f"again={again and (again[0].aside, again[0].line == word.line)}|{word.aside}",
        f"earlier={earlier and (earlier[0].aside, earlier[0].line == word.line)}|{word.aside}",
        f"begun={bool(memory.blows)}|{passage.voice}",
        f"rolls={bool(layout.rolls)}|{word.aside}",
        f"known gift={any(word.meaning in memory.usual.get((name, 'gift'), ()) for name in passage.own)}",
        f"under attack={any(any(memory.awaiting(Kind.DEFENSE, name)) for name in passage.own)}",
        *passage.around(word, 2),
        *passage.tone(word),
        *(f"beside={each}" for each in beside),
        *(f"in post={each}" for each in in_post),
        *{f"before={token.kind}" for token in near_before},
        *{f"after={token.kind}" for token in near_after},
        *{f"before:{token.text}" for token in near_before if token.kind not in SIGNS},
        *{f"after:{token.text}" for token in near_after if token.kind not in SIGNS},
        *(f"role{n}={roles[token]}" for n in (-3, -2, -1, 1, 2) if (token := passage.at(word.place + n)) in roles),
    ]
    return features + [f"{kind}|{feature}" for feature in features[:12]]
