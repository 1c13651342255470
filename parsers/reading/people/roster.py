"""Who is in the fight, what each is called, and which account plays whom."""

from collections.abc import Iterable, Mapping

from parsers.reading.text.lexicon import pieces
from pbp.model.action import Action
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, is_moderator

_NOT_NAMES = {"the", "of", "in", "on", "a", "to", "and", "with", "at", "from", "by"}


class Character:
    def __init__(self, name: str, has_sheet: bool) -> None:
        self.name = name
        self.has_sheet = has_sheet
        self.player: str | None = None
        self.shown = name  # as first written, with a capital if the thread ever gives it one

    def note_spelling(self, written: str) -> None:
        if self.has_sheet or self.shown[:1].isupper():
            return
        spelling = written[: len(self.name)]
        if spelling[0].isupper() and spelling.lower() == self.name.lower():
            self.shown = spelling


class Roster:
    def __init__(self, sheets: Iterable[Sheet], nicknames: Mapping[str, str], moderators: Iterable[str]) -> None:
        self.characters: dict[str, Character] = {}
        self.longest: dict[str, int] = {}  # the most words in a name, by its first word
        self.first_words: set[str] = set()  # those, and each with the s of a possessive that lacks its apostrophe
        self.changes = 0  # goes up whenever a name is learnt
        self.active: dict[str, None] = {}  # those who have been in the mechanics, in order
        self.casting = False  # the post in hand is from someone who brings in characters of their own
        self.author = ""  # its account, if that is known not to be a character's name
        self.last_target: str | None = None
        self._full: dict[tuple[str, ...], list[str]] = {}
        self._short: dict[tuple[str, ...], list[str]] = {}
        self._played: dict[str, list[str]] = {}
        self._moderators = tuple(moderators)
        for sheet in sheets:
            self.add(sheet.name, has_sheet=True)
            self.claim(sheet.name, sheet.player)
            for nickname in sheet.nicknames:
                self._call(self._full, name_words(nickname), sheet.name)
        self.has_sheets = bool(self.characters)
        for nickname, name in nicknames.items():
            known = self.called(name_words(name))
            self._call(self._full, name_words(nickname), known[0] if known else self.add(name))

    def open(self, post: Post) -> None:
        plays, moderates = bool(self.played_by(post)), self.moderates(post)
        self.casting = moderates or not plays
        self.author = post.author.casefold() if plays or moderates else ""

    def add(self, name: str, has_sheet: bool = False) -> str:
        self.characters.setdefault(name, Character(name, has_sheet))
        words = name_words(name)
        self._call(self._full, words, name)
        parts = [word for word in words if word.isalpha() and word not in _NOT_NAMES and len(word) > 1]
        for part in parts:
            self._call(self._short, (part,), name)
        if len(words) > 2:
            self._call(self._short, words[1:] if words[0] == "the" else tuple(parts), name)
        return name

    def lengthen(self, name: str, words: tuple[str, ...]) -> None:
        """As when "Gutter Jack" turns up after "Jack"."""
        self._call(self._full, words, name)
        for word in words:
            self._call(self._short, (word,), name)

    def _call(self, table: dict[tuple[str, ...], list[str]], words: tuple[str, ...], name: str) -> None:
        if words and name not in table.setdefault(words, []):
            table[words].append(name)
            self.longest[words[0]] = max(self.longest.get(words[0], 0), len(words))
            self.first_words.update((words[0], f"{words[0]}s"))
            self.changes += 1

    def called(self, words: tuple[str, ...]) -> list[str]:
        """Everyone whom these words may name. Those already in the fight hide namesakes who are not."""
        names = self._full.get(words) or self._short.get(words, [])
        return ([name for name in names if name in self.active] or names) if len(names) > 1 else names

    def shortened(self, word: str) -> list[str]:
        """Those whose name starts this way, as "Tam" does Tamsin."""
        fitting = (names for words, names in self._short.items() if words[0].startswith(word))
        return list(dict.fromkeys(name for names in fitting for name in names))

    def claim(self, name: str, account: str | None) -> None:
        character = self.characters[name]
        if account and character.player is None:
            character.player = account.casefold().lstrip("@").removeprefix("u/")
            self._played.setdefault(character.player, []).append(name)

    def record(self, action: Action) -> None:
        """Those in an action become the latest to be active."""
        if action.kind in ("form-hint", "gift-hint"):
            return
        for name in (action.actor, action.target):
            if name in self.characters:
                self.active.pop(name, None)
                self.active[name] = None
        if action.kind == "attack" and action.target in self.characters:
            self.last_target = action.target

    def played_by(self, post: Post) -> list[str]:
        login = (post.login or "").casefold().lstrip("@")
        return self._played.get(post.author.casefold()) or self._played.get(login, [])

    def moderates(self, post: Post) -> bool:
        return is_moderator(post, self._moderators)


def name_words(name: str) -> tuple[str, ...]:
    return tuple(word for word in pieces(name) if word.isalnum() or "'" in word or word == "-")
