"""How well duplicates are found in held-out tickets and a pool of questions, beside two peers."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from semhash import SemHash
from sentence_transformers import SentenceTransformer, util

from benchmarks.common import MODES, question_pool
from paradetect import Detector, threshold
from paradetect.lab import duplicate_tuning
from paradetect.lab.recipe import MINILM

POOL = 20_000


def measure() -> dict[str, float]:
    peer = SentenceTransformer(MINILM, device="cpu")
    ours = duplicate_tuning.remembering(Detector.load())
    detectors = {mode: ours.unverified() if options else ours for mode, options in MODES.items()}
    figures = {}
    for wording in ("plain", "oblique"):
        tickets = duplicate_tuning.desks("held_out", wording)
        mined = [
            _mined(d, util.paraphrase_mining(peer, list(d.text), top_k=len(d))) for d in tickets
        ]
        best = threshold.sweep(*np.hstack(mined)).f1.max()
        figures[f"{wording} tickets, untuned MiniLM at its best threshold, f1"] = float(best)
        for mode, detector in detectors.items():
            found = duplicate_tuning.figures(detector, tickets)
            figures |= {f"{wording} tickets, {mode}, {key}": value for key, value in found.items()}

    pool = question_pool(POOL)
    vectors = peer.encode(list(pool.text), convert_to_tensor=True)
    right = _mined(pool, util.paraphrase_mining_embeddings(vectors))[1]
    sizes = pool.group.value_counts()
    recalls = right.cumsum() / (sizes * (sizes - 1) / 2).sum()
    index = SemHash.from_embeddings(vectors.numpy(), list(pool.text), peer)
    for mode, detector in detectors.items():
        found = duplicate_tuning.figures(detector, [pool])
        figures |= {f"pool, {mode}, {key}": value for key, value in found.items()}
        enough = np.searchsorted(recalls, found["recall"]) + 1
        figures[f"pool, paraphrase_mining, false at the recall of {mode}"] = (
            1 - right[:enough]
        ).sum()
        reached = _at_recall(partial(_semhash, index, pool), found["recall"])
        figures |= {f"pool, semhash, {k} beside {mode}": reached[k] for k in ("recall", "false")}
    return figures


def _mined(file: pd.DataFrame, pairs: list[list[Any]]) -> np.ndarray:
    """The pairs' scores, best first, and whether each is right."""
    scores, a, b = np.array(pairs).T
    groups = file.group.to_numpy()
    return np.array([scores, groups[a.astype(int)] == groups[b.astype(int)]])


def _semhash(index: SemHash, pool: pd.DataFrame, cut: float) -> dict[str, float]:
    kept = {row.record: row.duplicate_of for row in index.self_deduplicate(cut).filtered}
    return duplicate_tuning.pairwise([pool], lambda texts: [kept.get(text, text) for text in texts])


def _at_recall(figures: Callable[[float], dict[str, float]], recall: float) -> dict[str, float]:
    """At the lowest threshold that stays just short of `recall`, which favours the peer."""
    low, high = 0.5, 1.0
    for _ in range(7):
        middle = (low + high) / 2
        low, high = (middle, high) if figures(middle)["recall"] > recall else (low, middle)
    return figures(high)
