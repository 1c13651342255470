from pathlib import Path

import pytest

from pbp.files import whole as whole_files


@pytest.fixture
def refusals(monkeypatch):
    """Each item is one refusal to replace a file, as Windows gives while the file is being read."""
    left, real = [], Path.replace

    def replace(draft, path):
        if left:
            raise left.pop()
        return real(draft, path)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(whole_files, "_WAITS", (0, 0, 0))
    return left


def test_a_file_that_is_being_read_is_replaced_when_the_reader_is_done(tmp_path, refusals):
    refusals += [PermissionError()] * 2
    whole_files.write_whole(tmp_path / "page.json", ["new"])
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("page.json", "new")]


def test_a_file_that_stays_open_is_left_as_it_was_with_no_draft_beside_it(tmp_path, refusals):
    (tmp_path / "page.json").write_text("old")
    refusals += [PermissionError()] * 9
    with pytest.raises(PermissionError):
        whole_files.write_whole(tmp_path / "page.json", ["secret"], private=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
