"""The page in two ways: through Flask's test client, and as the real `pbp serve` in real Chromium."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

import platformdirs
import pytest
from jinja2 import FileSystemBytecodeCache
from lxml import html
from playwright.sync_api import expect

from pbp.web.app import create_app
from pbp.web.desk import Desk
from pbp.web.page_file import PageFile
from tests.web.stand_in_forum import running_forum

PATIENCE_MS = 30_000


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A home folder of the test's own, so that the real settings and archive are never touched."""
    for name in list(os.environ):
        if name.startswith(("PBP_", "XDG_")):
            monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.chdir(tmp_path)
    assert platformdirs.user_config_path("pbp", appauthor=False).is_relative_to(tmp_path)
    return tmp_path


@pytest.fixture
def forum():
    with running_forum() as running:
        yield running


@pytest.fixture
def secure_forum(home, monkeypatch):
    """On https, under a certificate of the test's own, which pbp is told to trust."""
    if not shutil.which("openssl"):
        pytest.skip("A forum on https needs openssl on the PATH, to make its certificate.")
    both = home / "forum.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=forum -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", both, "-out", both], check=True, capture_output=True)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(both))
    with running_forum(both) as running:
        yield running


class Visitor:
    """Uses the page as its own script does, with no socket."""

    PORT = 5000

    def __init__(self, home):
        self.stops = []
        self.desk = Desk(PageFile(), self.PORT, None, home / "scratch", lambda: self.stops.append(True))
        app = create_app(self.desk)
        # Each test has an app of its own, and compiling its templates again would be much of its time.
        app.jinja_env.bytecode_cache = FileSystemBytecodeCache(home.parent)
        app.config["SERVER_NAME"] = f"127.0.0.1:{self.PORT}"
        self.client = app.test_client()
        self.token = self.desk.memory.read().form_token

    def post(self, address, **fields):
        return self.client.post(address, data={"token": self.token, **fields}, headers={"Accept": "application/json"})

    def send(self, address, **fields):
        """Posts a form that should succeed, and gives the address that it leads to."""
        answer = self.post(address, **fields).json
        assert "go" in answer, answer
        return answer["go"].partition("#")[0]

    def fill(self, address, id, **changes):
        """Posts a form as a browser would, with some fields changed. `address` may be a page that was read before."""
        form = (self.read(address) if isinstance(address, str) else address).get_element_by_id(id)
        fields = {}
        for name, value in form.form_values():
            fields.setdefault(name, []).append(value.removeprefix("\n"))
        return self.post(form.action, **fields | changes).json

    def read(self, address):
        response = self.client.get(address)
        assert response.status_code == 200, response.text
        return html.fromstring(response.text)

    def words(self, address, id="main"):
        return " ".join(self.read(address).get_element_by_id(id).text_content().split())


@pytest.fixture
def visitor(home):
    return Visitor(home)


class Served:
    """`pbp serve`, as a process."""

    def __init__(self, *arguments):
        command = [sys.executable, "-m", "pbp", "serve", "--no-browser", *arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        first = self.process.stdout.readline()
        assert first.startswith("pbp is at "), first + self.process.stderr.read()
        self.address = first.split()[-1]

    def stop(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start(*arguments):
            served = Served(*arguments)
            stack.callback(lambda: served.process.stdout.closed or served.stop())
            return served

        yield start


@pytest.fixture
def pbp(serve):
    return serve("--port", "0")


@pytest.fixture
def page(browser):
    """A tab. The test fails if a script of any tab throws, or a page of pbp's breaks its own policy."""
    expect.set_options(timeout=PATIENCE_MS)
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], ignore_https_errors=True)
    context.set_default_timeout(PATIENCE_MS)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield context.new_page()
    context.close()
    assert not faults
