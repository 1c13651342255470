import pytest

from parsers.forums.reddit.links import ShareLink, ThreadLink, is_reddit, read_link
from pbp.model.errors import PbpError


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("https://www.reddit.com/r/caern/comments/abc12/the_quarry/", ThreadLink("abc12")),
        ("http://OLD.Reddit.com/r/caern/comments/ABC12?sort=new#top", ThreadLink("abc12")),
        ("https://reddit.com/r/caern/comments/abc12/the_quarry/.json", ThreadLink("abc12")),
        ("https://reddit.com/comments/abc12.json", ThreadLink("abc12")),
        ("https://redd.it/abc12", ThreadLink("abc12")),
        ("https://www.reddit.com/user/thornback/comments/abc12/%E7%8B%BC/", ThreadLink("abc12")),
        ("https://www.reddit.com/r/caern/comments/abc12/the_quarry/k9/?context=3", ThreadLink("abc12", "k9")),
        ("https://sh.reddit.com/r/caern/comments/abc12/comment/0123456789xyz/", ThreadLink("abc12", "0123456789xyz")),
        ("https://www.reddit.com/r/caern/comments/abc12/s/k9", ThreadLink("abc12", "k9")),
        (" https://www.reddit.com/r/caern/s/AbC9/ ", ShareLink("/r/caern/s/AbC9")),
        (ThreadLink("abc12", "k9").url, ThreadLink("abc12", "k9")),
    ],
)
def test_links(url, link):
    assert read_link(url) == link


@pytest.mark.parametrize(
    "start",
    [
        "https://reddit.com.example",
        "https://notreddit.example",
        "https://www.reddit.com@forum.example",
        "https://forum.example\\@www.reddit.com",
        "https://forum.example/www.reddit.com",
        "https://www.reddit.com:8443",
        "ftp://www.reddit.com",
        "https://[broken",
    ],
)
def test_another_host_is_refused(start):
    url = f"{start}/r/caern/s/AbC9"
    assert not is_reddit(url)
    with pytest.raises(PbpError, match=r"not on reddit\.com"):
        read_link(url)


@pytest.mark.parametrize("path", ["/", "/r/caern/", "/abc12", "/r/caern/s/../../api/v1/me", "/comments/a%2Fb"])
def test_another_page_of_reddit_is_refused(path):
    with pytest.raises(PbpError, match="not a Reddit post or comment"):
        read_link(f"https://www.reddit.com{path}")
