"""The time to find duplicates among 100,000 questions, and the recall of the index."""

import numpy as np
from sentence_transformers import SentenceTransformer, util

from benchmarks.common import question_pool, seconds
from paradetect import Detector
from paradetect.duplicates import neighbours
from paradetect.duplicates.grouping import NEIGHBOURS
from paradetect.lab.duplicate_tuning import remembering
from paradetect.lab.recipe import MINILM

TEXTS, RECALL_QUERIES = 100_000, 5000


def measure() -> dict[str, float]:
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
    return figures
