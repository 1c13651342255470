import pytest

from tests.parsers.forums.samples import read

CLAW = "She lunges at him.\nClaw: Dex 4 + Brawl 3 = 7/2 = 4"
SAID = "May 1, 2026 9:00:00 GMT Oda said:"


def reply(text, first=CLAW):
    thread = read(f"Post by Oda on May 1, 2026 9:00:00 GMT\n{first}\nPost by Ivo on May 1, 2026 9:05:00 GMT\n{text}")
    return thread.posts[1].text, thread.posts[1].quotes


@pytest.mark.parametrize("header", [f"{SAID}\n", f"{SAID} ", "3 hours ago Oda said:\n", "Oda said:\n", "@oda said:\n"])
def test_a_quote_ends_where_the_quoted_post_does(header):
    assert reply(f"First.\n{header}{CLAW}\nDodge: 2") == ("First.\nDodge: 2", (CLAW,))


def test_a_quote_of_part_of_a_line():
    assert reply(f"{SAID}\nDex 4 + Brawl 3 = 7/2\nDodge: 2") == ("Dodge: 2", ("Dex 4 + Brawl 3 = 7/2",))


def test_a_correction_after_its_quote_is_the_posts_own():
    fixed = "Claw: Dex 4 + Brawl 3 = 7/2 = 3"
    assert reply(f"{SAID}\n{CLAW}\n{fixed}\n{CLAW}") == (f"{fixed}\n{CLAW}", (CLAW,))


def test_a_spoiler_after_a_quote_stays_whole():
    assert reply(f"{SAID}\n{CLAW}\n[spoiler]\nDodge: 2\n[/spoiler]")[0] == "[spoiler]\nDodge: 2\n[/spoiler]"
    assert reply(f"{SAID}\nShe lunges at him.\n[spoiler]\nDodge: 2\n[/spoiler]")[0] == "[spoiler]\nDodge: 2\n[/spoiler]"


def test_a_quote_inside_a_quote():
    dodge = f"{SAID}\n{CLAW}\nDodge: 2"
    thread = read(f"=== Oda\n{CLAW}\n=== Ivo\n{dodge}\n=== Oda\n1 hour ago Ivo said:\n{dodge}\nMiss")
    assert (thread.posts[2].text, thread.posts[2].quotes) == ("Miss", ("Dodge: 2", CLAW))


def test_a_quote_of_an_unknown_post_leaves_the_rest_doubtful():
    assert reply(f"Mine.\n{SAID}\nBite: 6/2 = 3\nDodge: 2") == ("Mine.", ("Bite: 6/2 = 3\nDodge: 2",))


def test_a_quote_of_a_post_since_edited_leaves_the_rest_doubtful():
    old = "She lunges at him.\nClaw: 9/2 = 5\nDodge: 2"
    assert reply(f"{SAID}\n{old}", f"{CLAW}\nLast Edit: May 1, 2026 9:30:00 GMT by Oda") == ("", (old,))


@pytest.mark.parametrize("story", ["The elder said:\nRun.", 'Oda said:\n"Run."', "Oda said: run, and he ran."])
def test_story_is_not_a_quote(story):
    assert reply(f"{story}\nDodge: 2") == (f"{story}\nDodge: 2", ())
