"""An Audit in any format. A format's libraries are imported only when it is asked for."""

from pathlib import Path
from typing import Literal, get_args

from pbp.model.audit import Audit
from pbp.model.errors import PbpError
from pbp.report.moves import render_moves
from pbp.report.scope import Scope

Format = Literal["text", "bbcode", "markdown", "html", "json", "moves"]
FORMATS: tuple[Format, ...] = get_args(Format)


def render(
    audit: Audit,
    format: str,
    *,
    explain: bool = False,
    full: bool = False,
    colour: bool = False,
    templates: Path | None = None,
) -> str:
    """`explain` adds to text and JSON, `full` to text and replies, and `colour` to text.

    A split reply's parts come one after another.
    """
    if format == "json":
        import json

        from pbp.report.json_report import as_json

        return json.dumps(as_json(audit, explain=explain), indent=2) + "\n"
    if format == "moves":
        return render_moves(audit)
    if format in ("bbcode", "markdown"):
        return "\n\n\n".join(reply_parts(audit, format, full=full, templates=templates))
    if format not in FORMATS:
        raise PbpError(f"There is no format {format!r}. Choose one of {', '.join(FORMATS)}.")
    from pbp.report.environment import naming_the_template

    with naming_the_template(templates):
        if format == "html":
            from pbp.report.html.log import render_log

            return render_log(audit, templates)
        from pbp.report.terminal import render_text

        return render_text(audit, explain=explain, full=full, colour=colour, templates=templates)


def reply_parts(
    audit: Audit, format: str, *, full: bool = False, templates: Path | None = None, scope: Scope | None = None
) -> list[str]:
    """A "bbcode" or "markdown" reply, as one or more posts that each fit the forum."""
    from pbp.report.environment import naming_the_template
    from pbp.report.reply import FORUMS, parts_for

    if format not in FORUMS:
        raise PbpError(f"A reply cannot be in {format!r}. Choose {' or '.join(FORUMS)}.")
    with naming_the_template(templates):
        return parts_for(audit, FORUMS[format], templates, full=full, scope=scope)
