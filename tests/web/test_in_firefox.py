"""The page and the bookmarklet in Firefox, from a forum on https."""

import os
import shutil

import pytest

from pbp.model.thread import REPLY_OPENS
from tests.web import stand_in_reddit
from tests.web.firefox import awaited, running_firefox

ADD_BOOKMARK = "document.body.prepend(Object.assign(document.createElement('a'), {href: arguments[0], text: 'Mark'}))"


@pytest.fixture
def firefox(home):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        reason = "This test needs Firefox on the PATH (on Debian: apt-get install firefox-esr)."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with running_firefox(program, home / "profile") as running:
        yield running


def test_from_a_forum_to_its_reply_box(firefox, pbp, secure_forum):
    firefox.ask("Navigate", url=pbp.address)
    bookmarklet = firefox.run("return document.querySelector('.bookmarklet').getAttribute('href')")
    forum_tab = firefox.ask("GetWindowHandle")

    def hand_over(address):
        firefox.ask("SwitchToWindow", handle=forum_tab)
        firefox.ask("Navigate", url=address)
        firefox.run(ADD_BOOKMARK, bookmarklet)
        firefox.click("//a[.='Mark']")
        (tab,) = awaited(lambda: set(firefox.ask("GetWindowHandles")) - {forum_tab})
        firefox.ask("SwitchToWindow", handle=tab)

    def put(button, then):
        # A search that began before the tab moved on to the fight would not follow it.
        awaited(lambda: then in firefox.ask("GetTitle"))
        firefox.click(f'//button[.="{button}"][not(@hidden)]')
        firefox.find("//p[@class='toast'][starts-with(., 'The reply is in')]")

    hand_over(secure_forum.thread)
    put("Put in Quick Reply", "The Late Ferry")
    firefox.ask("ElementSendKeys", id=firefox.find("//input[@id='since']"), text="2")
    firefox.click("//button[.='Copy as BBCode']")
    firefox.find("//p[@class='toast'][starts-with(., 'Copied')]")
    assert "post 2 (" in firefox.run("return navigator.clipboard.readText()")
    firefox.click("//button[.='I have posted it']")
    firefox.find("//p[@id='news']")
    firefox.ask("SwitchToWindow", handle=forum_tab)
    reply = firefox.run("return document.querySelector('textarea').value")
    assert reply.startswith(REPLY_OPENS) and "1 mistake" in reply

    secure_forum.pages[stand_in_reddit.PATH] = stand_in_reddit.todays("rich text")
    hand_over(secure_forum.origin + stand_in_reddit.PATH)
    put("Put in Reddit's comment box", "Salt Marsh")
    firefox.ask("SwitchToWindow", handle=forum_tab)
    assert "1 mistake" in firefox.run("return document.querySelector('[contenteditable]').textContent")
