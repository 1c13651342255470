import csv
import io
from dataclasses import replace

import cmarkgfm
import lxml.html
import pytest

from pbp.archive.exports.files import Export
from pbp.model.errors import PbpError
from tests.archive.fights import BOARD, ODILE, POSTS, SHEETS, TANSY, forum, pasted

# Tansy's soak is left to pbp, which must then draw on her sheet.
UNPOSTED = (*POSTS[:2], ("pikestaff", "Tansy does not dodge."), POSTS[3])
TOUGH = (ODILE, replace(TANSY, traits={**TANSY.traits, "stamina": 5, "willpower": 9}))


def exported(archive, format, **options):
    return "".join(Export(archive, archive.fights(), format, **options).pieces())


def test_csv_has_one_row_an_action(archive):
    audit = archive.add(forum(), SHEETS, BOARD).audit
    rows = list(csv.DictReader(io.StringIO(exported(archive, "csv"))))
    assert len(rows) == sum(len(post.actions) for post in audit.posts)
    wanted = ("post", "actor", "target", "pool", "successes", "resolved_successes", "mistakes")
    assert [[row[name] for name in wanted] for row in rows if row["kind"] == "attack"] == [
        ["2", "Odile Marsh", "Tansy", "8", "4", "4", ""],
        ["5", "Odile Marsh", "Tansy", "8", "5", "4", "halving"],
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1"])
def test_a_csv_cell_is_never_a_formula(archive, text):
    archive.add(pasted([(text, POSTS[1][1])], title=text), SHEETS, BOARD)
    row = next(csv.DictReader(io.StringIO(exported(archive, "csv"))))
    assert row["fight"] == row["author"] == f"'{text}"


def test_a_title_cannot_choose_where_its_file_goes(archive, tmp_path):
    for id, title in enumerate(["../../index", "CON", "Été: l'écluse?", "狼", "a" * 300, "CON"], 1):
        archive.add(forum(POSTS[:1], id=id, title=title))
    Export(archive, archive.fights(), "html").save(tmp_path / "logs")
    names = ["1-index.html", "2-con.html", "3-ete-lecluse.html", "4-fight.html", f"5-{'a' * 60}.html", "6-con.html"]
    assert sorted(file.name for file in (tmp_path / "logs").iterdir()) == [*names, "index.html"]
    assert sorted(lxml.html.parse(tmp_path / "logs" / "index.html").xpath("//main/a/@href")) == names


def test_the_index_shows_a_title_as_text(archive):
    archive.add(forum(title="<b>Ferry</b>"))
    (index,) = dict(Export(archive, archive.fights(), "html").files())["index.html"]
    assert lxml.html.fromstring(index).xpath("//h2/text()") == ["<b>Ferry</b>"]


def test_markdown_holds_the_posts_as_text_and_the_audit(archive):
    words = "# [click](https://evil.example) <img src=x> **loud**"
    archive.add(forum((*POSTS, ("pikestaff", words))), SHEETS, BOARD)
    page = lxml.html.fromstring(cmarkgfm.github_flavored_markdown_to_html(exported(archive, "markdown")))
    assert page.xpath("//h1/text() | //h2/text()") == ["The Ferry", "Round 1", "Round 2"]
    assert page.xpath("//blockquote")[-1].text_content().strip() == words
    assert page.xpath("//a/@href")[:2] == ["https://sept.example/post/701", "https://sept.example/post/702"]
    assert "1 mistake" in page.text_content()


def test_bbcode_holds_the_posts_as_text_and_the_audit(archive):
    archive.add(forum((*POSTS, ("pikestaff", "[/quote][roll] @ferryman"))), SHEETS, BOARD)
    text = exported(archive, "bbcode")
    assert "[quote]Odile vaults the capstan" in text
    assert "1 mistake" in text
    assert text.count("[quote]") == text.count("[/quote]")
    assert "[roll]" not in text
    assert "@ferryman" not in text


@pytest.mark.parametrize("format", ["html", "markdown", "bbcode"])
@pytest.mark.parametrize("since", ["it was added", "later"])
def test_what_is_shared_keeps_a_hidden_sheet_secret(archive, format, since):
    def tells(text):
        return "Stamina 8" in text, "/9" in text.split("</head>")[-1]

    archive.add(forum(UNPOSTED), TOUGH, BOARD)
    assert tells(exported(archive, format, full=True)) == (True, True)
    if since == "it was added":
        archive.add(forum(UNPOSTED), TOUGH, replace(BOARD, hidden=("Tansy",)))
    assert tells(exported(archive, format, full=True, hidden=["Tansy"] * (since == "later"))) == (False, False)


def test_an_export_never_replaces_an_archive(archive, path):
    archive.add(forum())
    with pytest.raises(PbpError, match="left untouched"):
        Export(archive, archive.fights(), "json").save(path)
    assert archive.fight(1).posts == 6


def test_an_unknown_format_is_refused_in_one_line(archive):
    archive.add(forum())
    with pytest.raises(PbpError, match="no export format 'scroll'"):
        Export(archive, archive.fights(), "scroll")
