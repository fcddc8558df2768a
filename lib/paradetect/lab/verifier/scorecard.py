"""The two-stage detector beside its own cosine rule, on sets that nothing was chosen on."""

from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from paradetect import Detector, metrics
from paradetect.lab import corpora, written
from paradetect.lab.splits import Splits, at_most

DOMAINS = {"Help desk": "help desk", "Other domains": "other domain"}


def held_out_sets(qqp: Splits, most: int | None = None) -> dict[str, pd.DataFrame]:
    own = written.table("verifier/held_out")
    sets = {
        "QQP": qqp.test,
        "PAWS": corpora.paws("test"),
        "MSRP": corpora.msrp_test(),
        "Traps": own[~own.kind.isin(DOMAINS.values())],
        **{name: own[own.kind == kind] for name, kind in DOMAINS.items()},
    }
    return {name: at_most(pairs, most) for name, pairs in sets.items()}


def judge(detector: Detector, pairs: pd.DataFrame) -> pd.DataFrame:
    """Each pair with its result, and with the answer that the cosine rule alone gives."""
    texts = list(zip(pairs.text_a, pairs.text_b, strict=True))
    results = pd.DataFrame(map(asdict, detector.score_pairs(texts)), pairs.index)
    by_cosine = results.similarity.map(detector.settings.band.says_yes)
    return pairs.join(results).assign(by_cosine=by_cosine)


def summarise(judged: pd.DataFrame, seed: int) -> dict[str, Any]:
    labels, said, chances = judged.label, judged.is_paraphrase, judged.probability.fillna(0)
    figures = metrics.evaluate(labels, said, chances)
    return {
        "pairs": len(judged),
        "majority": metrics.majority(labels),
        "cosine": metrics.evaluate(labels, judged.by_cosine, judged.similarity)["accuracy"],
        "verified": figures["accuracy"],
        "interval": metrics.intervals(labels, said, chances, seed)["accuracy"],
        "f1": figures["f1"],
        "verified_share": float((judged.decided_by == "verifier").mean()),
        **metrics.firmness(labels, judged.verdict),
    }


def summarise_each(
    detector: Detector, sets: dict[str, pd.DataFrame], seed: int
) -> dict[str, dict[str, Any]]:
    return {name: summarise(judge(detector, pairs), seed) for name, pairs in sets.items()}


def picks(detector: Detector) -> dict[str, float]:
    """How often the true paraphrase outscores both a negation and an antonym of the text."""
    rows = written.table("verifier/near_misses")
    results = [
        detector.score_pairs(zip(rows.text, rows[candidate], strict=True))
        for candidate in ("paraphrase", "negated", "antonym")
    ]

    def first(field: str) -> float:
        scores = np.array([[getattr(result, field) or 0 for result in side] for side in results])
        return float((scores[0] > scores[1:].max(axis=0)).mean())

    return {"cases": len(rows), "cosine": first("similarity"), "verified": first("probability")}


def headline(sets: dict[str, dict[str, Any]], picked: dict[str, float]) -> dict[str, float]:
    return {
        **{f"{name.lower().replace(' ', '_')}_accuracy": s["verified"] for name, s in sets.items()},
        "near_miss_picks": picked["verified"],
        "qqp_coverage": sets["QQP"]["coverage"],
        "qqp_firm_accuracy": sets["QQP"]["firm_accuracy"],
    }
