"""More graded pairs: translated sentences paired anew, and labelled by a cross-encoder."""

import json
import math
from functools import cache

import numpy as np
import pandas as pd
from sentence_transformers import CrossEncoder
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import NearestNeighbors

from paradetect.cache import kept_vectors, model_name
from paradetect.lab import hardware
from paradetect.lab.languages import graded, parallel
from paradetect.lab.paths import CACHE
from paradetect.lab.splits import at_most
from paradetect.torch_encoder import silence_transformers

CANDIDATES = 4
MOST_SENTENCES = {"stsb": 10_000, "multi30k": 5_000, "xnli": 6_000}
MOST_WORDS = 20  # of XNLI's sentences, which run longer than the benchmark's


def pairs(gold: pd.DataFrame, seed: int, scale: float) -> pd.DataFrame:
    """Unlabelled pairs with their `source` and translations. No held-out sentence is in one."""
    sides = (gold[[f"text_{side}", f"german_{side}"]].dropna().to_numpy() for side in "ab")
    xnli = parallel.xnli("de")
    pools = {
        "stsb": np.concatenate(list(sides)),
        "multi30k": parallel.multi30k().to_numpy(),
        "xnli": xnli[xnli.text_a.str.split().str.len() <= MOST_WORDS].to_numpy(),
    }
    reserved = set(graded.held_out(seed)[["text_a", "text_b"]].stack().map(graded.bare))
    parts = []
    for source, rows in pools.items():
        pool = pd.DataFrame(rows, columns=["text", "german"])
        bare = pool.text.map(graded.bare)
        pool = pool[~bare.isin(reserved) & ~bare.duplicated()].reset_index(drop=True)
        most = math.ceil(scale * MOST_SENTENCES[source])
        parts.append(_recombined(pool, gold, most).assign(source=source))
    return pd.concat(parts, ignore_index=True)


def _recombined(pool: pd.DataFrame, gold: pd.DataFrame, most: int) -> pd.DataFrame:
    """Sentences, each beside the most alike in words that `gold` does not pair it with."""
    terms = TfidfVectorizer(sublinear_tf=True).fit_transform(pool.text)
    asking = at_most(pool, most).index
    search = NearestNeighbors(n_neighbors=min(CANDIDATES, len(pool)), metric="cosine").fit(terms)
    a, b = np.repeat(asking, search.n_neighbors), search.kneighbors(terms[asking])[1].ravel()
    left, right = (pool.loc[rows].reset_index(drop=True) for rows in (a, b))
    found = left.add_suffix("_a").join(right.add_suffix("_b"))[a != b]
    found = found[~graded.keys(found).isin(graded.keys(gold))].drop_duplicates("text_a")
    return found[~graded.keys(found).duplicated()]


def labelled(pairs: pd.DataFrame, rater: str) -> pd.DataFrame:
    """With the `score` that the rater gives their English. Its scores are computed once."""

    load = cache(_load)  # if at all, then once; and freed before training

    def rate(new: list[str]) -> np.ndarray:
        with hardware.measuring():
            return load(rater).predict(list(map(json.loads, new)), show_progress_bar=False)

    keys = [json.dumps(pair) for pair in zip(pairs.text_a, pairs.text_b, strict=True)]
    scores = kept_vectors(CACHE / "ratings" / model_name(rater), keys, rate)
    return pairs.assign(score=scores.astype(float))


def _load(rater: str) -> CrossEncoder:
    silence_transformers()
    return hardware.for_measuring(CrossEncoder(rater))
