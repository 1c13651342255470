"""Saying what a page is, when it holds no thread. Posts are looked for first, so no post can set these off."""

import re

from pbp.model.errors import PbpError

SAVE_THE_THREAD = "Open the fight's thread in your browser and save each of its pages."
_LOG_IN = "Log in, open the fight's thread and save each of its pages."

# Not compiled here, since a sound thread meets none of them.
_CHALLENGE = (
    r"(?i)POW_CHALLENGE_DATA|pow_bypass|cf[-_]chl|<title>\s*(?:Just a moment|Attention Required|JavaScript Required)"
    r"|>\s*JavaScript Required\s*<|Prove your humanity|blocked by network security"
)
_LOGIN = r"(?i)must log ?in or register|board is password protected"
_ERROR = r"(?i)Oops, there was an error|class=[\"'](?:container error|error container)\b"
_LISTING = r"(?i)id=[\"']?(?:thread|board)-\d|class=[\"']container (?:threads|boards)\b"
_FORM = r"(?i)type=[\"']?password"
_CAPTCHA = r"(?i)g-recaptcha|captcha-container|h-captcha|cf-turnstile"
_FEED = r"<(?:rss|feed)\b"
_PROBOARDS = r"proboards\.data\(\[\[|/proboards\.combined_"

_REDESIGN = r"id=[\"']2x-container|data-testid=[\"']post-container"
_POSTS = r"(?i)<article\b|(?:class|id)=[\"'][^\"'<>]{0,80}?(?<![a-z])(?:post|comment|message-?(?:body|content))"
_TEACH = "Give its CSS selectors under [skin] in the settings (see docs/sources.md), or paste the thread's text."

_PAGES = (
    (_CHALLENGE, "a bot challenge page", SAVE_THE_THREAD),
    (_LOGIN, "a login page", _LOG_IN),
    (_ERROR, "a forum's error page", SAVE_THE_THREAD),
    (_LISTING, "a board's list of threads", SAVE_THE_THREAD),
    (_FORM, "a login page", _LOG_IN),
    (_CAPTCHA, "a bot challenge page", SAVE_THE_THREAD),
    (_FEED, "a news feed", SAVE_THE_THREAD),
    (_PROBOARDS, "a ProBoards page with no posts that pbp can find", f"Save the thread in desktop view. {_TEACH}"),
)
_PASTED = (
    (r"just a moment\.*|attention required!.*|javascript required|verify(?:ing)? you are human.*", *_PAGES[0][1:]),
    (r"you must log ?in or register to .*|this board is password protected.*", "a login page", _LOG_IN),
    (r"oops, there was an error!?", "a forum's error page", SAVE_THE_THREAD),
    (r"(?:status\W+)?subject\W+created by\W+replies\W+views\b.*", "a board's list of threads", SAVE_THE_THREAD),
    (
        r"upvote\n(?:.{1,8}\n)?downvote|permalink ?embed ?save.*",
        "text copied from Reddit, where posts cannot be told apart",
        "Save the page from your browser, or start each post with a line such as '=== NAME'.",
    ),
)


class TurnedAwayError(PbpError):
    """A forum will not give its thread to a program, so it should not be asked again."""


def not_a_thread(name: str, what: str, advice: str = SAVE_THE_THREAD) -> PbpError:
    return PbpError(f"{name} is {what}, not a thread. {advice}")


def is_challenge(html: str) -> bool:
    return bool(re.search(_CHALLENGE, html))


def needs_login(html: str) -> bool:
    return bool(re.search(_LOGIN, html))


def refuse_page(name: str, html: str) -> PbpError:
    if re.search(_REDESIGN, html):
        return PbpError(
            f"{name} is in Reddit's layout of 2018 to 2023, which pbp does not read. "
            "Save the thread again from today's Reddit or Old Reddit, or as .json."
        )
    # Any forum's page may have a login box or a captcha beside its posts.
    foreign = re.search(_POSTS, html) and not re.search(_PROBOARDS, html)
    for sign, what, advice in _PAGES:
        if re.search(sign, html) and not (foreign and sign in (_FORM, _CAPTCHA)):
            return not_a_thread(name, what, advice)
    if foreign:
        return PbpError(f"{name} is from a forum that pbp does not know. {_TEACH}")
    return PbpError(
        f"{name} is a web page with no ProBoards or Reddit posts in it. {SAVE_THE_THREAD} "
        "For another kind of forum, see [skin] in the settings."
    )


def check_pasted(name: str, text: str) -> None:
    """Text with no headings would be read as one post, so a copy of some other page must be caught here."""
    lines = "\n".join(filter(None, map(str.strip, text.split("\n"))))
    for sign, what, advice in _PASTED:
        if re.search(rf"^(?:{sign})$", lines, re.I | re.M):
            raise not_a_thread(name, what, advice)
