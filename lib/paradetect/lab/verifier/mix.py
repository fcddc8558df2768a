"""The verifier's training pairs: public corpora, written sets and generated ones.

No pair occurs in an evaluation set. Each has its `source`, and its sides in random order.
"""

from random import Random

import pandas as pd

from paradetect.lab import corpora, written
from paradetect.lab.splits import Splits, clean, pair_keys
from paradetect.lab.verifier import generators, restyling, sources
from paradetect.words import word_overlap

# The most pairs taken from each source at scale 1, which is sized for a CPU.
QUOTAS = {
    "QQP": 100_000,
    "PAWS": 17_000,
    "MNLI and SNLI": 2_000,
    "Breaking NLI": 1_000,
    "CANNOT": 500,
    "written tickets": 12_000,
    "written triples": 4_000,
    "written strangers": 3_000,
}


def training_pairs(qqp: Splits, scale: float, seed: int) -> pd.DataFrame:
    """Small changes that alter the meaning, loose wording that does not, and plain strangers."""
    random = Random(seed)
    loose = {
        "written tickets": written.ticket_pairs(seed),
        "written triples": written.triple_pairs(validation=False),
        # After near misses alone, a model takes two texts with no shared word for alike.
        "written strangers": written.strangers(seed),
    }
    whole = {
        "QQP": _without_easy_negatives(qqp.train, seed),
        "PAWS": corpora.paws("train"),
        "MNLI and SNLI": sources.entailment(),
        "Breaking NLI": sources.breaking_nli(),
        "CANNOT": sources.cannot(),
        **{n: p[~written.touches_evaluation(p[["text_a", "text_b"]])] for n, p in loose.items()},
    }
    parts = {
        name: pairs.sample(min(len(pairs), round(QUOTAS[name] * scale)), random_state=seed)
        for name, pairs in whole.items()
    }
    mix = _mixed(parts | _contrasts(qqp, scale, seed, random), qqp, random)
    # The triples are few, so each is read in both orders.
    triples = mix[mix.source == "written triples"]
    turned = triples.assign(text_a=triples.text_b, text_b=triples.text_a)
    return pd.concat([mix, turned], ignore_index=True)


def _contrasts(qqp: Splits, scale: float, seed: int, random: Random) -> dict[str, pd.DataFrame]:
    own = {
        "written": written.table("verifier/contrasts/*"),
        "generated": generators.contrasts(qqp.train.text_a, random),
    }
    parts = {}
    for name, sets in own.items():
        free = sets[~written.touches_evaluation(sets[["a1", "a2", "b1", "b2"]], ("verifier",))]
        parts[name] = written.contrast_pairs(free.sample(frac=min(scale, 1), random_state=seed))
    return parts


def _mixed(parts: dict[str, pd.DataFrame], qqp: Splits, random: Random) -> pd.DataFrame:
    mix = pd.concat(parts, names=["source"]).reset_index("source").reset_index(drop=True)
    held_out = [qqp.validation, qqp.test, corpora.paws("validation"), corpora.paws("test")]
    mix, _ = clean(mix[~pair_keys(mix).isin(pair_keys(pd.concat(held_out)))])
    mix = _partly_attributed(_partly_retyped(mix, random), random)
    swap = pd.Series([random.random() < 0.5 for _ in mix.index])
    return mix.assign(
        text_a=mix.text_b.where(swap, mix.text_a), text_b=mix.text_a.where(swap, mix.text_b)
    )


def _without_easy_negatives(pairs: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Thin out negatives that share few words: the cosine gate answers most of those itself."""
    overlap = pairs.text_a.combine(pairs.text_b, word_overlap).astype(float)
    easy = pairs[(pairs.label == 0) & (overlap < 0.2)]
    return pairs.drop(easy.sample(frac=0.7, random_state=seed).index)


def _partly_retyped(mix: pd.DataFrame, random: Random) -> pd.DataFrame:
    """Retype one side of some written pairs casually, and add some texts beside such a copy."""
    chosen = mix[mix.source == "written"].sample(frac=0.2, random_state=random.randrange(2**31))
    retyped = chosen.assign(text_b=[restyling.casual(text, random) for text in chosen.text_b])
    copies = retyped.assign(text_a=chosen.text_b, label=1)[::6]
    return pd.concat([mix.drop(chosen.index), retyped, copies], ignore_index=True)


def _partly_attributed(mix: pd.DataFrame, random: Random) -> pd.DataFrame:
    """Give one side of some statements a source, under both labels: background decides nothing."""
    statements = mix[mix.source.isin(["PAWS", "written"]) & mix.text_a.str.endswith(".")]
    chosen = statements.text_a.sample(frac=0.15, random_state=random.randrange(2**31))
    said = chosen.map(lambda text: restyling.attributed(text, random))
    return mix.assign(text_a=said.combine_first(mix.text_a))
