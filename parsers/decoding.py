"""A file's bytes as clean text, however it was saved."""

import codecs
import re
import unicodedata

from pbp.model.errors import PbpError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"{\\rtf": "a rich-text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF87a": "a picture",
    b"GIF89a": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"bplist00": "a Safari web archive",
    b"SQLite format 3\x00": "a database",
}
_SAMPLE = 4096
_DECLARED = re.compile(rb"""<meta\s[^<>]{0,200}?charset=["']?([\w-]{1,30})""", re.I)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_MISREAD_UTF8 = re.compile("[ÂÃ][\xa0-\xbf—]|â€|ï»¿")

_LINE_ENDS = "\r\x0b\x0c\x85\u2028\u2029"
_SPACES = "\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_INVISIBLE = "\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff"
_PLAIN_ASCII = b"\t\n" + bytes(range(0x20, 0x7F))
_UNTIDY = re.compile(f"[{_LINE_ENDS}{_SPACES}{_INVISIBLE}]")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,30}m")  # in a log copied from a terminal
_EMOJI_JOINER = re.compile("(?<=[\\ufe0f\\U0001f300-\\U0001faff])\\u200d[\\u2600-\\u2bff\\U0001f300-\\U0001faff]")
_TIDIED = dict.fromkeys(_LINE_ENDS, "\n") | dict.fromkeys(_SPACES, " ")


def decode(data: bytes, name: str) -> str:
    """The text of a file called `name`, cleaned as by `clean`. Anything but text is refused."""
    kind = next((kind for magic, kind in _NOT_TEXT.items() if data.startswith(magic)), None)
    text = "" if kind else _as_text(data)
    if kind or _is_binary(text):
        raise PbpError(
            f"{name} is {kind or 'a binary file'}, not text. Save it as plain text, or a page as HTML, and try again."
        )
    return clean(text)


def clean(text: str) -> str:
    """NFC text with \\n for every line end, a space for every odd space, and nothing invisible."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    if _UNTIDY.search(_unusual(text)):
        text = _UNTIDY.sub(_tidied, _COLOUR_CODE.sub("", text))
    return unicodedata.normalize("NFC", text)


def _unusual(text: str) -> str:
    """What is left without plain ASCII. Sifting the bytes is several times quicker than searching the whole."""
    return text.encode("utf-8", "surrogatepass").translate(None, _PLAIN_ASCII).decode("utf-8", "surrogatepass")


def _tidied(found: re.Match[str]) -> str:
    return found[0] if _EMOJI_JOINER.match(found.string, found.start()) else _TIDIED.get(found[0], "")


def _as_text(data: bytes) -> str:
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace")
    try:
        return _mend_misread(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return _as_declared(data) or _as_windows(data)


def _wide_encoding(data: bytes) -> str | None:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    # With no BOM, UTF-16 shows as zero bytes that all fall on one side: digits and spaces have one in any script.
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) * 20 > min(len(data), _SAMPLE) and min(even, odd) * 10 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _as_declared(data: bytes) -> str | None:
    declared = _DECLARED.search(data, 0, _SAMPLE)
    try:
        encoding = codecs.lookup(declared[1].decode()).name if declared else "utf"
        # Browsers read Latin-1 as Windows-1252, and a page that says UTF but is not has been saved again by an editor.
        return None if encoding.startswith(("utf", "ascii")) or encoding == "iso8859-1" else data.decode(encoding)
    except (LookupError, ValueError):
        return None


def _as_windows(data: bytes) -> str:
    """Windows-1252, or UTF-8 with some Windows-1252 pasted into it."""
    mixed = data.decode("utf-8-sig", "surrogateescape")
    stray = len(_UNDECODED.findall(mixed))
    sound = len(mixed) - len(mixed.encode("ascii", "ignore")) - stray
    if sound * 4 < stray:
        return data.decode("cp1252", "replace")
    return _UNDECODED.sub(lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp1252", "replace"), mixed)


def _mend_misread(text: str) -> str:
    """Undo a UTF-8 file's having been opened as Windows-1252 and saved again, which turns ÷ into Ã·."""
    if not any(lead in text for lead in "ÂÃâï") or not _MISREAD_UTF8.search(text):
        return text
    try:
        return b"".join(c.encode("latin-1" if c < "\u0100" else "cp1252") for c in text).decode("utf-8-sig")
    except UnicodeError:
        return text


def _is_binary(text: str) -> bool:
    sample = text[:_SAMPLE].rstrip("\x00") or text[:_SAMPLE]
    return len(_CONTROL.findall(sample)) * 50 > len(sample)
