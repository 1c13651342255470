"""Who makes each move, and at whom."""

from collections.abc import Iterator, Sequence
from itertools import islice

from parsers.reading.memory import Blow, Memory
from parsers.reading.moves.cues import OF_ALL
from parsers.reading.moves.draft import Draft
from parsers.reading.moves.layout import Layout
from parsers.reading.people.roster import NOBODYS, Character, Roster, name_words
from parsers.reading.tagger.questions import Clues, Tagger
from parsers.reading.text.passage import Token, bucket

AIMED = ("attack", "damage", "defense", "no-defense", "soak", "takes", "gift")
_ANSWERS = ("defense", "no-defense", "soak", "takes")
_SAID_OF_SEVERAL = ("form", "no-defense", "out", "status")
_BEFORE, _AFTER = 150, 30  # tokens in which a name may bear on a move
_MOST_ACTIVE = 9
_STAND_IN = 0.03  # the least chance that is worth offering a moderator


class Casting:
    """One post's moves, in order. The options are characters' names, and None for nobody that is known."""

    def __init__(self, layout: Layout, roster: Roster, memory: Memory, tagger: Tagger) -> None:
        self._layout, self._passage = layout, layout.passage
        self._roster, self._memory, self._tagger = roster, memory, tagger
        self._done: list[Draft] = []
        lately = (roster.characters[name] for name in islice(reversed(roster.active), _MOST_ACTIVE))
        self._extras = sum(not each.player and each.name not in memory.out for each in lately)

    def cast(self, draft: Draft) -> list[str | None]:
        """Give a draft its actor and target. Returns all of whom it is said."""
        if draft.kind in NOBODYS or draft.cue == "order":
            return [None]
        mentions = self._mentions(draft)
        lately = (
            name
            for each in (self._roster.active, self._roster.mentioned)
            for name in islice(reversed(each), _MOST_ACTIVE)
        )
        names = dict.fromkeys((*mentions, *self._passage.own[:6], *lately))
        odds = self._odds("actor", draft, list(names), mentions)
        draft.actor = max(odds, key=odds.__getitem__)
        actors = list(dict.fromkeys((draft.actor, *self._others(draft, mentions.get(draft.actor or "", [])))))
        draft.doubt("actor", sum(odds.get(name, 0) for name in actors))
        self._weigh_the_name(draft, mentions.get(draft.actor or "", []))
        likely = sorted(filter(None, odds), key=lambda name: -odds[name])
        draft.stand_ins = tuple(name for name in likely[:4] if name != draft.actor and odds[name] > _STAND_IN)
        if draft.kind in AIMED:
            odds = self._odds("target", draft, [name for name in names if name != draft.actor], mentions)
            self._aim(draft, odds, mentions)
        self._done.append(draft)
        return actors

    def _weigh_the_name(self, draft: Draft, mentions: Sequence[Token]) -> None:
        """One who is only carried over from the move before is no surer than they were there."""
        last = self._done[-1] if self._done else None
        if (
            last
            and last.actor == draft.actor
            and not any(token.place > last.last.place for token in mentions[:2] if token.place <= draft.last.place)
        ):
            draft.doubt("actor", last.chances.get("actor", 1))

    def _others(self, draft: Draft, mentions: Sequence[Token]) -> Iterator[str]:
        """Those who are named in one list with the actor, or whom "neither" or "nobody" takes in."""
        passage = self._passage
        if draft.cue.endswith(OF_ALL):
            targets = (blow.target for blow in self._memory.blows if blow.awaits(draft.kind))
            yield from (
                name
                for name in targets
                if name and self._whose(self._roster.characters[name]) != "storyteller:another's"
            )
        elif draft.cue and draft.kind in _SAID_OF_SEVERAL and mentions and mentions[0].sentence == draft.first.sentence:
            for way in (1, -1):
                place = mentions[0].place + way
                while (token := passage.at(place)).kind in ("name", "and", "comma", "the") and abs(
                    place - mentions[0].place
                ) < 12:
                    if token.who and place < draft.first.place:
                        yield max(token.who, key=token.who.__getitem__)
                    place += way

    def _aim(self, draft: Draft, odds: dict[str | None, float], mentions: dict[str, list[Token]]) -> None:
        """Which blow a roll belongs to is the replay's to work out, unless the post leaves no doubt of it."""
        target = max(odds, key=odds.__getitem__)
        if draft.kind in ("attack", "gift"):
            draft.target = target
            draft.doubt("target", odds[target] if target else 1)
            namesakes = [
                name for token in mentions.get(target or "", [])[:1] for name in token.who if name != draft.actor
            ]
            if len(namesakes) > 1 and all(self._roster.characters[name].sheet for name in namesakes):
                draft.target, draft.namesakes = "?", tuple(namesakes)
        elif odds[target] > 0.9:
            draft.target = target

    def _mentions(self, draft: Draft) -> dict[str, list[Token]]:
        """Each character's, nearest first."""
        passage = self._passage
        near = (
            *self._layout.body(draft),
            *passage.before(draft.first.place, _BEFORE),
            *passage.after(draft.last.place, _AFTER),
        )
        mentions: dict[str, list[Token]] = {}
        for token in near:
            for name in token.who:
                if name in mentions or len(mentions) < _MOST_ACTIVE:
                    mentions.setdefault(name, []).append(token)
        return mentions

    def _odds(
        self, task: str, draft: Draft, names: list[str], mentions: dict[str, list[Token]]
    ) -> dict[str | None, float]:
        voice = self._passage.voice
        unnamed = [f"nobody|{voice}", f"nobody|{voice}|{draft.kind}", f"nobody|{voice}|{bool(mentions)}|{draft.cue}"]
        clues = [Clues(unnamed, other=draft.first.place)]
        for name in names:
            character = self._roster.characters[name]
            whose = self._whose(character)
            own = [
                *self._in_text(draft, character, mentions.get(name, [])),
                *self._in_post(draft, name),
                *self._in_fight(task, draft, character),
            ]
            nearest = mentions[name][0].place if name in mentions else -1
            clues.append(Clues([whose, draft.kind, f"{whose}|{draft.kind}", *own], nearest, draft.first.place))
        chances = self._tagger.rank(task, self._passage, draft, [None, *names], clues)
        return dict(zip([None, *names], chances, strict=True))

    def _whose(self, character: Character) -> str:
        theirs = (
            "own"
            if character.name in self._passage.own
            else "another's"
            if character.player
            else "extra"
            if character.is_extra
            else "free"
        )
        return f"{self._passage.voice}:{theirs}"

    def _in_text(self, draft: Draft, character: Character, mentions: Sequence[Token]) -> Iterator[str]:
        layout, passage = self._layout, self._passage
        before = [token for token in mentions if token.place <= draft.last.place][:2]
        after = [token for token in mentions if token.place > draft.last.place][:1]
        yield f"named={bool(before)}|{bool(after)}|{bool(character.moves)}"
        for order, token in (*enumerate(before), *(("next", token) for token in after)):
            side, left, right = layout.side(draft, token), passage.at(token.place - 1), passage.at(token.place + 1)
            left = passage.at(token.place - 2) if left.kind == "the" else left
            low, high = sorted((token.place, draft.first.place))
            others = [each for each in passage.tokens[low + 1 : high] if each.who and character.name not in each.who]
            rivals = [
                each
                for each in others
                if any(self._whose(self._roster.characters[name]) == self._whose(character) for name in each.who)
            ]
            opens = left.kind in ("edge", "break", "stop", "open", "and", "bar", "semicolon")
            near = side.partition("|")[0] + ("" if "sentences0" in side or side == "within" else "-far")
            mine = [
                f"side={side}", f"side={side}|opens={opens}", f"far={layout.distance(draft, token)}",
                f"{near}|l={left.kind}", f"{near}|r={right.kind}", f"{near}|lw={left.text}", f"{near}|lr={left.kind}|{right.kind}",
                f"{near}|others={min(len(others), 2)}|opens={opens}", f"{near}|rivals={min(len(rivals), 2)}|opens={opens}",
                f"{near}|rivals={min(len(rivals), 2)}|fights={bool(character.moves)}",
                f"{near}|sure={token.who[character.name] > 0.8}|{token.who[character.name] > 0.4}",
            ]  # fmt: skip
            yield from (f"{order}|{each}" for each in mine)
            yield f"{order}|{draft.kind}|{near}|l={left.kind}|{self._whose(character)}"
        if self._passage.voice == "stranger":
            opens = [token for token in mentions if passage.at(token.place - 1).kind in ("edge", "break", "stop")]
            yield f"opens sentences={min(len(opens), 2)}|{any(token.place == 0 for token in opens)}"
            yield f"like the account={any(word in passage.post.author.casefold() for word in name_words(character.name))}"

    def _in_post(self, draft: Draft, name: str) -> Iterator[str]:
        """What they have done in this post, and whether anyone has been named since."""
        for back, last in enumerate(reversed(self._done[-2:])):
            since = self._passage.tokens[last.last.place + 1 : draft.last.place][-60:]
            named = any(token.who and name not in token.who for token in since)
            role = "actor" if last.actor == name else "target" if last.target == name else None
            apart = min(draft.first.line - last.last.line, 2)
            if role:
                yield f"{back}|{role} of {last.kind}|{draft.kind}"
                yield f"{back}|{role}|named since={named}|{apart}"
                yield f"{back}|{role} of {last.kind}|{draft.kind}|{named}|{apart}"
        if any(last.actor == name and last.kind == draft.kind for last in self._done[-12:]):
            yield f"again {draft.kind}"

    def _in_fight(self, task: str, draft: Draft, character: Character) -> Iterator[str]:
        memory, name, kind = self._memory, character.name, draft.kind
        yield f"moves={min(bucket(character.moves), 3)}|out={name in memory.out}|{memory.wounds.get(name, 0) >= 7}"
        yield f"sheet={character.sheet is not None}|{bool(character.moves)}|{self._roster.is_absent(character)}"
        yield f"mentions={min(bucket(character.mentions), 4)}|{bool(character.moves)}|{name[0].isupper() and ' ' not in name}"
        yield f"last named={min(bucket(memory.post - character.last_post), 4)}|{bool(character.moves)}"
        yield f"extras={min(self._extras, 3)}|{self._whose(character)}|{bool(character.moves)}"
        if task == "actor":
            if self._passage.voice in ("stranger", "bot"):
                named = (character.player or "?") in self._passage.post.text[:200].casefold()
                yield f"player named={named}|posted last={character.player == memory.last_author}"
            yield from self._owes(draft, list(memory.awaiting(kind, name)) if kind in (*_ANSWERS, "damage") else None)
            yield from self._rolls_like(draft, character)
        elif kind in (*_ANSWERS, "damage"):
            blows = list(memory.awaiting(kind, draft.actor))
            theirs = [blow for blow in blows if name in (blow.attacker, blow.target)]
            yield from self._owes(draft, theirs)
            yield f"first open={bool(theirs) and theirs[0] is blows[0]}|{min(len(blows), 2)}"
        else:
            earlier = memory.usual.get((draft.actor, "target"), ())
            actor = self._roster.characters.get(draft.actor or "")
            yield f"last target={bool(earlier) and earlier[-1] == name}|{name in earlier}"
            yield f"attacked them={draft.actor in memory.usual.get((name, 'target'), ())}"
            yield f"sides={actor and bool(actor.player)}|{bool(character.player)}"
            yield f"just hit={bool(memory.blows) and memory.blows[-1].target == name}"

    def _owes(self, draft: Draft, blows: list[Blow] | None) -> Iterator[str]:
        if blows is None:
            return
        yield f"owes={bool(blows)}|{draft.kind}"
        weapons = {token.meaning for token in self._layout.lead(draft, 10) if token.kind == "weapon"}
        after = next((token.value for token in self._passage.after(draft.last.place, 6) if token.is_figure), None)
        count = draft.value("successes")
        for blow in blows[:3]:
            yield f"owed since={bucket(self._memory.post - blow.post)}|{blow.rolled_damage}|{blow.soaked}|{draft.kind}"
            if weapons:
                yield f"its weapon={blow.weapon in weapons}"
            if blow.damage is None:
                continue
            if draft.kind == "soak" and count is not None and after is not None:
                yield f"leaves that={after == max(blow.damage - count, 0)}"
            if draft.kind == "takes":
                yield f"takes that={draft.first.value == max(blow.damage - (blow.soak or 0), 0)}|{blow.soaked}"
            if draft.value("incoming") is not None:
                yield f"faces that={draft.value('incoming') == blow.damage}"

    def _rolls_like(self, draft: Draft, character: Character) -> Iterator[str]:
        usual, name, kind = self._memory.usual, character.name, draft.kind
        first = next((token.value for token in draft.tokens("term")), None)
        stated = {
            kind: draft.size,
            f"{kind} term": first,
            f"{kind} successes": None if draft.faces else draft.value("successes"),
        }
        for fact, value in (
            *stated.items(),
            ("weapon", draft.fields.get("what") if kind in ("attack", "damage") else None),
        ):
            if value and (name, fact) in usual:
                yield f"usual {fact}={value in usual[name, fact]}"
        for term, word in draft.labels.items():
            if character.sheet and draft.parts[term] == "ability":
                yield f"on sheet={character.sheet.traits.get(word.meaning) == term.value}"
        if kind == "status" and draft.parts.get(draft.first) not in ("rage", "gnosis", "willpower"):
            yield f"has those wounds={self._memory.wounds.get(name, 0) == (draft.first.value or 0)}"
        if kind == "out":
            yield f"wounds={min(self._memory.wounds.get(name, 0), 8) // 2}"
        if kind == "attack":
            yield f"last attacked={bucket(self._memory.post - self._memory.attacked_in.get(name, -99))}"
