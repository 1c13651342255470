"""Who makes each move, and at whom."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from parsers.reading.memory import Memory
from parsers.reading.moves.cues import OF_ALL
from parsers.reading.moves.draft import Draft
from parsers.reading.moves.layout import Layout
from parsers.reading.people.actor_features import ANSWERS, LATELY, Candidates
from parsers.reading.people.roster import NOBODYS, Roster
from parsers.reading.tagger.questions import Clues, Tagger, likeliest
from parsers.reading.text.passage import Token, kinds
from pbp.model.kind import Kind

Mentions = dict[str, list[Token]]  # each character's, nearest first
Odds = dict[str | None, float]  # None stands for nobody who is known

_AIMED = (Kind.ATTACK, Kind.DAMAGE, Kind.GIFT, *ANSWERS)
_SAID_OF_SEVERAL = (Kind.IN_FORM, Kind.NO_DEFENSE, Kind.OUT, Kind.TALLY)
_IN_A_LIST = kinds("name and comma the")
_VERBS = {Kind.ATTACK: kinds("attack weapon")} | {each: kinds(each) for each in (Kind.DEFENSE, Kind.SOAK, Kind.WOUND)}
_BEFORE, _AFTER = 150, 30  # tokens in which a name may bear on a move
_NEXT_TO = 5  # tokens
_STAND_IN = 0.03  # the least chance that is worth offering a moderator
_PLAIN_BLOW = 0.9
_UNSURE = 0.5


class Casting:
    """Is shown each draft of one post in turn."""

    def __init__(self, layout: Layout, roster: Roster, memory: Memory, tagger: Tagger) -> None:
        self._layout, self._passage = layout, layout.passage
        self._roster, self._memory, self._tagger = roster, memory, tagger
        self._done: list[Draft] = []
        self._candidates = Candidates(layout, roster, memory, self._done)

    def cast(self, draft: Draft) -> list[str | None]:
        """Give a draft its actor and target. Returns all of whom it is said."""
        if draft.kind in NOBODYS or draft.cue == "order":
            return [None]
        mentions, roster = self._mentions(draft), self._roster
        lately = (name for each in (roster.active, roster.mentioned) for name in islice(reversed(each), LATELY))
        likely_own = self._likely_own()
        names = list(dict.fromkeys((*mentions, *self._passage.own[:6], *lately, *likely_own)))
        if self._tagger.defers and self._is_a_strangers_own(draft):
            theirs = (*mentions, *likely_own)
            names = [name for name in names if name in theirs or not roster.characters[name].player]
        odds = self._odds("actor", draft, names, mentions)
        if self._passage.voice == "stranger" and roster.played_by(self._passage.post):  # as this very post has shown
            odds = {name: chance / (1 - odds[None] or 1) for name, chance in odds.items() if name}
        draft.actor = self._choice(odds) if self._passage.voice == "storyteller" else likeliest(odds)
        subject = self._subject(draft) if self._tagger.defers else None
        if subject and draft.actor not in subject.who and self._is_right_before(subject, draft):
            draft.actor = likeliest(subject.who)
        own = mentions.get(draft.actor or "", [])
        actors = list(dict.fromkeys((draft.actor, *self._others(draft, own))))
        draft.doubt("actor", min(sum(odds.get(name, 0) for name in actors), self._by_the_words(draft, own)))
        likely = sorted(filter(None, odds), key=lambda name: -odds[name])
        draft.stand_ins = tuple(name for name in likely[:4] if name not in actors and odds[name] > _STAND_IN)
        if draft.kind in _AIMED:
            others = [name for name in names if name != draft.actor]
            self._aim(draft, self._odds("target", draft, others, mentions), mentions)
        self._done.append(draft)
        return actors

    def _choice(self, odds: Odds) -> str | None:
        """Several words may each be a newcomer's name. Their chances add up against those who are known."""
        new = {name: chance for name, chance in odds.items() if not (name and self._roster.is_established(name))}
        if sum(new.values()) < max(odds.values()):
            return likeliest(odds)
        named = {name: chance for name, chance in new.items() if name and chance > _STAND_IN}
        return likeliest(named) if named else None

    def _likely_own(self) -> list[str]:
        """Whom this very post has shown that a stranger plays, or else whom their account is named after."""
        post, roster = self._passage.post, self._roster
        return (roster.played_by(post) or roster.named_in(post.author))[:6] if self._passage.voice == "stranger" else []

    def _is_a_strangers_own(self, draft: Draft) -> bool:
        """The "I" of an account that plays nobody yet is not another player's character."""
        return self._passage.voice == "stranger" and any(token.kind == "i" for token in self._layout.lead(draft))

    def _mentions(self, draft: Draft) -> Mentions:
        before, after = self._passage.before(draft.first.place, _BEFORE), self._passage.after(draft.last.place, _AFTER)
        mentions: Mentions = {}
        for token in (*self._layout.body(draft), *before, *after):
            for name in token.who:
                if name in mentions or len(mentions) < LATELY:
                    mentions.setdefault(name, []).append(token)
        return mentions

    def _odds(self, task: str, draft: Draft, names: list[str], mentions: Mentions) -> Odds:
        clues = [Clues(self._candidates.of_nobody(draft, bool(mentions)), other=draft.first.place)]
        for name in names:
            own = mentions.get(name, [])
            features = self._candidates.of(self._roster.characters[name], task, draft, own)
            clues.append(Clues(features, own[0].place if own else -1, draft.first.place))
        options = [None, *names]
        return dict(zip(options, self._tagger.rank(task, self._passage, draft, options, clues), strict=True))

    def _linked(self, draft: Draft, name: str, mentions: Mentions) -> float:
        """The chance that the name on a move's own line is theirs."""
        near = (token.who[name] for token in mentions.get(name, ()) if token.line == draft.first.line)
        return max(near, default=1)

    def _subject(self, draft: Draft) -> Token | None:
        """The name that opens a clause with this move's own verb."""
        passage, verbs = self._passage, _VERBS.get(draft.kind, ())
        named = (token for token in self._layout.lead(draft) if token.who and passage.opens_a_clause(token))
        return next((token for token in named if passage.at(token.place + 1).kind in verbs), None)

    def _is_right_before(self, subject: Token, draft: Draft) -> bool:
        between = self._passage.tokens[subject.place + 1 : draft.first.place]
        is_alone = not any(token.kind == "he" for token in between)
        return subject.sentence == draft.first.sentence and len(between) <= _NEXT_TO and is_alone

    def _by_the_words(self, draft: Draft, mentions: Sequence[Token]) -> float:
        """The most that the actor can be trusted, whatever the tagger thinks."""
        passage, last = self._passage, self._done[-1] if self._done else None
        if subject := self._subject(draft):
            return 1 if draft.actor in subject.who or subject.line != draft.first.line else _UNSURE
        named_since = last and any(last.last.place < token.place <= draft.last.place for token in mentions[:1])
        if last and last.actor == draft.actor and not named_since:
            return last.chances.get("actor", 1)  # only carried over from the move before
        if passage.voice == "stranger" and not mentions and self._may_play_others(draft.actor):
            return _UNSURE
        if passage.voice == "player" and not self._is_plainly_a_players(draft.actor, bool(mentions)):
            return _UNSURE
        is_anothers = draft.actor and self._candidates.whose(draft.actor) == "storyteller:another's"
        near = (token for token in mentions if 0 <= draft.first.line - token.line <= 1)
        leads = any(passage.opens_a_clause(token) or token.line == draft.first.line for token in near)
        return _UNSURE if is_anothers and draft.is_roll and not leads else 1

    def _is_plainly_a_players(self, actor: str | None, is_named: bool) -> bool:
        """Neither a word that was only now taken for a name, nor one of their several characters that goes unnamed."""
        if actor in self._passage.own:
            return is_named or len(self._passage.own) == 1
        return self._roster.is_established(actor or "")

    def _may_play_others(self, actor: str | None) -> bool:
        """Nothing in the post shows whom its account plays, and another character has no player either."""
        roster = self._roster
        if not self._tagger.defers or actor is None or roster.played_by(self._passage.post):
            return False
        names = (*islice(reversed(roster.mentioned), LATELY), *roster.named_in(self._passage.post.author))
        lately = (roster.characters[name] for name in names if name != actor)
        return any(
            each.sheet and not (each.player or each.is_extra or each.name in roster.presented) for each in lately
        )

    def _others(self, draft: Draft, mentions: Sequence[Token]) -> Iterator[str]:
        """Those who are named in one list with the actor, or whom "neither" or "nobody" takes in."""
        passage = self._passage
        if draft.cue.endswith(OF_ALL):
            targets = (blow.target for blow in self._memory.blows if blow.awaits(draft.kind))
            known = (name for name in targets if name and name in self._roster.characters)
            yield from (name for name in known if not self._candidates.whose(name).endswith("another's"))
        elif draft.cue and draft.kind in _SAID_OF_SEVERAL and mentions and mentions[0].sentence == draft.first.sentence:
            for side in (passage.before(mentions[0].place, 12), passage.after(mentions[0].place, 12)):
                listed = takewhile(lambda token: token.kind in _IN_A_LIST, side)
                yield from (likeliest(token.who) for token in listed if token.who and token.place < draft.first.place)

    def _aim(self, draft: Draft, odds: Odds, mentions: Mentions) -> None:
        """Which blow a roll belongs to is the replay's to work out, unless the post leaves no doubt of it."""
        may_be_new = draft.kind is Kind.ATTACK and not self._candidates.sparring()
        target = self._choice(odds) if may_be_new else likeliest(odds)
        if draft.kind not in (Kind.ATTACK, Kind.GIFT):
            draft.target = target if odds[target] > _PLAIN_BLOW else None
            return
        draft.target = target
        draft.doubt("target", odds[target] * self._linked(draft, target, mentions) if target else 1)
        namesakes = [name for token in mentions.get(target or "", [])[:1] for name in token.who if name != draft.actor]
        if len(namesakes) > 1 and all(self._roster.characters[name].sheet for name in namesakes):
            draft.target, draft.namesakes = "?", tuple(namesakes)
