"""From texts to unit vectors and cosines: the one path by which any encoder is run."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from paradetect.reading import Reader, Reading

Pair = tuple[str, str]
CHUNK_PAIRS = 1024
# Bounds the memory that goes on vectors kept for texts that a later chunk needs again.
MAX_KEPT_VECTORS = 100_000
DECIMALS = 6


class Encoder(Protocol):
    reader: Reader

    def embed(self, texts: list[str], ids: list[list[int]]) -> np.ndarray: ...

    def save(self, model_folder: Path) -> None: ...


def encode(encoder: Encoder, texts: list[str]) -> tuple[np.ndarray, list[Reading]]:
    texts = list(map(encoder.reader.unshouted, texts))
    readings = encoder.reader.read(texts)
    return unit(encoder.embed(texts, [reading.ids for reading in readings])), readings


def unit(vectors: np.ndarray) -> np.ndarray:
    vectors = vectors.astype(np.float32)
    return vectors / np.maximum(np.sqrt((vectors * vectors).sum(axis=1, keepdims=True)), 1e-12)


def compare(
    encoder: Encoder, pairs: Sequence[Pair]
) -> Iterator[list[tuple[Pair, float, Reading, Reading]]]:
    """Chunk by chunk, each pair with its cosine and how its sides were read."""
    uses = Counter(text for pair in pairs for text in pair)
    known: dict[str, tuple[np.ndarray, Reading]] = {}
    for start in range(0, len(pairs), CHUNK_PAIRS):
        chunk = pairs[start : start + CHUNK_PAIRS]
        texts = Counter(text for pair in chunk for text in pair)
        if new := [text for text in texts if text not in known]:
            vectors, readings = encode(encoder, new)
            # Copies, or one kept row would keep its whole chunk alive.
            known.update(zip(new, zip(map(np.copy, vectors), readings, strict=True), strict=True))
        left, right = (np.array([known[pair[side]][0] for pair in chunk]) for side in (0, 1))
        cosines = (left * right).sum(axis=1, dtype=float).clip(-1, 1).round(DECIMALS).tolist()
        yield [
            ((a, b), cosine, known[a][1], known[b][1])
            for (a, b), cosine in zip(chunk, cosines, strict=True)
        ]
        for text, count in texts.items():
            uses[text] -= count
            if not uses[text] or len(known) > MAX_KEPT_VECTORS:
                del known[text]


def similarities(encoder: Encoder, pairs: Iterable[Pair]) -> np.ndarray:
    return np.array([row[1] for chunk in compare(encoder, list(pairs)) for row in chunk])
