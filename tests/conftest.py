import signal

import pytest


@pytest.fixture(autouse=True, scope="session")
def no_settings_of_the_users(tmp_path_factory):
    """Every audit honours the settings and the page.json of whoever runs it."""
    folder = str(tmp_path_factory.mktemp("config"))
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            patch.setenv(name, folder)
        yield


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_is_heard():
    """A shell's background job ignores Ctrl-C, and so would each process that a test means to stop with it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
