"""The short reply."""

import re
from dataclasses import replace

import pytest

from pbp.auditor import audit_thread
from pbp.model.audit import AuditedAction, AuditedPost, Standing, Waiting
from pbp.model.board import Board
from pbp.model.finding import Finding
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, Thread
from pbp.report.render import render
from tests.report.audits import CARRY_OVER, CLAW, ISOLDE, POSTS, TOBIAH, TOTEM, WHO_SOAKS, fight, standing

forums = pytest.mark.parametrize("format", ["bbcode", "markdown"])

REPLY = """\
Combat audit: **The Salt Barn**, posts 1-3 (diceless rules)

**1 mistake to correct. 3 figures checked. 2 points left to the Storyteller.**

### To correct

**Post 2, Isolde Varga**: "Str 7 + claws 1 + 3 carry = 11/2 = 6"<br>
Carry-over is 2, not 3.<br>
Result: Tobiah Reed takes 1 aggravated.

### In round 1

|Character |Form |Health |Rage |Gnosis |Willpower |Armor |
|:--|:--|:--|:-:|:-:|:-:|:-:|
|Isolde Varga |Crinos |□□□□□□□ Unhurt |4/5 |3/3 |6/6 |\\- |
|Tobiah Reed |Crinos |■▨▨□□□□ Injured |4/5 |3/3 |6/6 |2 |

**Waiting for:** Isolde Varga to defend against Tobiah Reed's bite (dodge: 6 dice).

Still to act in round 1: Tobiah Reed.

End of combat audit (pbp)
""".replace("<br>", "  ")


def with_post(number, **changes):
    return tuple(replace(post, **changes) if post.post.number == number else post for post in fight().posts)


def test_the_whole_reply():
    assert render(fight(detected=True), "markdown") == REPLY


@forums
def test_a_doubt_is_counted_and_not_told(format):
    ruled = Finding(1, "notice", "ruling", "Post 2 stands.")
    audit = fight(findings=(TOTEM, WHO_SOAKS, ruled))
    reply = render(audit, format)
    assert "2 points left to the Storyteller" in reply
    assert not re.search("totem|no rule|Who soaks|Ruling|stands|missing-fact", reply)
    assert "For the Storyteller: Who soaks in post 3?" in render(audit, format, full=True)


@forums
def test_unsure_wounds_change_nothing_that_is_said(format):
    def guessing(levels, condition, waiting):
        guess = standing(TOBIAH, lethal=levels, armor=levels, health=str(levels), condition=condition, unsure=True)
        waits = (Waiting(TOBIAH, "defense", levels, 6, ISOLDE), *waiting)
        return fight(standings=(guess,), exchanges=(replace(CLAW, levels=levels),), waiting=waits)

    reply = render(guessing(1, "active", ()), format)
    assert reply == render(guessing(8, "critical", (Waiting(TOBIAH, "raging-up", 5),)), format)
    assert "Storyteller to confirm" in reply and "4/5" in reply and "Carry-over is 2" in reply


@pytest.mark.parametrize(("then", "told"), [(False, True), (True, False)])
def test_a_result_is_told_if_the_wounds_were_sure_when_it_landed(then, told):
    posts = with_post(3, changes=(standing(TOBIAH, unsure=then),))
    audit = fight(findings=(), posts=posts, standings=(standing(TOBIAH, unsure=not then),))
    assert ("takes 1 aggravated" in render(audit, "markdown")) is told


def test_a_blow_with_an_open_question_has_no_result():
    assert "takes 1" not in render(fight(findings=(CARRY_OVER, WHO_SOAKS)), "markdown")


@forums
def test_a_result_is_told_only_if_nobody_posted_it(format):
    posted = with_post(3, actions=(AuditedAction("takes", TOBIAH, None, "takes 1"),))
    rolled = (replace(CLAW, steps=CLAW.steps[:2]),)
    result = "Isolde Varga's claw hits Tobiah Reed, who takes 1 aggravated."
    assert result in render(fight(findings=()), format)
    assert result in render(fight(findings=(), exchanges=rolled), format)
    assert result not in render(fight(findings=(), posts=posted), format)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"exchanges": (replace(CLAW, outcome="missed"),)}, ["Result: the blow misses."]),
        ({"exchanges": (replace(CLAW, levels=0),)}, ["Result: Tobiah Reed takes no damage."]),
        ({"exchanges": (replace(CLAW, outcome="waiting"),)}, []),
        ({"exchanges": (CLAW, replace(CLAW, target="Odile"))}, []),
        ({"findings": (replace(CARRY_OVER, rule="action-count"),)}, []),
        ({"findings": (CARRY_OVER, replace(CARRY_OVER, rule="halving"))}, ["Result: Tobiah Reed takes 1 aggravated."]),
    ],
)
def test_a_slip_has_a_consequence_only_where_it_is_known(changes, said):
    assert re.findall("Result: .*", render(fight(**changes), "bbcode")) == said


