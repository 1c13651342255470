import re
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[2].joinpath("docs", "players.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("post", re.findall(r"```text\n(.*?)```", GUIDE, re.DOTALL))
def test_each_sample_post_is_read_and_right(wenna_posts, post):
    audit = wenna_posts(post, "rolled" if "diff" in post else "diceless")
    assert (len(audit.posts[1].actions), audit.findings) == (post.count("\n"), ())


@pytest.mark.parametrize("phrase", re.findall(r"^\| .* \| `(.*)` \|$", GUIDE, re.MULTILINE))
def test_each_phrase_is_understood(wenna_posts, phrase):
    audit = wenna_posts(phrase)
    assert ([line.zone for line in audit.posts[1].lines], audit.mistakes) == (["mechanics"], ())
