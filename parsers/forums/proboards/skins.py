"""A page read by a board's own CSS selectors: a ProBoards skin, or another forum altogether."""

import hashlib
import re
from dataclasses import asdict, replace
from datetime import datetime
from urllib.parse import urlsplit

import soupsieve
from bs4 import BeautifulSoup, Tag

from parsers.decoding import clean
from parsers.forums.copies.merge import Copy
from parsers.forums.copies.places import check_count
from parsers.forums.dates import any_date, from_epoch, from_iso, read_date
from parsers.forums.html_text import typed_form
from parsers.forums.html_tree import Element, parsed
from parsers.forums.post_text import own_words
from parsers.forums.proboards.facts import Facts, check_is_thread, proboards_copy, read_facts
from pbp.model.errors import PbpError
from pbp.model.skin import Skin
from pbp.model.thread import Post, Thread

_NUMBER = re.compile(r"[0-9]{1,15}")
_FACES = re.compile(r"[\d\s,\[\]()]+")
_PAGE_PART = re.compile(r"/page[-/]?\d+/?$|[?&](?:page|start|sid)=[^&]*")
_WEB_ADDRESS = re.compile(r"https?://[\w.:-]+/[^\s#]*")


def read_skinned_page(
    html: str, root: Element, name: str, skin: Skin, *, fetched_from: str | None = None
) -> Copy | None:
    """None if `skin.post` finds nothing. `root` is the same page, for what ProBoards says of its thread."""
    _check_selectors(skin)
    page = BeautifulSoup(html, "html.parser")
    rows = _rows(page, skin)
    if not rows:
        return None
    check_count(len(rows))
    posts = [_post(row, skin, f"post {place} of {name}") for place, row in enumerate(rows, 1)]
    facts = read_facts(root, fetched_from)
    if not facts.is_proboards:
        return Copy(name, _other_forum(page, posts, skin))
    check_is_thread(facts, set(), name)
    if not all((post.id or "").isdecimal() for post in posts):
        raise PbpError(f'skin.post should match the element of {name} that has an id such as "post-41". Change it.')
    return proboards_copy(name, [_on_proboards(post, facts) for post in posts], facts)


def _check_selectors(skin: Skin) -> None:
    for key, selector in asdict(skin).items():
        try:
            soupsieve.compile(selector or "*")
        except (soupsieve.SelectorSyntaxError, NotImplementedError):
            raise PbpError(f'skin.{key} is not a CSS selector: "{selector}". Correct it in the settings.') from None


def _rows(page: Tag, skin: Skin) -> list[Tag]:
    """Without any that stand inside a post's body, where a player can imitate one."""
    rows: list[Tag] = []
    imitations: set[int] = set()
    for row in page.select(skin.post):
        if id(row) not in imitations:
            rows.append(row)
            body = row.select_one(skin.body)
            imitations.update(map(id, body.select(skin.post)) if body else ())
    return rows


def _post(row: Tag, skin: Skin, where: str) -> Post:
    body = _required(row, "body", skin.body, where).extract()  # so that nothing a player wrote passes for the rest
    byline = _required(row, "author", skin.author, where)
    author = _words(byline)
    posted = _time(row.select_one(skin.date)) if skin.date else None
    text, quotes = own_words(*_typed(body, skin), author=author)
    titles = (str(element.get("title", "")) for element in (byline, *byline.select("[title]")))
    numbers = _NUMBER.findall(str(row.get("id", "")))
    return Post(
        author=author,
        text=text,
        id=numbers[-1] if numbers else _made_up_id(author, posted),
        posted=posted,
        login=next((title[1:] for title in titles if title.startswith("@")), None),
        quotes=quotes,
    )


def _required(row: Tag, key: str, selector: str, where: str) -> Tag:
    found = row.select_one(selector)
    if found is None or (key == "author" and not _words(found)):
        raise PbpError(f'skin.{key}, "{selector}", finds nothing in {where}. Check that setting, and skin.post.')
    return found


def _made_up_id(author: str, posted: datetime | None) -> str | None:
    """The same in every copy, and after an edit."""
    return "p" + hashlib.sha256(f"{author} {posted}".encode()).hexdigest()[:12] if posted else None


def _typed(body: Tag, skin: Skin) -> tuple[str, list[str]]:
    """Quotes and dice are given ProBoards' own classes, so that one writer serves every layout."""
    for quote in body.select(skin.quotes) if skin.quotes else ():
        quote["class"] = "quote"
    for dice in body.select(skin.dice) if skin.dice else ():
        if _FACES.fullmatch(shown := dice.get_text(" ")):
            faces = "".join(f'<span class="vdice-value">{face}</span>' for face in _NUMBER.findall(shown))
            dice.replace_with(BeautifulSoup(faces, "html.parser"))
    with parsed(f'<div id="body">{body.decode_contents()}</div>') as root:
        return typed_form(next(root.iter("div")))


def _time(date: Tag | None) -> datetime | None:
    """An attribute comes first, since scripts rewrite the text in the reader's zone."""
    if date is None:
        return None
    for element in (date, *date.select("*")):
        stamp = element.get("data-timestamp") or element.get("data-time")
        if time := from_epoch(stamp) or from_iso(str(element.get("datetime", ""))):
            return time
    written = any_date().search(f"{date.get('title', '')} {_words(date)}")
    return read_date(written[0]) if written else None


def _on_proboards(post: Post, facts: Facts) -> Post:
    url = f"https://{facts.host}/post/{post.id}" if facts.host else None
    return replace(post, url=url, page=facts.page, guest=post.login is None)


def _other_forum(page: Tag, posts: list[Post], skin: Skin) -> Thread:
    """Nothing counts its posts, so its pages are joined as pasted ones are."""
    links = page.select(skin.pages) if skin.pages else ()
    pages = max((int(number) for link in links if _NUMBER.fullmatch(number := _words(link))), default=None)
    posts[0] = replace(posts[0], after_gap=bool(pages))
    heading = page.select_one("h1") or page.select_one("title")
    own = page.select_one("link[rel=canonical][href]")
    address = _WEB_ADDRESS.match(str(own["href"])) if own else None
    url = _PAGE_PART.sub("", address[0]).rstrip("/") if address else None
    key = f"forum:{urlsplit(url).netloc.lower()}:{url.split('/', 3)[-1].replace(':', '')}" if url else None
    return Thread(tuple(posts), _words(heading) if heading else None, url, key=key, pages=pages)


def _words(element: Tag) -> str:
    return " ".join(clean(element.get_text()).split())
