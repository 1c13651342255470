"""Whether a copy of a thread is more of a stored fight. Only what is sure is acted on; the rest is a question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Literal

from parsers.forums.copies.matches import ALIKE, Pairs, match, rounds_in, same_moment, same_words
from parsers.forums.copies.signatures import cut_alike
from parsers.forums.sites import SITES
from pbp.archive.record import StoredFight
from pbp.model.thread import Post, Thread, accounts_of
from pbp.report.wording import counted, listed

AGREEING = 3  # posts that must agree for each one that does not
STORY = 4  # words, below which two posts may well be told alike by chance
_SENTENCE = re.compile(r"[^.!?\n]+")
_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True, slots=True)
class Kinship:
    # "likely" is enough once the moderator has pointed to the fight, by its name or from its own screen.
    level: Literal["sure", "likely", "doubtful"]
    why: str
    repeats: tuple[int, ...] = ()  # stored posts that the copy may either hold again or only resemble
    as_new: bool = False  # the best guess is that they only resemble it


def kinship(record: StoredFight, copy: Thread) -> Kinship | None:
    """None if nothing suggests it."""
    forums = "text" not in (record.heading.site, copy.site)
    if copy.site != "text" and copy.key in record.keys:
        return Kinship("sure", "It is the same thread.")
    if forums and not (record.heading.site == copy.site and SITES[copy.site].many_hosts):
        return None
    old, new = cut_alike(record.thread.posts, copy.posts)
    pairs = match(old, new)
    if forums:
        return _on_another_host(record, copy, sum(_alike(old[o], new[n]) for n, o in pairs.items()))
    found = _by_posts(old, new, pairs) or _by_people(record, copy)
    if found and " from " in (copy.key or ""):  # a page that one site sent, and that claims to be another's
        return replace(found, level="doubtful")
    if is_named(record, copy):
        return _under_one_name(found)
    if found and found.level == "sure" and all((key or "").startswith("text:") for key in (record.key, copy.key)):
        return replace(found, level="likely", why=f"{found.why} You gave it another name.")
    return found


def is_named(record: StoredFight, copy: Thread) -> bool:
    """Whether the moderator gave the copy this fight's name."""
    name = copy.key or ""
    return name.startswith("text:") and name in (*record.keys, f"text:{_title(record.heading)}")


def _under_one_name(found: Kinship | None) -> Kinship:
    if found is None:
        return Kinship("doubtful", "This copy has the same name, but other posts and other fighters.")
    return replace(found, level="sure") if found.level == "likely" else found


def _on_another_host(record: StoredFight, copy: Thread, shared: int) -> Kinship | None:
    """Never sure, since any site can claim to hold another's thread."""
    numbers = {(key or "").partition(" from ")[0].rpartition(":")[2] for key in record.keys}
    same_number = (copy.key or "").partition(" from ")[0].rpartition(":")[2] in numbers
    if shared:
        return Kinship(
            "doubtful", f"This copy has {counted(shared, 'post')} of that fight, but came from another address."
        )
    if same_number and _title(copy) == _title(record.heading):
        return Kinship("doubtful", "This copy has the same title and thread number, but came from another address.")
    return None


