import re
from pathlib import Path

import pytest

from pbp.model.board import Board
from pbp.model.errors import PbpError
from pbp.settings.keys import TABLES
from pbp.settings.loader import load_settings, user_settings_file
from pbp.settings.values import Watched, with_rules

ROOT = Path(__file__).parents[1]
EXAMPLE = (ROOT / "config.example.toml").read_text(encoding="utf-8")
SECRETS = ("CLIENT_SECRET", "PASSWORD", "REFRESH_TOKEN")


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pbp.settings.loader._user_folder", lambda kind: tmp_path / "home" / kind)
    for variable in ("CONFIG", "RULES", "ARCHIVE", *(f"REDDIT_{key}" for key in ("CLIENT_ID", "USERNAME", *SECRETS))):
        monkeypatch.delenv(f"PBP_{variable}", raising=False)


def write(name, text, encoding="utf-8"):
    path = Path(name).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def settings_of(text, encoding="utf-8"):
    return load_settings(write("board/config.toml", text, encoding))


def test_none_is_needed_and_nothing_is_written(tmp_path):
    settings = load_settings()
    assert (settings.board, settings.archive) == (Board(), tmp_path / "home" / "data" / "fights.db")
    assert list(tmp_path.iterdir()) == []


def test_where_the_file_is_looked_for(monkeypatch):
    def moderator(path=None):
        return load_settings(path).board.moderators

    write(user_settings_file(), 'moderators = ["user"]')
    assert moderator() == ("user",)
    write("config.toml", 'moderators = ["here"]')
    assert moderator() == ("here",)
    monkeypatch.setenv("PBP_CONFIG", str(write("env.toml", 'moderators = ["environment"]')))
    assert moderator() == ("environment",)
    assert moderator(write("flag.toml", 'moderators = ["flag"]')) == ("flag",)


def test_a_flag_beats_the_environment_which_beats_the_file(monkeypatch, tmp_path):
    monkeypatch.setenv("PBP_RULES", "rolled")
    monkeypatch.setenv("PBP_ARCHIVE", "elsewhere/all.db")
    settings = settings_of('rules = "diceless"\narchive = "fights.db"')
    assert (settings.board.rules, settings.archive) == ("rolled", tmp_path / "elsewhere" / "all.db")
    assert with_rules(settings.board, "Diceless").rules == "diceless"


def test_paths_start_from_the_files_folder(tmp_path):
    settings = settings_of('sheets = "cast\\new"\narchive = "db/fights.db"\ntemplates = "own"')
    board = tmp_path / "board"
    assert settings.sheets == (board / "cast" / "new",)
    assert (settings.outbox, settings.templates) == (board / "db" / "outbox", board / "own")


def test_secrets_come_from_the_environment_and_stay_out_of_a_repr(monkeypatch):
    for secret in SECRETS:
        monkeypatch.setenv(f"PBP_REDDIT_{secret}", f"hush-{secret}")
    settings = settings_of('[reddit]\nusername = "u/clerk"\nsubreddits = ["r/caern"]')
    assert settings.reddit.password == "hush-PASSWORD"
    assert (settings.board.bots, settings.reddit.subreddits) == (("clerk",), ("caern",))
    assert "hush" not in repr(settings)


@pytest.mark.parametrize("line", ['password = "hush"', 'pasword = "hush"', "password = hush", 'client_secret = "hush"'])
def test_a_secret_in_the_file_is_refused_and_not_repeated(line):
    with pytest.raises(PbpError) as error:
        settings_of(f"[reddit]\n{line}")
    assert "hush" not in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_a_word_processor(encoding):
    text = "Rules = “Rolled”\r\nmoderators\u00a0= [“Zoë”]\r\n[House]\r\nStun = True\r\nforms.lupus.strength = –1\r\n"
    house = {"stun": True, "forms": {"lupus": {"strength": -1}}}
    assert settings_of(text, encoding).board == Board("rolled", house, ("Zoë",))


