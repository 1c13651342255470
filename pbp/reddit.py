"""Reddit as the settings describe it: a client, and a thread by its link."""

import sys
import time
from collections.abc import Callable
from importlib.metadata import version

from parsers.forums.reddit.client import Credentials, RedditClient
from parsers.forums.reddit.links import read_link
from parsers.forums.reddit.live import read_thread
from pbp.model.errors import PbpError
from pbp.model.thread import Thread
from pbp.settings.values import Settings


def fetch_reddit(url: str, settings: Settings) -> Thread:
    """The thread at a post, comment or share link. A comment's link gives that scene alone."""
    link = read_link(url)
    client = connect(settings)
    return read_thread(client, client.resolve(link)).thread


def connect(settings: Settings, sleep: Callable[[float], None] = time.sleep) -> RedditClient:
    """Makes no request yet."""
    reddit = settings.reddit
    if not (reddit.client_id and reddit.client_secret):
        raise PbpError(
            "Reading Reddit needs API credentials: client_id under [reddit], and PBP_REDDIT_CLIENT_SECRET."
            " Without them, save the thread from your browser and audit that file."
        )
    owner = f" (by /u/{reddit.username})" if reddit.username else ""
    credentials = Credentials(
        client_id=reddit.client_id,
        user_agent=f"{sys.platform}:pbp:{version('pbp')}{owner}",
        oauth_url=reddit.oauth_url,
        reddit_url=reddit.reddit_url,
        username=reddit.username,
        client_secret=reddit.client_secret,
        password=reddit.password,
        refresh_token=reddit.refresh_token,
    )
    return RedditClient(credentials, sleep)
