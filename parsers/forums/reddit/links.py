"""Reddit links, taken apart offline. Only the ids in a link are ever used, never its host."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from pbp.model.errors import PbpError

_SHORT_HOST = "redd.it"
_HOSTS = {_SHORT_HOST, "reddit.com"} | {f"{name}.reddit.com" for name in ("www", "old", "new", "np", "m", "sh", "i")}

_FLAGS = re.ASCII | re.IGNORECASE
_PLACE = r"/(?:r|u|user)/[\w-]+"
_SHARE = re.compile(rf"{_PLACE}/s/[a-z0-9]+", _FLAGS)
_THREAD = re.compile(rf"(?:{_PLACE})?/(?:comments|gallery)/([a-z0-9]+)(?:/[^/]*(?:/([a-z0-9]+))?)?", _FLAGS)
_SHORT = re.compile(r"/([a-z0-9]+)", _FLAGS)


@dataclass(frozen=True, slots=True)
class ThreadLink:
    """A post, or with `comment` the scene that starts at that comment. Ids have no `t1_` or `t3_`."""

    post: str
    comment: str | None = None

    @property
    def url(self) -> str:
        return f"https://www.reddit.com/comments/{self.post}/" + (f"_/{self.comment}/" if self.comment else "")


@dataclass(frozen=True, slots=True)
class ShareLink:
    """A link from the Share button. Only Reddit knows where it leads."""

    path: str


def is_reddit(url: str) -> bool:
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return False
    # The whole netloc, so that neither a user name nor a port can dress up another host.
    return parts.scheme in ("http", "https") and parts.netloc.lower() in _HOSTS


def read_link(url: str) -> ThreadLink | ShareLink:
    if not is_reddit(url):
        raise PbpError("That link is not on reddit.com. Copy the address of the post or comment from Reddit.")
    parts = urlsplit(url.strip())
    path = parts.path.rstrip("/")
    if parts.netloc.lower() == _SHORT_HOST and (short := _SHORT.fullmatch(path)):
        return ThreadLink(short[1].lower())
    if _SHARE.fullmatch(path):
        return ShareLink(path)
    if link := link_at(path):
        return link
    raise PbpError(f"{parts.netloc}{path} is not a Reddit post or comment. Open the fight and copy its address.")


def link_at(path: str) -> ThreadLink | None:
    """The post or comment at a path such as /r/sept/comments/POST/title/COMMENT/."""
    found = _THREAD.fullmatch(path.removesuffix(".json").rstrip("/"))
    return ThreadLink(found[1].lower(), found[2] and found[2].lower()) if found else None