@forums
def test_a_line_with_two_slips_is_quoted_once(format):
    reply = render(fight(findings=(CARRY_OVER, replace(CARRY_OVER, message="Strength is 6, not 7."))), format)
    assert [reply.count(words) for words in ("3 carry", "Carry-over is 2", "Strength is 6")] == [1, 1, 1]


def test_a_long_quote_is_cut_around_the_wrong_figure():
    text = f"{'She  circles again and ' * 20}halves 7 to 3 {'and then ' * 30}stops"
    at = text.index("3")
    slip = replace(CARRY_OVER, post=1, quote=text, span=(at, at + 1))
    reply = render(fight(thread=Thread((replace(POSTS[0], text=text),)), findings=(slip,)), "bbcode")
    quote = re.search(r'\[i\]"\.\.\.(.*)\.\.\."', reply)[1]
    assert "halves 7 to 3" in quote and len(quote) < 120


@forums
def test_columns_with_nothing_in_them_are_left_out(format):
    reply = render(fight(standings=(Standing("Odile"),)), format)
    assert "Health" in reply and not re.search("Form|Rage|Gnosis|Willpower|Armor", reply)


def test_a_character_waits_in_one_line_and_the_fallen_do_not_defend():
    bite, fire = Waiting(ISOLDE, "soak", 6, 6, TOBIAH, "bite"), Waiting(ISOLDE, "soak", 3, 6, None, "fire")
    audit = fight(
        waiting=(bite, Waiting(TOBIAH, "defense"), fire, bite), standings=(standing(TOBIAH, condition="dead"),)
    )
    assert re.findall(r"Waiting for:\*\* (.*)", render(audit, "markdown")) == [
        "Isolde Varga to soak Tobiah Reed's bite (twice) and fire."
    ]


def test_earlier_results_are_added_up_with_no_level_lost():
    posts = tuple(Post("oxbow", "", number) for number in range(1, 61))
    blows = tuple(replace(CLAW, post=n, last_post=n, levels=n % 3) for n in range(1, 61))
    audit = fight(thread=Thread(posts), posts=tuple(map(AuditedPost, posts)), findings=(), exchanges=blows)
    reply = render(audit, "markdown")
    assert re.search(r"Posts 1-\d+, \d+ blows added up\*\*: Tobiah Reed takes", reply) and "**Post 60**" in reply
    assert sum(map(int, re.findall(r"takes (\d+) aggravated", reply))) == 60


def pack_fight():
    """Thirty posts by six fighters, who declare their blows and leave the sums to pbp, but for three wrong ones."""
    names = ["Wenna Thorne", "Osk Redwater", "Ilse Marrow", "Corvin Ash", "Maud Tallis", "Brannock Grey"]
    traits = {"strength": 2, "dexterity": 3, "stamina": 4, "wits": 2, "brawl": 3, "dodge": 1}
    points = {"rage": 4, "gnosis": 3, "willpower": 5}
    sheets = [Sheet(name, player=name.split()[1], breed="metis", traits=traits | points) for name in names]
    posts = []
    for turn in range(30):
        (first, player), target = names[turn % 6].split(), names[(turn + 1) % 6].split()[0]
        lines = [f"(({first} does not dodge.))"] if turn else []
        lines += [f"Round {turn // 6 + 1}"] if turn % 6 == 0 else []
        slip = f"{first} claws {target}: Dexterity 4 + Brawl 3 = 7/2 = 3 successes"
        lines.append(slip if turn in (0, 2, 4) else f"(({first} claws {target}.))")
        posts.append(Post(player, "\n".join(lines), turn + 1))
    return audit_thread(Thread(tuple(posts), title="The Long Night at Harrow Ford"), sheets, Board("diceless"))


@forums
def test_a_pack_fight_with_three_slips_takes_under_500_words_markup_included(format):
    audit = pack_fight()
    assert (len(audit.mistakes), len(audit.standings)) == (3, 6)
    assert len(render(audit, format).split()) < 500 < len(render(audit, format, full=True).split())
