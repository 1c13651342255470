"""The first and last lines of a reply, which no template can change: pbp knows its own replies by them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from pbp.model.audit import Audit
from pbp.model.board import Ruling
from pbp.model.thread import REPLY_CLOSES, REPLY_OPENS

# A link that is safe to leave as it is in any format.
_PLAIN_LINK = re.compile(r"https?://[\w.-]+(:\d+)?/(?:[a-z0-9/.%?=#-]|(?<=[a-z0-9])_++(?=[a-z0-9])|&(?!\S*;))*", re.I)


def framed(body: str, rulings: Iterable[str] = (), remarks: Iterable[str] = ()) -> str:
    """Rulings go after the last line, where they are read when the thread is audited again."""
    return "\n\n".join([f"{REPLY_OPENS} {body.strip()}", *remarks, REPLY_CLOSES, *rulings]) + "\n"


def unposted_lines(audit: Audit, escape: Callable[[str], str]) -> list[str]:
    """A `Ruling:` line for each ruling and each answer that the thread does not have yet."""
    rulings = [_ruling_line(ruling, escape) for ruling in audit.unposted_rulings]
    return rulings + [
        str(replace(each, post=_link(each.post, escape), name=escape(each.name), text=each.text and escape(each.text)))
        for each in audit.unposted_answers
    ]


def _link(post: str, escape: Callable[[str], str]) -> str:
    return post if _PLAIN_LINK.fullmatch(post) else escape(post)


def _ruling_line(ruling: Ruling, escape: Callable[[str], str]) -> str:
    post = f"post {_link(ruling.post, escape)}"
    match ruling.kind:
        case "stands":
            return f"Ruling: {post} stands"
        case "void":
            return f"Ruling: void {post}"
        case "ignores-armor":
            return f"Ruling: {post} ignores armor"
        case "withdraw":
            return f"Ruling: withdraw {post} {escape(ruling.text or '')}"
        case _:
            return f"Ruling: {post} line {ruling.line} reads: {escape(ruling.text or '')}"
