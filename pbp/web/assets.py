"""The page's styles and scripts, and the bookmarklet that is made from one of them."""

import json
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

STATIC = Path(str(files("pbp.templates"))) / "web" / "static"


def bookmarklet(port: int, key: str, source: Path = STATIC / "bookmarklet.js") -> str:
    """The whole script as a link. It loads nothing, since a forum's own policy may forbid that."""
    lines = (line.strip() for line in source.read_text(encoding="utf-8").splitlines())
    script = " ".join(line for line in lines if line and not line.startswith("//"))
    arguments = json.dumps(f"http://127.0.0.1:{port}"), json.dumps(key)
    return "javascript:" + quote(f"void ({script})({','.join(arguments)})", safe="(){}[];,:=/'$!*+?|@")
