"""The page inside a browser's single-file save."""

import re
from email import message_from_bytes
from html import escape

from parsers.decoding import clean, decode
from pbp.model.errors import PbpError

_LINE_END = re.compile(rb"\r*\n")


def page_in(data: bytes, name: str) -> str:
    """The first HTML part is the page. Any others are frames, such as advertisements."""
    try:
        parts = list(message_from_bytes(_LINE_END.sub(b"\n", data)).walk())
    except RecursionError:
        parts = []
    for part in parts:
        content = part.get_content_type() == "text/html" and part.get_payload(decode=True)
        if isinstance(content, bytes):
            # Chrome leaves scripts out, and with them the forum's own word on which thread this is.
            address = escape(str(part.get("Content-Location", "")))
            return f'{decode(content, name)}<link rel="canonical" href="{clean(address)}">'
    raise PbpError(f"{name} is a web archive with no page in it. Save the thread again, as HTML.")
