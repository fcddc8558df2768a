"""The parts in which two nearly equal passages differ, which pooling over the whole would drown."""

import re
from difflib import SequenceMatcher
from os.path import commonprefix

from paradetect.words import GOODBYE, GREEK, HELLO, text_key, words

MIN_SHARED_WORDS = 8
# Within one sentence, a shared stretch must be long before the rest can be judged without it.
MIN_SHARED_RUN = 35
CONTEXT_WORDS = 3
# One sentence beside the same with some background is left to the model; a paragraph is not.
MIN_PARAGRAPH_WORDS = 25
# A shorter sentence, such as "Yes.", takes its meaning from where it stands.
MIN_OWN_WORDS = 3
_SENTENCE_END = re.compile(
    r"(?=[\sA-Z])"  # only for speed: no other place need be tried
    r"(?:(?<=[.!?])\s+|(?<=[.!?][\"'”’)])\s+|\s*\n\s*|(?<=[a-z][a-z][.!?])(?=[A-Z][a-z ])"
    rf"|(?<=[{GREEK}];)\s+)"  # the Greek question mark
)
# Abbreviations and German ordinals, whose full stop ends no sentence.
_NO_END = re.compile(
    r"(?<![\w.])(Mrs?|Ms|Dr|Prof|vs|approx|e\.g|i\.e|ca|inkl|bzw|Nr|evtl|ggf|z(\. ?B)?|d\.h|κ|π\.χ"
    r"|(?i:(?<!i )am|im|vom|zum|zur|der|die|das|den|dem|des|bis|ab|seit) \d\d?)\.\Z"
)
_COURTESY = re.compile(
    rf"(please( help)?|({HELLO}|{GOODBYE})"
    r"(,? (team|all|there|support|(?-i:[A-Z][a-z]+))){0,2})\W*",
    re.IGNORECASE,
)


def differing_parts(text_a: str, text_b: str) -> list[tuple[str, str]]:
    """The pairs to judge in place of two texts that share much; none if they are judged whole.

    A pair has an empty side where one text only adds to a shared paragraph.
    """
    whole = [(text_a, text_b)]
    parts = [_trim_shared_runs(*part) for part in _unshared_sentences(text_a, text_b) or whole]
    return [] if parts == whole else parts


def sentences(text: str) -> list[str]:
    text, found, start = text.strip(), [], 0
    for end in _SENTENCE_END.finditer(text):
        if "\n" in end[0] or not _NO_END.search(text, max(0, end.start() - 10), end.start()):
            found.append(text[start : end.start()])
            start = end.end()
    return [*found, text[start:]]


def _unshared_sentences(text_a: str, text_b: str) -> list[tuple[str, str]]:
    split = [sentences(text_a), sentences(text_b)]
    if len(split[0]) == len(split[1]) == 1:
        return []
    a, b = map(_statements, split)
    keys = [list(map(_key, side)) for side in (a, b)]
    common = set(keys[0]) & set(keys[1])
    shared = sum(len(words(sentence)) for sentence in common)
    if shared < MIN_SHARED_WORDS:
        return []

    movable = {key for key in common if len(words(key)) >= MIN_OWN_WORDS}
    parts: list[tuple[str, str]] = []
    only_a, only_b = [], []
    alignment = SequenceMatcher(None, keys[0], keys[1], autojunk=False)
    for change, a_from, a_to, b_from, b_to in alignment.get_opcodes():
        if change == "equal":
            continue
        spans = a[a_from:a_to], b[b_from:b_to]
        left, right = ([s for s in span if _key(s) not in movable] for span in spans)
        if len(left) == len(right):
            parts += zip(left, right, strict=True)
        elif left and right:
            parts.append((" ".join(left), " ".join(right)))
        else:
            only_a += left
            only_b += right
    if (only_a and only_b) or ((only_a or only_b) and shared >= MIN_PARAGRAPH_WORDS):
        return [*parts, (" ".join(only_a), " ".join(only_b))]
    if only_a or only_b:
        return parts
    return parts or [(" ".join(a), " ".join(b))]


def _statements(sentences: list[str]) -> list[str]:
    """The sentences without greetings and thanks, and each short answer with its question."""
    kept: list[str] = []
    for sentence in sentences:
        if _COURTESY.fullmatch(sentence):
            continue
        if kept and kept[-1].endswith(("?", ";")) and len(words(sentence)) < MIN_OWN_WORDS:
            kept[-1] += f" {sentence}"
        else:
            kept.append(sentence)
    return kept


def _key(sentence: str) -> str:
    return text_key(sentence).rstrip(".!")


def _trim_shared_runs(text_a: str, text_b: str) -> tuple[str, str]:
    a, b = text_a.split(), text_b.split()
    if min(len(a), len(b)) < MIN_SHARED_RUN:
        return text_a, text_b
    head = len(commonprefix([a, b]))
    tail = len(commonprefix([a[head:][::-1], b[head:][::-1]]))
    if head + tail < MIN_SHARED_RUN:
        return text_a, text_b
    head, tail = max(0, head - CONTEXT_WORDS), max(0, tail - CONTEXT_WORDS)
    return " ".join(a[head : len(a) - tail]), " ".join(b[head : len(b) - tail])
