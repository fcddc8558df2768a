"""Duplicates among a million rows, unverified: memory, and the time outside the encoder."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import ortho_group

from paradetect import Detector

TEXTS, COPIES = 20_000, 50


def measure() -> dict[str, float]:
    from benchmarks.common import (  # kept out of the measured process
        peak_and_seconds,
        question_pool,
    )

    texts = list(question_pool(TEXTS).text)
    vectors = Detector.load(verify=False).encode(texts)
    with TemporaryDirectory() as folder:
        pool = Path(folder, "pool.npz")
        np.savez(pool, vectors=vectors, texts=np.frombuffer("\0".join(texts).encode(), np.uint8))
        peak, elapsed = peak_and_seconds(["-m", "benchmarks.million", str(pool)])
    return {"the encoder's share aside, s": elapsed, "peak MB": peak}


def _a_million_rows(pool: Path) -> None:
    """Numbered copies of the pool. In place of the encoder, each copy's vectors are rotated."""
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
