import configparser
import os
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
import requests
from click.testing import CliRunner
from lxml import html

from pbp.cli import main
from pbp.web.launcher import make_launcher
from pbp.web.page_file import PageFile
from pbp.web.server import listen


def run(*arguments):
    return CliRunner().invoke(main, ["serve", *arguments])


def bookmarklet(served):
    return html.fromstring(requests.get(served.address).text).find_class("bookmarklet")[0].get("href")


@pytest.fixture
def opened(monkeypatch):
    addresses = []
    monkeypatch.setenv("BROWSER", "a browser")
    monkeypatch.setattr("webbrowser.open", addresses.append)
    return addresses


def test_it_listens_on_loopback_only():
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_the_port_and_the_bookmarklet_stay_the_same_and_a_second_run_opens_the_first(serve, opened):
    with listen(0) as listener:
        port = listener.getsockname()[1]
    first = serve("--port", str(port))
    link = bookmarklet(first)
    first.stop()
    assert PageFile().read().port == port
    second = serve()
    assert (second.address, bookmarklet(second)) == (first.address, link)

    result = run()
    assert (result.exit_code, opened) == (0, [first.address])
    assert "already running" in result.output


def test_quit_stops_it(pbp):
    response = requests.post(f"{pbp.address}quit", data={"token": PageFile().read().form_token})
    assert "pbp has stopped" in response.text
    assert pbp.process.wait(30) == 0


def test_a_port_in_use_is_one_line_and_is_not_remembered(forum):
    result = run("--port", str(forum.server_port))
    assert result.exit_code == 2
    assert result.stderr.startswith(f"pbp: Another program is using port {forum.server_port}.")
    assert PageFile().read().port != forum.server_port


def test_from_a_launcher_an_error_is_shown_in_the_browser(home, opened, monkeypatch):
    monkeypatch.setenv("PBP_LAUNCHER", "1")
    assert run("--port", "0", "--config", "lost.toml").exit_code == 2
    assert "lost.toml" in Path(url2pathname(urlsplit(opened[0]).path)).read_text()


def test_the_shortcut_flag_makes_a_launcher_and_stops(home):
    result = run("--shortcut", "--port", "9001")
    assert result.exit_code == 0
    (launcher,) = (home / "Desktop").iterdir()
    assert str(launcher) in result.output
    assert PageFile().read().port == 9001


def test_a_desktop_entry_names_this_python_and_these_settings(home):
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(make_launcher(Path("my 100% board.toml"), "linux"))
    command = shlex.split(entry["Desktop Entry"]["Exec"].replace("%%", "%"))
    assert command[2:] == [sys.executable, "-P", "-m", "pbp", "serve", "--config", str(home / "my 100% board.toml")]
    assert entry["Desktop Entry"]["Path"] == str(home)
    assert Path(entry["Desktop Entry"]["Icon"]).exists()


@pytest.mark.skipif(os.name != "posix", reason="it is a shell script")
def test_a_mac_launcher_runs_pbp_with_these_settings(home):
    # The settings file is missing, so the real command stops before it listens.
    result = subprocess.run([make_launcher(Path("it's $mine.toml"), "darwin")], capture_output=True, text=True)
    assert result.returncode == 2
    assert str(home / "it's $mine.toml") in result.stderr


def test_a_windows_launcher_quotes_its_paths_and_waits_after_an_error(home):
    last = make_launcher(Path("100% board.toml"), "win32").read_bytes().decode().split("\r\n")[-2]
    assert last.endswith(f'"--config" "{home / "100%% board.toml"}" || pause')
