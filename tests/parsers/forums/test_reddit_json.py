import html
import json

import pytest

from parsers.forums.reddit.listings import thread_from_things
from pbp.model.errors import PbpError
from tests.parsers.forums.samples import START, comment, gaps, more, read, reddit_json, submission, texts


def from_api(*comments, **options):
    return thread_from_things(submission(), [thing["data"] for thing in comments], **options)


def test_a_thread_and_its_links():
    thread = read(reddit_json(comment("a", edited=START + 9.0), num_comments=1, title="Salt &amp; Marsh"))
    assert (thread.title, thread.site, thread.key, thread.total) == ("Salt & Marsh", "reddit", "reddit:marsh", 2)
    assert thread.url == "https://www.reddit.com/r/caern/comments/marsh/salt_marsh/"
    assert [(p.id, p.parent, p.author, p.edited, p.posted.timestamp()) for p in thread.posts] == [
        ("marsh", None, "tide", False, START),
        ("a", "marsh", "oda", True, START + 1),
    ]
    assert thread.posts[1].url == "https://www.reddit.com/comments/marsh/_/a/"


def test_comments_go_by_time_and_never_before_their_parents():
    thread = from_api(comment("late", at=9), comment("child", "zz", at=1), comment("zz", at=2), comment("mid", at=5))
    assert texts(thread) == ["Round 1", "zz", "child", "mid", "late"]


def test_a_scene_is_one_comment_and_all_below_it():
    thread = from_api(comment("a"), comment("b", "a"), comment("c", "b"), comment("other"), scene="b")
    assert (texts(thread), thread.key, thread.complete) == (["b", "c"], "reddit:marsh:b", True)
    with pytest.raises(PbpError, match="not in this thread"):
        from_api(comment("a"), scene="b")


@pytest.mark.parametrize("body", ["[deleted]", "[removed]", "[ Removed by Reddit ]"])
def test_a_placeholder_has_no_text(body):
    post = from_api(comment("a", body=body, author=None)).posts[1]
    assert (post.deleted, post.text, post.author) == (True, "", "[deleted]")


def test_a_deleted_account_keeps_its_words():
    post = from_api(comment("a", author="[deleted]")).posts[1]
    assert (post.deleted, post.text) == (False, "a")


@pytest.mark.parametrize(
    ("thing", "missing", "after_gap"),
    [
        (comment("a", replies=[more("a", "x", "y")]), "2 comments behind 'load more' links", "z"),
        (comment("a", replies=[more("a")]), "further replies in 1 place", "z"),
        (comment("a", "unseen"), "what came before 1 comment", "a"),
    ],
)
def test_comments_that_the_copy_lacks(thing, missing, after_gap):
    thread = read(reddit_json(thing, comment("z", at=9)))
    assert (thread.missing, gaps(thread)) == ((missing,), [after_gap])


def test_further_files_fill_the_stubs():
    first = reddit_json(comment("a", replies=[more("a", "b")]))
    loaded = {"json": {"data": {"things": [comment("b", "a", at=2), more("b")]}}}
    continued = reddit_json(comment("b", "a", at=2, replies=[comment("c", "b", at=3)]))
    assert not read(first, loaded).complete
    thread = read(continued, loaded, first)
    assert (texts(thread), thread.missing) == (["Round 1", "a", "b", "c"], ())


def test_a_browsers_escaped_json_reads_like_the_apis():
    body = "> old\n\n>!6d10>5!< &amp; 7&#40;"
    saved = reddit_json(comment("a", body=html.escape(body, quote=False)))
    shown = f"<html><body><pre>{html.escape(json.dumps(saved))}</pre></body></html>"
    assert read(saved) == read(shown) == read(reddit_json(comment("a", body=body))) == from_api(comment("a", body=body))
    assert texts(read(saved))[1] == "[spoiler]6d10>5[/spoiler] & 7("


@pytest.mark.parametrize("pasted", ["Pretty-print\n{}", "```json\n{}\n```"])
def test_json_with_something_pasted_around_it(pasted):
    saved = reddit_json(comment("a"))
    assert read(pasted.format(json.dumps(saved, indent=1))) == read(saved)


def test_a_chain_deeper_than_the_stack():
    links = [json.dumps(comment(f"c{n}", f"c{n - 1}" if n else "marsh", replies=["HERE"])) for n in range(600)]
    starts, ends = zip(*(link.split('"HERE"') for link in links), strict=True)
    thread = read(json.dumps(reddit_json("HERE")).replace('"HERE"', "".join(starts + ends)))
    assert texts(thread)[1:] == [f"c{n}" for n in range(600)]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("7. claw\n\n9. bite", "7. claw\n9. bite"),
        ("5*3*2 and 2^3 *bites him* #WP", "5*3*2 and 2^3 *bites him* #WP"),
        ("**Round 1** __now__ **1**3 **[7, 2]**", "Round 1 now 13 [7, 2]"),
        ("Str ***oo Dex **ooo, Sta:**ooo,Wits:**ooo", "Str ***oo Dex **ooo, Sta:**ooo,Wits:**ooo"),
        (r"\[\[7d10\]\] \*\*a\*\* b\_c \\ \d", r"[[7d10]] **a** b_c \ \d"),
        ("a  \nb\\\nc\n\n&#x200B;\n\nR&D &notable", "a\nb\nc\nR&D &notable"),
        ("[Damage](https://x.example/a_(b)): [7][2](9)", "Damage: [7][2](9)"),
        ("## Round 2\n```\n> 7\\.\n```\n[m]: #abc", "Round 2"),
        (r"^(small \(print\)) ^tiny", "small (print) tiny"),
        ("|Trait|Dots|\n|:-|-:|\n|Dex|4 \\| 5|\n\n|x|", "Trait | Dots\nDex | 4 | 5\n|x|"),
        (">>> oda rolls 2 dice\n\n>7, 2", ">>> oda rolls 2 dice\n>7, 2"),
        (">!Claw!< ~~3~~ `[7, 2]`", "[spoiler]Claw[/spoiler] ~~3~~ `[7, 2]`"),
    ],
)
def test_markdown_never_costs_a_figure(body, text):
    assert from_api(comment("a", body=body)).posts[1].text == text


def test_a_quote_runs_to_a_blank_line():
    post = from_api(comment("a", body=">one\ntwo\n\n> three\n\nmine\n\n>> four")).posts[1]
    assert (post.text, post.quotes) == ("mine", ("one\ntwo\nthree", "four"))


@pytest.mark.parametrize("stamp", [1_780_000_060_500, 1_780_000_060_500.0, "1780000060500"])
def test_a_time_in_milliseconds_is_the_same_time(stamp):
    assert read(reddit_json(comment("a", created_utc=stamp))) == read(reddit_json(comment("a", at=60)))
