import pytest

from parsers.markup import plain_text


@pytest.mark.parametrize(
    "text",
    [
        "[Sword attack: 5 dice]",
        "[7, 2, 9] [7][2][9]",
        "[i dodge] [left claw] [center of the room] [size 3]",
        "[a] claw [b] bite",
        "[*][X][/][ ] Hurt",
        "[Attack pool=8]",
        '[roll range="1-10"] [roll=151]1d10[/roll] [dice=10][rand=4182]',
        "5*3*2 *bites him* ~~4~~",
        "7. claw",
    ],
)
def test_a_players_own_marks_survive(text):
    assert plain_text(text) == (text, ())


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("[B]1[/b]3 and [i]2[/I]", "13 and 2"),
        ("[a] claw [b] bite [b]hard[/b]", "[a] claw [b] bite hard"),
        ('[font color="#900" size="3"]7/2[/font][/ul]', "7/2"),
        ("[color=red]never closed", "never closed"),
        ('[nospaces][googlefont=Open Sans:400][attr="class","x2"]one[break]two[br]three', "one\ntwo\nthree"),
        ("[newclass=.a]width: 480px; [b]x[/b][/newclass]Claw", "Claw"),
        ("[url=https://x.example/?a[]=1]Damage[/url]: 5", "Damage: 5"),
        ('[img]https://x.example/7.png[/img][img src="8.png"]Claw', "Claw"),
        ("[[b]7[/b], 2]", "[7, 2]"),
        ("[sblock=Rolls]a[/sblock]", "[spoiler=Rolls]a[/spoiler]"),
        ("[hider]b[/hider] >!c!<", "[spoiler]b[/spoiler] [spoiler]c[/spoiler]"),
        ('[spoiler title="Round [2]"]a', "[spoiler=Round (2)]a[/spoiler]"),
        ("a[/spoiler][/s][/quote]", "a"),
        ("[strike]a [s]b[/s] c[/strike]", "[s]a b c[/s]"),
        ("[ol][li]claw[/li][li]bite[/li][/ol]", "1. claw\n\n2. bite"),
        ("[list][*]claw[*]bite[/list] [*]", "claw\nbite\n[*]"),
        ("[table]\n[tr]\n[td]Dex[/td]\n[td]4[/td]\n[/tr][tr][td]Str[/td][td]3[/td][/tr][/table]", "Dex | 4\nStr | 3"),
        ("[table][tr][td]picture[/td][td]story\nClaw: 4[/td][/tr][/table]", "picture\nstory\nClaw: 4"),
        ("  Dex\xa0 4\u200b \r\n", "Dex 4"),
    ],
)  # fmt: skip
def test_tags_are_read(typed, plain):
    assert plain_text(typed) == (plain, ())


def test_quotes_nest_and_stand_anywhere():
    typed = 'a [quote author="@x" timestamp="1"]b [quote]c[/quote] d[/quote] e'
    assert plain_text(typed) == ("a\ne", ("b\nd", "c"))


def test_a_quote_that_is_never_closed_runs_to_the_end():
    assert plain_text("mine [quote=Oda]hers\nwhose?") == ("mine", ("hers\nwhose?",))


@pytest.mark.parametrize("tag", ["b", "quote", "spoiler", "td", "ol"])
def test_deep_nesting_keeps_the_words(tag):
    own, quotes = plain_text(f"[{tag}]" * 5000 + "core" + f"[/{tag}]" * 5000 + "after")
    assert "core" in own + "".join(quotes)
    assert own.endswith("after")
