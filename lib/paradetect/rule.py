"""The decision rule: from scores to a probability, and from a band to a verdict."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from paradetect.result import Verdict
from paradetect.words import word_overlap

BAND_BELOW, BAND_ABOVE = 0.10, 0.05
DEFAULT_THRESHOLD = 0.75
FEW, MANY = 200, 100_000
PENALTY, REACH = 2.5, 1 / 3  # log-odds at the floor; the share of the way to 1 that they last
DOUBT = 0.25  # the reach of the duplicates' band, when its threshold is an even chance


@dataclass(frozen=True)
class Band:
    """Yes from `threshold` up, but uncertain from `low` up to `high`."""

    threshold: float
    low: float
    high: float

    @classmethod
    def around(
        cls, threshold: float, below: float = BAND_BELOW, above: float = BAND_ABOVE
    ) -> "Band":
        return cls(threshold, round(threshold - below, 6), round(min(threshold + above, 1.0), 6))

    def moved_to(self, threshold: float) -> "Band":
        """For a band on probabilities: the same width in log-odds, around another threshold."""

        def move(edge: float) -> float:
            yes = edge * threshold * (1 - self.threshold)
            return yes / (yes + (1 - edge) * (1 - threshold) * self.threshold)

        return Band(threshold, move(self.low), move(self.high))

    def says_yes(self, score: float) -> bool:
        return score >= self.threshold

    def verdict(self, score: float) -> Verdict:
        if self.low <= score < self.high:
            return "uncertain"
        return "paraphrase" if self.says_yes(score) else "not_paraphrase"


@dataclass(frozen=True)
class Calibration:
    """A logistic regression from one or more scores to the chance of a paraphrase."""

    weights: list[float]
    bias: float

    def log_odds(self, *features: ArrayLike) -> np.ndarray:
        terms = (w * np.asarray(f, float) for w, f in zip(self.weights, features, strict=True))
        return sum(terms, start=np.asarray(self.bias))

    def probability(self, *features: ArrayLike) -> np.ndarray:
        return _sigmoid(self.log_odds(*features))


@dataclass(frozen=True)
class VerifierRule:
    """Pairs with a cosine of `gate` or more are verified; `band` applies to their probability."""

    gate: float
    band: Band
    calibration: Calibration

    def probability(
        self,
        pairs: list[tuple[str, str]],
        log_odds: np.ndarray,
        cosines: np.ndarray,
        prior: ArrayLike = 0.0,
    ) -> np.ndarray:
        """`prior` is added to the calibrated log-odds."""
        overlaps = np.array([round(word_overlap(*pair), 6) for pair in pairs])
        return _sigmoid(self.calibration.log_odds(*evidence(log_odds, cosines, overlaps)) + prior)


@dataclass(frozen=True)
class DuplicateRule:
    """The operating point for duplicates. Each list has its value for FEW and for MANY texts.

    The more texts there are, the closer a stranger comes by chance, so each value rises with them.
    """

    probabilities: list[float]  # the threshold with a verifier
    floors: list[float]  # the least cosine that is worth verifying
    cosines: list[float]  # the threshold without a verifier

    @classmethod
    def around(cls, band: Band, verifier: VerifierRule | None) -> "DuplicateRule":
        """For a model that was tuned on pairs alone."""
        cut = band.threshold
        probability = verifier.band.threshold if verifier else 0.5
        return cls([probability] * 2, [cut - 0.3, cut], [cut - 0.1, (2 * cut + 1) / 3])

    def at(self, texts: int, verified: bool, threshold: float | None) -> tuple[float, Band]:
        """The least cosine of a candidate, and the band on the scores, among so many texts."""
        place = np.log([max(texts, 1), FEW, MANY])

        def here(ends: list[float]) -> float:
            """The distance to the nearest stranger shrinks as a power of the number of texts."""
            gaps = np.log(np.maximum(1 - np.array(ends), 1e-6))
            return round(1 - float(np.exp(np.interp(place[0], place[1:], gaps))), 6)

        if verified:
            band = Band.around(0.5, DOUBT, DOUBT).moved_to(threshold or here(self.probabilities))
            return here(self.floors), band
        band = Band.around(threshold or here(self.cosines), BAND_ABOVE, BAND_ABOVE)
        return band.low, band


def evidence(verifier: np.ndarray, cosine: np.ndarray, overlap: np.ndarray) -> list[np.ndarray]:
    """What the verifier's calibration weighs.

    Cosine says much about loosely worded pairs and next to nothing about pairs of the same words,
    so each score's weight varies with the word overlap.
    """
    return [verifier, cosine, overlap, verifier * overlap, cosine * overlap]


def far_off(cosines: np.ndarray, floor: float) -> np.ndarray:
    """Log-odds against a candidate just above the floor, where most are strangers."""
    return -PENALTY * np.clip(1 - (cosines - floor) / (REACH * max(1 - floor, 1e-6)), 0, 1)


def same_words(pairs: list[tuple[str, str]], threshold: float) -> np.ndarray:
    """A threshold below an even chance is for loose wording. Shared words take that favour back."""
    favour = max(0.0, np.log((1 - threshold) / threshold))
    return -favour * np.array([word_overlap(*pair) for pair in pairs])


def _sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2  # safe from overflow
