"""An Audit in any format. A format's libraries are imported only when it is asked for."""

from pathlib import Path
from typing import Literal, get_args

from pbp.model.audit import Audit
from pbp.model.errors import PbpError

Format = Literal["text", "bbcode", "markdown", "html", "json"]
FORMATS: tuple[Format, ...] = get_args(Format)


def render(
    audit: Audit, format: str, *, explain: bool = False, colour: bool = False, templates: Path | None = None
) -> str:
    if format == "json":
        import json

        from pbp.report.json_report import as_json

        return json.dumps(as_json(audit, explain=explain), indent=2) + "\n"
    if format == "html":
        from pbp.report.html_log import render_log

        return render_log(audit, templates)
    raise PbpError(f"There is no format {format!r}. Choose one of {', '.join(FORMATS)}.")
