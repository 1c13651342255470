"""The names that a moderator resolved in an earlier fight, as far as they bear on this one."""

from collections.abc import Sequence

from parsers.reading.people.roster import name_words
from pbp.model.board import Lesson
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, account_name, accounts_of


def known_names(lessons: Sequence[Lesson], posts: Sequence[Post], cast: Sequence[Sheet]) -> dict[str, str]:
    """From a name to whom it stands for, if they are in this thread and no sheet has a claim to it."""
    names: dict[str, str] = {}
    for lesson in lessons:
        if lesson.kind == "name":  # whoever went by the old name follows it
            names = {old: lesson.meaning if new == lesson.wording else new for old, new in names.items()}
            names[lesson.wording] = lesson.meaning
    if not names:
        return {}
    said = f" {' '.join(word for post in posts for word in name_words(post.text))} "
    posters = {account for post in posts for account in accounts_of(post)}
    taken = [set(name_words(name)) for sheet in cast for name in (sheet.name, *sheet.nicknames)]
    players = {sheet.name: account_name(sheet.player or "") for sheet in cast}

    def is_said(words: Sequence[str]) -> bool:
        return f" {' '.join(words)} " in said

    def is_here(name: str) -> bool:
        words = name_words(name)
        return players.get(name) in posters or is_said(words[:1] if name in players else words)

    def is_free(name: str) -> bool:
        return not any(set(name_words(name)) <= words for words in taken)

    def bears(old: str, new: str) -> bool:
        return account_name(old) in posters or (is_said(name_words(old)) and is_here(new))

    return {old: new for old, new in names.items() if old != new and is_free(old) and bears(old, new)}
