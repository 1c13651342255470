"""Posts that reach the page, by any way in, and the fight that they go to."""

from flask import url_for

from pbp.model.thread import Thread
from pbp.web.desk import desk


def arrive(thread: Thread, *, live: bool = False) -> str:
    """Archive a copy of a thread, and give the address to go to. `live` says that it was read just now."""
    with desk().archive() as archive:
        return url_for("fight.show", key=archive.add(thread, desk().sheets(), desk().board(), live=live).fight.key)
