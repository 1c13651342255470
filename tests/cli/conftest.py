import pytest


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    for variable in ("FORCE_COLOR", "NO_COLOR", "PBP_DEBUG", "PBP_CONFIG", "PBP_RULES"):
        monkeypatch.delenv(variable, raising=False)
