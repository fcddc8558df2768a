"""Tuning a finished model's operating point on a user's labelled pairs, with no training."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

from paradetect import metrics, threshold
from paradetect.detector import Detector
from paradetect.difference import differing_parts
from paradetect.errors import ParadetectError
from paradetect.folder import VERIFIER, Settings, new_folder
from paradetect.result import Result
from paradetect.similarity import Pair, similarities

MIN_PER_LABEL = 5
REVERSED_AUC = 0.25


@dataclass(frozen=True)
class Tuning:
    settings: Settings
    sweep: threshold.Sweep  # of the cosine rule
    stages: dict[str, dict[str, Any]]  # for each rule, its figures before and after
    skipped: int  # pairs that are empty, or that no threshold decides


def tune(
    detector: Detector, pairs: list[Pair], results: list[Result], labels: list[int], name: str
) -> Tuning:
    """Tune the cosine rule, and the verifier's if there is one, from the detector's results."""
    old, truth = detector.settings, np.array(labels)
    judged = np.array([r.is_paraphrase or r.decided_by in ("cosine", "verifier") for r in results])
    if np.bincount(truth[judged], minlength=2).min() < MIN_PER_LABEL:
        raise ParadetectError(
            f"{name} has too few rows: tuning needs {MIN_PER_LABEL} readable pairs of each label, "
            "and some hundreds to be reliable."
        )
    pairs = [pair for pair, keep in zip(pairs, judged, strict=True) if keep]
    results, truth = [r for r, keep in zip(results, judged, strict=True) if keep], truth[judged]
    cosines = _deciding_cosines(detector, pairs, results)
    band, calibration = threshold.tune(cosines, truth)
    training = {**old.training, "tuned_on": {"file": name, "pairs": len(truth)}}
    new = Settings(f"{old.name}, tuned on {name}", band, calibration, old.verifier, training)
    new = replace(new, english_only=old.english_only)
    stages = {"cosine": _change(truth, cosines >= old.band.threshold, cosines >= band.threshold)}

    verified = np.array([result.decided_by == "verifier" for result in results])
    if old.verifier and np.bincount(truth[verified], minlength=2).min() >= MIN_PER_LABEL:
        chances = np.array([result.probability for result in results])[verified]
        rule, tuned = threshold.retune_verifier(old.verifier, chances, truth[verified])
        before = np.array([result.is_paraphrase for result in results])
        after = before.copy()
        after[verified] = tuned >= rule.band.threshold
        new, stages["verifier"] = replace(new, verifier=rule), _change(truth, before, after)
    deciding = (
        np.array([result.probability for result in results], float) if old.verifier else cosines
    )
    if roc_auc_score(truth, deciding) < REVERSED_AUC:
        raise ParadetectError(
            f"In {name} the pairs labelled 1 score lower than the others. Check that 1, true or "
            "yes stands for the same meaning."
        )
    if new.verifier:  # below the gate the cosine rule speaks, and must only ever rule out
        new = replace(new, verifier=replace(new.verifier, gate=min(new.verifier.gate, band.low)))
    return Tuning(new, threshold.sweep(cosines, truth), stages, int((~judged).sum()))


def save(detector: Detector, settings: Settings, folder: Path) -> None:
    """Write a folder that stands on its own: the detector's weights under new settings."""
    with new_folder(folder) as draft:
        detector.encoder.save(draft)
        if settings.verifier:
            shutil.copytree(Path(detector.source, VERIFIER), draft / VERIFIER)
        settings.write(draft)


def _deciding_cosines(detector: Detector, pairs: list[Pair], results: list[Result]) -> np.ndarray:
    """Where a verdict is on the part that differs, the threshold applies to that part's cosine."""
    cosines = np.array([result.similarity for result in results], float)
    modelled = (n for n, result in enumerate(results) if result.decided_by != "rule")
    parts = [
        (n, part) for n in modelled for part in differing_parts(*sorted(pairs[n])) if all(part)
    ]
    owners = np.array([n for n, _ in parts], int)
    cosines[owners] = 1
    np.minimum.at(cosines, owners, similarities(detector.encoder, (part for _, part in parts)))
    return cosines


def _change(labels: np.ndarray, before: np.ndarray, after: np.ndarray) -> dict[str, Any]:
    return {
        "before": metrics.evaluate(labels, before, before),
        "after": metrics.evaluate(labels, after, after),
    }
