"""Jinja2, set up once for every format. A board's own templates come before the packaged ones."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined, select_autoescape

from pbp.model.errors import PbpError


@cache
def environment(templates: Path | None = None) -> Environment:
    """`templates` has a folder for each format. One there can extend the packaged one as "pbp/FORMAT/NAME"."""
    if templates is not None and not templates.is_dir():
        raise PbpError(f"There is no templates folder {templates}. Create it, or correct 'templates' in the settings.")
    packaged = FileSystemLoader(str(files("pbp.templates")))
    own = [] if templates is None else [FileSystemLoader(templates, encoding="utf-8-sig")]
    return Environment(
        loader=ChoiceLoader([*own, packaged, PrefixLoader({"pbp": packaged})]),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
