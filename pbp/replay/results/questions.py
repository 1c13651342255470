"""A doubt as a question for the moderator, with the ruling that gives each answer."""

from collections.abc import Iterable, Sequence

from pbp.model.answer import Answer, AnswerKind, wounds_in_words
from pbp.model.finding import Choice, Question
from pbp.model.kind import Kind
from pbp.model.move import Attack, Damage, Reading
from pbp.model.thread import Post, Thread, accounts_of
from pbp.replay.rulings.answers import place_of
from pbp.replay.state.facts import Fact, Facts
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.verdict import Difference, Hearing
from pbp.rules.health import Track

_MOST_CHOICES = 6
_NAMED = ("actor", "target", "weapon")
# What a character does, and what it is called.
_DEEDS = {
    Kind.ATTACK: ("attacks", "attack"), Kind.DEFENSE: ("defends", "defense"), Kind.SOAK: ("soaks", "soak"),
    Kind.DAMAGE: ("deals the damage", "damage"), Kind.WOUND: ("is wounded", "wound"), Kind.SPEND: ("spends", "spend"),
    Kind.TALLY: ("gives the tally", "tally"), Kind.INITIATIVE: ("rolls initiative", "initiative"),
    Kind.SHIFT: ("shifts", "shift"), Kind.REGENERATION: ("heals", "healing"), Kind.GIFT: ("uses the Gift", "Gift"),
}  # fmt: skip
# A question whose yes makes the move a slip.
_IS_THE_RECORD_RIGHT = {
    "figures": "Have I read the figures of {move} rightly?",
    "kind": "Have I rightly taken this for {move}?",
    "blow": "Have I followed the blows up to {move}?",
    "target": "Have I matched {move} with the right blow?",
    "weapon": "Have I the right weapon for {move}?",
    "form": "Have I {whose} in the right form in post {post}?",
    "round": "Have I followed all that {whose} has done this round, up to post {post}?",
    "wounds": "Have I {whose}'s wounds right in post {post}?",
    "points": "Have I {whose}'s points right in post {post}?",
    "frenzy": "Am I right about the frenzy at {move}?",
    "gift": "Have I allowed for every Gift that bears on {move}?",
    "feature": "{whose}'s sheet has something that I have no rule for. Am I right that it leaves {move} alone?",
    "rating": "Have I the right ratings for {move}?",
    "dice": "Have I the right dice for {move}?",
    "difficulty": "Have I the right difficulty for {move}?",
    "actor": "Have I given {move} to the right character?",
}


