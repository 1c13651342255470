"""Who did it: the sentence's subject, then the line above, then "I", and last the account's character."""

from parsers.reading.people.roster import Roster
from parsers.reading.tokens import Token, at, beside, kinds
from pbp.model.action import Action
from pbp.model.thread import Post

_GOVERNS = kinds("at from with for of attack weapon defense arms healing soak deals")
_BEFORE_NAME = kinds("the colon a")
_VERBS = kinds(
    "attack weapon defense damage soak initiative healing raging-up rage-roll shift activate roll spend takes must "
    "status split use delay choke buy has not equals in regain frenzy deals"
)
_REACTIONS = ("defense", "soak", "no-defense", "takes")
_DEEDS = (
    "attack",
    "defense",
    "no-defense",
    "spend",
    "status",
    "takes",
    "gift",
    "shift",
    "split",
    "initiative",
    "choke",
)
_REACH_OF_ANOTHERS_NAME = 5


class Voice:
    """One post's sense of whom it is talking about."""

    def __init__(self, post: Post, roster: Roster) -> None:
        self._post = post
        self._roster = roster
        self._subject: str | None = None
        self.doubts: list[Action] = []

    def follow(self, tokens: list[Token], mechanics: bool) -> None:
        """Tell subjects from objects, and give each token the subject in force."""
        subject, lapses = None, None
        for index, token in enumerate(tokens):
            if token.kind == "name" and not self._is_subject(tokens, index):
                token.kind = "object"
            elif token.kind == "name":
                subject = self._choose(token) if mechanics or "\n" not in token.meaning else None
                theirs = subject is not None and subject != "?" and not self._roster.may_play(self._post, subject)
                token.foreign = theirs
                lapses = index + _REACH_OF_ANOTHERS_NAME if theirs else None
                if subject and not theirs and (mechanics or self._may_lead(subject, tokens[:index][-2:])):
                    self._subject = subject
            elif token.kind == "i" and not self._roster.moderates(self._post):
                own = self._roster.played_by(self._post)
                subject, lapses = (own[0] if len(own) == 1 else None), None
            elif lapses is not None and (index > lapses or token.kind == "semicolon" or token.text == "so"):
                subject, lapses = None, None
            token.subject = subject or self._subject and f"~{self._subject}"

    def _may_lead(self, name: str, before: list[Token]) -> bool:
        """Story says whose turn it is only where it opens with a character who is the account's to play."""
        own = self._roster.played_by(self._post)
        return all(token.kind in ("the", "open") for token in before) and (
            name in own or self._roster.characters[name].player is None
        )

    def _is_subject(self, tokens: list[Token], index: int) -> bool:
        before, after = beside(tokens, index, -1, _BEFORE_NAME), at(tokens, index + 1)
        aimer = beside(tokens, index, -1, _BEFORE_NAME | {"open", "comma", "minus", "equals", "in"})
        if (
            after.kind in ("comma", "close")
            and index
            and not self.may_play(tokens[index].meaning)
            and at(tokens, index + 2).kind != "in"
        ):
            return False
        if tokens[index].possessive and after.kind == "weapon" and not self.may_play(tokens[index].meaning):
            return False
        if before.kind in _GOVERNS:
            acts = (
                after.kind in _VERBS and after.kind not in ("in", "equals", "damage") and not tokens[index].possessive
            )
            return (
                acts
                and (at(tokens, index - 1).kind == "colon" or before.text in ("after", "before"))
                and before.kind != "at"
            )
        if aimer.kind in ("attack", "weapon") or (
            (before.meaning == "arrow" or before.text == ">") and aimer.kind == "name"
        ):
            return after.kind in _VERBS and after.kind not in ("equals", "in")
        return before.kind != "and" or at(tokens, index - 2).kind != "object" or after.kind in _VERBS

    def _choose(self, token: Token) -> str:
        names = token.meaning.split("\n")
        own = [name for name in names if name in self._roster.played_by(self._post)]
        if len(names) == 1 or len(own) == 1:
            token.meaning = (own or names)[0]
            return token.meaning
        self._doubt(token, names)
        return "?"

    def other(self, token: Token, actor: str | None) -> str | None:
        """Whom an object names."""
        names = token.meaning.split("\n")
        names = [name for name in names if name != actor] or names
        if len(names) > 1:
            self._doubt(token, names)
            return "?"
        return names[0]

    def _doubt(self, token: Token, names: list[str]) -> None:
        what = f"This name fits {' and '.join(names)}, so I cannot tell who is meant. Write it in full."
        self.doubts.append(Action("remark", token.start, token.end, what=what))

    def may_play(self, name: str) -> bool:
        return "\n" not in name and self._roster.may_play(self._post, name)

    def assign(self, action: Action, subject: str | None) -> None:
        """A subject that starts with ~ was only carried over from an earlier sentence."""
        roster, post = self._roster, self._post
        if subject == "?" or subject == "~?":
            return
        own = roster.played_by(post)
        action.actor = subject.removeprefix("~") if subject else self._account_character(action, own)
        if action.kind == "attack" and action.actor == action.target:
            action.actor = next((name for name in own if name != action.target), None)
        if own and action.actor and action.has_figures and not roster.may_play(post, action.actor):
            action.notes |= {"stray-figure"}  # a player seldom rolls for another's character
        if (not subject or subject.startswith("~")) and (roster.moderates(post) or len(own) != 1):
            action.stand_ins = tuple(name for name in roster.active if roster.may_play(post, name))[-20:]

    def _account_character(self, action: Action, own: list[str]) -> str | None:
        roster = self._roster
        if own:
            return next((name for name in reversed(roster.active) if name in own), own[0])
        target = roster.last_target
        if action.kind in _REACTIONS and target and roster.may_play(self._post, target):
            return target
        unplayed = [name for name in roster.active if roster.characters[name].player is None and name != action.target]
        return unplayed[0] if len(unplayed) == 1 and action.target and not roster.moderates(self._post) else None

    def settle(self, actions: list[Action]) -> None:
        """Record who took part, and let an account with no sheet be known by the character it plays."""
        roster, post = self._roster, self._post
        deeds = [action for action in actions if action.has_figures or action.kind in _DEEDS]
        named = next((action.actor for action in deeds if action.actor not in (None, post.author)), None)
        if named and not roster.played_by(post) and not roster.moderates(post):
            roster.claim(named, post.author)
        for action in actions:
            if action.actor is None and not self.doubts and (action.has_figures or action.kind in _DEEDS):
                action.actor = next(iter(roster.played_by(post)), None) or roster.add(post.author or "Unknown")
                action.notes |= set() if roster.played_by(post) else {"by-account"}
            for name in (action.actor, action.target):
                if name in roster.characters and action.kind not in ("form-hint", "gift-hint"):
                    roster.active.pop(name, None)
                    roster.active[name] = None
            if action.kind == "attack" and action.target in roster.characters:
                roster.last_target = action.target
