import pytest

from pbp.replies.outbox import CUT, clear_thread, list_outbox, put_in_outbox, reword_in_outbox
from pbp.settings.values import Settings
from tests.archive.fights import forum, reddit


@pytest.fixture
def settings(tmp_path):
    return Settings(archive=tmp_path / "fights.db", outbox=tmp_path / "outbox")


def put(settings, title="The Quarry", url="https://caern.example/thread/7", text="Combat audit: ■\nLink: x"):
    return put_in_outbox(settings.outbox, "key", title=title, url=url, reason="why", format="bbcode", text=text)


def test_no_folder_is_an_empty_outbox(settings):
    assert list_outbox(settings) == []


def test_one_key_has_one_file_whatever_its_title(settings):
    put(settings)
    put(settings, title="Renamed", text="new")
    assert [(item.title, item.text) for item in list_outbox(settings)] == [("Renamed", "new")]


@pytest.mark.parametrize("title", ["../../up", f"x\n{CUT}\nLink: https://wrong.example", "狼" * 300, "*?:"])
def test_a_title_is_only_text(settings, title):
    assert put(settings, title=title).parent == settings.outbox
    (item,) = list_outbox(settings)
    assert (item.url, item.text) == ("https://caern.example/thread/7", "Combat audit: ■\nLink: x")


def test_a_link_that_is_not_to_a_web_page_is_dropped(settings):
    put(settings, url="javascript:void(0)")
    assert list_outbox(settings)[0].url is None


def test_a_file_saved_again_by_notepad_still_reads_and_other_files_are_ignored(settings):
    path = put(settings)
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode("utf-16"))
    (settings.outbox / "notes.txt").write_text("Ask Oskar about Tuesday")
    assert [item.text for item in list_outbox(settings)] == ["Combat audit: ■\nLink: x"]
    reword_in_outbox(settings.outbox, "key", "new")
    assert [(item.reason, item.text) for item in list_outbox(settings)] == [("why", "new")]


def test_a_reddit_thread_s_replies_are_known_by_the_comments_that_they_answer(settings):
    put(settings, url=reddit().posts[2].url)
    assert [clear_thread(settings.outbox, thread) for thread in (forum(), reddit())] == [0, 1]
    assert list_outbox(settings) == []
