"""What the tagger is told about each character who may be a move's actor or target."""

from collections.abc import Iterator, Sequence
from itertools import islice

from parsers.reading.memory import Memory, StatedBlow
from parsers.reading.moves.draft import Draft
from parsers.reading.moves.layout import Layout
from parsers.reading.people.roster import Character, Roster, name_words
from parsers.reading.tagger.questions import RECALLED, Features, grade
from parsers.reading.text.passage import Token, bucket
from pbp.model.game import POINTS
from pbp.model.kind import Kind

ANSWERS = (Kind.DEFENSE, Kind.NO_DEFENSE, Kind.SOAK, Kind.WOUND)
LATELY = 9  # how many of the latest characters are kept in view


class Candidates:
    """For one post. `done` are its moves so far."""

    def __init__(self, layout: Layout, roster: Roster, memory: Memory, done: Sequence[Draft]) -> None:
        self._layout, self._passage, self._roster, self._memory, self._done = (
            layout,
            layout.passage,
            roster,
            memory,
            done,
        )
        players = sum(roster.side_of(name) == "player" for name in islice(reversed(roster.active), LATELY))
        self._company = f"{roster.has_a_storyteller}|{min(players, 3)}"
        lately = (roster.characters[name] for name in islice(reversed(roster.active), LATELY))
        self._extras = sum(not each.player and each.name not in memory.out for each in lately)

    def of_nobody(self, draft: Draft, anyone_named: bool) -> Features:
        nobody = f"nobody|{self._passage.voice}"
        extras = f"{nobody}|extras={bool(self._extras)}|{draft.kind}"
        return [nobody, f"{nobody}|{draft.kind}", f"{nobody}|{anyone_named}|{draft.cue}", extras]

    def of(self, character: Character, task: str, draft: Draft, mentions: Sequence[Token]) -> Features:
        whose = self.whose(character.name)
        owed = self._as_actor(draft, character) if task == "actor" else self._as_target(draft, character)
        return [
            whose,
            draft.kind.value,
            f"{whose}|{draft.kind}",
            *self._in_text(draft, character, mentions),
            *self._in_post(draft, character.name),
            *self._in_fight(character),
            *(RECALLED + each for each in owed),
        ]

    def whose(self, name: str) -> str:
        character, voice = self._roster.characters[name], self._passage.voice
        if name in self._passage.own:
            return f"{voice}:own"
        if character.player:
            return f"{voice}:another's"
        return f"{voice}:extra" if character.is_extra else f"{voice}:free"

    def _in_text(self, draft: Draft, character: Character, mentions: Sequence[Token]) -> Iterator[str]:
        passage = self._passage
        before = [token for token in mentions if token.place <= draft.last.place][:2]
        after = [token for token in mentions if token.place > draft.last.place][:1]
        yield f"named={bool(before)}|{bool(after)}|{bool(character.moves)}"
        for order, token in (*enumerate(before), *(("next", token) for token in after)):
            yield from (f"{order}|{each}" for each in self._mention(draft, character, token))
        if passage.voice == "stranger":
            opening = [token for token in mentions if passage.at(token.place - 1).kind in ("edge", "break", "stop")]
            account = passage.post.author.casefold()
            yield f"opens sentences={min(len(opening), 2)}|{any(token.place == 0 for token in opening)}"
            yield f"like the account={any(word in account for word in name_words(character.name))}"

    def _mention(self, draft: Draft, character: Character, token: Token) -> Iterator[str]:
        passage, side, whose = self._passage, self._layout.side(draft, token), self.whose(character.name)
        left, right = passage.before_article(token), passage.at(token.place + 1)
        low, high = sorted((token.place, draft.first.place))
        others = [each for each in passage.tokens[low + 1 : high] if each.who and character.name not in each.who]
        rivals = min(sum(any(self.whose(name) == whose for name in each.who) for each in others), 2)
        near = side.partition("|")[0] + ("" if "sentences0" in side or side == "within" else "-far")
        opens, chance = passage.opens_a_clause(token), token.who[character.name]
        yield from (f"side={side}", f"side={side}|opens={opens}", f"far={self._layout.distance(draft, token)}")
        yield from (f"{near}|l={left.kind}", f"{near}|r={right.kind}", f"{near}|lr={left.kind}|{right.kind}")
        yield from (f"{near}|lw={left.text}", f"{near}|sure={chance > 0.8}|{chance > 0.4}")
        believed = f"believed={grade(token.credence)}|{bool(character.moves)}"
        yield from (believed, f"{near}|{believed}", f"{believed}|opens={opens}|rivals={rivals}")
        yield from (f"{near}|others={min(len(others), 2)}|opens={opens}", f"{near}|rivals={rivals}|opens={opens}")
        yield from (
            f"{near}|rivals={rivals}|fights={bool(character.moves)}",
            f"{draft.kind}|{near}|l={left.kind}|{whose}",
        )

    def _in_post(self, draft: Draft, name: str) -> Iterator[str]:
        """What they have done in this post, and whether anyone has been named since."""
        for back, last in enumerate(reversed(self._done[-2:])):
            if role := "actor" if last.actor == name else "target" if last.target == name else None:
                since = self._passage.before(draft.last.place, min(draft.last.place - last.last.place - 1, 60))
                named = any(token.who and name not in token.who for token in since)
                apart = min(draft.first.line - last.last.line, 2)
                yield f"{back}|{role} of {last.kind}|{draft.kind}"
                yield f"{back}|{role}|named since={named}|{apart}"
                yield f"{back}|{role} of {last.kind}|{draft.kind}|{named}|{apart}"
        if any(last.actor == name and last.kind == draft.kind for last in self._done[-12:]):
            yield f"again {draft.kind}"

    def _in_fight(self, character: Character) -> Iterator[str]:
        memory, name, fights = self._memory, character.name, bool(character.moves)
        yield f"moves={min(bucket(character.moves), 3)}|out={name in memory.out}|{memory.wounds.get(name, 0) >= 7}"
        yield f"sheet={character.sheet is not None}|{fights}|{self._roster.is_absent(character)}"
        yield f"mentions={min(bucket(character.mentions), 4)}|{fights}|{name[0].isupper() and ' ' not in name}"
        yield f"last named={min(bucket(memory.post - character.last_post), 4)}|{fights}"
        yield f"extras={min(self._extras, 3)}|{self.whose(name)}|{fights}"
        if character.sheet is None:
            yield f"credence={grade(character.credence)}|{fights}"
            yield f"being={character.is_a_being}|{fights}|{bool(self._extras)}"
            yield f"being={character.is_a_being}|{self.whose(name)}|{self._roster.has_a_storyteller}"
            yield f"subject={min(character.subjects, 2)}|{character.is_a_being}|{fights}"

    def _as_actor(self, draft: Draft, character: Character) -> Iterator[str]:
        memory, name, kind = self._memory, character.name, draft.kind
        if self._passage.voice in ("stranger", "bot"):
            named = (character.player or "?") in self._passage.post.text[:200].casefold()
            yield f"player named={named}|posted last={character.player == memory.last_author}"
        if kind in (*ANSWERS, Kind.DAMAGE):
            yield from self._owes(draft, list(memory.awaiting(kind, name)))
        if kind in ANSWERS:
            strays = any(blow.awaits(kind) and not blow.is_surely_aimed for blow in islice(reversed(memory.blows), 4))
            yield f"strays={strays}|{self.whose(name)}|{any(memory.awaiting(kind, name))}"
        for fact, value in _usual_facts(draft):
            if value and (name, fact) in memory.usual:
                yield f"usual {fact}={value in memory.usual[name, fact]}"
        if kind is Kind.TALLY and draft.parts.get(draft.first) not in POINTS:
            yield f"has those wounds={memory.wounds.get(name, 0) == (draft.first.value or 0)}"
        elif kind is Kind.OUT:
            yield f"wounds={min(memory.wounds.get(name, 0), 8) // 2}"
        elif kind is Kind.ATTACK:
            yield f"last attacked={bucket(memory.post - memory.attacked_in.get(name, -99))}"

    def _as_target(self, draft: Draft, character: Character) -> Iterator[str]:
        memory, name = self._memory, character.name
        if draft.kind in (*ANSWERS, Kind.DAMAGE):
            blows = list(memory.awaiting(draft.kind, draft.actor))
            theirs = [blow for blow in blows if name in (blow.attacker, blow.target)]
            yield from self._owes(draft, theirs)
            yield f"first open={bool(theirs) and theirs[0] is blows[0]}|{min(len(blows), 2)}"
            return
        earlier = list(memory.usual.get((draft.actor, "target"), ()))
        actor = self._roster.characters.get(draft.actor or "")
        yield f"last target={bool(earlier) and earlier[-1] == name}|{name in earlier}"
        yield f"attacked them={draft.actor in memory.usual.get((name, 'target'), ())}"
        sides = f"sides={actor and bool(actor.player)}|{bool(character.player)}"
        yield from (sides, f"{sides}|{self._company}|{self.sparring()}")
        yield f"just hit={bool(memory.blows) and memory.blows[-1].target == name}"

    def sparring(self) -> bool:
        """One player's character has surely attacked another's."""
        aimed = ((blow.attacker, blow.target) for blow in self._memory.blows if blow.is_surely_aimed)
        return any(all(name and self._roster.side_of(name) == "player" for name in both) for both in aimed)

    def _owes(self, draft: Draft, blows: list[StatedBlow]) -> Iterator[str]:
        """Whether they have a blow open that this move would answer, and whether its figures fit."""
        yield f"owes={bool(blows)}|{draft.kind}"
        weapons = {token.meaning for token in self._layout.lead(draft, 10) if token.kind == "weapon"}
        after = next((token.value for token in self._passage.after(draft.last.place, 6) if token.is_figure), None)
        count, incoming = draft.value("successes"), draft.value("incoming")
        for blow in blows[:3]:
            yield f"surely aimed={blow.is_surely_aimed}|{draft.kind is Kind.DAMAGE}"
            yield f"owed since={bucket(self._memory.post - blow.post)}|{blow.rolled_damage}|{blow.soaked}|{draft.kind}"
            if weapons:
                yield f"its weapon={blow.weapon in weapons}"
            if blow.damage is None:
                continue
            if draft.kind is Kind.SOAK and count is not None and after is not None:
                yield f"leaves that={after == max(blow.damage - count, 0)}"
            if draft.kind is Kind.WOUND:
                yield f"takes that={draft.first.value == max(blow.damage - (blow.soak or 0), 0)}|{blow.soaked}"
            if incoming is not None:
                yield f"faces that={incoming == blow.damage}"


def _usual_facts(draft: Draft) -> Iterator[tuple[str, object]]:
    """As `Memory.usual` keeps them."""
    yield draft.kind, draft.size
    yield f"{draft.kind} term", next((token.value for token in draft.tokens("term")), None)
    yield f"{draft.kind} successes", None if draft.faces else draft.value("successes")
    yield "weapon", draft.fields.get("weapon")