@pytest.mark.parametrize("heading", ["", "[house]\n"])
def test_a_rules_file_goes_on_top_of_the_boards_own_house_rules(heading):
    path = write("own.toml", f'rules = "rolled"\n{heading}weapons.claw.damage = 2')
    board = with_rules(Board(house={"weapons": {"claw": {"difficulty": 7}}}), str(path))
    assert board == Board("rolled", {"weapons": {"claw": {"difficulty": 7, "damage": 2}}})


def test_the_settings_may_name_a_rules_file():
    write("board/own.toml", 'rules = "rolled"\nsplit = "banned"\nstun = true')
    board = settings_of('rules = "own.toml"\n[house]\nstun = false').board
    assert board == Board("rolled", {"split": "banned", "stun": False})


def test_a_wrong_rules_file_is_named():
    with pytest.raises(PbpError, match=r"own\.toml: house\.splt is not a known key\. The nearest is split\."):
        with_rules(Board(), str(write("own.toml", 'splt = "banned"')))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('moderater = ["a"]', "moderater is not a known key. The nearest is moderators."),
        ("moderators = [3]", "moderators should be a list of account names, each in quotes, not 3."),
        ('rules = "dicless"', 'Did you mean "diceless"?'),
        ("[proboards]\ndelay = 3", "proboards.delay is not a known key. The nearest is delay_seconds."),
        ("[proboards]\ndelay_seconds = -1", "proboards.delay_seconds should be a number of seconds"),
        ("poll_seconds = true", "poll_seconds should be a number of seconds from 1 to 86400, not true."),
        ("[reddit]\nreplies_per_hour = 2.0", "reddit.replies_per_hour should be a whole number, 1 or more, not 2.0."),
        ('archive = " "', "archive should be a file's name in quotes"),
        ('archive = ["a.db"]', "archive should be a file's name in quotes"),
        ('[[watch]]\nurl = "a.example/1"', "watch[1].url should be a thread's address"),
        ("poll_seconds = nan", "poll_seconds should be a number of seconds"),
        ('[[watch]]\nurl = "https://a.example/1"\n[[watch]]\nreply = "never"', "watch[2].url is missing."),
        ('[[watch]]\nurl = "https://a.example/1"\nreply = "often"', '"always", "mistakes" or "never", not "often"'),
        ('[watch]\nurl = "https://a.example/1"', "each written [[watch]]"),
        ("watch = [3]", "each written [[watch]]"),
        ('[reddit]\noauth_url = "http://127.0.0.1:1"', "go together"),
        ('[house]\nrules = "rolled"', "Move it to the top of the file"),
        ('split = "banned"', "Move it under [house]."),
        ('[house]\nsplit = "never"', "house.split should be"),
        ("rules = rolled", "is not valid TOML"),
        ('rules = "rolled"\nRules = "diceless"', "given twice"),
        ("a = " + "[" * 5000, "is not valid TOML"),
    ],
)
def test_a_wrong_file_gets_one_line_with_the_file_the_key_and_what_was_expected(text, message):
    with pytest.raises(PbpError) as error:
        settings_of(text)
    assert message in str(error.value)
    assert "config.toml" in str(error.value)
    assert "\n" not in str(error.value)


def test_a_named_file_must_exist():
    with pytest.raises(PbpError, match=r"Cannot read gone\.toml"):
        load_settings(Path("gone.toml"))


def test_the_example_changes_nothing_until_its_lines_are_switched_on():
    assert settings_of(EXAMPLE).board == Board()
    settings, defaults = settings_of(re.sub(r"(?m)^#(?=\S)", "", EXAMPLE)), load_settings()
    assert settings.board.house["weapons"]["claw"] == {"damage": 2}
    assert settings.watch == (Watched("https://www.reddit.com/r/yoursubreddit/comments/abc123/the_ford/"),)
    assert (settings.proboards, settings.poll_seconds) == (defaults.proboards, defaults.poll_seconds)


def test_the_example_in_the_package_is_the_one_at_the_root():
    assert (ROOT / "pbp" / "config.example.toml").read_text(encoding="utf-8") == EXAMPLE


def test_every_key_is_in_the_example_and_the_docs():
    page = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
    for key in (key for table in TABLES.values() for key in table):
        assert re.search(rf"(?m)^#?\[*{key}\b", EXAMPLE), key
        assert re.search(rf"`\[*{key}\]*`", page), key
