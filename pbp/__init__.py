"""A combat auditor for play-by-post Werewolf: the Apocalypse games. The names in `__all__` are its public ones."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Audit", "Choice", "Finding", "PbpError", "Question", "Standing", "Waiting", "audit", "render"]

if TYPE_CHECKING:
    from pbp.api import Audit, Choice, Finding, PbpError, Question, Standing, Waiting, audit, render
else:
    # Lazy, since `parsers` imports pbp.model, and so this file, while pbp.api imports `parsers`.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'pbp' has no attribute {name!r}")
        return getattr(import_module("pbp.api"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
