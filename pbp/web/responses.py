"""How a route answers. The page's script sends forms itself and asks for JSON, so an error never clears a form."""

import re

from flask import Response, jsonify, make_response, redirect, request, url_for

from pbp.model.errors import PbpError
from pbp.replies.outbox import list_outbox
from pbp.report.environment import environment
from pbp.report.html.log import day, title_of_rule, web_link
from pbp.report.wording import counted
from pbp.sheets.board import PASTED
from pbp.web.desk import desk
from pbp.web.forms.fields import as_shown, fields_of
from pbp.web.forms.rule_fields import table_words
from pbp.web.guards import MAX_UPLOAD_MB, TOO_LARGE

# Such as ", or give it to --sheets": advice that is no use on a page.
_OTHER_WAY_BY_FLAG = re.compile(r", or [^.,]* --[a-z][^.]*")


UNCHANGED = "Nothing was changed, so there was nothing to save."


def page(template: str, status: int = 200, /, **values: object) -> Response:
    html = environment().get_template(f"web/{template}.html").render(_common() | values)
    return jsonify(html=html) if asked_by_script() else Response(html, status)


def go(address: str, said: str | None = None) -> Response:
    """`said` tells what was done. It takes the place of a form's `data-replay` words."""
    if asked_by_script():
        return jsonify({"go": address} | ({"said": said} if said else {}))
    return make_response(redirect(address, 303))


def refuse(message: str, status: int, field: str | None = None) -> Response:
    message = _OTHER_WAY_BY_FLAG.sub("", message)
    if asked_by_script():
        response = jsonify(error=message, field=field) if field else jsonify(error=message)
        response.status_code = status
        return response
    typed = [] if status in (403, 413) else [text for text in request.form.getlist("text") if text]
    return page("error", status, message=message, typed=typed)


def asked_by_script() -> bool:
    return request.headers.get("Accept") == "application/json"


def uploads() -> list[tuple[str, bytes]]:
    """The files sent with a form, then the text typed in it, each as a name and content."""
    documents = [(file.filename, file.read()) for file in request.files.getlist("files") if file.filename]
    text = request.form.get("text", "")
    return [*documents, (PASTED, text.encode())] if text.strip() else documents


def _common() -> dict[str, object]:
    try:
        _, _, faults, hides_all = desk().salvaged()
    except PbpError:  # not the file's fault, and the page that says so must still be drawn
        faults, hides_all = (), False
    return {
        "url_for": url_for,
        "settings_faults": faults,
        "hides_all": hides_all,
        "needs_welcome": desk().needs_welcome,
        "fetches": desk().fetches,
        "rule_tables": table_words(),
        "as_shown": as_shown,
        "fields_of": fields_of,
        "token": desk().memory.read().form_token,
        "limit": MAX_UPLOAD_MB,
        "too_large": TOO_LARGE,
        "counted": counted,
        "web_link": web_link,
        "day": day,
        "rule_title": title_of_rule,
        "to_post": len(list_outbox(desk().settings())),
    }
