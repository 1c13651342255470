import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import responses
from click.testing import CliRunner

from pbp.cli import main
from tests.parsers.forums.samples import HOST, page_of

SOUND = "=== wickfield\nIsolde claws Gristle: Dex 4 + Brawl 3 = 7/2 = 4 successes\n"
SLIP = SOUND.replace("= 4 successes", "= 3 successes")
SHEET = "Name: Isolde\nPlayer: wickfield\nBreed: Homid\nStrength 3, Dexterity 4, Stamina 3\nBrawl {}\nRage 4\n"


def pbp(*arguments, thread=None):
    return CliRunner().invoke(main, arguments, input=thread)


def audit(thread, *flags):
    return pbp("audit", "-", *flags, thread=thread)


def levels(result, rule):
    return [finding["level"] for finding in json.loads(result.stdout)["findings"] if finding["rule"] == rule]


def in_a_process(*arguments, stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "pbp", *arguments]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment, timeout=60)


def test_the_exit_status_says_whether_there_are_mistakes_and_nothing_is_written(tmp_path):
    assert (audit(SOUND).exit_code, audit(SLIP).exit_code) == (0, 1)
    assert not list(tmp_path.iterdir())


def test_it_says_when_the_rules_were_detected():
    assert "(diceless rules, detected from the thread)" in audit(SOUND).stdout
    assert "(rolled rules)" in audit(SOUND, "--rules", "rolled").stdout


def test_story_alone_is_nothing_to_check():
    result = audit("The rain keeps on.")
    assert result.exit_code == 0
    assert "nothing to check" in result.stdout


def test_since_leaves_an_earlier_mistake_out_of_the_exit_status():
    result = audit(SLIP + "=== oxbow\nI watch.\n", "--since", "2")
    assert result.exit_code == 0
    assert "halving" not in result.stdout


def test_only_a_moderators_ruling_counts_and_the_flag_beats_the_settings():
    thread = SLIP + "=== lamplighter\nRuling: post 1 stands\n"
    Path("config.toml").write_text('moderators = ["lamplighter"]')
    assert levels(audit(thread, "--format", "json"), "halving") == ["notice"]
    assert levels(audit(thread, "--format", "json", "--moderator", "oxbow"), "halving") == ["mistake"]


def test_sheets_come_from_the_flag_else_the_settings():
    Path("right.txt").write_text(SHEET.format(3))
    Path("wrong.txt").write_text(SHEET.format(1))
    Path("board.toml").write_text('sheets = ["wrong.txt"]')
    flags = ("--format", "json", "--config", "board.toml")
    assert levels(audit(SOUND, *flags), "trait-value") == ["mistake"]
    assert levels(audit(SOUND, *flags, "--sheets", "right.txt"), "trait-value") == []


def test_a_boards_templates_come_from_the_settings():
    Path("look/text").mkdir(parents=True)
    Path("look/text/report.txt").write_text("Hear ye")
    Path("config.toml").write_text('templates = "look"')
    assert audit(SOUND).stdout.startswith("Combat audit: Hear ye\n")


def test_explain_keeps_out_of_a_reply():
    result = audit(SOUND, "--explain", "--format", "bbcode")
    assert result.stdout == audit(SOUND, "--format", "bbcode").stdout
    assert "1 mechanics | Isolde claws Gristle" in result.stderr


def test_a_split_reply_is_pointed_out():
    result = audit(SLIP * 150, "--format", "markdown")
    assert f"each of its {result.stdout.count('Combat audit:')} parts" in result.stderr


