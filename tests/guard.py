"""A test that nobody is accused would pass if nothing were read, so the threads' helpers check that something was."""

import re
from itertools import takewhile

COUNT = re.compile(r"^(?!Ruling:).*\b\d+ success", re.MULTILINE)


def with_its_rolls_read(audit):
    """The audit, which must have a move for each line that counts successes. A void post takes its answers with it."""
    for each in takewhile(lambda post: not post.voided, audit.posts):
        assert len(each.actions) >= len(COUNT.findall(each.post.text)), f"a roll was missed in {each.post.text!r}"
    return audit
