"""More posts for a fight, and the question "Is this the same fight?"."""

from dataclasses import dataclass

from flask import Blueprint, Response, request, url_for

from parsers.forums.documents import parse_thread
from pbp.archive.fights import ListedFight
from pbp.archive.kinship import Kinship
from pbp.archive.merges import PostCounts, tally_between, with_copy
from pbp.archive.places import Place
from pbp.archive.record import now
from pbp.model.errors import PbpError
from pbp.model.thread import Post
from pbp.web import arrivals
from pbp.web.desk import desk, fight_asked_for
from pbp.web.responses import go, page, uploads
from pbp.web.routes.links import fetched
from pbp.web.routes.start import lone_link

routes = Blueprint("arrival", __name__, url_prefix="/arrival")


@dataclass(frozen=True, slots=True)
class Candidate:
    fight: ListedFight
    last: Post
    tie: Kinship
    effects: dict[bool, PostCounts]  # of joining it, by whether its posts are taken as new


@routes.post("/more")
def more() -> Response:
    key, documents = fight_asked_for().key, uploads()
    if not documents:
        raise PbpError("There is nothing to add yet. Paste the posts, or choose saved pages.")
    if url := lone_link(documents):
        return fetched(url)
    return go(arrivals.arrive(parse_thread(documents, desk().settings().skin), meant_for=key))


@routes.get("")
def ask() -> Response:
    arrival = arrivals.held(request.args.get("id", ""))
    if arrival.went_to:
        return go(url_for("fight.show", key=arrival.went_to))
    candidates = []
    with desk().archive(read_only=True) as archive:
        for record, tie in arrivals.choices(archive, arrival):
            ways = (tie.as_new, not tie.as_new) if tie.repeats else (tie.as_new,)
            joined = {way: with_copy(record, arrival.thread, now(), live=arrival.live, as_new=way) for way in ways}
            effects = {way: tally_between(record, after) for way, after in joined.items()}
            candidates.append(Candidate(archive.fight(record.key), record.entries[-1].post, tie, effects))
        stored = archive.find(archive.new_place(arrival.thread).key)
    return page("arrival", arrival=arrival, candidates=candidates, may_be_new=not stored)


@routes.post("")
def answer() -> Response:
    """With no `key`, it is a fight of its own."""
    arrival = arrivals.held(request.args.get("id", ""))
    with desk().archive() as archive, archive.transaction():
        if arrival.went_to:
            raise PbpError("That question has been answered already. Reload the page to see the fight.")
        if key := request.form.get("key"):
            place = Place(archive.place_in(desk().record(key).key, arrival.thread).key, "as_new" in request.form)
        else:
            place = archive.new_place(arrival.thread)
        return go(arrivals.settle(archive, arrival, place))


@routes.post("/undo")
def undo() -> Response:
    arrival = arrivals.held(request.args.get("id", ""))
    with desk().archive() as archive, archive.transaction():
        arrivals.take_back(archive, arrival)
    return go(url_for(".ask", id=arrival.id))
