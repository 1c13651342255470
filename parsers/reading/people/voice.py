"""Who did it: the sentence's subject, then the line above, then "I", and last the account's character."""

from parsers.reading.people.roster import Roster
from parsers.reading.people.subjects import is_subject
from parsers.reading.tokens import Token, preceding
from pbp.model.action import Action
from pbp.model.thread import Post

_REACTIONS = ("defense", "soak", "no-defense", "takes")
_DEEDS = (
    "attack", "defense", "no-defense", "spend", "status", "takes", "gift", "shift", "split", "initiative", "choke",
)  # fmt: skip
_REACH_OF_ANOTHERS_NAME = 5  # tokens
_MOST_STAND_INS = 20


class Voice:
    """One post's sense of whom it is talking about.

    A subject is a name, or "?" where the name fits several. With ~ before it, it was only carried over from an earlier
    sentence.
    """

    def __init__(self, post: Post, roster: Roster) -> None:
        self._post = post
        self._roster = roster
        self._own = roster.played_by(post)
        self._moderates = roster.moderates(post)
        self._carried: str | None = None
        self.doubts: list[Action] = []

    @property
    def speaks_for_several(self) -> bool:
        """So that the account alone does not say who acts."""
        return self._moderates or len(self._own) != 1

    def may_play(self, name: str) -> bool:
        if "\n" in name:
            return False
        unclaimed = not self._own and self._roster.characters[name].player is None
        return self._moderates or name in self._own or unclaimed

    def follow(self, tokens: list[Token], mechanics: bool) -> None:
        """Tell subjects from objects, and give each token the subject in force."""
        subject, lapses = None, None
        for index, token in enumerate(tokens):
            if token.kind == "name":
                if is_subject(tokens, index, self.may_play(token.meaning)):
                    subject = self._take_subject(tokens, index, mechanics)
                    lapses = index + _REACH_OF_ANOTHERS_NAME if token.foreign else None
                else:
                    token.kind = "object"
            elif token.kind == "i" and not self._moderates:
                subject, lapses = (self._own[0] if len(self._own) == 1 else None), None
            elif lapses is not None and (index > lapses or token.kind == "semicolon" or token.text == "so"):
                subject, lapses = None, None
            token.subject = subject or self._carried

    def other(self, token: Token, actor: str | None) -> str | None:
        """Whom an object names."""
        names = token.meaning.split("\n")
        names = [name for name in names if name != actor] or names
        return names[0] if len(names) == 1 else self._doubt(token, names)

    def assign(self, action: Action, subject: str | None) -> None:
        """Give an action its actor, and its stand-ins if its own sentence names nobody."""
        if subject in ("?", "~?"):
            return
        action.actor = subject.removeprefix("~") if subject else self._account_character(action)
        if action.kind == "attack" and action.actor == action.target:
            action.actor = next((name for name in self._own if name != action.target), None)
        for_another = bool(self._own and action.actor and not self.may_play(action.actor))
        if for_another and action.has_figures:
            action.notes |= {"stray-figure"}  # a player seldom rolls for another's character
        if self.speaks_for_several and (not subject or subject.startswith("~")):
            action.stand_ins = tuple(filter(self.may_play, self._roster.active))[-_MOST_STAND_INS:]

    def settle(self, actions: list[Action]) -> None:
        """Record who took part, and let an account with no sheet be known by the character it plays."""
        if not self._own and not self._moderates:
            self._claim_first_actor(actions)
        for action in actions:
            if action.actor is None and not self.doubts and _is_deed(action):
                self._credit_account(action)
            self._roster.record(action)

    def _take_subject(self, tokens: list[Token], index: int, mechanics: bool) -> str | None:
        token = tokens[index]
        token.foreign = False
        if "\n" in token.meaning and not mechanics:
            return None
        subject = self._choose(token)
        token.foreign = subject != "?" and not self.may_play(subject)
        if not token.foreign and (mechanics or self._may_lead(subject, preceding(tokens, index, 2))):
            self._carried = f"~{subject}"
        return subject

    def _may_lead(self, name: str, before: list[Token]) -> bool:
        """Story says whose turn it is only where it opens with a character who is the account's to play."""
        opens = all(token.kind in ("the", "open") for token in before)
        return opens and (name in self._own or self._roster.characters[name].player is None)

    def _choose(self, token: Token) -> str:
        """Of those whom a name fits, the account's own."""
        if "\n" in token.meaning:
            names = token.meaning.split("\n")
            own = [name for name in names if name in self._own]
            if len(own) != 1:
                return self._doubt(token, names)
            token.meaning = own[0]
        return token.meaning

    def _doubt(self, token: Token, names: list[str]) -> str:
        what = f"This name fits {' and '.join(names)}, so I cannot tell who is meant. Write it in full."
        self.doubts.append(Action("remark", token.start, token.end, what=what))
        return "?"

    def _account_character(self, action: Action) -> str | None:
        roster = self._roster
        if self._own:
            return next((name for name in reversed(roster.active) if name in self._own), self._own[0])
        if action.kind in _REACTIONS and roster.last_target and self.may_play(roster.last_target):
            return roster.last_target
        if self._moderates or not action.target:
            return None
        unplayed = [name for name in roster.active if roster.characters[name].player is None and name != action.target]
        return unplayed[0] if len(unplayed) == 1 else None

    def _claim_first_actor(self, actions: list[Action]) -> None:
        author = self._post.author
        actors = (action.actor for action in actions if _is_deed(action))
        if named := next((actor for actor in actors if actor not in (None, author)), None):
            self._roster.claim(named, author)
            self._own = self._roster.played_by(self._post)

    def _credit_account(self, action: Action) -> None:
        """With no character to go by, the account's name stands for one."""
        if self._own:
            action.actor = self._own[0]
        else:
            action.actor = self._roster.add(self._post.author or "Unknown")
            action.notes |= {"by-account"}


def _is_deed(action: Action) -> bool:
    return action.kind in _DEEDS or action.has_figures
