"""Times as forums write them."""

import re
from datetime import UTC, datetime, timedelta, timezone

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
_EXACT_DATE = re.compile(_EXACT, re.I | re.A)

# Any spelling of a post's date on a ProBoards page.
DATE = re.compile(rf"\b(?:{_EXACT}|{_CALENDAR}|{_RELATIVE})", re.I | re.A)


def read_date(text: str) -> datetime | None:
    """The time that `text` starts with. One with no zone is taken as UTC; "3 hours ago" is no time at all."""
    found = _EXACT_DATE.match(text)
    if not found:
        return None
    calendar, hour, minute, second, half, *zone = found.groups()
    hours = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour)
    try:
        local = datetime(*_year_month_day(calendar), hours, int(minute), int(second or 0), tzinfo=_zone(*zone))
        return local.astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def from_epoch(seconds: object, *, per_second: int = 1) -> datetime | None:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float | str):
        return None
    try:
        return datetime.fromtimestamp(float(seconds) // per_second, UTC)
    except (ValueError, OverflowError, OSError):
        return None


def from_iso(text: str | None) -> datetime | None:
    try:
        time = datetime.fromisoformat(text or "").replace(microsecond=0)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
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
