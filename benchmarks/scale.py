"""The time to find duplicates among 100,000 questions, and the cost of a million rows."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import ortho_group

from benchmarks.common import peak_and_seconds, question_pool, seconds
from paradetect import Detector
from paradetect.duplicates import neighbours
from paradetect.duplicates.grouping import NEIGHBOURS
from paradetect.lab.duplicate_tuning import remembering

TEXTS, COPIES, RECALL_QUERIES = 100_000, 10, 5000


def measure() -> dict[str, float]:
    from sentence_transformers import SentenceTransformer, util

    from paradetect.lab.recipe import MINILM

    texts, plain = list(question_pool(TEXTS).text), remembering(Detector.load(verify=False))
    figures = {
        "cosine rule, s": seconds(plain.duplicates, texts),
        "cosine rule, the encoder's share aside, s": seconds(plain.duplicates, texts),
        "with the verifier, s": seconds(Detector.load().duplicates, texts),
        "paraphrase_mining, s": seconds(
            util.paraphrase_mining, SentenceTransformer(MINILM, device="cpu"), texts
        ),
    }
    vectors = plain.encode(texts).astype(np.float16)
    floor = plain.settings.duplicate_rule().at(TEXTS, True, None)[0]
    exact, found = (
        {(a, b) for a, b, _ in zip(*edges, strict=True) if a != b}
        for search in (neighbours.exact, neighbours.indexed)
        for edges in [search(vectors[:RECALL_QUERIES], vectors, floor, NEIGHBOURS)]
    )
    figures["the index's recall of exact search's neighbours"] = len(exact & found) / len(exact)
    with TemporaryDirectory() as folder:
        np.savez(
            Path(folder, "pool.npz"),
            vectors=vectors,
            texts=np.frombuffer("\0".join(texts).encode(), np.uint8),
        )
        peak, elapsed = peak_and_seconds(["-m", "benchmarks.scale", str(Path(folder, "pool.npz"))])
    return figures | {
        "a million rows, the encoder's share aside, s": elapsed,
        "a million rows, peak MB": peak,
    }


def _a_million_rows(pool: Path) -> None:
    """Ten numbered copies of the pool. In place of the encoder, each copy's vectors are rotated."""
    with np.load(pool) as stored:
        vectors, texts = stored["vectors"], stored["texts"].tobytes().decode().split("\0")
    turns = ortho_group.rvs(vectors.shape[1], COPIES, random_state=0).astype(np.float32)

    def replayed(chunk: list[str], _ids: list[list[int]]) -> np.ndarray:
        marks = (text.partition(":")[0] for text in chunk)
        copies, rows = np.divmod([int(mark) if mark.isdigit() else 0 for mark in marks], len(texts))
        made = vectors[rows].astype(np.float32)
        for copy in np.unique(copies):
            made[copies == copy] @= turns[copy % COPIES]
        return made

    detector = Detector.load(verify=False)
    vars(detector.encoder)["embed"] = replayed
    detector.duplicates([f"{n}: {texts[n % len(texts)]}" for n in range(COPIES * len(texts))])


if __name__ == "__main__":
    _a_million_rows(Path(sys.argv[1]))
