import random

import pytest

from parsers.decoding import clean, decode
from pbp.model.errors import PbpError

TEXT = "=== Zoë\n“Claw” – Dex 4 + Brawl 3 = 7 ÷ 2\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_is_the_same_however_it_was_saved(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "f") == TEXT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_no_bom_in_another_script(encoding):
    assert decode("Волчица бьёт когтями: 7 кубов".encode(encoding), "f") == "Волчица бьёт когтями: 7 кубов"


def test_utf8_with_a_windows_byte_pasted_in():
    assert decode("Zoë: 7 ".encode() + b"\xf7 2", "f") == "Zoë: 7 ÷ 2"


def test_utf8_that_was_opened_as_windows_text_and_saved_again():
    assert decode("Zoë’s 7 ÷ 2".encode().decode("cp1252").encode(), "f") == "Zoë’s 7 ÷ 2"


def test_a_page_names_its_own_encoding():
    assert decode('<meta charset="windows-1251">Волк'.encode("cp1251"), "f").endswith("Волк")


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1", "nonsense", "hex"])
def test_a_page_that_names_the_wrong_encoding(charset):
    assert decode(f'<meta charset="{charset}">“Zoë”'.encode("cp1252"), "f").endswith("“Zoë”")


def test_clean_drops_the_invisible_and_composes_accents():
    assert clean("Zoe\u0308\xa0ro\u200blls\u202f7\xad\ufeff\u2028next\x1a") == "Zoë rolls 7\nnext"


def test_clean_drops_colour_codes_and_keeps_an_emoji_whole():
    assert clean("\x1b[32m7\x1b[0m 1\u200d0 👩\u200d🔬") == "7 10 👩\u200d🔬"


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7 text", "a PDF"),
        (b"PK\x03\x04word/", "office document"),
        (b"{\\rtf1 Claw}", "rich-text"),
        (b"\x89PNG\r\n", "a picture"),
        (random.Random(1).randbytes(2000), "a binary file"),
        (bytes(500), "a binary file"),
    ],
    ids=range(6),
)
def test_what_is_not_text_is_named(data, kind):
    with pytest.raises(PbpError, match=f"^fight.dat is .*{kind}.*Save it"):
        decode(data, "fight.dat")
