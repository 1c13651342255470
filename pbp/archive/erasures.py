"""Taking a post or an account out of a record, with every echo of it. The stored audit goes too, to be ruled again."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from parsers.forums.sites import SITES
from pbp.archive.record import Follows, StoredFight, StoredPost
from pbp.model.sheet import Sheet
from pbp.model.thread import DELETED, REPLY_CLOSES, REPLY_OPENS, Post

MENTION = re.compile(r"(?<![\w/])(@|/?u/)([\w-]+)")
REPLY = re.compile(rf"^{re.escape(REPLY_OPENS)}.*?(?:^{re.escape(REPLY_CLOSES)}|\Z)", re.DOTALL | re.MULTILINE)
WORD = re.compile(r"\w+")
PHRASE = 4  # a quote that shares this many words in a row with a post is taken to be of it


def erase(record: StoredFight, places: Collection[int]) -> StoredFight:
    """Only the posts' places are left, so that the others keep their numbers and an old copy cannot restore them."""
    doomed = {at: record.entries[at] for at in places if record.entries[at] != _emptied(record.entries[at])}
    if not doomed:
        return record
    texts = [version.text for entry in doomed.values() for version in entry.versions]
    repeats, first = _finder(texts), min(doomed)

    def echoes(place: int, entry: StoredPost) -> bool:
        # pbp's replies quote and total the posts before them.
        return any(any(map(repeats, v.quotes)) or (place > first and REPLY.search(v.text)) for v in entry.versions)

    entries = (
        _emptied(entry) if at in doomed else scrub(entry) if echoes(at, entry) else entry
        for at, entry in enumerate(record.entries)
    )
    names = {name for entry in doomed.values() for name in (entry.post.url, str(entry.post.number))}
    rulings = tuple(ruling for ruling in record.rulings if ruling.post not in names)
    pinned = tuple(sheet for sheet in record.pinned if not any(sheet.name in text for text in texts))
    return replace(record, entries=tuple(entries), rulings=rulings, pinned=pinned, ruled=None)


def without_title(record: StoredFight) -> StoredFight:
    """A deleted title is in the thread's links and in pbp's own replies too."""
    bare = SITES[record.heading.site].untitled

    def untitled(entry: StoredPost) -> StoredPost:
        entry = replace(entry, post=replace(entry.post, url=bare(entry.post.url)))
        titled = any(DELETED not in reply.partition("\n")[0] for reply in REPLY.findall(entry.post.text))
        return scrub(entry) if titled else entry

    heading = replace(record.heading, title=DELETED, url=bare(record.heading.url))
    rulings = tuple(replace(ruling, post=bare(ruling.post) or "") for ruling in record.rulings)
    changed = replace(record, heading=heading, entries=tuple(map(untitled, record.entries)), rulings=rulings)
    already = changed == record and record.ruled and record.ruled.thread.title == DELETED
    return record if already else replace(changed, ruled=None)


def without_account(record: StoredFight, account: str) -> StoredFight:
    """Erases the account's posts, its sheets and its name."""
    named = {at: entry.post for at, entry in enumerate(record.entries) if folded(account) in names_of(entry.post)}
    logins = {at for at, post in named.items() if folded(post.login or post.author) == folded(account)}
    places = logins or set(named)  # a display name is only meant where it is nobody's login
    names = {folded(account)}.union(*(names_of(record.entries[at].post) for at in places))

    def others(sheets: Iterable[Sheet]) -> tuple[Sheet, ...]:
        return tuple(sheet for sheet in sheets if folded(sheet.player or "") not in names)

    rest = replace(record, sheets=others(record.sheets), follows=_with_sheets_left(record, others))
    record = erase(record if rest == record else replace(rest, ruled=None), places)
    entries = (replace(entry, forgotten=True) if at in places else entry for at, entry in enumerate(record.entries))
    record = replace(record, entries=tuple(entries))
    for name in sorted(names):
        record = without_name(record, name)
    return record


