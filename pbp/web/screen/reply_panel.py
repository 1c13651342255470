"""The reply's panel on a fight's screen, and what is new there since the last reply."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from flask import request
from markdown_it import MarkdownIt
from markupsafe import Markup

from pbp.archive.record import StoredFight
from pbp.model.audit import Audit
from pbp.model.errors import PbpError
from pbp.model.thread import Thread
from pbp.replies.coverage import digest
from pbp.replies.history import POSTED, History, PastReply
from pbp.replies.ledger import PageReply, ReplyLedger, empty_ledger, ledger_path, shared_ledger
from pbp.replies.news import News, news_of
from pbp.replies.said import Covered, Present
from pbp.report.doubts import unconfirmed_names
from pbp.report.wording import listed
from pbp.watch.stale_replies import refresh_outbox
from pbp.web.desk import desk

# The preview is of pbp's own reply, in which players' words are escaped. Even so, it can hold no HTML, link or picture.
_MARKDOWN = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])


@dataclass(frozen=True, slots=True)
class Wording:
    """The reply in one format."""

    name: str
    parts: list[str]
    covered: Covered


@dataclass(frozen=True, slots=True)
class ReplyPanel:
    """What web/reply.html and web/news.html show."""

    news: News
    wordings: tuple[Wording, Wording]  # the forum's own first
    previews: list[Markup]  # of each part of the Markdown
    full: bool
    since: int | None  # if the moderator has chosen where it starts
    unconfirmed: str  # those whose health it leaves to the Storyteller
    posted: list[PastReply]
    copied: PastReply | None  # an earlier reply than this, which may have been posted since the thread was read
    waiting: int  # in the outbox
    trouble: str
    missing_pages: list[tuple[int, str]]

    @property
    def first_new(self) -> int:
        return self.since or min(self.news.new, default=self.news.reach or 1)


def reply_panel(record: StoredFight, audit: Audit) -> ReplyPanel:
    full, since = bool(request.args.get("full", type=int)), request.args.get("since", type=int)
    since = None if since is None else min(max(since, 1), len(audit.posts))
    present = Present(audit, record)
    history, trouble = _history(record, present)
    news = news_of(audit, present, history.said(), record.board, since)
    bbcode, markdown = (_wording(news, name, full) for name in ("BBCode", "Markdown"))
    latest = next((each for each in reversed(history.replies) if each.where != "outbox"), None)
    outdated = latest and latest.where == "copied" and not since and latest.covered.posts != news.covered.posts
    return ReplyPanel(
        news=news,
        wordings=(markdown, bbcode) if audit.thread.site == "reddit" else (bbcode, markdown),
        previews=list(map(_preview, markdown.parts)),
        full=full,
        since=since,
        unconfirmed="" if full else listed(unconfirmed_names(audit)),
        posted=[each for each in history.replies if each.where in POSTED],
        copied=latest if outdated else None,
        waiting=sum(each.where == "outbox" for each in history.replies),
        trouble=trouble,
        missing_pages=_missing_pages(audit.thread),
    )


@contextmanager
def ledger_of(key: str, *, reading: bool = False) -> Iterator[ReplyLedger]:
    """The record that holds the fight's replies. Reading makes no file."""
    archive = desk().archive_path(key)
    with empty_ledger() if reading and not ledger_path(archive).exists() else shared_ledger(archive) as ledger:
        yield ledger


def keep_reply(key: str, covered: Covered, *, posted: bool) -> None:
    with ledger_of(key) as ledger:
        ledger.keep(
            PageReply(digest(str(covered))[:16], key, time.time(), "marked" if posted else "copied", str(covered))
        )


def _missing_pages(thread: Thread) -> list[tuple[int, str]]:
    """The number and address of each of a board's pages that this copy lacks, or lacks some of."""
    if thread.complete or thread.site != "proboards" or not (thread.url and thread.pages):
        return []
    held, last = Counter(post.page for post in thread.posts), thread.pages
    size = thread.page_size or max(held.values())
    on_last = (thread.total or 0) - size * (last - 1)
    lacking = (page for page in range(1, last + 1) if held[page] < (size if page < last else max(on_last, 1)))
    return [(page, f"{thread.url}?page={page}") for page in lacking]


def _history(record: StoredFight, present: Present) -> tuple[History, str]:
    """A record that cannot be used leaves the replies that the thread shows, and the reason."""
    settings = desk().settings()

    def history(ledger: ReplyLedger) -> History:
        return History(present, record.board, ledger, settings.outbox, record.keys)

    try:
        with ledger_of(record.key, reading=True) as ledger:
            refresh_outbox(settings, ledger, record)
            return history(ledger), ""
    except PbpError as error:
        with empty_ledger() as ledger:
            return history(ledger), str(error)


def _wording(news: News, name: str, full: bool) -> Wording:
    parts = news.parts(name.lower(), full=full, templates=desk().settings().templates)
    return Wording(name, parts, news.covered_by(parts))


def _preview(markdown: str) -> Markup:
    tokens = _MARKDOWN.parse(markdown)
    for token in tokens:
        token.attrs.pop("style", None)  # a table's alignment, which the page's policy would refuse
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
