"""Changing a stored fight as a whole. What would change its ruling is shown first, and only that is then stored."""

import hashlib
import json
from dataclasses import dataclass, replace

from flask import Blueprint, Response, abort, request, url_for

from pbp.archive import audits, revisions, sequels
from pbp.archive.differences import differences
from pbp.archive.fights import title_of
from pbp.archive.merges import tally_between
from pbp.archive.record import Follows, StoredFight
from pbp.archive.store import Archive
from pbp.chronicle import parse_time_passed
from pbp.files import codec
from pbp.model.errors import PbpError
from pbp.web.desk import DEMO, desk
from pbp.web.forms.fields import FieldError
from pbp.web.responses import go, page
from pbp.web.screen.archive_panel import under_todays

routes = Blueprint("revisions", __name__, url_prefix="/keeping")
LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class Revision:
    action: str  # the words on its button
    noun: str  # what the list of former rulings calls it
    record: StoredFight
    absorbs: str | None = None  # the key of a fight that becomes part of this one

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(codec.encode(self.record), sort_keys=True).encode()).hexdigest()


@routes.get("/revise")
def preview() -> Response:
    record = _record()
    with desk().archive(read_only=True) as archive:
        revision = _revision(archive, record)
    return page(
        "revision",
        record=record,
        title=title_of(record),
        revision=revision,
        changes=differences(record.audit, revision.record.audit),
        posts=tally_between(record, revision.record),
        action=request.full_path,
    )


@routes.post("/revise")
def revise() -> Response:
    with desk().archive() as archive, archive.transaction():
        revision = _revision(archive, _record())
        if revision.digest != request.form.get("seen"):
            raise PbpError("The fight or your board has changed since this was shown, so nothing was done. Reload.")
        if revision.absorbs:
            archive.forget(revision.absorbs)
        added = archive.put(revision.record, by=None if revision.absorbs else revision.noun)
    return _to(added.fight.key, "The two fights are one now." if revision.absorbs else "The fight is ruled again.")


@routes.post("/follow")
def follow() -> Response:
    """Leads to what it would change. Turning down the offer changes nothing, and only needs remembering."""
    after, passed = request.form.get("after", sequels.FRESH), request.form.get("passed", "")
    with desk().archive() as archive, archive.transaction():
        record = _record()
        if after == sequels.FRESH and not (record.follows and record.follows.fight):
            return _to(archive.put(replace(record, follows=Follows(""))).fight.key, "Everyone starts fresh.")
        if after != sequels.FRESH and passed.strip():
            try:
                parse_time_passed(passed)
            except PbpError as error:
                raise FieldError("passed", str(error)) from error
        sequels.link(archive, record.key, after, passed)
    return go(url_for(".preview", key=record.key, after=after, passed=passed))


@routes.post("/rename")
def rename() -> Response:
    key, name = _record().key, " ".join(request.form.get("name", "").split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise FieldError("name", f"Give the fight a name, of up to {LONGEST_NAME} letters.")
    with desk().archive() as archive:
        revisions.rename(archive, key, name)
    return _to(key, "The fight is renamed.")


@routes.post("/part")
def part() -> Response:
    record = _record()
    if request.form.get("of", type=int) != len(record.entries):
        raise PbpError("The fight has gained or lost posts since this was shown, so it was not parted. Reload.")
    with desk().archive() as archive:
        key = revisions.part(archive, record.key, request.form.get("post", 0, type=int))
    return _to(key, "The fight is parted. This is the new one; the other is in the archive.")


@routes.post("/unhide")
def unhide() -> Response:
    with desk().archive() as archive, archive.transaction():
        key = archive.put(audits.with_hidden(_record(), desk().board().hidden)).fight.key
    return _to(key, "This fight now hides only whom your board does.")


def _revision(archive: Archive, record: StoredFight) -> Revision:
    asked = request.args
    if "former" in asked:
        former = archive.former(record.key, asked.get("former", 0, type=int))
        return Revision("Restore that ruling", "restoring another", revisions.as_formerly(record, former))
    if "join" in asked:
        other = desk().record(asked["join"])
        return Revision(f"Join {title_of(other)} to it", "a join", revisions.joined(record, other), absorbs=other.key)
    if "after" in asked:
        follows = sequels.link(archive, record.key, asked["after"], asked.get("passed"))
        action = "Carry on from that fight" if follows.fight else "Start everyone fresh"
        return Revision(action, "a change to how it starts", audits.ruled(replace(record, follows=follows)))
    return Revision("Replay with today's", "a replay", audits.ruled(under_todays(archive, record)))


def _record() -> StoredFight:
    if DEMO in (key := request.args.get("key", ""), request.args.get("join")):
        abort(404, "The demo is not in the archive.")
    return desk().record(key)


def _to(key: str, said: str) -> Response:
    return go(url_for("fight.show", key=key), said)
