import json
from dataclasses import replace
from datetime import datetime, timedelta, timezone

import pytest

from pbp.model.audit import AuditedPost, Standing
from pbp.report.json_report import as_json
from pbp.report.render import render
from tests.report.audits import ISOLDE, POSTS, TOBIAH, WHO_SOAKS, fight


def test_the_published_keys():
    data = json.loads(render(fight(), "json"))
    assert (data["schema"], data["rules"]) == (1, "diceless")
    assert data["thread"] == {"title": "The Salt Barn", "url": None, "complete": True, "missing": []}
    assert data["summary"] == {"checked": 3, "mistakes": 1, "notices": 1, "unchecked": 1}
    assert data["posts"][1] == {
        "number": 2, "id": "502", "author": "wickfield", "posted": None, "edited": False, "url": None,
        "text": POSTS[1].text,
        "actions": [{
            "kind": "damage", "actor": ISOLDE, "target": TOBIAH, "quote": "11/2 = 6",
            "stated": {"pool": 11, "difficulty": None, "dice": None, "successes": 6},
            "resolved": {"pool": 10, "successes": 5},
        }],
    }  # fmt: skip
    assert data["findings"][0] == {
        "post": 2, "level": "mistake", "rule": "carry-over", "character": ISOLDE, "stated": 3, "expected": 2,
        "message": "Carry-over is 2, not 3.", "quote": "Str 7 + claws 1 + 3 carry = 11/2 = 6",
        "working": "Damage is 7 + 1 + 2 = 10 dice, 5 successes.", "question": None,
    }  # fmt: skip
    assert data["characters"][TOBIAH] == {
        "form": "crinos", "bashing": 2, "lethal": 0, "aggravated": 1, "armor": 2, "rage": 4, "gnosis": 3,
        "willpower": 6, "condition": "active", "frenzy": None, "unsure": False,
        "boxes": 7, "essence": None, "blood": None, "states": [],
    }  # fmt: skip
    assert data["waiting"] == [{"character": ISOLDE, "for": "defense", "pool": 6, "difficulty": 6}]
    assert (data["round"], data["to_act"]) == (1, [TOBIAH])


def test_a_question_comes_with_the_ruling_for_each_answer():
    (finding,) = as_json(fight(findings=(WHO_SOAKS,)))["findings"]
    assert (finding["level"], finding["rule"]) == ("unchecked", "missing-fact")
    assert finding["question"] == {
        "text": "Who soaks in post 3?",
        "choices": [
            {"label": "Tobiah", "ruling": "Ruling: post 3 line 1 reads: Tobiah soaks 4"},
            {"label": "Nobody", "ruling": "Ruling: void post 3"},
        ],
    }


def test_characters_include_onlookers():
    assert list(as_json(fight(onlookers=(Standing("Odile"),)))["characters"]) == [ISOLDE, TOBIAH, "Odile"]


def test_since_leaves_out_earlier_posts_and_findings():
    data = as_json(fight(since=3))
    assert [post["number"] for post in data["posts"]] == [3]
    assert {finding["post"] for finding in data["findings"]} == {3}


@pytest.mark.parametrize(
    ("zone", "written"), [(timezone(timedelta(hours=-8)), "2010-05-01T05:51:38Z"), (None, "2010-04-30T21:51:38")]
)
def test_a_time_is_utc_if_its_zone_is_known(zone, written):
    post = replace(POSTS[0], posted=datetime(2010, 4, 30, 21, 51, 38, tzinfo=zone))
    assert as_json(fight(posts=(AuditedPost(post),)))["posts"][0]["posted"] == written


def test_explain_adds_the_lines():
    assert as_json(fight(), explain=True)["posts"][1]["lines"][0] == {
        "text": "She lunges.",
        "zone": "story",
        "reading": None,
    }
