"""The reply's panel on a fight's screen."""

from dataclasses import dataclass
from pathlib import Path

from flask import request
from markdown_it import MarkdownIt
from markupsafe import Markup

from pbp.archive.record import Record
from pbp.model.audit import Audit
from pbp.model.thread import REPLY_CLOSES
from pbp.report.doubts import unconfirmed_names
from pbp.report.render import reply_parts
from pbp.report.wording import listed
from pbp.web.desk import desk

# The preview is of pbp's own reply, in which players' words are escaped. Even so, it can hold no HTML, link or picture.
_MARKDOWN = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])


@dataclass(frozen=True, slots=True)
class Reply:
    bbcode: list[str]
    markdown: list[str]
    preview: Markup
    full: bool
    unconfirmed: str  # those whose health it leaves to the Storyteller


def reply_panel(record: Record, audit: Audit) -> dict[str, object]:
    """What web/reply.html needs."""
    full = bool(request.args.get("full", type=int))
    return {
        "reply": reply_to(audit, desk().settings().templates, full=full),
        "after_last_reply": after_last_reply(audit),
    }


def reply_to(audit: Audit, templates: Path | None, *, full: bool) -> Reply:
    bbcode, markdown = (reply_parts(audit, format, full=full, templates=templates) for format in ("bbcode", "markdown"))
    preview = Markup("<hr>".join(map(_preview, markdown)))
    return Reply(bbcode, markdown, preview, full, "" if full else listed(unconfirmed_names(audit)))


def _preview(markdown: str) -> str:
    tokens = _MARKDOWN.parse(markdown)
    for token in tokens:
        token.attrs.pop("style", None)  # a table's alignment, which the page's policy would refuse
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def after_last_reply(audit: Audit) -> int | None:
    """The first post since an audit was last posted in the thread."""
    posts = audit.thread.posts
    last = max((post.number for post in posts if REPLY_CLOSES in post.text), default=None)
    return last + 1 if last and last < len(posts) else None
