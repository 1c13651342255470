"""Jinja2, set up once for every format. A board's own templates come before the packaged ones."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    FunctionLoader,
    PrefixLoader,
    StrictUndefined,
    select_autoescape,
)
from jinja2.loaders import split_template_path

from parsers.decoding import decode
from pbp.model.errors import PbpError


@cache
def environment(templates: Path | None = None) -> Environment:
    """`templates` has a folder for each format. One there can extend the packaged one as "pbp/FORMAT/NAME"."""
    if templates is not None and not templates.is_dir():
        raise PbpError(f"There is no templates folder {templates}. Create it, or correct 'templates' in the settings.")
    packaged = FileSystemLoader(import_module("pbp.templates").__path__)
    own = [] if templates is None else [FunctionLoader(partial(_own_template, templates))]
    return Environment(
        loader=ChoiceLoader([*own, packaged, PrefixLoader({"pbp": packaged})]),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,  # folding constants costs more than it saves in a template that is rendered once
    )


def _own_template(folder: Path, name: str) -> tuple[str, str, Callable[[], bool]] | None:
    """Its text however it was saved, its file, and a test of whether it is still current."""
    path = folder.joinpath(*split_template_path(name))
    if not path.is_file():
        return None
    saved = path.stat().st_mtime_ns
    return decode(path.read_bytes(), str(path)), str(path), lambda: path.is_file() and path.stat().st_mtime_ns == saved


@contextmanager
def naming_the_template(templates: Path | None) -> Iterator[None]:
    """Turn a fault in one of a board's templates into a PbpError that gives its file and line."""
    try:
        yield
    except Exception as error:
        if templates is None or isinstance(error, PbpError):
            raise
        import traceback

        # Jinja2 puts template lines in the traceback, for syntax errors too.
        own = [at for at in traceback.extract_tb(error.__traceback__) if Path(at.filename).is_relative_to(templates)]
        if not own:
            raise
        where = f"{own[-1].filename}, line {own[-1].lineno}"
        raise PbpError(f"{where}: {str(error).rstrip('.')}. Correct it, or remove it to use pbp's own.") from error
