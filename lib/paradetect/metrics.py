"""How good a set of decisions is."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest, spearmanr
from sklearn.calibration import calibration_curve
from sklearn.metrics import average_precision_score, brier_score_loss, confusion_matrix
from sklearn.metrics.cluster import pair_confusion_matrix

from paradetect.rule import Band

RESAMPLES = 1000
CALIBRATION_BINS = 10


def evaluate(labels: ArrayLike, decisions: ArrayLike, scores: ArrayLike) -> dict[str, Any]:
    """Accuracy, F1, precision, recall, AP and MCC, and the confusion matrix (rows: the truth)."""
    matrix = confusion_matrix(labels, np.asarray(decisions, int), labels=[0, 1])
    return {
        "pairs": int(matrix.sum()),
        **{name: float(value) for name, value in _from_counts(*matrix.ravel()).items()},
        "ap": float(average_precision_score(labels, scores)) if matrix[1].any() else 0.0,
        "confusion": matrix.tolist(),
    }


def intervals(
    labels: ArrayLike, decisions: ArrayLike, scores: ArrayLike, seed: int
) -> dict[str, list[float]]:
    """Percentile bootstrap 95% intervals of the figures that `evaluate` gives."""
    order = np.argsort(-np.asarray(scores), kind="stable")
    truth, said, ranked = (np.asarray(values)[order] for values in (labels, decisions, scores))
    cell = 2 * truth.astype(int) + said.astype(int)
    last_of_ties = np.flatnonzero(np.append(np.diff(ranked), 1))
    random, size = np.random.default_rng(seed), len(truth)
    samples = []
    # A resample is a count for each pair, which spares sorting the scores a thousand times.
    for _ in range(RESAMPLES):
        times = np.bincount(random.integers(size, size=size), minlength=size)
        found, taken = np.cumsum(times * truth)[last_of_ties], np.cumsum(times)[last_of_ties]
        ap = _ratio((np.diff(found, prepend=0) * found / np.maximum(taken, 1)).sum(), found[-1])
        samples.append({**_from_counts(*np.bincount(cell, times, minlength=4)), "ap": ap})
    return {name: _middle([sample[name] for sample in samples]) for name in samples[0]}


def accuracy_gain(
    labels: ArrayLike, ours: ArrayLike, theirs: ArrayLike, seed: int
) -> dict[str, Any]:
    """How much more often `ours` is right: a paired bootstrap, and McNemar's exact test."""
    change = np.equal(ours, labels).astype(int) - np.equal(theirs, labels)
    losses, _, wins = counts = np.bincount(change + 1, minlength=3)
    draws = np.random.default_rng(seed).multinomial(len(change), counts / len(change), RESAMPLES)
    return {
        "gain": float(change.mean()),
        "interval": _middle((draws[:, 2] - draws[:, 0]) / len(change)),
        "p_value": float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0,
    }


def firmness(labels: ArrayLike, verdicts: ArrayLike) -> dict[str, float | None]:
    """The share of pairs with a firm verdict, and the accuracy on those."""
    firm = np.asarray(verdicts) != "uncertain"
    right = np.equal(np.asarray(verdicts) == "paraphrase", labels)[firm]
    accuracy = float(right.mean()) if firm.any() else None
    return {"coverage": float(firm.mean()), "firm_accuracy": accuracy}


def band_firmness(labels: ArrayLike, scores: np.ndarray, band: Band) -> dict[str, float | None]:
    return firmness(labels, [band.verdict(score) for score in scores.tolist()])


def reliability(labels: ArrayLike, chances: np.ndarray) -> dict[str, Any]:
    """Predicted and observed rates in bins of equal count, their mean gap, and Brier's score."""
    bins = min(CALIBRATION_BINS, max(2, len(chances) // 25))
    observed, predicted = calibration_curve(labels, chances, n_bins=bins, strategy="quantile")
    return {
        "predicted": predicted.tolist(),
        "observed": observed.tolist(),
        "ece": float(np.abs(observed - predicted).mean()),
        "brier": float(brier_score_loss(labels, chances)),
    }


def ranking(relevant: np.ndarray, scores: np.ndarray, top: int = 10) -> dict[str, float]:
    """Mean nDCG, recall and reciprocal rank within the `top`. Both tables have a row a query."""
    hits = np.take_along_axis(relevant, np.argsort(-scores, axis=1, kind="stable")[:, :top], 1)
    ranks, wanted = np.arange(1, hits.shape[1] + 1), relevant.sum(axis=1)
    gains = 1 / np.log2(ranks + 1)
    return {
        "ndcg": float((hits @ gains / gains.cumsum()[wanted.clip(max=len(ranks)) - 1]).mean()),
        "recall": float((hits.sum(axis=1) / wanted).mean()),
        "mrr": float((hits / ranks).max(axis=1).mean()),
    }


def spearman(labels: ArrayLike, scores: ArrayLike) -> float:
    return float(spearmanr(labels, scores).statistic)


def grouping(truth: ArrayLike, groups: ArrayLike) -> dict[str, float]:
    """Pairwise figures: two rows are a yes if they share a group."""
    (tn, fp), (fn, tp) = pair_confusion_matrix(truth, groups) // 2
    figures = _from_counts(tn, fp, fn, tp)
    return {name: float(figures[name]) for name in ("f1", "precision", "recall")} | {
        "false": int(fp)
    }


def _from_counts(tn: float, fp: float, fn: float, tp: float) -> dict[str, float]:
    spread = (float(tp + fp) * float(tp + fn) * float(tn + fp) * float(tn + fn)) ** 0.5
    return {
        "accuracy": _ratio(tp + tn, tp + tn + fp + fn),
        "f1": _ratio(2 * tp, 2 * tp + fp + fn),
        "precision": _ratio(tp, tp + fp),
        "recall": _ratio(tp, tp + fn),
        "mcc": _ratio(tp * tn - fp * fn, spread),
    }


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _middle(samples: ArrayLike) -> list[float]:
    return np.percentile(np.asarray(samples), [2.5, 97.5]).tolist()


def majority(labels: ArrayLike) -> float:
    """The accuracy of always giving the commoner label."""
    share = float(np.mean(np.asarray(labels)))
    return max(share, 1 - share)
