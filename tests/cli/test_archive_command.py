import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from pbp.cli import main
from pbp.replies.outbox import put_in_outbox
from tests.archive.fights import POSTS, edited, transcript
from tests.cli.terminal import archive, data, pbp

PAGE = """<!DOCTYPE html><html><head><script>proboards.data([['forum_url',"sept.example"],['thread_id',{id}],
['thread_subject',"Thread {id}"],['lm_total',2],['lm_limit',1],['lm_page',{page}],['csrf_token',"hush-token-4471"],
['user',{{"is_logged_in":1,"name":"Lurking Moderator"}}]]);</script></head><body><div class="container posts"><table>
<tr id="post-{id}{page}" class="item post"><td><div class="mini-profile"><a class="user-link user-3" title="@{who}"
href="/user/3">{who}</a></div>
<span class="date"><abbr class="time" data-timestamp="17800{page}0{id}00000"></abbr></span>
<div class="message">{text}</div></td></tr></table></div>
<form><input name="csrf_token" value="hush-token-4471"><textarea>an unsent draft</textarea></form></body></html>"""


def add(posts=POSTS):
    return archive("add", "-", "--thread", "The Ferry", text=transcript(posts)).stdout


def save_page(path, id, page):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    who, text = POSTS[page - 1]
    Path(path).write_text(PAGE.format(id=id, page=page, who=who, text=text.replace("\n", "<br>")), encoding="utf-8")


def test_add_says_what_it_did():
    assert add(POSTS[:4]) == "Added: fight 1, The Ferry (4 posts, 0 mistakes).\n"
    assert add() == "Updated: fight 1, The Ferry (6 posts, 2 new, 1 mistake).\n"
    assert add() == "Unchanged: fight 1, The Ferry (6 posts, 1 mistake).\n"


def test_show_gives_what_audit_gave():
    add()
    audit = pbp("audit", "-", "--thread", "The Ferry", "--format", "json", text=transcript(), status=1)
    assert data("show", "the ferry") == data("show", "1", "--replay") == json.loads(audit.stdout)


def test_the_archive_needs_no_set_up_and_audit_consults_it():
    pbp("archive", "add", "-", "--thread", "ferry", text=transcript())
    mended = transcript(edited(POSTS, 5, "= 5", "= 4"))
    assert "edited-post" in pbp("audit", "-", "--thread", "Ferry", text=mended).stdout


def test_a_bad_file_in_a_folder_is_reported_and_the_rest_are_stored():
    for name, id, page in [("a.html", 1, 1), ("b.html", 2, 1), ("2025/c.html", 1, 2)]:
        save_page(f"saved/{name}", id, page)
    Path("saved/a_files").mkdir()
    Path("saved/a_files/forum.js").write_text("var forum;")
    Path("saved/ferry.txt").write_text(transcript())
    Path("saved/short.txt").write_text(transcript(POSTS[1:3]))
    Path("saved/login.html").write_text("<!DOCTYPE html><html><body>Please log in.</body></html>")
    [problem] = archive("add", "saved", status=2).stderr.splitlines()
    assert "login.html" in problem
    fights = sorted((fight["title"], fight["posts"], fight["complete"]) for fight in data("list"))
    assert fights == [("Thread 1", 2, True), ("Thread 2", 1, False), ("ferry", 6, True), ("short", 2, True)]


def test_nothing_of_a_logged_in_page_but_its_posts_is_stored():
    save_page("page.html", 1, 2)
    archive("add", "page.html")
    stored = Path("fights.db").read_bytes()
    assert [word in stored for word in (b"quillwort", b"hush", b"Lurking", b"unsent")] == [True, False, False, False]


def test_a_second_thread_stays_when_the_first_is_added_alone():
    for name, id, page in [("fight/1.html", 1, 1), ("fight/2.html", 1, 2), ("dice.html", 2, 1)]:
        save_page(name, id, page)
    archive("add", "fight", "--with", "dice.html")
    archive("add", "fight")
    shown = data("show", "1")
    assert len(shown["posts"]) == 3
    assert "edited-post" not in [finding["rule"] for finding in shown["findings"]]


def test_search_and_a_characters_record():
    add()
    assert "Post 2, heronwing: Odile vaults the capstan" in archive("search", "capstan").stdout
    assert [match["post"] for match in data("search", "--rule", "halving", "--from", "2020-01-01")[0]["matches"]] == [5]
    assert archive("search", "capstan", "--to", "2020-01-01").stdout == "No fight matches.\n"
    assert data("show", "--character", "tansy")["taken"] == 3
    assert "Damage taken: 3 levels" in archive("show", "--character", "tansy").stdout