def test_colour_only_where_it_is_wanted(monkeypatch):
    assert "\x1b" not in audit(SLIP).stdout
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[31m" in audit(SLIP).stdout
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in audit(SLIP).stdout


@pytest.mark.parametrize(
    ("arguments", "thread", "said"),
    [
        (["audit", "-"], "", "empty"),
        (["audit", "-"], b"\x89PNG\r\n\x1a\n\0\0", "picture"),
        (["audit", "gone\n.html"], None, "no file or folder gone .html"),
        (["audit", "-", "--since", "5"], SOUND, "no post 5"),
        (["audit", "-", "--since", "0"], SOUND, "--since"),
        (["audit", "-", "--format", "pdf"], SOUND, "markdown"),
        (["audit", "-", "--rules", "dicless"], SOUND, "diceless"),
        (["audit", "-", "--sheets", "gone.txt"], SOUND, "gone.txt"),
        (["audit", "-", "--config", "gone.toml"], SOUND, "gone.toml"),
        (["audit"], None, "pbp audit --help"),
        (["adit"], None, "adit"),
    ],
)
def test_bad_input_is_one_line_and_status_2(arguments, thread, said):
    result = pbp(*arguments, thread=thread)
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert said in line and "fault in pbp" not in line


def test_a_fault_in_pbp_is_not_mistaken_for_mistakes_found(monkeypatch):
    monkeypatch.setattr("pbp.api.load_thread", lambda *_, **__: 1 / 0)
    result = audit(SOUND)
    assert result.exit_code == 2
    (line,) = result.stderr.splitlines()
    assert "ZeroDivisionError" in line


@pytest.mark.parametrize(
    ("format", "encoding", "name"),
    [("text", "cp1252", b"\\u6708"), ("html", "ascii", b"&#26376;"), ("json", "cp437", b"\\u6708")],
)
def test_an_old_console_gets_a_name_spelt_out(format, encoding, name):
    Path("fight.txt").write_text(SLIP, encoding="utf-8")
    done = in_a_process("audit", "fight.txt", "--thread", "月", "--format", format, PYTHONIOENCODING=encoding)
    assert (done.returncode, done.stderr) == (1, b"")
    assert name in done.stdout


def test_a_redirect_is_utf8_in_any_locale():
    done = in_a_process("demo", "--format", "bbcode", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert "□□□□□□□" in done.stdout.decode("utf-8")


def test_a_closed_pipe_keeps_the_exit_status():
    Path("fight.txt").write_text(SOUND)
    reading, writing = os.pipe()
    os.close(reading)
    done = in_a_process("audit", "fight.txt", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_audit_of_text_loads_no_heavy_library():
    Path("fight.txt").write_text(SOUND)
    Path("config.toml").write_text('moderators = ["Oda"]')
    done = in_a_process("audit", "fight.txt", PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "jinja2" in loaded
    assert not loaded & {"pydantic", "bs4", "praw", "flask", "rich", "requests", "markdown_it", "sqlite3"}


@responses.activate
def test_a_url_is_fetched_with_a_progress_bar_that_keeps_out_of_the_report(monkeypatch):
    monkeypatch.setattr("parsers.forums.proboards.polite_client.time.sleep", lambda _: None)
    monkeypatch.setenv("FORCE_COLOR", "1")  # makes standard error count as a terminal
    monkeypatch.setenv("TERM", "xterm")
    responses.get(f"https://{HOST}/robots.txt", body="")
    responses.get(f"https://{HOST}/thread/9/salt", body=page_of(1, 2))
    result = pbp("audit", f"https://{HOST}/thread/9/salt", "--format", "json")
    assert len(json.loads(result.stdout)["posts"]) == 2
    assert "Fetching pages" in result.stderr


@pytest.mark.parametrize("format", ["text", "bbcode", "markdown", "html"])
def test_a_hidden_name_that_is_nobody_s_is_warned_of_outside_the_reply(format):
    Path("config.toml").write_text('hidden = ["Izolde", "gristle", "*"]')
    result = audit(SOUND, "--format", format)
    (warning,) = result.stderr.splitlines()
    assert '"Izolde"' in warning and "Izolde" not in result.stdout
    assert result.exit_code == 0


@pytest.mark.parametrize("format", ["bbcode", "markdown"])
def test_a_reply_is_short_unless_the_full_one_is_asked_for(format):
    short, full = (audit(SLIP, "--format", format, *flags).stdout for flags in ((), ("--full",)))
    assert "not 3" in short and "not 3" in full
    assert ["halving" in short, "detected" in short] == [False, False]
    assert ["halving" in full, "detected" in full] == [True, True]
