"""The audit view: one fight, and drafts checked against it."""

from dataclasses import replace

from flask import Blueprint, Response, request, url_for

from parsers.decoding import decode
from parsers.markup import plain_text
from pbp.archive.audits import audit_record, hiding, with_cast
from pbp.archive.fights import title_of
from pbp.archive.record import StoredFight, StoredPost, now
from pbp.model.audit import Audit
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.model.thread import MAX_POST_LENGTH, Post
from pbp.report.outline import outline_of
from pbp.report.summary import summary_of
from pbp.report.unhidden import hidden_warnings
from pbp.web.decisions import rulings
from pbp.web.desk import DEMO, desk, fight_asked_for
from pbp.web.forms.fields import FieldError
from pbp.web.hidden_names import elsewhere
from pbp.web.responses import page
from pbp.web.rule_book import RuleBook
from pbp.web.screen.archive_panel import archive_panel
from pbp.web.screen.marks import VERDICT_OF_LEVEL
from pbp.web.screen.posts import POSTS_A_PAGE, page_of, shown_posts, voices
from pbp.web.screen.reply_panel import reply_panel
from pbp.web.screen.review import review_of

routes = Blueprint("fight", __name__, url_prefix="/fight")


@routes.get("")
def show() -> Response:
    record = fight_asked_for()
    last = len(record.entries)
    hidden = desk().hidden(record.key)
    audit = hiding(record, hidden)
    absent = elsewhere(hidden, audit)
    panel = reply_panel(record, audit)
    since, full = request.args.get("since"), request.args.get("full")  # the reply's
    current = page_of(_number("post", panel.first_new, last))
    posts = [audited for audited in audit.posts if page_of(audited.post.number) == current]
    kept = rulings.kept_rulings(record.rulings, audit)

    def link_to(number: int) -> str:
        if page_of(number) == current:
            return f"#post-{number}"
        return url_for(".show", key=record.key, since=since, full=full, post=number, _anchor=f"post-{number}")

    return page(
        "fight",
        **_telling(record, audit),
        title=title_of(record),
        is_demo=record.key == DEMO,
        archived=archive_panel(record),
        hidden_warnings=hidden_warnings([audit], [name for name in hidden if name not in absent]),
        hidden_elsewhere=absent,
        posts=shown_posts(audit, posts, kept),
        made=kept,
        review=review_of(record, audit, panel.news.given),
        naming=rulings.naming,
        leaving=rulings.leaving,
        voices=voices(audit, _on_file(record)),
        page_starts=range(1, last + 1, POSTS_A_PAGE),
        link_to=link_to,
        reply=panel,
    )


@routes.post("/draft")
def draft() -> Response:
    record = fight_asked_for()
    post = _draft_after(record, request.form.get("author", ""), request.form.get("text", ""))
    # Under the rules that the fight was found to use, whatever the draft looks like.
    board = replace(record.board, rules=record.audit.rules)
    drafted = replace(
        with_cast(record, _on_file(record)), board=board, entries=(*record.entries, StoredPost(post, now()))
    )
    audit = replace(audit_record(drafted), since=post.number)
    return page("draft", **_telling(record, audit), shown=shown_posts(audit, audit.posts[-1:])[0])


def _telling(record: StoredFight, audit: Audit) -> dict[str, object]:
    """What the templates need to tell any audit of this fight."""
    return {
        "record": record,
        "audit": audit,
        "report": outline_of(audit, summary_of(audit)),
        "rules": RuleBook(record),
        "verdict_of_level": VERDICT_OF_LEVEL,
    }


def _on_file(record: StoredFight) -> tuple[Sheet, ...]:
    """A draft may bring in a character who has not fought yet. A sheet that cannot be read is Your board's to tell."""
    try:
        return () if record.key == DEMO else desk().sheets()
    except PbpError:
        return ()


def _number(name: str, default: int, last: int) -> int:
    return min(max(request.args.get(name, default, type=int), 1), last)


def _draft_after(record: StoredFight, author: str, typed: str) -> Post:
    if not typed.strip():
        raise PbpError("The draft is empty. Type the post as you would on the forum.")
    if len(typed) > MAX_POST_LENGTH:
        raise PbpError(f"A post can have up to {MAX_POST_LENGTH:,} characters. Check it in parts.")
    text, quotes = plain_text(decode(typed.encode(), "The draft"))
    posts, author = record.thread.posts, " ".join(author.split())
    if not author:
        raise FieldError("author", "Choose who posts it, so that pbp knows whom “I” means.")
    same = next((post for post in reversed(posts) if post.author.casefold() == author.casefold()), Post(author, ""))
    return Post(same.author, text, len(posts) + 1, login=same.login, guest=same.guest, quotes=quotes)