def test_show_gives_every_version_of_a_post():
    add()
    add(edited(POSTS, 5, "= 5", "= 4"))
    assert [version["text"][-11] for version in data("show", "1", "--post", "5")["versions"]] == ["5", "4"]
    assert "Version 2" in archive("show", "1", "--post", "5").stdout


def test_an_export_added_to_another_archive_exports_alike():
    add()
    archive("export", "--out", "all.json")
    archive("add", "all.json", db="other.db")
    assert archive("export", db="other.db").stdout == Path("all.json").read_text(encoding="utf-8")


def test_export_to_a_folder_makes_logs_and_an_index():
    add()
    archive("export", "--out", "logs")
    assert sorted(file.name for file in Path("logs").iterdir()) == ["1-the-ferry.html", "index.html"]


def test_forget():
    add()
    assert archive("forget", "--account", "pikestaff").stdout == "Erased the account pikestaff: 2 posts in 1 fight.\n"
    assert "nothing was erased" in archive("forget", "--account", "pikestaff", status=2).stderr
    archive("forget", "1")
    assert data("list") == []


def test_a_title_cannot_write_to_the_terminal():
    archive("add", "-", "--thread", "Ferry\x1b[2J", text=transcript())
    assert (
        "\x1b"
        not in CliRunner().invoke(main, ["archive", "list", "--db", "fights.db"], env={"FORCE_COLOR": "1"}).stdout
    )


@pytest.mark.parametrize(
    "arguments",
    [("add", "nowhere.txt"), ("show", "7"), ("show",), ("export",), ("forget", "1"), ("search", "--from", "May")],
)
def test_a_mistaken_command_is_one_line_and_makes_no_archive(arguments):
    assert len(archive(*arguments, status=2).stderr.splitlines()) == 1
    assert not Path("fights.db").exists()


def test_forgetting_a_fight_clears_its_replies_from_the_outbox_and_no_others():
    save_page("page.html", 1, 1)
    archive("add", "page.html")
    about = {"title": "Any", "reason": "why", "format": "bbcode", "text": "reply"}
    links = ["https://sept.example/thread/1", "https://sept.example/thread/1/renamed", "https://sept.example/thread/12"]
    files = [put_in_outbox(Path("outbox"), link, url=link, **about) for link in links]
    assert "2 of its replies in the outbox" in archive("forget", "1").stdout
    assert [file.exists() for file in files] == [False, False, True]


@pytest.mark.parametrize("command", [("show", "1", "--format", "bbcode"), ("export", "--format", "html")])
def test_a_hidden_name_that_is_nobody_s_is_warned_of(command):
    add()
    Path("config.toml").write_text('hidden = ["Tansey", "odile"]')
    result = archive(*command)
    (warning,) = result.stderr.splitlines()
    assert '"Tansey"' in warning and 'Did you mean "Tansy"?' in warning and "Tansey" not in result.stdout


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        (("search", "--rule", "carryover"), "nearest is carry-over"),
        (("search", "--from", "2027-01-01", "--to", "2026-01-01"), "--from is later"),
        (("export", "--out", "ferry.pdf"), "does not export .pdf"),
    ],
)
def test_a_slip_of_the_keyboard_is_pointed_out(command, advice):
    add()
    assert advice in archive(*command, status=2).stderr


def test_posts_that_may_be_more_of_a_fight_are_pointed_out_and_can_be_put_into_it():
    add(POSTS[:4])
    assert "It may be more of fight 1, The Ferry." in archive("add", "-", text=transcript(POSTS[4:])).stdout
    archive("forget", "2")
    assert "Updated: fight 1" in archive("add", "-", "--into", "1", text=transcript(POSTS[4:])).stdout


def test_a_changed_house_rule_reaches_a_stored_fight_only_when_asked_for():
    add()
    Path("config.toml").write_text('[house]\ncarry_over = "none"\n')
    assert add().splitlines() == [
        "Unchanged: fight 1, The Ferry (6 posts, 1 mistake).",
        "  It keeps the rules that it began with. To use today's, add it with --afresh.",
    ]
    assert "Now a mistake, in post 2" in archive("add", "-", "--afresh", text=transcript()).stdout
