"""What a new copy of a thread does to its record: posts are added, edited or marked as gone, and none is dropped."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

from parsers.forums.copies.alignment import side_by_side
from parsers.forums.copies.completeness import seen_together
from parsers.forums.copies.merge import merge_threads
from parsers.forums.copies.preference import is_poorer, preferred, with_dice_of
from parsers.forums.copies.signatures import cut_alike
from parsers.forums.sites import SITES
from pbp.archive.erasures import erase, scrub, scrubbed, without_name, without_title
from pbp.archive.record import StoredFight, StoredPost
from pbp.model.answer import Answer
from pbp.model.board import Ruling
from pbp.model.thread import DELETED, Post, Thread
from pbp.replay.rulings.stored import before_an_edit
from pbp.report.wording import counted

Pairing = tuple[StoredPost | None, StoredPost | None]  # one post, as archived and as it is in the copy


@dataclass(frozen=True, slots=True)
class PostCounts:
    """What a copy did, in posts."""

    new: int = 0
    edited: int = 0
    gone: int = 0
    erased: int = 0

    @property
    def in_words(self) -> str:
        counts = {"added": self.new, "edited": self.edited, "gone": self.gone, "erased": self.erased}
        return ", ".join(f"{counted(n, 'post')} {what}" for what, n in counts.items() if n) or "no new or edited posts"


def tally_between(before: StoredFight, after: StoredFight) -> PostCounts:
    def counts(entries: Sequence[StoredPost]) -> tuple[int, ...]:
        gone = sum(entry.gone and not entry.post.deleted for entry in entries)
        return len(entries), sum(len(e.earlier) for e in entries), gone, sum(e.post.deleted for e in entries)

    return PostCounts(
        *(max(0, now - was) for was, now in zip(counts(before.entries), counts(after.entries), strict=True))
    )


def with_copy(
    record: StoredFight, copy: Thread, seen: datetime, *, live: bool = False, as_new: bool = False
) -> StoredFight:
    """`live` says that the copy was fetched just now, so it cannot be older than the archive's.

    `as_new` says that it holds none of the record's posts, however much they look alike.
    """
    slots = line_up(record.entries, [StoredPost(post, seen) for post in copy.posts], as_new=as_new)
    absent = _lost(slots, copy, live)
    merged = [_seen_again(old, new, live) if old and new else _either(old, new) for old, new in slots]
    record = replace(record, rulings=_followed(record, slots, merged))
    last = max((at for at, (_, new) in enumerate(slots) if new), default=0)
    for place in absent | (set() if live else _passed_over(slots)):
        proved = merged[place].proved_gone or live or (SITES[copy.site].paged and place < last)
        merged[place] = replace(merged[place], gone=True, proved_gone=proved)
    # Only a copy with the latest post can show that the thread has shrunk.
    grown = _laid_out(
        record, copy if live or last == len(slots) - 1 else _no_shorter(copy, record.heading), slots, merged
    )
    if not SITES[copy.site].erases:
        return grown
    # An older copy lacks the last comments too, and must not cost them. The site's count includes deleted ones.
    current = live or (copy.total or 0) >= max(record.heading.total or 0, len(slots))
    grown = _with_deletions(grown, slots, {at for at in absent if current or at < last})
    # As with a comment, only a live copy can show that a removed post has been approved.
    untitled = copy.title == DELETED or (record.heading.title == DELETED and not live)
    return without_title(grown) if untitled else grown


def with_export(record: StoredFight, other: StoredFight, *, as_new: bool = False) -> StoredFight:
    """Two records of one thread as one. Each post keeps the versions of both, unless either has erased it."""
    slots = line_up(record.entries, other.entries, as_new=as_new)
    entries = [_with_versions(old, new) if old and new else _either(old, new) for old, new in slots]
    ours = renumbered(record.rulings, _moves(old for old, _ in slots))
    theirs = renumbered(other.rulings, _moves(new for _, new in slots))
    rulings = tuple(dict.fromkeys((*ours, *theirs)))
    joined = replace(_laid_out(record, _no_shorter(other.thread, record.heading), slots, entries), rulings=rulings)
    aliases = tuple(key for key in dict.fromkeys((*record.aliases, *other.keys)) if key != record.key)
    joined = replace(joined, aliases=aliases, follows=record.follows or other.follows)
    joined = erase(joined, {at for at, slot in enumerate(slots) if any(e and e.post.deleted for e in slot)})
    return without_title(joined) if DELETED in (record.heading.title, other.heading.title) else joined


def filled_from(record: StoredFight, copy: Thread) -> Thread:
    """The copy, with the archive's dice and hidden comments where it lacks them, and without known signatures."""
    kept = {entry.post.id: entry.post for entry in record.entries if entry.post.id and not entry.post.deleted}

    def filled(post: Post) -> Post:
        if (old := kept.get(post.id or "")) is None:
            return post
        return replace(old, number=post.number) if post.unseen else with_dice_of(post, old)

    return replace(copy, posts=tuple(map(filled, cut_alike(record.thread.posts, copy.posts)[1])))


