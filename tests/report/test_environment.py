"""A board's own templates."""

from pathlib import Path

import pytest

from pbp.model.errors import PbpError
from pbp.report.environment import environment
from pbp.report.render import render
from tests.report.audits import fight, saying


@pytest.fixture
def own(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path

    return write


def test_a_template_cannot_lose_the_frame_or_the_escaping(own):
    folder = own("bbcode/reply.txt", "Hear ye! {{ report.mistakes[0].quote }}", "utf-8-sig")
    assert render(saying("[roll]"), "bbcode", templates=folder).splitlines()[:3] == [
        "Combat audit: Hear ye! ［roll］",
        "",
        "End of combat audit (pbp)",
    ]


def test_a_template_can_change_one_block_and_leave_other_formats_alone(own):
    folder = own("bbcode/reply.txt", '{% extends "pbp/bbcode/reply.txt" %}{% block move %}Gaia keep you.{% endblock %}')
    reply = render(fight(), "bbcode", templates=folder)
    assert "Carry-over is 2" in reply and "Gaia keep you." in reply and "Waiting for" not in reply
    assert render(fight(), "text", templates=folder) == render(fight(), "text")


@pytest.mark.parametrize("fault", ["{% if %}", "{{ report.verdikt }}", "{{ 1 / 0 }}", '{% include "gone.txt" %}'])
@pytest.mark.parametrize(("format", "name"), [("markdown", "markdown/reply.md"), ("text", "text/report.txt")])
def test_a_fault_names_the_file_and_line(own, fault, format, name):
    with pytest.raises(PbpError, match=r"(reply\.md|report\.txt), line 2: "):
        render(fight(), format, templates=own(name, f"fine\n{fault}"))


def test_a_template_in_another_encoding_reads_the_same(own):
    assert "Voilà" in render(fight(), "bbcode", templates=own("bbcode/reply.txt", "Voilà", "utf-16"))


def test_a_missing_folder(tmp_path):
    with pytest.raises(PbpError, match="no templates folder"):
        render(fight(), "text", templates=tmp_path / "gone")


def test_html_is_escaped(own):
    assert environment(own("html/x.html", "{{ x }}")).get_template("html/x.html").render(x="<b>") == "&lt;b&gt;"


def test_the_documented_example(own):
    page = (Path(__file__).parents[2] / "docs" / "replies.md").read_text(encoding="utf-8")
    reply = render(fight(), "bbcode", templates=own("bbcode/reply.txt", page.split("```jinja\n")[1].split("```")[0]))
    assert reply.index("Waiting for") < reply.index("Den Mother") < reply.index("End of combat audit")
