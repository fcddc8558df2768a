"""Texts as words: what two of them share, and where they differ."""

import re
import unicodedata

# Patterns, to be matched whatever the letter case.
HELLO = (
    "hi|hiya|hello|hey|dear|greetings|good (morning|afternoon|evening|day)"
    "|hallo|guten (morgen|tag|abend)|sehr geehrte[rs]?( damen und herren)?"
    "|γει[αά]( σας| σου)?|καλημ[εέ]ρα( σας)?|καλησπ[εέ]ρα( σας)?"
)
GOODBYE = (
    r"(many )?thanks( in advance| a lot| so much)?|thank you( very much| so much| in advance)?|thx"
    r"|cheers|((kind|best|warm) )?regards|best( wishes|(?=[,\n]))|(yours )?(sincerely|faithfully)"
    r"|(danke|vielen dank)( im voraus)?|(mit )?(freundliche|viele|beste|liebe)n? gr[uü]e?(ß|ss)en?"
    r"|(σας )?ευχαριστ[ωώ]( πολ[υύ])?|με εκτ[ιί]μηση"
)
GREEK = "\u0386-\u03ff"  # a range for a character class
_WORD = re.compile(r"\w+(?:'\w+)*")
# Greek capitals are written without accents, so its accents cannot tell two words apart.
_GREEK_ACCENTS = re.compile(f"(?<=[{GREEK}])[\u0300-\u036f]+")


def words(text: str) -> list[str]:
    if text.isascii():
        return _WORD.findall(text.lower())
    bare = _GREEK_ACCENTS.sub("", unicodedata.normalize("NFKD", text)).replace("’", "'")
    return _WORD.findall(unicodedata.normalize("NFC", bare).casefold())


def text_key(text: str) -> str:
    """What makes two texts the same text: case and spacing do not count."""
    return " ".join(text.casefold().split())


def word_overlap(text_a: str, text_b: str) -> float:
    """Jaccard overlap of the two word sets."""
    a, b = set(words(text_a)), set(words(text_b))
    return len(a & b) / len(a | b) if a or b else 0.0
