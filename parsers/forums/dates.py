"""Times as forums write them."""

import re
from datetime import UTC, datetime, timedelta, timezone
from functools import cache

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_CALENDAR = rf"(?:{_MONTH} {_DAY},? \d{{4}}|{_DAY} {_MONTH},? \d{{4}}|\d{{4}}-\d\d-\d\d)"
_CLOCK = r"(\d\d?):(\d\d)(?::(\d\d))?(?: ?([ap])\.?m\b\.?)?"
_ZONE = r"(?: ?(?:GMT|UTC|Z\b)(?: ?([-+−–—]?) ?(\d{4}|\d\d?)(?::(\d\d)|(\.\d\d?))?(?!\S))?)?"
_EXACT = rf"({_CALENDAR})(?:,? (?:at )?|T){_CLOCK}{_ZONE}"
_RELATIVE = (
    r"(?:a few|less than an?|about an?|an?|one|\d{1,3}) (?:second|minute|hour|day|week|month|year)s? ago|just now"
    r"|(?:yesterday|today|(?:mon|tues|wednes|thurs|fri|satur|sun)day) at \d\d?:\d\d(?: ?[ap]m)?"
)
_MILLISECONDS = 10**11  # 1973 in milliseconds, and the year 5138 in seconds


@cache
def any_date() -> re.Pattern[str]:
    """Any spelling of a post's date on a ProBoards page. It is slow to compile, and only pasted text needs it."""
    return re.compile(rf"\b(?:{_EXACT}|{_CALENDAR}|{_RELATIVE})", re.I | re.A)


def read_date(text: str) -> datetime | None:
    """The time that `text` starts with. One with no zone is taken as UTC; "3 hours ago" is no time at all."""
    found = re.match(_EXACT, text, re.I | re.A)
    if not found:
        return None
    calendar, hour, minute, second, half, *zone = found.groups()
    hours = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour)
    try:
        local = datetime(*_year_month_day(calendar), hours, int(minute), int(second or 0), tzinfo=_zone(*zone))
        return local.astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def from_epoch(stamp: object) -> datetime | None:
    """From seconds or milliseconds, told apart by their size."""
    if isinstance(stamp, bool) or not isinstance(stamp, int | float | str):
        return None
    try:
        count = float(stamp)
        return datetime.fromtimestamp(count // (1000 if count >= _MILLISECONDS else 1), UTC)
    except (ValueError, OverflowError, OSError):
        return None


def aware(time: datetime) -> datetime:
    """A time with no zone is taken as UTC, so that it can be put in order."""
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def from_iso(text: str | None) -> datetime | None:
    try:
        return aware(datetime.fromisoformat(text or "")).replace(microsecond=0).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def _year_month_day(calendar: str) -> tuple[int, int, int]:
    numbers = [int(number) for number in re.findall(r"\d+", calendar)]
    if len(numbers) == 3:
        return numbers[0], numbers[1], numbers[2]
    month = next(number for number, name in enumerate(_MONTHS, 1) if name in calendar.lower())
    return numbers[1], month, numbers[0]


def _zone(sign: str | None, hours: str | None, minutes: str | None, fraction: str | None) -> timezone:
    if hours and len(hours) == 4:
        hours, minutes = hours[:2], hours[2:]
    offset = timedelta(hours=int(hours or 0) + float(fraction or 0), minutes=int(minutes or 0))
    return timezone(offset if sign in (None, "", "+") else -offset)
