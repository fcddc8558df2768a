"""Texts of any length as vectors: one that outruns the model's window is read in parts."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from paradetect import similarity
from paradetect.difference import sentences
from paradetect.similarity import Encoder

PART_CHARACTERS = 400
CHUNK_TEXTS = 4096
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Passages:
    """Texts are known by their number. A long text's vector is the mean of its parts' vectors."""

    texts: list[str]
    vectors: np.ndarray  # float16, so that a million fit in memory
    parts: dict[int, tuple[list[str], np.ndarray]]  # of the long texts
    unread: dict[int, tuple[str, ...]]  # the stretches that the vocabulary cannot read
    readable: np.ndarray  # False where those are most of the text

    def in_parts(self, number: int) -> tuple[list[str], np.ndarray]:
        return self.parts.get(number) or ([self.texts[number]], self.vectors[[number]])

    def all_parts(self, numbers: np.ndarray) -> tuple[list[str], np.ndarray, np.ndarray]:
        """These texts' parts, the parts' vectors, and the number of the text that holds each."""
        texts, vectors = zip(*map(self.in_parts, numbers.tolist()), strict=True)
        owners = np.repeat(numbers, list(map(len, texts)))
        return [part for parts in texts for part in parts], np.concatenate(vectors), owners


def embed(encoder: Encoder, texts: list[str], progress: Progress | None = None) -> Passages:
    vectors = np.empty((0, 1), np.float16)
    parts, unread, readable = {}, {}, np.ones(len(texts), bool)
    for start in range(0, len(texts), CHUNK_TEXTS):
        chunk = texts[start : start + CHUNK_TEXTS]
        cut = fitting(encoder, chunk)
        found, readings = similarity.encode(encoder, [part for text in cut for part in text])
        if not start:
            vectors = np.empty((len(texts), found.shape[1]), np.float16)
        ends = np.cumsum(list(map(len, cut)))
        vectors[start : start + len(chunk)] = similarity.unit(
            np.add.reduceat(found, np.append(0, ends[:-1]))
        )
        for number, (pieces, end) in enumerate(zip(cut, ends.tolist(), strict=True), start):
            own = slice(end - len(pieces), end)
            if len(pieces) > 1:
                parts[number] = pieces, found[own].astype(np.float16)
            if lost := tuple(stretch for reading in readings[own] for stretch in reading.unread):
                unread[number] = lost
            readable[number] = 2 * sum(r.mostly_unread for r in readings[own]) <= len(pieces)
        if progress:
            progress((start + len(chunk)) / len(texts))
    return Passages(texts, vectors, parts, unread, readable)


def fitting(encoder: Encoder, texts: list[str]) -> list[list[str]]:
    """Each text whole, or in parts if it outruns the model's window."""
    overlong = encoder.reader.overlong(texts)
    return [_split(text) if text in overlong else [text] for text in texts]


def _split(text: str) -> list[str]:
    """Runs of whole sentences, each short enough for the verifier to read beside another."""
    parts = [""]
    for sentence in sentences(text):
        for piece in textwrap.wrap(sentence, PART_CHARACTERS):
            if parts[-1] and len(parts[-1]) + len(piece) >= PART_CHARACTERS:
                parts.append("")
            parts[-1] = f"{parts[-1]} {piece}".lstrip()
    return parts
