"""A fight's combat log, with a way back and a way to save it."""

import re
from dataclasses import replace

from flask import Blueprint, Response, request, url_for

from pbp.report.environment import naming_the_template
from pbp.report.html.log import render_log
from pbp.web.desk import desk
from pbp.web.guards import LOCKED_DOWN

routes = Blueprint("log", __name__)
_OWN_POLICY = re.compile(r'<meta http-equiv="Content-Security-Policy" content="([^"\r\n]*)">')
# It keeps its origin, or the guards would take its links for another site's.
_SANDBOX = (
    "sandbox allow-scripts allow-same-origin allow-downloads allow-modals allow-popups allow-popups-to-escape-sandbox"
)


@routes.get("/archive/log")
def show() -> Response:
    key, templates = desk().record(request.args.get("key", "")).key, desk().settings().templates
    with desk().archive(key, read_only=True) as archive:
        audit, title = archive.audit(key, hidden=desk().hidden(key)), archive.fight(key).title
    back, save = url_for("fight.show", key=key), url_for("archive.export", key=key, format="html")
    with naming_the_template(templates):
        html = render_log(replace(audit, thread=replace(audit.thread, title=title)), templates, back=back, save=save)
    # The log carries its own style and script, and a policy that lets only those run.
    own = _OWN_POLICY.search(html)
    policy = f"{own[1]}; frame-ancestors 'none'" if own else f"{LOCKED_DOWN}; style-src 'unsafe-inline'"
    return Response(html, headers={"Content-Security-Policy": f"{policy}; {_SANDBOX}"})
