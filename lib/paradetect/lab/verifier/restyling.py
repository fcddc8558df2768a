"""Changes to a text that leave its meaning alone: hasty typing, and a named source."""

import calendar
import re
from random import Random

OPENINGS = ["Hi, ", "Hello. ", "Quick question: ", "Please help. ", "Hey there, ", "Sorry, but "]
CLOSINGS = [" Thanks!", " Please help.", " Thanks in advance.", " Any ideas?", " Cheers"]


def casual(text: str, random: Random) -> str:
    """The same text as someone in a hurry types it."""
    if random.random() < 0.3 and (long_words := re.findall(r"\b[a-z]{6,}\b", text)):
        word = random.choice(long_words)
        at = random.randrange(2, len(word) - 1)
        slip = random.choice([word[at + 1], word[at + 1] + word[at]])
        text = text.replace(word, word[:at] + slip + word[at + 2 :], 1)
    if text.endswith("?") and random.random() < 0.4:
        text = random.choice([random.choice(OPENINGS) + text, text + random.choice(CLOSINGS)])
    if random.random() < 0.7:
        text = text.lower().rstrip(".?").replace("n't", random.choice(["nt", "n't"]))
    return text.upper() if random.random() < 0.02 else text


SPEAKERS = [
    "officials", "the company", "a spokeswoman", "he", "she", "the report", "local media",
    "the agency", "historians", "its website", "the authors", "witnesses", "the ministry",
    "one source",
]  # fmt: skip
ATTRIBUTIONS = [
    "{text}, {who} said.",
    "{text}, {who} said on {day}.",
    "{text}, {who} said in a statement.",
    "{text}, {who} told reporters.",
    "{text}, {who} added.",
    "{who} said {day} that {text}.",
    "{who} confirmed that {text}.",
    '"{text}," {who} said.',
    "Meanwhile, {text}.",
    "In the end, {text}, as expected.",
]


def attributed(statement: str, random: Random) -> str:
    """The same statement with a little background: who said it, or when."""
    form, text = random.choice(ATTRIBUTIONS), statement.rstrip(" .")
    if form.index("{text}") > 1:
        text = re.sub(r"^(The|An?|In|It|He|She|They|This|We)\b", lambda m: m[0].lower(), text)
    said = form.format(text=text, who=random.choice(SPEAKERS), day=random.choice(calendar.day_name))
    return said[0].upper() + said[1:]
