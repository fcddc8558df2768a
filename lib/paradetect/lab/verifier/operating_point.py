"""The gate, the calibration and the band, all chosen on a validation mix of domains."""

import math

import numpy as np
import pandas as pd

from paradetect import Detector, metrics
from paradetect.int8 import Verifier
from paradetect.lab import corpora, written
from paradetect.lab.exploration import overlaps
from paradetect.lab.models import cosines
from paradetect.lab.splits import Splits, at_most
from paradetect.rule import Band, VerifierRule, evidence
from paradetect.threshold import calibrate

# How much each source counts, whatever its size.
SHARES = {"QQP": 0.75, "PAWS": 0.1, "development": 0.1, "retold": 0.05}
PAWS_PAIRS = 2000
# The share of any source's paraphrases that the gate may rule out.
GATE_LOSS = 0.01
FIRM_ACCURACY = 0.935


def validation_mix(qqp: Splits, most: int | None = None) -> pd.DataFrame:
    """The pairs of each source, or at `most` so many."""
    sources = {
        "QQP": qqp.validation,
        "PAWS": at_most(corpora.paws("validation"), PAWS_PAIRS),
        "development": written.table("verifier/development"),
        "retold": written.triple_pairs(validation=True, pattern="re*"),
    }
    capped = {name: at_most(pairs, most) for name, pairs in sources.items()}
    return pd.concat(capped, names=["source"]).reset_index("source").reset_index(drop=True)


def with_scores(pairs: pd.DataFrame, base: Detector, verifier: Verifier) -> pd.DataFrame:
    """Both stages' scores, from the int8 models that users will run."""
    log_odds = verifier.log_odds(list(zip(pairs.text_a, pairs.text_b, strict=True)))
    scores = {"cosine": cosines(base.encoder, pairs), "overlap": overlaps(pairs)}
    return pairs.assign(verifier=log_odds, **scores).dropna(subset="verifier")


def choose(scored: pd.DataFrame, cosine_band: Band) -> VerifierRule:
    paraphrases = scored[scored.label == 1].groupby("source").cosine
    gate = math.floor(100 * min(paraphrases.quantile(GATE_LOSS).min(), cosine_band.low)) / 100
    weights = scored.source.map(SHARES) / scored.groupby("source").label.transform("size")
    passed = (scored.cosine >= gate).to_numpy()
    features = evidence(*scored[["verifier", "cosine", "overlap"]].to_numpy()[passed].T)
    calibration = calibrate(features, scored.label[passed], len(scored) * weights[passed])

    chances = np.zeros(len(scored))
    chances[passed] = calibration.probability(*features)
    qqp = (scored.source == "QQP").to_numpy()
    return VerifierRule(gate, _narrowest_band(scored.label[qqp], chances[qqp]), calibration)


def _narrowest_band(labels: pd.Series, chances: np.ndarray) -> Band:
    """The least doubt around an even chance that makes firm verdicts right often enough."""
    for width in np.arange(0.1, 0.41, 0.01).tolist():
        band = Band.around(0.5, width, width)
        if (metrics.band_firmness(labels, chances, band)["firm_accuracy"] or 0) >= FIRM_ACCURACY:
            break
    return band
