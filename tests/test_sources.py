import pytest

from pbp import sources
from pbp.model.errors import PbpError
from pbp.settings.loader import load_settings
from pbp.sources import load_thread, read_documents


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "config.toml").write_text("")
    return load_settings(tmp_path / "config.toml")


def copied(*posts):
    return "".join(f"Post by {who} on Mar 3, 2024 {hour}:00:00 GMT\n{text}\n" for who, hour, text in posts).encode()


def test_a_folder_gives_its_pages_in_order_without_what_browsers_and_systems_leave(tmp_path):
    (tmp_path / "page 1_files").mkdir()
    for name in ("page 10.html", "page 2.html", ".DS_Store", "Thumbs.db", "page 1_files/frame.html"):
        (tmp_path / name).write_text(name)
    assert [content for _, content in read_documents([tmp_path])] == [b"page 2.html", b"page 10.html"]


def test_a_file_named_twice_is_read_once(tmp_path):
    (tmp_path / "fight.txt").write_text("words")
    assert len(read_documents([tmp_path, tmp_path / "fight.txt", str(tmp_path / "fight.txt")])) == 1


def test_an_empty_folder(tmp_path):
    with pytest.raises(PbpError, match="no files"):
        read_documents([tmp_path])


def test_a_file_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_FILE_BYTES", 10)
    (tmp_path / "film").write_bytes(b"x" * 11)
    with pytest.raises(PbpError, match="too big"):
        read_documents([tmp_path / "film"])


def test_a_name_gives_pasted_text_one_identity_however_it_is_typed(settings):
    first, again = (load_thread([b"words"], settings, name=name) for name in ("Salt Barn", " salt  barn"))
    assert first.title == "Salt Barn"
    assert first.key == again.key is not None
    assert load_thread([b"words"], settings).key is None


def test_a_second_thread_is_merged_by_time(settings):
    story, dice = copied(("wickfield", 9, "one"), ("oxbow", 11, "three")), copied(("wickfield", 10, "two"))
    thread = load_thread([story], settings, with_=[dice])
    assert [(post.number, post.text) for post in thread.posts] == [(1, "one"), (2, "two"), (3, "three")]
