"""A saved page as an lxml tree, with nothing lost on the way."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeAlias, cast

from lxml import etree

from parsers.decoding import clean

Element: TypeAlias = etree._Element

_END_MARK = "pbp-end-of-file"
_PAGE_END = re.compile(r"</(?:html|body|HTML|BODY)\s*>")
_NEXT_PAGE = re.compile(r"</(?:html|HTML)>\s*+(?=<(?i:!doctype|html))")
_XML_NAME = re.compile(r"[a-z][a-z0-9_-]*")


def split_pages(html: str) -> list[str]:
    """The pages in a text: several, if files were joined end to end."""
    return _NEXT_PAGE.split(html)


@contextmanager
def parsed(html: str) -> Iterator[Element]:
    # libxml2 drops whatever follows </html>, and a forum's own header can hold one.
    data = f"{_PAGE_END.sub('', html)}\"'><{_END_MARK}>".encode()
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = cast(Element | None, etree.fromstring(data, parser))
    if root is not None and ends_inside(root):
        yield root
        return
    # It also stops building, with no error, at a depth of some hundreds or thousands. Its events go on.
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, target=cast("etree.ParserTarget", _DeepBuilder()))
    # lxml climbs to the root for each element that it lets go of, so a deep tree is slow unless all are held.
    held = list(etree.fromstring(data, parser).iter())
    yield held[0]


def ends_inside(element: Element | None) -> bool:
    """Whether the file ended with this element still open, as it does in a page that was cut off."""
    return element is not None and next(element.iter(_END_MARK), None) is not None


def classes(element: Element) -> list[str]:
    return (element.get("class") or "").split()


def words(element: Element | None) -> str:
    """All the text inside an element, on one line."""
    if element is None:
        return ""
    text = "".join(cast(Iterator[str], element.itertext())) if len(element) else element.text or ""
    return " ".join(clean(text).split())


def with_class(within: Element, *names: str) -> Iterator[Element]:
    wanted = set(names)
    return (element for element in within.iter() if not wanted.isdisjoint(classes(element)))


class _DeepBuilder:
    """A parser target. lxml's own builder takes only what is legal in XML, and a page may hold anything."""

    def __init__(self) -> None:
        self._builder = etree.TreeBuilder()
        self._builder.start("page", {})
        self._open = ["page"]

    def start(self, tag: str, attrib: Mapping[str, str]) -> None:
        self._open.append(tag if _XML_NAME.fullmatch(tag) else "span")
        self._builder.start(self._open[-1], {key: _legal(attrib[key]) for key in attrib if _XML_NAME.fullmatch(key)})

    def end(self, tag: str) -> None:
        if len(self._open) > 1:
            self._builder.end(self._open.pop())

    def data(self, data: str) -> None:
        self._builder.data(_legal(data))

    def close(self) -> Element:
        while self._open:
            self._builder.end(self._open.pop())
        return self._builder.close()


def _legal(text: str) -> str:
    return clean(text).replace("\ufffe", "").replace("\uffff", "")