def without_name(record: StoredFight, account: str) -> StoredFight:
    """What the account wrote stays, as it does on Reddit when an account is deleted."""
    name = folded(account)
    named = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")

    def anonymous(entry: StoredPost) -> StoredPost:
        if name == folded(entry.post.login or entry.post.author):
            entry = replace(entry, post=replace(entry.post, author=DELETED, login=None))
        echoes = (echo for version in entry.versions for echo in _echoes(version.text, version.quotes))
        return scrub(entry) if any(named.search(echo.casefold()) for echo in echoes) else entry

    def unowned(sheets: Iterable[Sheet]) -> tuple[Sheet, ...]:
        return tuple(replace(sheet, player=None) if folded(sheet.player or "") == name else sheet for sheet in sheets)

    changed = replace(
        record,
        entries=tuple(map(anonymous, record.entries)),
        sheets=unowned(record.sheets),
        pinned=unowned(record.pinned),
        board=replace(
            record.board,
            moderators=tuple(other for other in record.board.moderators if folded(other) != name),
            bots=tuple(other for other in record.board.bots if folded(other) != name),
            lessons=tuple(lesson for lesson in record.board.lessons if folded(lesson.account) != name),
        ),
        follows=_with_sheets_left(record, unowned),
    )
    return record if changed == record else replace(changed, ruled=None)


def scrub(entry: StoredPost) -> StoredPost:
    """Nothing of what was erased is kept to compare with, so all that could repeat it goes, now and in later copies."""
    earlier = tuple(replace(version, text=_own_words(version.text), quotes=()) for version in entry.earlier)
    return replace(entry, post=scrubbed(entry.post), earlier=earlier, scrubbed=True)


def scrubbed(post: Post) -> Post:
    return replace(post, text=_own_words(post.text), quotes=(), signature="")


def folded(account: str) -> str:
    """An account's name, however it is written: "@Wren" and "u/wren" are "wren"."""
    return " ".join(account.casefold().split()).removeprefix("@").removeprefix("/").removeprefix("u/")


def names_of(post: Post) -> set[str]:
    return {folded(name) for name in (post.author, post.login) if name and name != DELETED}


def _with_sheets_left(record: StoredFight, change: Callable[[Iterable[Sheet]], tuple[Sheet, ...]]) -> Follows | None:
    follows = record.follows
    return (
        replace(follows, left=replace(follows.left, sheets=change(follows.left.sheets)))
        if follows and follows.left
        else follows
    )


def _emptied(entry: StoredPost) -> StoredPost:
    post = replace(entry.post, author=DELETED, text="", login=None, edited=False, deleted=True, quotes=())
    post = replace(post, edited_at=None, unseen=False, signature="")
    return StoredPost(post, entry.versions[0].seen, gone=entry.gone, forgotten=entry.forgotten)


def _own_words(text: str) -> str:
    return MENTION.sub(rf"\1{DELETED}", REPLY.sub(f"{REPLY_OPENS} {DELETED}\n{REPLY_CLOSES}", text))


def _echoes(text: str, quotes: Iterable[str]) -> list[str]:
    return [*quotes, *REPLY.findall(text), *(name for _, name in MENTION.findall(text))]


def _finder(texts: Iterable[str]) -> Callable[[str], bool]:
    """A test of whether a quote is of one of `texts`, even if it was trimmed or its markup changed."""
    sources = [WORD.findall(text.casefold()) for text in texts]
    phrases = {phrase for words in sources for phrase in _phrases(words)}
    wholes = [f" {' '.join(words)} " for words in sources if words]

    def repeats(quote: str) -> bool:
        words = WORD.findall(quote.casefold())
        whole = f" {' '.join(words)} "
        return not phrases.isdisjoint(_phrases(words)) or any(whole in text or text in whole for text in wholes)

    return repeats


def _phrases(words: list[str]) -> Iterable[tuple[str, ...]]:
    return (tuple(words[at : at + PHRASE]) for at in range(len(words) - PHRASE + 1))
