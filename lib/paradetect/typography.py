"""Ligatures, quotes and spacing, which sway a model and change no meaning."""

import re
import unicodedata

_LOOSE_PUNCTUATION = re.compile(r" (?=[,.;:!?%)](?:\s|$)|'s\b|n't\b)|(?<=[($]) ")
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
# Ligatures and full-width letters. NFKC on the whole text would also turn 10² into 102.
_STYLED = re.compile("[\ufb00-\ufb06\uff01-\uff5e]+")


def plain_letters(text: str) -> str:
    """A text that was pasted from a PDF or a web page, as it would be typed."""
    if text.isascii():
        return text
    plain = _STYLED.sub(lambda run: unicodedata.normalize("NFKC", run[0]), _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", plain) if plain.strip() else text


def tidy(text: str) -> str:
    """Plain spacing and quotes, so that a model cannot tell a corpus by its typography."""
    plain = " ".join(text.translate(_QUOTES).replace("`` ", '"').replace(" ''", '"').split())
    return _LOOSE_PUNCTUATION.sub("", plain)
