"""What a message asks, without what varies between people who ask it."""

import re

_NAME = r"(?-i:[A-Z][\w'.-]*)"
_GREETING = re.compile(
    r"(hi|hiya|hello|hey|dear|greetings|good (morning|afternoon|evening|day))\b"
    r"( (there|all|everyone|folks|guys|(customer |it |tech )?(support|service|care)( team)?|team"
    r"|help ?desk|sirs?( or madam|/madam)?|madam)\b[\s,.!:;-]*"
    rf"|( {_NAME}){{0,2}} *[,.!:;\n-][\s,.!-]*"
    r"| (?=(i|my|we|our|can|could|how|where|when|why|what|is|do|please|just)\b))",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"((?<=[.!?\n])|(?<=[.!?,]\s))\s*"
    r"((many )?thanks( in advance| a lot| so much)?|thank you( very much| so much| in advance)?|thx"
    r"|cheers|((kind|best|warm) )?regards|best( wishes)?|(yours )?(sincerely|faithfully))"
    # Then a name, and a signature block: short lines of their own that hold no prose.
    rf"[,.! -]*({_NAME} ?){{0,3}}(\n(?![^\n]*(?-i:\b[a-z']+ [a-z]))[^\n?]{{0,60}}){{0,6}}\Z",
    re.IGNORECASE,
)
_DEVICE = re.compile(r"\b(sent from my|get outlook for) [\w ]{1,30}\.?\Z", re.IGNORECASE)
_SUBJECT = re.compile(r"((re|fwd?|aw):\s*)+", re.IGNORECASE)
_REFERENCE = re.compile(
    r"(\b(order|ticket|case|invoice|account|acct|booking|reference|ref|tracking|policy|claim"
    r"|customer|member|membership|reservation|parcel|shipment|transaction)"
    r"( (number|no|nr|id|ref|code))?)\.?( is|:)? ?\(?#?"
    # Not a year, and not a round number, which is more likely an amount.
    r"(?P<named>(?:(?<=#)|(?!((19|20)\d\d|\d+00)\b(?!-)))(?=[\w-]*\d{3})(?=[\w-]{4})[a-z]{0,4}-?\d[\w-]*)\)?"
    r"|\(?(?<![\w&])#(?P<bare>[a-z]{0,4}-?\d{4,}(-\d+)*)\b\)?",
    re.IGNORECASE,
)
# With fewer words left, the courtesy or the number is what the text is about.
MIN_WORDS = 3
SIGN_OFF_CHARACTERS = 500


def gist(text: str) -> str:
    """The text without its greeting, its sign-off and its order, ticket or account numbers."""
    text = text.strip().replace("\r\n", "\n")
    text = _without(_GREETING, _without(_SUBJECT, text))
    for closing in (_DEVICE, _SIGN_OFF):
        if found := closing.search(text, max(0, len(text) - SIGN_OFF_CHARACTERS)):
            text = _unless_bare(text[: found.start()], text)
    return _unless_bare(_REFERENCE.sub(r"\1", text), text)


def joined(cells: list[str]) -> str:
    """Subject and body as one text. The body's greeting goes now, while it is still in front."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    return "\n".join(filled[:1] + [_without(_GREETING, cell) for cell in filled[1:]])


def references(text: str) -> set[str]:
    return {(found["named"] or found["bare"]).upper() for found in _REFERENCE.finditer(text)}


def _without(opening: re.Pattern[str], text: str) -> str:
    found = opening.match(text)
    return _unless_bare(text[found.end() :], text) if found else text


def _unless_bare(shorter: str, text: str) -> str:
    return shorter.strip() if len(shorter.split(None, MIN_WORDS)) >= MIN_WORDS else text
