"""Texts as words: what two of them share, and where they differ."""

import re
import unicodedata

# Patterns, to be matched whatever the letter case.
HELLO = "hi|hiya|hello|hey|dear|greetings|good (morning|afternoon|evening|day)"
GOODBYE = (
    r"(many )?thanks( in advance| a lot| so much)?|thank you( very much| so much| in advance)?|thx"
    r"|cheers|((kind|best|warm) )?regards|best( wishes|(?=[,\n]))|(yours )?(sincerely|faithfully)"
)
_WORD = re.compile(r"\w+(?:'\w+)*")
_LOOSE_PUNCTUATION = re.compile(r" (?=[,.;:!?%)](?:\s|$)|'s\b|n't\b)|(?<=[($]) ")
_QUOTES = str.maketrans("‘’“”", "''\"\"")
# Greek capitals are written without accents, so its accents cannot tell two words apart.
_FOLDED = str.maketrans("’άέήίόύώϊϋΐΰΆΈΉΊΌΎΏΪΫ", "'αεηιουωιυιυΑΕΗΙΟΥΩΙΥ")


def words(text: str) -> list[str]:
    if text.isascii():
        return _WORD.findall(text.lower())
    return _WORD.findall(unicodedata.normalize("NFKC", text).translate(_FOLDED).casefold())


def text_key(text: str) -> str:
    """What makes two texts the same text: case and spacing do not count."""
    return " ".join(text.casefold().split())


def word_overlap(text_a: str, text_b: str) -> float:
    """Jaccard overlap of the two word sets."""
    a, b = set(words(text_a)), set(words(text_b))
    return len(a & b) / len(a | b) if a or b else 0.0


def tidy(text: str) -> str:
    """Plain spacing and quotes, so that a model cannot tell a corpus by its typography."""
    plain = " ".join(text.translate(_QUOTES).replace("`` ", '"').replace(" ''", '"').split())
    return _LOOSE_PUNCTUATION.sub("", plain)
