"""Who is in the fight, what each is called, and which account plays whom."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice

from parsers.reading.text.lexicon import pieces
from pbp.model.kind import Kind
from pbp.model.move import InForm, Move, Order, Split, Unread
from pbp.model.naming import short_name
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, account_name, is_moderator

Words = tuple[str, ...]

_NOT_NAMES = {"the", "of", "in", "on", "a", "an", "to", "and", "with", "at", "from", "by"}
NOBODYS = (Kind.ROUND, Kind.NEW_SCENE, Kind.CALLED_DIFFICULTY)  # the kinds of move that have no actor
UNNAMED = "Enemy"  # whom the Storyteller rolls for, where no post has called them anything
_LATELY = 20
_IN_PASSING = (Kind.FORM_HINT, Kind.GIFT_HINT, Kind.CAVEAT)
_DEEDS = (Kind.ATTACK, Kind.DEFENSE, Kind.SOAK, Kind.INITIATIVE, Kind.SPEND, Kind.SHIFT, Kind.GIFT, Kind.NO_DEFENSE)


class Character:
    def __init__(self, name: str, sheet: Sheet | None, credence: float) -> None:
        self.name, self.sheet = name, sheet
        self.player: str | None = None
        self.wordings: set[Words] = set()
        self.mentions = 0
        self.credence = credence  # the best chance that any of those was a name at all
        self.is_a_being = False  # they have been called by a word for a person or a creature
        self.looks: set[str] = set()  # the words that have told them apart, such as "tall"
        self.subjects = 0  # the sentences that they have opened
        self.is_extra = False  # the Storyteller has made a move for them
        self.moves = 0  # made, or aimed at them
        self.last_post = 0  # that named them or had a move of theirs


class Roster:
    def __init__(self, sheets: Iterable[Sheet], nicknames: Mapping[str, str], moderators: Iterable[str]) -> None:
        self.characters: dict[str, Character] = {}
        self.given: dict[Words, list[str]] = {}  # what sheets and settings call people, in full and for short
        self.accounts: dict[Words, str] = {}  # whom each plays, since a dice bot knows people by their accounts
        self.by_word: dict[str, list[str]] = {}  # everyone with this word in a name of theirs
        self.by_stem: dict[str, list[str]] = {}  # likewise, by a word's first letters
        self.active: dict[str, None] = {}  # those who have been in a move, the latest last
        self.mentioned: dict[str, None] = {}  # likewise, those who have been named
        self.presented: dict[str, None] = {}  # likewise, those whose sheet or stat line has been posted
        self.posters: set[str] = set()
        self.fighters: frozenset[str] | None = None  # where they are known ahead, so that no other word is a name
        self._played: dict[str, list[str]] = {}
        self._moderators = tuple(moderators)
        sheets = list(sheets)
        for sheet in sheets:
            self.add(sheet.name, sheet)
            self.claim(sheet.name, sheet.player)
            for wording in (sheet.name, *sheet.nicknames):
                self._give(name_words(wording), sheet.name)
        whole = set(self.given)
        for sheet in sheets:
            for word in name_words(sheet.name):
                if word.isalpha() and len(word) > 1 and (word,) not in whole:
                    self._give((word,), sheet.name)
        self._nicknamed: dict[str, str] = {}  # an account's name may be among them
        for nickname, meant in nicknames.items():
            name = next(iter(self.given.get(name_words(meant), ())), None) or self.add(meant)
            self._nicknamed[nickname.casefold()] = name
            self._give(name_words(nickname), name)

    def add(self, name: str, sheet: Sheet | None = None, credence: float = 1) -> str:
        name = name if sheet else short_name(name).strip()
        self.characters.setdefault(name, Character(name, sheet, credence))
        self.call(name, name_words(name))
        return name

    def call(self, name: str, words: Words) -> None:
        self.characters[name].wordings.add(words)
        for word in words:
            for table, key in ((self.by_word, word), (self.by_stem, stem(word))):
                if name not in table.setdefault(key, [])[-20:]:
                    table[key].append(name)

    def _give(self, words: Words, name: str) -> None:
        if words and name not in self.given.setdefault(words, []):
            self.given[words].append(name)
            self.call(name, words)

    def known_as(self, words: Words) -> list[str]:
        """Everyone who has been called just this. Those already in the fight hide namesakes who are not."""
        names = self.given.get(words) or [
            name
            for name in self.by_word.get(words[0] if words else "", ())[-20:]
            if words in self.characters[name].wordings
        ]
        return [name for name in names if name in self.active] or names

    def claim(self, name: str, account: str | None) -> None:
        character = self.characters[name]
        if account and character.player is None:
            character.player = account_name(account)
            self._played.setdefault(character.player, []).append(name)
            self.accounts.setdefault(name_words(character.player), name)

    def credit(self, move: Move, post: Post) -> Move:
        """Count a move towards who is in the fight. An account that names no character stands for one."""
        if move.kind in _IN_PASSING:
            return move
        plays = not is_moderator(post, self._moderators) and "bot-answer" not in move.notes
        if move.actor is None and plays and _needs_an_actor(move):
            name = self._nicknamed.get(post.author.casefold()) or self.add(post.author or "Unknown")
            move = replace(move, actor=name, notes=move.notes | {"by-account"})
        elif move.actor is None and is_moderator(post, self._moderators) and self._brings_on_an_enemy(move):
            move = replace(move, actor=self.add(UNNAMED))
        if move.actor and move.kind in _DEEDS and "actor" not in move.guessed:
            character = self.characters[move.actor]
            if is_moderator(post, self._moderators):
                character.is_extra = character.player is None
            elif plays and not character.is_extra:
                self.claim(move.actor, post.author)
        for each in (move.actor, move.other):
            if each in self.characters:
                self.active.pop(each, None)
                self.active[each] = None
                self.characters[each].moves += 1
                self.characters[each].last_post = post.number
        return move

    def _brings_on_an_enemy(self, move: Move) -> bool:
        """Once there is one, a roll for nobody is more likely theirs than a newcomer's."""
        is_a_roll = move.kind in (Kind.ATTACK, Kind.DEFENSE, Kind.SOAK) and move.has_figures
        return is_a_roll and not any(map(self.is_nobodys, islice(reversed(self.active), _LATELY)))

    def note_mention(self, name: str, post: int, is_subject: bool) -> None:
        self.mentioned.pop(name, None)
        self.mentioned[name] = None
        self.characters[name].mentions += 1
        self.characters[name].subjects += is_subject
        self.characters[name].last_post = post

    def present(self, sheets: Iterable[Sheet]) -> None:
        self.presented |= {sheet.name: None for sheet in sheets if sheet.name in self.characters}

    def is_nobodys(self, name: str) -> bool:
        """No player plays them, so far as is known."""
        player, sheet = self.characters[name].player, self.characters[name].sheet
        is_a_monster = sheet is not None and sheet.creature not in (None, "garou", "kinfolk")
        return player is None or is_a_monster or player in map(account_name, self._moderators)

    @property
    def has_a_storyteller(self) -> bool:
        return any(account_name(each) in self.posters for each in self._moderators)

    def side_of(self, name: str) -> str:
        return "stranger" if not self.is_established(name) else "enemy" if self.is_nobodys(name) else "player"

    def is_established(self, name: str) -> bool:
        """They have a sheet or have been in a move, so are no mere word that was taken for a name."""
        return name in self.active or (name in self.characters and bool(self.characters[name].sheet))

    def is_absent(self, character: Character) -> bool:
        """They have a sheet on file, and nothing shows that they are in this thread."""
        return character.sheet is not None and not character.moves and character.player not in self.posters

    def played_by(self, post: Post) -> list[str]:
        return self._played.get(account_name(post.author)) or self._played.get(account_name(post.login or ""), [])

    def named_in(self, account: str) -> list[str]:
        """Those with a sheet and no player yet whose name is a word of this account's, as in "wenna_writes"."""
        words = re.findall(r"[A-Z]{2,}|[^\W\d_][^\W\d_A-Z]*", account)
        names = (name for word in words for name in self.given.get((word.casefold(),), ()))
        return [
            name for name in dict.fromkeys(names) if self.characters[name].sheet and not self.characters[name].player
        ]

    def voice_of(self, post: Post) -> str:
        """An account that runs several characters writes as a Storyteller does, listed or not."""
        own = self.played_by(post)
        runs_several = sum(self.characters[name].sheet is None for name in own[:3]) > 1
        return (
            "storyteller" if runs_several or is_moderator(post, self._moderators) else "player" if own else "stranger"
        )


def _needs_an_actor(move: Move) -> bool:
    match move:
        case InForm(everyone=True) | Order(names=[_, *_]) | Split(plan=[_, *_]) | Unread(about_wounds=True):
            return False
    return move.kind not in NOBODYS


def name_words(name: str) -> Words:
    return tuple(word for word in pieces(name) if word[0].isalnum() and word not in _NOT_NAMES)


def stem(word: str) -> str:
    return word[:2]
