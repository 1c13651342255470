"""Output that survives an old console, a redirect and a closed pipe."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

import click


def prepare_streams() -> None:
    """Files and pipes get UTF-8 whatever the locale. A letter that a console lacks is spelt out, not fatal."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=stream.encoding if chosen else "utf-8", errors="backslashreplace")


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    on_screen = sys.stdout is not None and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return on_screen or bool(os.environ.get("FORCE_COLOR"))


def emit(text: str, *, html: bool = False) -> None:
    """Print `text`. A reader that has stopped listening, such as `head`, leaves the exit status as it was."""
    if html and sys.stdout is not None and codecs.lookup(sys.stdout.encoding).name != "utf-8":
        text = text.encode("ascii", "xmlcharrefreplace").decode()
    emit_pieces([text.rstrip("\n") + "\n"])


def emit_pieces(pieces: Iterable[str]) -> None:
    try:
        for piece in pieces:
            click.echo(piece, file=sys.stdout, color=wants_colour(), nl=False)
    except OSError as error:
        # What is still buffered must go somewhere, or Python complains of it on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is a closed pipe on Windows
            raise


@contextmanager
def page_progress(title: str = "Fetching pages") -> Iterator[Callable[[int, int], None]]:
    """A callback for pages fetched. Its first call starts a bar on standard error, if that is a terminal."""
    bar = None

    def advance(done: int, total: int) -> None:
        nonlocal bar
        if bar is None:
            from rich.console import Console
            from rich.progress import MofNCompleteColumn, Progress

            console = Console(stderr=True)
            columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
            bar = stack.enter_context(
                Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
            )
            bar.add_task(title)
        bar.update(bar.task_ids[0], completed=done, total=total)

    with ExitStack() as stack:
        yield advance
