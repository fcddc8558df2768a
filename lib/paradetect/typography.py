"""Capitals, ligatures, quotes and spacing, which sway a model and change no meaning."""

import re
import unicodedata

MIN_SHOUTED_LETTERS = 7  # fewer capitals are likely an acronym
MIN_TITLE_WORDS = 4  # fewer are likely a name
_MINOR = re.compile("an?|the|and|or|but|as|at|by|for|in|of|on|to|with")
_CLAUSE = re.compile(r"[^.!?;:\n\s][^.!?;:\n]*")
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


def unshouted(text: str) -> str:
    """Clauses in capitals as they are usually written, since a cased model cannot read those."""

    def shouted(part: str) -> bool:
        return (
            part.replace("ß", "").isupper() and sum(map(str.isalpha, part)) >= MIN_SHOUTED_LETTERS
        )

    whole = shouted(text)
    return _CLAUSE.sub(lambda m: m[0].capitalize() if whole or shouted(m[0]) else m[0], text)


def tidy(text: str) -> str:
    """Plain spacing, quotes and capitals, so that typography tells the verifier nothing."""
    text = " ".join(map(_untitled, unshouted(text).splitlines()))
    plain = " ".join(text.translate(_QUOTES).replace("`` ", '"').replace(" ''", '"').split())
    return _LOOSE_PUNCTUATION.sub("", plain)


def _untitled(line: str) -> str:
    """A line in Title Case as it is usually written."""
    starts = [w[0] for w in line.split() if w[0].isalpha() and not _MINOR.fullmatch(w)]
    titled = len(starts) >= MIN_TITLE_WORDS and "".join(starts).isupper()
    return _CLAUSE.sub(lambda clause: clause[0].capitalize(), line) if titled else line
