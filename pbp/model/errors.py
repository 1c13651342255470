"""The one error that pbp raises on purpose."""


class PbpError(Exception):
    """pbp could not do the job. The message is one line: the cause, then what to do."""