def _by_posts(old: Sequence[Post], new: Sequence[Post], pairs: Pairs) -> Kinship | None:
    alike = {n: o for n, o in pairs.items() if _alike(old[o], new[n])}
    if not alike:
        told = {post.text for post in old if not post.posted and len(_story(post)) >= STORY}
        shared = sum(post.text in told for post in new)
        why = f"This copy has {counted(shared, 'post')} of that fight, but the rest differs."
        return Kinship("doubtful", why) if shared else None
    why = f"This copy has {counted(len(alike), 'post')} of that fight."
    timed = sum(same_moment(old[o], new[n]) for n, o in alike.items())
    if timed > 1 or any(old[o].posted and old[o].posted == new[n].posted for n, o in alike.items()):
        return Kinship("sure", why)
    stories = [(_story(old[o]), _story(new[n])) for n, o in alike.items()]
    retold = sum(SequenceMatcher(None, was, now).ratio() < ALIKE for was, now in stories)
    told_again = sum(len(was) >= STORY and SequenceMatcher(None, was, now).ratio() >= ALIKE for was, now in stories)
    unchanged = sum(old[o].text == new[n].text for n, o in alike.items())
    repeats = tuple(old[o].number for o in sorted(pairs.values()))
    if retold > unchanged and not told_again:
        return Kinship("likely", "This copy has that fight's sums, in posts that tell another story.", as_new=True)
    from_the_top = pairs.get(0) == 0
    if not (told_again > retold or (from_the_top and 2 * unchanged > len(alike))):
        why = f"{counted(len(alike), 'post')} of this copy may be stored already, or be new ones with the same sums."
        return Kinship("doubtful", why, repeats, as_new=not from_the_top and unchanged < len(alike))
    if len(alike) < AGREEING * _disagreements(old, new, alike):
        return Kinship("doubtful", f"{why} Others differ.", repeats)
    word_for_word = from_the_top and unchanged == min(len(old), len(new)) and not (old[0].id or new[0].id)
    return Kinship("sure" if word_for_word or len(alike) > 1 else "likely", why)


def _disagreements(old: Sequence[Post], new: Sequence[Post], alike: Pairs) -> int:
    """The stored posts that the copy, if it is of this fight, has rewritten or lost."""
    (first_new, first), (last_new, last) = min(alike.items()), max(alike.items())
    between = sum(not post.deleted for post in old[first : last + 1]) - len(alike)
    return min(first, first_new) + between + min(len(old) - last, len(new) - last_new) - 1


def _by_people(record: StoredFight, copy: Thread) -> Kinship | None:
    """For a copy that shares no post with the fight, such as its next page."""
    known = {account for entry in record.entries for account in accounts_of(entry.post)}
    accounts = {post.author: bool(accounts_of(post) & known) for post in copy.posts if not post.deleted}
    words = {word for post in copy.posts for word in _WORD.findall(post.text.casefold())}
    cast = [standing.name for standing in record.audit.standings]
    named = [name for name in cast if words.intersection(_WORD.findall(name.casefold())[:1])]
    titled = bool(_title(copy)) and _title(copy) == _title(record.heading)
    both_have_titles = _has_own_title(copy) and _has_own_title(record.heading) and not record.renamed
    if not titled and (both_have_titles or 2 * sum(accounts.values()) <= len(accounts) or (cast and not named)):
        return None
    familiar = [author for author, seen in accounts.items() if seen]
    if not familiar:
        return Kinship("doubtful", "This copy has the same title, but other posts and other players.")
    why = f"This copy has {'the same title, and ' if titled else ''}other posts by {listed(familiar)}"
    why += f", about {listed(named)}." if named else "."
    # A first round, where this fight has had one, is more likely a rematch.
    restarts = all(any(1 in rounds_in(post) for post in thread.posts) for thread in (copy, record.thread))
    same_people = 2 * len(familiar) > len(accounts) and 2 * len(named) >= len(cast)
    strangers = len(familiar) < len(accounts) and len(named) < len(cast)
    return Kinship("likely" if same_people and not (restarts or strangers) else "doubtful", why)


def _alike(old: Post, new: Post) -> bool:
    return not (old.deleted or new.deleted) and bool(old.text) and same_words(old, new)


def _story(post: Post) -> list[str]:
    """Its words, but for the sentences that hold a figure."""
    sentences = (sentence for sentence in _SENTENCE.findall(post.text) if not any(map(str.isdigit, sentence)))
    return _WORD.findall(" ".join(sentences).casefold())


def _title(thread: Thread) -> str:
    return " ".join((thread.title or "").casefold().split())


def _has_own_title(thread: Thread) -> bool:
    """The forum's, and not a name that the moderator gave."""
    return bool(thread.title) and thread.key != f"text:{_title(thread)}"
