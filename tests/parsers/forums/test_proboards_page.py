import quopri
from datetime import UTC, datetime

import pytest

from pbp.model.errors import PbpError
from tests.parsers.forums.samples import HOST, START, board_post, member, page, page_of, read, row, stamp, texts


def die(face, extra=""):
    return f'<span class="vdice-box"><span class="vdice-value">{face}</span>{extra}</span>'


def quote(body):
    header = f'<div class="quote_header">{stamp(5)} <a class="user-link">Ivo</a> said:</div>'
    return f'<div class="quote"><div class="quote_body">{header}{body}<div class="quote_clear"></div></div></div>'


def test_a_page_gives_its_thread_and_only_each_posts_own_words():
    thread = read(page(row(41, "Claw:<br>7 dice", profile=member("Oda Reed", "reed"))))
    assert (thread.title, thread.site, thread.total, thread.complete) == ("Salt & Marsh", "proboards", 1, True)
    assert (thread.url, thread.key) == (f"https://{HOST}/thread/9", f"proboards:{HOST}:9")
    (post,) = thread.posts
    assert (post.number, post.id, post.author, post.login, post.text) == (1, "41", "Oda Reed", "reed", "Claw:\n7 dice")
    assert (post.posted, post.url) == (datetime.fromtimestamp(START + 41 * 60, UTC), f"https://{HOST}/post/41")
    assert not (post.edited or post.guest or post.after_gap)
    assert "hush" not in repr(thread)


@pytest.mark.parametrize(
    ("profile", "who"),
    [
        ('<div class="mini-profile guest-mini-profile"><span class="user-guest">Oda</span></div>', ("Oda", None, True)),
        ('<div class="deleted-mini-profile"><b class="user-deleted"></b></div>', ("Deleted Member", None, False)),
        (member("Rat").replace("mini-profile", "mini-profile o-npc-mini") + member("Ivo"), ("Ivo", "ivo", False)),
        ("<p>nothing</p>", ("Guest", None, True)),
    ],
)  # fmt: skip
def test_authors(profile, who):
    post = board_post("x", profile=profile)
    assert (post.author, post.login, post.guest) == who


def test_an_edit_mark_changes_neither_author_nor_time():
    post = board_post("x", foot=f'<div class="edited_by">Last Edit: {stamp(7)} by <a class="user-link">Ivo</a></div>')
    assert (post.edited, post.author, post.posted.timestamp()) == (True, "Oda", START + 60)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<b>1</b>3&nbsp;dice,\n<font>diff</font> 6", "13 dice, diff 6"),
        ('(diff <img class="smile" alt="8)"> <img alt="7 wolves">', "(diff 8)"),
        ("a<div>b</div><blockquote>c</blockquote><code>d\ne</code>", "a\nb\nc\nd\ne"),
        ('<s>3</s> <span style="text-decoration: line-through">4</span> 5', "[s]3[/s] [s]4[/s] 5"),
        ("<table><tr><th>Dex</th><td><p>4</p></td></tr><tr><td>Str</td><td>3</td></tr></table>", "Dex | 4\nStr | 3"),
        ('<ol start="7"><li><p>claw</p></li><li>bite</li></ol><ul><li>run</li></ul>', "7. claw\n8. bite\nrun"),
        ("<style>b {width: 4px}</style><script>x = 7</script><!-- 8 -->[attr=&quot;class&quot;,&quot;a&quot;]x", "x"),
        ("<details><summary>Rolls</summary>7</details>", "[spoiler=Rolls]7[/spoiler]"),
        (
            '<div class="spoiler"><div class="spoiler_header">SPOILER: Click to show</div>'
            '<span class="spoiler_content" style="display:none">7 dice</span></div>',
            "[spoiler]7 dice[/spoiler]",
        ),
        ('a<div id="post-77" class="edited_by"><div class="message">b</div></div>', "a\nb"),
    ],
)
def test_bodies(body, text):
    post = board_post(body)
    assert (post.text, post.edited) == (text, False)


