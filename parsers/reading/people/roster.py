"""Who is in the fight, what each is called, and which account plays whom."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from parsers.reading.text.lexicon import pieces
from pbp.model.sheet import Sheet
from pbp.model.thread import Post

_NOT_NAMES = {"the", "of", "in", "on", "a", "to", "and", "with", "at", "from", "by"}


@dataclass(slots=True)
class Character:
    name: str
    has_sheet: bool = False
    player: str | None = None
    spellings: list[str] = field(default_factory=list)

    @property
    def shown(self) -> str:
        """The name as first written, with a capital if the thread ever gives it one."""
        return next((name for name in (self.name, *self.spellings) if name[:1].isupper()), self.name)


class Roster:
    def __init__(self, sheets: Iterable[Sheet], nicknames: Mapping[str, str], moderators: Iterable[str]) -> None:
        self.characters: dict[str, Character] = {}
        self.longest: dict[str, int] = {}  # by first word
        self.active: dict[str, None] = {}  # those who have been in the mechanics, in order
        self.casting = False  # the post in hand is from someone who brings in characters of their own
        self.author = ""  # its account, if that is known not to be a character's name
        self.last_target: str | None = None
        self._full: dict[tuple[str, ...], list[str]] = {}
        self._short: dict[tuple[str, ...], list[str]] = {}
        self._played: dict[str, list[str]] = {}
        self._moderators = {name.casefold().lstrip("@") for name in moderators}
        for sheet in sheets:
            self.add(sheet.name, has_sheet=True)
            self.claim(sheet.name, sheet.player)
            for nickname in sheet.nicknames:
                self._call(self._full, name_words(nickname), sheet.name)
        for nickname, name in nicknames.items():
            self._call(
                self._full, name_words(nickname), next(iter(self.called(name_words(name))), None) or self.add(name)
            )

    def open(self, post: Post) -> None:
        plays, moderates = bool(self.played_by(post)), self.moderates(post)
        self.casting, self.author = moderates or not plays, post.author.casefold() if plays or moderates else ""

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
        """ "Gutter Jack" turns up after "Jack"."""
        self._call(self._full, words, name)
        for word in words:
            self._call(self._short, (word,), name)

    def _call(self, table: dict[tuple[str, ...], list[str]], words: tuple[str, ...], name: str) -> None:
        if words and name not in table.setdefault(words, []):
            table[words].append(name)
            self.longest[words[0]] = max(self.longest.get(words[0], 0), len(words))

    def called(self, words: tuple[str, ...]) -> list[str]:
        """Everyone whom these words may name. Those already in the fight hide namesakes who are not."""
        names = self._full.get(words) or self._short.get(words, [])
        return ([name for name in names if name in self.active] or names) if len(names) > 1 else names

    def shortened(self, word: str) -> list[str]:
        """Those whose name starts this way, as "Tam" does Tamsin."""
        return list(
            dict.fromkeys(n for (part, *_), names in self._short.items() if part.startswith(word) for n in names)
        )

    def claim(self, name: str, account: str | None) -> None:
        character = self.characters[name]
        if account and character.player is None:
            character.player = account.casefold().lstrip("@").removeprefix("u/")
            self._played.setdefault(character.player, []).append(name)

    def played_by(self, post: Post) -> list[str]:
        return self._played.get(post.author.casefold()) or self._played.get(
            (post.login or "").casefold().lstrip("@"), []
        )

    def moderates(self, post: Post) -> bool:
        names = {post.author.casefold(), (post.login or "").casefold().lstrip("@")}
        return not post.guest and bool(names & self._moderators)

    def may_play(self, post: Post, name: str) -> bool:
        own = self.played_by(post)
        return name in own or self.moderates(post) or (self.characters[name].player is None and not own)


def name_words(name: str) -> tuple[str, ...]:
    return tuple(word for word in pieces(name) if word.isalnum() or "'" in word or word == "-")
