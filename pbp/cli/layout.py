"""Paragraphs and tables for commands that print reference text."""

import shutil
import textwrap
from collections.abc import Sequence

import click

from pbp.report.escapes import printable

_WIDEST = 100


def heading(text: str) -> str:
    return click.style(printable(text), bold=True)


def paragraph(text: str, indent: str = "  ", hanging: str = "") -> str:
    width = max(40, min(shutil.get_terminal_size((_WIDEST, 24)).columns, _WIDEST))
    return textwrap.fill(
        printable(text), width, initial_indent=indent, subsequent_indent=indent + hanging, break_on_hyphens=False
    )


def table(rows: Sequence[Sequence[str]], indent: str = "  ") -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) for row in rows)
    return "\n".join(indent + printable(line).rstrip() for line in lines)