def test_quotes_are_set_aside():
    post = board_post(f"mine{quote('outer' + quote('inner [/quote]') + 'end')}also mine")
    assert (post.text, post.quotes) == ("mine\nalso mine", ("outer\nend", "inner"))


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (f"Claw: {die(7)}{die(2)}&nbsp;{die(10)} = 2", "Claw: [7, 2, 10] = 2"),
        (f"Claw {die(7)}, {die(2)}<br>{die(9)} {die(1)} soak {die(3)}", "Claw [7, 2]\n[9, 1] soak [3]"),
        (f"Claw:<br>{die(7)}<br>{die(2)}<br>{die(9)}", "Claw:\n[7, 2, 9]"),
        (f"Init {die(7, '<i>1-10</i>')}+6", "Init [7] +6"),
        (f"a8Kx|Zq3{die(7)}{die(2)}<br>1-10·1-10", "[7, 2]"),
        (f"Strength{die(7)}", "Strength [7]"),
        (f"Init {die(9, '<i>1d10+6</i>')}", "Init 1d10+6 = 9"),
        (f"Claw {die('A fine blow')}", "Claw A fine blow [roll]"),
        ("[roll range=&quot;1-10&quot;] 1-10", '[roll range="1-10"] 1-10'),
    ],
)
def test_drawn_dice(body, text):
    assert board_post(body).text == text


@pytest.mark.parametrize("depth", [300, 3000])
def test_deep_nesting_loses_nothing(depth):
    deep = "<div>" * depth + "core&#1;<o:p a:b=1>!</o:p>" + "</div>" * depth
    assert texts(read(page(row(1, deep), row(2)))) == ["core!", "post 2"]


def test_a_stray_end_of_page_in_a_header_loses_nothing():
    assert texts(read(page(row(1), links="</body></html>"))) == ["post 1"]


def test_a_theme_of_divs_with_no_inline_data():
    html = f"""<html><head><meta property="og:url" content="https://{HOST}/thread/9/salt"></head>
    <div class="title-bar"><h2>Salt</h2></div><div id="post-5">{member("Oda")}<span class="date">May 1, 2026 3:09:20 GMT
    </span><div class="message">mine</div><div class="message">You have blocked this member</div></div>"""
    thread = read(html)
    assert (thread.title, thread.key, thread.url) == ("Salt", f"proboards:{HOST}:9", f"https://{HOST}/thread/9/salt")
    assert (texts(thread), thread.posts[0].posted) == (["mine"], datetime(2026, 5, 1, 3, 9, 20, tzinfo=UTC))


def test_a_hostile_address_never_becomes_a_link():
    thread = read(page(row(1), forum_url='javascript:alert("x")'))
    assert (thread.url, thread.posts[0].url) == (None, None)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_single_file_save(line_end):
    html = page(row(1, "Zoë: 7 ÷ 2 = 4"))
    mhtml = (
        b'From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related;\n\tboundary="cut"\n\n--cut\n'
        b"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n%s\n--cut--\n"
    ) % quopri.encodestring(html.encode())
    assert read(mhtml.replace(b"\n", line_end)) == read(html)


def test_a_single_file_save_has_no_scripts_but_has_its_address():
    html = f"<html><body><table>{row(3)}</table></body></html>"
    mhtml = 'Content-Type: multipart/related; boundary="cut"\n\n--cut\nContent-Type: text/html\n'
    mhtml += f"Content-Location: https://{HOST}/thread/9/salt?page=2\n\n{html}\n--cut--"
    assert read(mhtml).posts[0].url == f"https://{HOST}/post/3"
    for second in (mhtml, html):
        thread = read(page_of(1, 3), second)
        assert (thread.key, len(thread.posts), thread.complete) == (f"proboards:{HOST}:9", 3, True)


def test_a_post_cannot_hide_another_by_taking_its_id():
    assert texts(read(page(row(1, '<div id="post-2">mine</div>'), row(2)))) == ["mine", "post 2"]


def test_pages_joined_end_to_end():
    assert read(page_of(1, 4) + "\n" + page_of(2, 4)) == read(page_of(1, 4), page_of(2, 4))


@pytest.mark.parametrize("cut_at", ["7 dice", 'message">Claw'])
def test_a_page_that_is_cut_off_is_refused(cut_at):
    html = page(row(1), row(2, "Claw: 7 dice"))
    with pytest.raises(PbpError, match="cut off"):
        read(html[: html.index(cut_at)])
