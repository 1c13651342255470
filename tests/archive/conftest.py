import pytest

from pbp.archive.store import Archive


@pytest.fixture
def path(tmp_path):
    return tmp_path / "store" / "fights.db"


@pytest.fixture
def archive(path):
    with Archive(path) as archive:
        yield archive
