"""Character sheets given on the page. They are kept as text, and read afresh for each audit."""

from parsers.decoding import decode
from parsers.forums.reading import parse_thread
from pbp.model.board import Vocabulary
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.sheet_files import sheets_from
from pbp.web.memory import SheetText

PASTED = "The pasted text"


def sheet_texts(name: str, data: bytes, vocabulary: Vocabulary) -> list[SheetText]:
    """What to keep of one document. PbpError if it holds no sheet."""
    if any(sheet.name == PASTED for sheet in sheets_from(name, data, vocabulary)):
        raise PbpError('That sheet names no character. Put a line such as "Name: Wren Oakes" at its top.')
    try:
        thread = parse_thread([(name, data)])
    except PbpError:  # TOML need not pass for a thread
        thread = None
    if thread is None or thread.site == "text":
        return [SheetText(name=name, text=decode(data, name))]
    # Of a saved page, only the posts with sheets: the rest is bulk, and may hold the visitor's form token.
    posts = (SheetText(name=name, text=f"=== {post.author}\n{post.text}") for post in thread.posts)
    return [post for post in posts if read_sheets(post, vocabulary)]


def read_sheets(kept: SheetText, vocabulary: Vocabulary) -> tuple[Sheet, ...]:
    """Text that can no longer be read gives none. The page says so, where it lists the sheets."""
    try:
        return sheets_from(kept.name, kept.text.encode(), vocabulary)
    except PbpError:
        return ()
