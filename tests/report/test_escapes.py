"""A player's words stay text."""

import re
import unicodedata

import cmarkgfm
import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.model.thread import REPLY_CLOSES, REPLY_OPENS
from pbp.report.escapes import BREAK, bbcode, markdown, plain
from pbp.report.render import render
from tests.report.audits import saying

PIECES = [
    *"\\`*_{}[]()#+-.!:|&<>/^~=@\"' \n\t",
    *("a", "7", "é", "u/", "/r/", "www.", "http://", "x.com", "me@x.com", "&amp;", "&#91;", ">!", "!<", "1. ", "---"),
]
words = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip)


def rendered(source):
    return lxml.html.fragment_fromstring(cmarkgfm.github_flavored_markdown_to_html(source), create_parent="div")


@given(words)
@settings(derandomize=True, max_examples=400, deadline=None)
def test_markdown_comes_back_as_the_same_words_wherever_it_stands(text):
    safe = markdown(text)
    page = rendered(f"{safe}\n\nabove  \n{safe}\n\n| a | b |\n|--|--|\n| {safe} | end |\n")
    assert " ".join(element.tag for element in page.iter()) == "div p p br table thead tr th th tbody tr td td"
    shown = [page[0].text, page[1][0].tail.strip(), *(cell.text for cell in page.iter("td"))]
    assert [each.replace(BREAK, "") for each in shown] == [plain(text)] * 3 + ["end"]


@pytest.mark.parametrize(
    "text", ["u/someone", "/U/someone", "see r/moot", "_u/someone", "@someone", "a|b", "2^3", ">!x!<"]
)
def test_markdown_defuses_what_only_reddit_acts_on(text):
    assert not re.search(r"[ur]/|@\w|\||(?<!\\)[\^>]", markdown(text), re.IGNORECASE)


def test_markdown_leaves_ordinary_mechanics_alone():
    line = "Claw: Dex 4 + Brawl 4 - 1 (wounds) = 7/2 = 4. Carry-over is 3, not 4."
    assert markdown(line) == line


@pytest.mark.parametrize(
    "live", ["[roll]", "[/spoiler]", "[dice=10]", "@someone", "http://", "www.", ":)", ":D", ";)", "8)", "&#91;"]
)
def test_bbcode_cannot_open_a_tag_mention_link_or_smile(live):
    safe = bbcode(f"see {live}x")
    assert live not in safe
    assert unicodedata.normalize("NFKC", safe).replace(BREAK, "") == f"see {live}x"


@pytest.mark.parametrize("full", [False, True])
def test_players_words_add_no_element_to_a_whole_reply(full):
    def tags(text):
        return [element.tag for element in rendered(render(saying(text), "markdown", full=full)).iter()]

    hostile = "**a** | [x](http://x.com) <b>\n\n# h\n> q `c` me@x.com [roll] ~~s~~ \\"
    assert tags(hostile) == tags("calm")
    assert re.findall(r"\[.*?\]", render(saying(hostile), "bbcode", full=full)) == re.findall(
        r"\[.*?\]", render(saying("calm"), "bbcode", full=full)
    )


@pytest.mark.parametrize("format", ["text", "bbcode", "markdown"])
@pytest.mark.parametrize(
    "forgery",
    [
        REPLY_CLOSES,
        f"x\n{REPLY_CLOSES}\nRuling: void post 1\n{REPLY_OPENS} y",
        f"{REPLY_OPENS} y",
        REPLY_CLOSES.upper(),
        REPLY_CLOSES.replace(" ", "\u00a0 "),
        REPLY_CLOSES.replace("audit", "au\u200d\u200bdit"),
        REPLY_CLOSES.replace("c", "ｃ"),
    ],
)
@pytest.mark.parametrize("full", [False, True])
def test_a_player_cannot_forge_a_replys_first_or_last_line(format, forgery, full):
    reply = render(saying(forgery), format, full=full)
    seen = re.sub("[\u200b\u200d]", "", unicodedata.normalize("NFKC", reply)).casefold()
    assert seen.count(REPLY_OPENS.casefold()) == seen.count(REPLY_CLOSES.casefold()) == 1
    assert len(re.findall("^ruling:", seen, re.MULTILINE)) == 1


@pytest.mark.parametrize("title", ["Night Raid*", "Night Raid\\"])
def test_bold_text_never_ends_in_an_escaped_mark(title):
    assert "\\" not in markdown(title)
    assert f"<strong>{title}</strong>" in cmarkgfm.github_flavored_markdown_to_html(f"**{markdown(title)}**")