class Questions:
    def __init__(self, fight: Fight, thread: Thread, readings: Sequence[Reading]) -> None:
        self._fight, self._thread = fight, thread
        self._readings = {reading.post.number: reading for reading in readings}

    def on_a_difference(self, difference: Difference, doubts: Facts) -> Question:
        hearing = difference.hearing
        if named := self._on_a_name(doubts):
            return named
        own = doubts & (hearing.doubts | hearing.misread)
        doubt = min(own or doubts, key=lambda fact: (fact.topic != "kind", fact))
        if doubt.post and doubt.topic in ("kind", "figures") and not own:
            text = f"Have I read post {doubt.post} rightly, which {_called(hearing)} follows from?"
        else:
            text = _IS_THE_RECORD_RIGHT[doubt.topic].format(
                move=_called(hearing), whose=doubt.whose or hearing.move.actor, post=hearing.post.number
            )
        choices = [
            self._choice("Yes: it is a slip", "slip", hearing),
            self._choice("No: the post is right", "right", hearing),
        ]
        if own and doubt.topic == "kind":
            choices.append(self._choice("No: it is only talk", "talk", hearing))
        return Question(text, tuple(choices))

    def names_one(self, doubts: Facts) -> bool:
        """Whether the question on wounds that rest on these is about the doubt itself, and so serves for others."""
        return len(doubts) == 1 and self._on_a_name(doubts) is not None

    def on_wounds(self, fighter: Fighter, doubts: Facts) -> Question:
        if len(doubts) == 1 and (named := self._on_a_name(doubts)):
            return named
        post = self._fight.reading.post
        tracks = fighter.health.now.every
        nearby = (_with_levels(tracks[0], more) for more in (1, -1, 2))
        wounds = list(dict.fromkeys(wounds_in_words(track.wounds) for track in (*tracks, *nearby)))[:_MOST_CHOICES]
        answers = (Answer("wounds", self._name_of(post), fighter.name, text=each) for each in wounds)
        choices = tuple(Choice(str(answer.text).capitalize(), str(answer)) for answer in answers)
        return Question(f"How hurt is {fighter.name} after post {post.number}?", choices)

    def _on_a_name(self, doubts: Facts) -> Question | None:
        """Who acts, against whom, or with what, if that is among the doubts and there are names to choose from."""
        named = [fact for fact in doubts if fact.topic in _NAMED and fact.post]
        for doubt in sorted(named, key=lambda fact: (_NAMED.index(fact.topic), -fact.post, fact.place)):
            hearing = self._fight.judge.hearings[doubt.post, doubt.place]
            text, kind, names = self._ask_for_a_name(doubt, hearing)
            choices = [self._choice(name, kind, hearing, name) for name in names]
            if len(choices) == 1 and kind == "by":
                choices.append(self._choice("Nobody: it is only talk", "talk", hearing))
            if len(choices) > 1:
                return Question(f"{text}: {_either(names)}?" if len(names) > 1 else f"{text}?", tuple(choices))
        return None

    def _ask_for_a_name(self, doubt: Fact, hearing: Hearing) -> tuple[str, AnswerKind, list[str]]:
        move, fighters = hearing.move, self._fight.fighters
        actor = fighters.get(move.actor or "")
        if doubt.topic == "weapon":
            own = [carried.weapon.name.lower() for carried in actor.weapons] if actor else []
            read = move.weapon if isinstance(move, Attack | Damage) else ""
            weapons = [name for name in (read, *own, "claw", "bite", "punch") if name in self._fight.rules.weapons]
            return f"What is {_called(hearing)} made with", "with", _few(weapons)
        present = [name for name, fighter in fighters.items() if fighter.takes_part]
        if doubt.topic == "actor":
            verb = _DEEDS.get(move.kind, ("acts",))[0]
            played = [name for name in present if fighters[name].player in (None, *accounts_of(hearing.post))]
            names = [move.actor, *(reversed(move.stand_ins) if move.stand_ins else played)]
            return f"Who {verb} in post {doubt.post}", "by", self._characters(names)
        if isinstance(move, Attack | Damage):
            names = [move.target, *(name for name in present if name != move.actor)]
            return f"Who is the target of {_called(hearing)}", "against", self._characters(names)
        blows = [blow for blow in self._fight.blows.every if blow.target is actor and blow.post <= doubt.post]
        names = [blow.attacker.name for blow in reversed(blows) if blow.attacker]
        return f"Whose blow does {_called(hearing)} answer", "against", self._characters(names)

    def _characters(self, names: Iterable[str | None]) -> list[str]:
        fighters = self._fight.fighters
        return _few(name for name in names if name and name in fighters and not fighters[name].nameless)

    def _choice(self, label: str, kind: AnswerKind, hearing: Hearing, name: str = "") -> Choice:
        line, number = place_of(self._readings[hearing.post.number], hearing.place)
        return Choice(label, str(Answer(kind, self._name_of(hearing.post), name, line, number)))

    def _name_of(self, post: Post) -> str:
        """Numbers cannot be trusted where posts are missing."""
        return str(post.number) if self._thread.complete or not post.url else post.url


def _called(hearing: Hearing) -> str:
    what = _DEEDS.get(hearing.move.kind, ("", "roll" if hearing.move.has_figures else "move"))[1]
    whose = "the" if hearing.guess_at("actor") or not hearing.move.actor else f"{hearing.move.actor}'s"
    return f"{whose} {what} in post {hearing.post.number}"


def _few(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))[:_MOST_CHOICES]


def _either(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}"


def _with_levels(track: Track, more: int) -> Track:
    """More or less of its worst kind of wound."""
    more = min(more, track.boxes - track.filled)
    if track.aggravated:
        return track._replace(aggravated=max(track.aggravated + more, 0))
    if track.bashing and not track.lethal:
        return track._replace(bashing=max(track.bashing + more, 0))
    return track._replace(lethal=max(track.lethal + more, 0))
