"""Hybrid search: BM25 finds the query's words, and embeddings its meaning."""

import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import bm25s
import numpy as np

from paradetect import cache, passages, similarity
from paradetect.errors import ParadetectError
from paradetect.files import atomic
from paradetect.result import Hit
from paradetect.typography import plain_letters
from paradetect.words import words

if TYPE_CHECKING:
    from paradetect.detector import Detector

MEANING_WEIGHT = 0.7
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]+")  # Thai, Lao, kana, Han


class Keywords:
    """BM25 over the texts' words. With a `folder`, it is built once for the same texts."""

    def __init__(self, texts: list[str], folder: Path | None = None) -> None:
        stored = folder and folder / f"bm25-{cache.digest(repr(texts)).hex()}"
        if stored and stored.is_dir():
            with suppress(OSError, ValueError, EOFError):  # a damaged one is built again
                self._index = bm25s.BM25.load(stored, show_progress=False)
                return
        self._index = bm25s.BM25()
        # A text without words gets one that no query holds, since the library needs some.
        self._index.index([_terms(text) or [" "] for text in texts], show_progress=False)
        if stored:
            for old in stored.parent.glob("bm25-*"):
                shutil.rmtree(old, ignore_errors=True)
            with atomic(stored) as draft:
                self._index.save(draft, show_progress=False)

    def scores(self, query: str) -> np.ndarray:
        """As a share of the most that the query could score, so that "the" alone earns little."""
        asked, stored = _terms(query), self._index.scores
        known = np.array(self._index.get_tokens_ids(asked), int)
        holders = np.zeros(len(asked))
        holders[: len(known)] = stored["indptr"][known + 1] - stored["indptr"][known]
        most = np.log1p((stored["num_docs"] - holders + 0.5) / (holders + 0.5)).sum()
        return self._index.get_scores_from_ids(known) / max(float(most), 1e-9)


def _terms(text: str) -> list[str]:
    """Words; and, in scripts that put no space between them, single letters and pairs of them."""
    found = words(text if text.isascii() else _UNSPACED.sub(" ", text))
    for run in () if text.isascii() else _UNSPACED.findall(text):
        found += [*run, *map("".join, pairwise(run))]
    return found


def fuse(cosines: np.ndarray, bm25: np.ndarray, weight: float = MEANING_WEIGHT) -> np.ndarray:
    return weight * cosines + (1 - weight) * bm25


class Index:
    """Texts made ready for any number of queries. A long text counts by its best part."""

    def __init__(
        self,
        detector: "Detector",
        texts: list[str],
        language: str | None = None,
        folder: Path | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> None:
        self._detector, self._language = detector, language
        self._rows = [row for row, text in enumerate(texts) if text.strip()]
        if not self._rows:
            raise ParadetectError("Every text is empty, so there is nothing to search.")
        filled = [self._normalised(texts[row]) for row in self._rows]
        self._keywords = Keywords(filled, folder)
        cut = passages.fitting(detector.encoder, filled)
        self._starts = np.cumsum([0, *map(len, cut[:-1])])
        parts = [part for text in cut for part in text]
        vectors = cache.kept_vectors(folder, parts, detector.encode, progress, prune=True)
        self._vectors = vectors.astype(np.float32)

    def search(self, query: str, top: int = 10) -> list[Hit]:
        """The `top` best texts, best first."""
        check_query(query)
        if top < 1:
            raise ParadetectError(f"top is {top}; it must be 1 or more.")
        query, encoder = self._normalised(query), self._detector.encoder
        [parts] = passages.fitting(encoder, [query])
        vectors, readings = similarity.encode(encoder, parts)
        [vector] = similarity.unit(vectors.sum(axis=0, keepdims=True))
        cosines = np.maximum.reduceat(self._vectors @ vector, self._starts).clip(-1, 1)
        bm25 = self._keywords.scores(query)
        # The vector of a query that the model cannot read is noise, so its words decide alone.
        read = not all(reading.mostly_unread for reading in readings)
        scores = fuse(cosines, bm25, MEANING_WEIGHT if read else 0)
        last = np.partition(scores, -min(top, len(scores)))[-min(top, len(scores))]
        best = np.flatnonzero((scores >= last) & (read | (bm25 > 0)))
        return [
            Hit(self._rows[at], *(round(float(side[at]), 4) for side in (scores, cosines, bm25)))
            for at in best[np.argsort(-scores[best], kind="stable")][:top]
        ]

    def _normalised(self, text: str) -> str:
        text = plain_letters(text)
        if not self._language:
            return text
        from paradetect.base_forms import with_base_forms

        return with_base_forms(text, self._language)


def check_query(query: str) -> None:
    if not isinstance(query, str) or not query.strip():
        raise ParadetectError("The query is empty. Give some words to search for.")
