"""Pairs with a graded `score` from 0 to 1: STSb in English and German, SICK and STR-2022."""

import csv

import numpy as np
import pandas as pd

from paradetect import metrics
from paradetect.lab import corpora, models
from paradetect.lab.splits import at_most, pair_keys
from paradetect.similarity import Encoder
from paradetect.words import words

PARAPHRASE = 0.8  # 4 on STSb's scale
STR_TEST_SHARE = 0.2
SICK = f"{corpora.GITHUB}/brmson/dataset-sts/e1d3375f5b3bc24f21aa4e46f96eb379e9fc1081"
SICK_FILES = {
    "train": "266cf8047149bd1d68138dd30439f3122bff30069740ac6705bb6197d9f1b48e",
    "trial": "5a88cfb62f8c6bd2a3cce0f2421ba2cb8c2be5ab4a800f6f01e2c64aafb7db56",
    "test_annotated": "2b8aa806658d6fc23c6824c83776c2d4fee7556000817b5ec0f982861413b7d0",
}
STR = (
    f"{corpora.GITHUB}/Priya22/semantic-textual-relatedness"
    "/961f9a9be535f3299e4c0a7b0f656d583ba911ff"
)
STR_SHA256 = "2624f378bbd4793466c235720e6d6b386449c322f576667825bea3998dc66a9d"
EN_EL = f"{corpora.GITHUB}/lighteternal/FarFetched_NLP/dc54d9eb5c1537b6a33539d39d0348d00f0b2e17"
EN_EL_SHA256 = "60f7470e813adfbd5b666d50bcc62ad8d4e31759f5ab0d74793001b6b8c9ea7f"
TITLES = {
    "stsb_en": "STSb en",
    "stsb_de": "STSb de",
    "stsb_cross": "STSb de-en",
    "sick_en": "SICK en",
    "str_en": "STR en",
}
# Spearman on test, from the card of PM-AI/sts_paraphrase_xlm-roberta-base_de-en.
PUBLISHED = {
    "published baseline": dict(zip(TITLES, [0.8682, 0.8360, 0.8310, 0.8065, 0.8430], strict=True)),
    "published model": dict(zip(TITLES, [0.8768, 0.8658, 0.8672, 0.8705, 0.8402], strict=True)),
}


def stsb(split: str, first: str = "en", second: str = "en") -> pd.DataFrame:
    """Row i is the same pair in every language, so the two sides may differ in language."""
    a, b = (corpora.hub_table(corpora.STSB, language, split) for language in (first, second))
    return _graded(a.sentence1, b.sentence2, a.similarity_score / 5)


def stsb_three_ways(split: str) -> dict[str, pd.DataFrame]:
    ways = {"stsb_en": ("en", "en"), "stsb_de": ("de", "de"), "stsb_cross": ("de", "en")}
    return {name: stsb(split, *languages) for name, languages in ways.items()}


def stsb_sets(split: str) -> dict[str, pd.DataFrame]:
    """As the published figures have them: the mixed set holds each pair both ways round."""
    ways = stsb_three_ways(split)
    mixed = pd.concat([ways["stsb_cross"], stsb(split, "en", "de")], ignore_index=True)
    return ways | {"stsb_cross": mixed}


def sick(split: str) -> pd.DataFrame:
    name = f"SICK_{split}.txt"
    path = corpora.pinned_file("sick", name, f"{SICK}/data/sts/sick2014/{name}", SICK_FILES[split])
    table = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE)
    return _graded(table.sentence_A, table.sentence_B, (table.relatedness_score - 1) / 4)


def str2022(seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Our training and test splits. Its terms forbid copies, so a mirror need not hold it."""
    name = "sem_text_rel_ranked.csv"
    path = corpora.pinned_file("str2022", name, f"{STR}/{name}", STR_SHA256, mirrored=False)
    table = pd.read_csv(path)
    sides = table.Text.str.split("\n", n=1, expand=True)
    pairs = _graded(sides[0].str.strip(), sides[1].str.strip(), table.Score)
    test = pairs.sample(frac=STR_TEST_SHARE, random_state=seed)
    return pairs.drop(test.index), test


def english_greek() -> pd.DataFrame:
    name = "STS.en-el.txt"
    path = corpora.pinned_file("sts_en_el", name, f"{EN_EL}/data/{name}", EN_EL_SHA256)
    table = pd.read_csv(path, sep="\t", header=None, quoting=csv.QUOTE_NONE)
    return _graded(table[0], table[1], table[2] / 5)


def test_sets(seed: int) -> dict[str, pd.DataFrame]:
    return stsb_sets("test") | {"sick_en": sick("test_annotated"), "str_en": str2022(seed)[1]}


def development_sets() -> dict[str, pd.DataFrame]:
    return stsb_sets("dev") | {"sick_en": sick("trial")}


def held_out(seed: int) -> pd.DataFrame:
    return pd.concat([*test_sets(seed).values(), *development_sets().values()])


def training_pairs(seed: int) -> pd.DataFrame:
    """With their `source`, and for STSb their translations, `german_a` and `german_b`.

    A pair that is held out in any order or language is in no form here.
    """
    reserved = set(keys(held_out(seed)))
    english, german = stsb("train"), stsb("train", "de", "de")
    found = (keys(pairs).isin(reserved).to_numpy() for pairs in stsb_sets("train").values())
    leaks = np.concatenate(list(found)).reshape(-1, len(english)).any(axis=0)
    parts = {"stsb": english.assign(german_a=german.text_a, german_b=german.text_b)[~leaks]}
    for name, pairs in {"sick": sick("train"), "str": str2022(seed)[0]}.items():
        parts[name] = pairs[~keys(pairs).isin(reserved)]
    pairs = pd.concat(parts, names=["source"]).reset_index("source").reset_index(drop=True)
    # Two sides of one wording are as alike as can be, whatever the raters said.
    return pairs.assign(score=pairs.score.mask(_same(pairs), 1))


def spearmans(
    encoder: Encoder, sets: dict[str, pd.DataFrame], most: int | None
) -> dict[str, float]:
    """All sets are encoded together, since they share many sentences."""
    pairs = pd.concat({name: at_most(table, most) for name, table in sets.items()})
    pairs["cosine"] = models.cosines(encoder, pairs)
    return {name: metrics.spearman(pairs.score[name], pairs.cosine[name]) for name in sets}


def bare(text: str) -> str:
    """A sentence without its case and punctuation, for finding it in another corpus."""
    return " ".join(words(text))


def _graded(a: pd.Series, b: pd.Series, scores: pd.Series) -> pd.DataFrame:
    graded = scores.astype(float).round(6)
    labels = (graded >= PARAPHRASE).astype(int)
    return pd.DataFrame({"text_a": a, "text_b": b, "score": graded, "label": labels})


def _same(pairs: pd.DataFrame) -> pd.Series:
    return pairs.text_a.map(bare) == pairs.text_b.map(bare)


def keys(pairs: pd.DataFrame) -> pd.Series:
    return pair_keys(pairs.assign(text_a=pairs.text_a.map(bare), text_b=pairs.text_b.map(bare)))