def line_up(old: Sequence[StoredPost], new: Sequence[StoredPost], *, as_new: bool = False) -> list[Pairing]:
    """Every post of either copy, once, in the thread's order."""
    olds, news = cut_alike([entry.post for entry in old], [entry.post for entry in new])
    return [
        (None if o is None else replace(old[o], post=olds[o]), None if n is None else replace(new[n], post=news[n]))
        for o, n in side_by_side(olds, news, as_new=as_new)
    ]


def renumbered(
    rulings: Iterable[Answer | Ruling], moves: Iterable[tuple[int, int | None]]
) -> tuple[Answer | Ruling, ...]:
    """A ruling that names its post by number follows the post to its new one, and is left out if it has none."""
    names = {str(was): now and str(now) for was, now in moves}
    return tuple(replace(kept, post=post) for kept in rulings if (post := names.get(kept.post, kept.post)))


def _moves(entries: Iterable[StoredPost | None]) -> list[tuple[int, int]]:
    """From each entry's own number to its place among all the slots."""
    return [(entry.post.number, number) for number, entry in enumerate(entries, 1) if entry]


def _lost(slots: Sequence[Pairing], copy: Thread, live: bool) -> set[int]:
    """The places of archived posts that `copy` should hold and does not."""
    whole = copy.complete and copy.site != "text"  # pasted text may be any part of its thread
    ends = whole or (live and SITES[copy.site].paged and copy.posts[-1].page == (copy.pages or 0))
    branch = None if live else _lone_branch(copy)
    places: set[int] = set()
    skipped: list[int] = []
    begun = False
    for place, (old, new) in enumerate(slots):
        if new:
            if whole or (begun and not new.post.after_gap and not SITES[copy.site].branching):
                places.update(skipped)
            skipped, begun = [], True
        elif old and not old.post.deleted and not old.post.aside and (branch is None or old.post.parent in branch):
            skipped.append(place)
    return places | set(skipped if ends else ())


def _passed_over(slots: Sequence[Pairing]) -> set[int]:
    """The places of an older copy's posts that fall between two which the archive has seen side by side on a page."""
    archived = [(place, old.post) for place, (old, _) in enumerate(slots) if old and not old.post.aside]
    return {
        place
        for (start, before), (end, after) in pairwise(archived)
        if before.totals and before.page and before.page == after.page and seen_together(before, after)
        for place in range(start + 1, end)
        if (new := slots[place][1]) and new.post.page and not new.post.aside
    }


def _lone_branch(copy: Thread) -> set[str | None] | None:
    """The comments of a branching copy that may be one comment's own page, which leaves the rest out without a sign."""
    opening, *comments = copy.posts
    if not SITES[copy.site].branching or len(copy.posts) >= (copy.total or 0):
        return None
    return {post.id for post in comments} if sum(post.parent == opening.id for post in comments) == 1 else None


def _no_shorter(copy: Thread, heading: Thread) -> Thread:
    total, pages = max(copy.total or 0, heading.total or 0), max(copy.pages or 0, heading.pages or 0)
    return replace(copy, total=total or None, pages=pages or None)


def _either(old: StoredPost | None, new: StoredPost | None) -> StoredPost:
    entry = old or new
    assert entry
    return entry


def _seen_again(old: StoredPost, new: StoredPost, live: bool) -> StoredPost:
    if old.post.deleted:  # a comment that a filter removed can be approved later
        return new if live and not (old.forgotten or new.post.deleted or new.post.unseen) else old
    if new.post.deleted:
        return replace(old, gone=True)
    if old.post.unseen:
        return new
    gone = old.proved_gone and not live
    old = replace(old, gone=gone, proved_gone=gone)
    if new.post.unseen:
        return old
    # Dice that only one of them shows drawn are no edit.
    was = with_dice_of(old.post, new.post)
    now = _filled_in(with_dice_of(scrubbed(new.post) if old.scrubbed else new.post, was), was)
    marked = all(post.id or post.posted for post in (was, new.post)) and was.edited != new.post.edited
    old = replace(old, post=was, seen_unedited=old.seen_unedited or marked)
    if is_poorer(new.post, was, live=live):
        known = not new.post.id or any(now.text == version.text for version in old.versions)
        earlier = old.earlier if known else (replace(new, post=now).versions[-1], *old.earlier)
        return replace(old, post=replace(was, totals=preferred(was, now).totals), earlier=earlier)
    post = preferred(was, now if new.post.id or not was.id else with_dice_of(new.post, was), live=live)
    post = scrubbed(post) if old.scrubbed else post
    if post.text == was.text and (post.quotes == was.quotes or was.pasted):  # a paste's quotes are partly guesses
        return replace(old, post=post)
    return replace(old, post=post, seen=new.seen, earlier=old.versions)


