"""Keeping the outbox current from the page, whether or not a watcher is running."""

import time
from dataclasses import replace

from parsers.forums.sites import ledger_name
from pbp.archive.audits import hiding
from pbp.archive.record import StoredFight
from pbp.replies.ledger import ReplyLedger, WatcherReply
from pbp.replies.outbox import OutboxItem, part_key, waiting_items
from pbp.settings.values import Settings
from pbp.watch.courier import Courier
from pbp.watch.fight import fight_of, under
from pbp.watch.responder import Responder
from pbp.watch.station import Events, Station


def waiting_answers(settings: Settings, ledger: ReplyLedger, name: str) -> list[tuple[WatcherReply, OutboxItem]]:
    """Those filed under `name`, each with its first part."""
    answers = {part_key(answer.key, 0): answer for answer in ledger.answers(name)}
    return [(answers[key], item) for key, item in waiting_items(settings.outbox, answers).items()]


def refresh_outbox(settings: Settings, ledger: ReplyLedger, record: StoredFight) -> None:
    """Reword the fight's waiting replies as the watcher would, from the posts that the archive has."""
    posts = (entry.post for entry in record.entries if not entry.gone)
    thread = replace(record.thread, posts=tuple(replace(post, number=n) for n, post in enumerate(posts, 1)))
    station = Station(settings, ledger, Events(lambda line: None, time.time, ()), time.time, time.sleep, dry_run=False)
    for key in record.keys:
        if waiting_answers(settings, ledger, ledger_name(key)):
            fight = fight_of(settings, ledger_name(key), replace(thread, key=key), record.board.bots)
            if len(thread.posts) == len(record.entries):  # the stored audit then saves making one
                fight.audits[len(thread.posts)] = replace(hiding(record, settings.board.hidden), thread=thread)
            Responder(under(record, fight), Courier(station, thread.site)).revise(waiting_only=True)
