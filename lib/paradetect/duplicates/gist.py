"""What a message asks, without what varies between people who ask it."""

import re
from functools import partial

from paradetect.words import GOODBYE, HELLO

_pattern = partial(re.compile, flags=re.IGNORECASE)
_NAME = r"(?-i:[A-Z][^\W\d]*+(?:['.-][^\W\d]*+)*+)"
_SENTENCE_START = r"(?:(?<=[.!?\n])|(?<=[.!?,]\s))"
_SUBJECT = _pattern(r"((re|fwd?|aw):\s*)+")
_EMPTY_SUBJECT = _pattern(
    rf"(\W*\b({HELLO}|re|fwd?|aw|no subject|untitled|new|quick|general|urgent|please|need|help"
    r"|support|request|question|query|[ei]nquiry|problem|issue|ticket|message)\b)+\W*"
)
_GREETING = _pattern(
    rf"({HELLO})\b"
    r"( (there|all|everyone|folks|guys|(customer |it |tech )?(support|service|care)( team)?|team"
    r"|help ?desk|sirs?( or madam|/madam)?|madam)\b[\s,.!:;-]*"
    rf"|(?P<name>( {_NAME}){{0,2}}) ?[,!\n][\s,.!-]*|[.:;]\s+| - "
    r"| (?=(i|my|we|our|can|could|how|where|when|why|what|is|do|please|just)\b))"
)
_QUOTED = _pattern(r"(\A|\n)on [^\n]{8,120} wrote:(\n+>[^\n]*)+")
# From each of these to the end: a quoted earlier message, a signature, a legal notice.
_FOOTER = _pattern(
    r"\n(on [^\n]{8,120} wrote:|-{2,} ?original message|-- ?\n)"
    rf"|{_SENTENCE_START}((disclaimer|confidentiality notice):"
    r"|(the (information|contents?) [\w ]{0,20})?this (e-?mail|message|communication)\b"
    r"[^.?!\n]{0,90}\b(confidential|privileged|intended (solely|only))\b"
    r"|(sent from my|get outlook for) "
    r"(i?phone|ipad|android|ios|mobile|samsung|galaxy)[\w ]{0,20}\.?\Z)"
)
_SIGN_OFF = _pattern(
    rf"{_SENTENCE_START}({GOODBYE})\b[,.! -]*+"
    # A name may follow, and after it a signature: short lines that hold no prose.
    rf"(\s*+({_NAME} ?){{1,3}}"
    rf"(\n(?!p\.?s\b|error|[^\n]*(?-i:\b[a-z']+ [a-z]))[^\n?]{{0,60}}){{0,6}})?\Z"
)
# An identifier has three digits in a row. A year is none, nor what looks like an amount.
_NUMBER = (
    r"(?P<number>(?:(?<=#)|(?!((19|20)\d\d|\d+00|\d+k)\b(?!-)|\d+ (units|pcs|pieces|items)))"
    r"(?=[\w-]{0,20}\d{3})(?=[\w-]{4})[a-z]{0,4}-?\d[\w-]{0,30})\)?"
)
_LABEL = r"(?P<label>\b({})( (number|no|nr|id|ref|code))?)\.?( is|:)? ?\(?#?"
_SURE = "order|ticket|invoice|account|acct|booking|reservation|tracking|parcel|shipment|transaction"
_REFERENCE = _pattern(_LABEL.format(_SURE) + _NUMBER)
# In a catalogue, "ref AB-1234" or "#003366" is what tells two rows apart. In a message it is not.
_IN_MESSAGE = _pattern(
    "(?:"
    + _LABEL.format(f"{_SURE}|case|ref|reference|policy|claim|customer|member|membership")
    + rf"|\(?(?<![\w&])#(?=\d+\b)){_NUMBER}"
)
_MESSAGE = _pattern(r"\b(i|my|me|we|our|you|your|please|pls)\b")
_DIGITS = re.compile(r"\d{3}")
# With fewer words left, the courtesy or the number is what the text is about.
MIN_WORDS = 3
SIGN_OFF_CHARACTERS = 500


def gist(text: str) -> str:
    """The text without its greeting, its closing matter and its order or account numbers."""
    text = text.strip().replace("\r\n", "\n")
    if "\n>" in text:
        text = _unless_bare(_QUOTED.sub("", text), text)
    if found := _SUBJECT.match(text):
        text = _unless_bare(text[found.end() :], text)
    text = _without_greeting(text)
    if found := _FOOTER.search(text):
        text = _unless_bare(text[: found.start()], text)
    if found := _SIGN_OFF.search(text, max(0, len(text) - SIGN_OFF_CHARACTERS)):
        before = text[: found.start()].rstrip()
        if not before.endswith(",") or _MESSAGE.search(before):  # not "Card, Thank You Mum"
            text = _unless_bare(before, text)
    if _DIGITS.search(text):
        text = _unless_bare(_references_in(text).sub(r"\g<label>", text), text)
    return text


def joined(cells: list[str]) -> str:
    """Subject and body as one text. The body's greeting goes now, while it is still in front.

    So does a subject such as "Quick question", which would set equal bodies apart.
    """
    filled = [cell.strip() for cell in cells if cell.strip()]
    if len(filled) > 1 and len(filled[0]) < 60 and _EMPTY_SUBJECT.fullmatch(filled[0]):
        del filled[0]
    return "\n".join(filled[:1] + [_without_greeting(cell) for cell in filled[1:]])


def references(text: str) -> set[str]:
    found = _references_in(text).finditer(text) if _DIGITS.search(text) else ()
    return {reference["number"].upper() for reference in found}


def _references_in(text: str) -> re.Pattern[str]:
    return _IN_MESSAGE if _MESSAGE.search(text) else _REFERENCE


def _without_greeting(text: str) -> str:
    if not (found := _GREETING.match(text)):
        return text
    rest = text[found.end() :]
    # "Hello Kitty Backpack, pink" greets no one.
    if found["name"] and not ("\n" in found[0] or "?" in rest or _MESSAGE.search(rest)):
        return text
    return _unless_bare(rest, text)


def _unless_bare(shorter: str, text: str) -> str:
    return shorter.strip() if len(shorter.split(None, MIN_WORDS)) >= MIN_WORDS else text
