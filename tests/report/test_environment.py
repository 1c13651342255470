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


EVERY_FIRST_FIELD = """\
{{ report.title }}|{{ report.scope }}|{{ report.incomplete }}|{{ report.part }}|{{ report.tone }}|{{ report.verdict }}
{% for p in report.mistakes + report.notices + report.unchecked %}
{{ p.where }}|{{ p.rule }}|{{ p.quote }}|{{ p.message }}|{{ p.working }}
{% endfor %}
{% for b in report.worked_out + report.working %}
{{ b.where }}|{{ b.result }}|{{ b.steps|length }}
{% endfor %}
{{ report.standings_title }}|{{ report.has_armor }}
{% for r in report.standings[1:] %}
{{ r.name }}|{{ r.form }}|{{ r.health }}|{{ r.rage }}|{{ r.gnosis }}|{{ r.willpower }}|{{ r.armor }}|{{ r.boxes[0] }}
{% endfor %}
{{ (report.wounds + report.waiting)|join("|") }}|{{ report.move }}
"""


@pytest.mark.parametrize("full", [False, True])
def test_a_template_from_before_the_short_reply_says_what_it_said_then(own, full):
    assert render(fight(), "bbcode", full=full, templates=own("bbcode/reply.txt", EVERY_FIRST_FIELD)).splitlines() == [
        "Combat audit: The Salt Barn|posts 1-3 (diceless rules)|||mistakes|"
        "3 figures checked: 1 mistake, 1 notice, 1 point not checked, 1 result worked out",
        "Post 2, Isolde Varga|carry-over|Str 7 + claws 1 + 3 carry = 11/2 = 6|Carry-over is 2, not 3.|"
        "Damage is 7 + 1 + 2 = 10 dice, 5 successes.",
        "Post 3, oxbow|edited-post||This post was edited.|",
        "Post 3, Tobiah Reed|missing-fact|+ 2 totem|I have no rule for this bonus.|",
        "Posts 2-3|Isolde Varga's claw hits Tobiah Reed, who takes 1 aggravated.|3",
        "In round 1|True",
        "Tobiah Reed|Crinos|Injured|4/5|3/3|6/6|2|aggravated",
        "Tobiah Reed: 1 aggravated and 2 bashing. Aggravated heals with time.|"
        "Isolde Varga to defend against Tobiah Reed's bite (dodge: 6 dice).|Still to act in round 1: Tobiah Reed.",
        "",
        "End of combat audit (pbp)",
    ]


@pytest.mark.parametrize("block", ["heading", "findings", "working", "standings", "move"])
@pytest.mark.parametrize(("format", "name"), [("bbcode", "bbcode/reply.txt"), ("markdown", "markdown/reply.md")])
def test_a_template_that_extends_a_block_gets_the_short_reply(own, format, name, block):
    text = f'{{% extends "pbp/{name}" %}}{{% block {block} %}}{{{{ super() }}}}Gaia{{% endblock %}}'
    reply = render(fight(), format, templates=own(name, text))
    assert "Gaia" in reply and reply.replace("Gaia", "").split() == render(fight(), format).split()