def _filled_in(post: Post, old: Post) -> Post:
    """Keeps what a poorer copy of a post does not show, and the loss of a deleted account's name."""
    nameless = old.author == DELETED
    return replace(
        post,
        author=DELETED if nameless else post.author,
        login=None if nameless or post.author == DELETED else post.login or old.login,
        id=post.id or old.id,
        url=post.url or old.url,
        posted=post.posted or old.posted,
        edited=post.edited or old.edited,
        edited_at=post.edited_at or old.edited_at,
    )


def _with_versions(ours: StoredPost, theirs: StoredPost) -> StoredPost:
    if ours.post.deleted or theirs.post.deleted:
        return replace(ours, forgotten=ours.forgotten or theirs.forgotten)
    other, latest = sorted((theirs, ours), key=lambda entry: entry.seen)
    if is_poorer(latest.post, other.post):
        other, latest = latest, other
    latest = replace(latest, post=preferred(other.post, latest.post))
    known = {"", *(version.text for version in latest.versions)}
    other = replace(other, post=with_dice_of(other.post, latest.post))
    earlier = [*(version for version in other.versions if version.text not in known), *latest.earlier]
    entry = replace(
        latest,
        post=_filled_in(latest.post, other.post),
        earlier=tuple(sorted(earlier, key=lambda version: version.seen)),
        gone=ours.gone or theirs.gone,
        proved_gone=ours.proved_gone or theirs.proved_gone,
    )
    return scrub(entry) if ours.scrubbed or theirs.scrubbed else entry


def _laid_out(
    record: StoredFight, copy: Thread, slots: Sequence[Pairing], entries: Sequence[StoredPost]
) -> StoredFight:
    """The record with these entries, numbered, and with what the two copies lack between them worked out again."""
    last = max((place for place, entry in enumerate(entries) if not entry.gone), default=0)
    known = ((place, entry) for place, entry in enumerate(entries) if slots[place][0])
    older = tuple(e.post for place, e in known if not e.gone or (place > last and not e.proved_gone))
    union = merge_threads(replace(record.heading, posts=older), replace(copy, key=record.key)) if older else copy
    gaps = {_mark(post): post.after_gap for post in union.posts}
    numbered = (
        replace(entry, post=replace(entry.post, number=number, after_gap=gaps.get(_mark(entry.post), False)))
        for number, entry in enumerate(entries, 1)
    )
    old = record.heading
    title = (old.title or union.title) if union.site == "text" or record.renamed else (union.title or old.title)
    heading = replace(union, posts=(), key=old.key, title=title, url=union.url or old.url)
    return replace(record, heading=heading, entries=tuple(numbered))


def _followed(
    record: StoredFight, slots: Sequence[Pairing], merged: Sequence[StoredPost]
) -> tuple[Answer | Ruling, ...]:
    """Its rulings, following their words through an edit, and their posts to a new number or link."""
    posts = [(old.post, now.post) for (old, _), now in zip(slots, merged, strict=True) if old]
    rulings = list(record.rulings)
    for was, now in posts:
        if was.text != now.text:
            rulings = before_an_edit(rulings, record.ruled.posted_rulings if record.ruled else (), was, now)
    links = {was.url: now.url for was, now in posts}
    relinked = (replace(ruling, post=links.get(ruling.post) or ruling.post) for ruling in rulings)
    return renumbered(relinked, _moves(old for old, _ in slots))


def _mark(post: Post) -> Hashable:
    return post.id or (post.author, post.posted, post.text)


def _with_deletions(record: StoredFight, slots: Sequence[Pairing], vanished: set[int]) -> StoredFight:
    placeholders = {at for at, (_, new) in enumerate(slots) if new and new.post.deleted}
    record = erase(record, vanished | placeholders)
    for old, new in slots:
        if old and new and not (new.post.deleted or new.post.unseen) and new.post.author == DELETED != old.post.author:
            record = without_name(record, old.post.author)
    return record
