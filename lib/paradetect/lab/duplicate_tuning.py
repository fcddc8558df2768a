"""The operating point for duplicates, tuned on help desks and on a pool of Quora's questions."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from paradetect import Detector, metrics
from paradetect.lab import written
from paradetect.lab.splits import text_keys
from paradetect.rule import DuplicateRule

FEW_PROBABILITIES, MANY_PROBABILITIES = [0.1, 0.15, 0.2, 0.3, 0.4, 0.5], [0.65, 0.8, 0.9]
FEW_FLOORS, MANY_FLOORS = [0.4, 0.45, 0.5, 0.55], [0.85, 0.9, 0.93]
COSINES = np.arange(0.45, 0.99, 0.025).round(3).tolist()


def desks(name: str, wording: str) -> list[pd.DataFrame]:
    """Each help desk's tickets are a file of their own."""
    tickets = written.table(f"tickets/{name}")
    return [desk for _, desk in tickets[tickets.wording == wording].groupby("desk")]


def pool(pairs: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """The pairs' distinct texts. A `group` is what the paraphrases among `known` connect."""
    codes, keys = pd.factorize(text_keys(pd.concat([known.text_a, known.text_b])))
    ends = codes.reshape(2, -1)[:, known.label == 1]
    links = coo_array((np.ones(ends.shape[1]), tuple(ends)), shape=(len(keys),) * 2)
    groups = pd.Series(connected_components(links, directed=False)[1], keys)
    texts = pd.Series(pairs[["text_a", "text_b"]].to_numpy().ravel())
    texts = texts[~text_keys(texts).duplicated()]
    return pd.DataFrame({"text": texts, "group": text_keys(texts).map(groups)})


def pairwise(
    files: list[pd.DataFrame], group: Callable[[list[str]], list[Any]]
) -> dict[str, float]:
    """Over the pairs within each file. `group` gives each text's group, or None."""
    truth, found = [], []
    for number, file in enumerate(files):
        truth += [f"{number} {name}" for name in file.group]
        groups = enumerate(group(list(file.text)))
        found += [f"{number} {f'row {row}' if name is None else name}" for row, name in groups]
    return metrics.grouping(truth, found)


def figures(detector: Detector, files: list[pd.DataFrame], **options: Any) -> dict[str, float]:
    return pairwise(
        files, lambda texts: [m.duplicate_group for m in detector.duplicates(texts, **options)]
    )


def choose(
    detector: Detector, tickets: list[pd.DataFrame], questions: pd.DataFrame
) -> DuplicateRule:
    """The values for few texts with the best F1 on the tickets; then those for many likewise."""
    detector = remembering(detector)

    def f1(files: list[pd.DataFrame], rule: DuplicateRule, verify: bool = True) -> float:
        ruled = detector.with_settings(replace(detector.settings, duplicates=rule))
        return figures(ruled if verify else ruled.unverified(), files)["f1"]

    few = max(COSINES, key=lambda c: f1(tickets, DuplicateRule([], [], [c, c]), False))
    many = max(COSINES, key=lambda c: f1([questions], DuplicateRule([], [], [few, c]), False))
    chance, floor = max(
        product(FEW_PROBABILITIES, FEW_FLOORS),
        key=lambda end: f1(tickets, DuplicateRule([end[0]] * 2, [end[1]] * 2, [])),
    )
    ends = product(MANY_PROBABILITIES, MANY_FLOORS)
    rules = (DuplicateRule([chance, p], [floor, cosine], [few, many]) for p, cosine in ends)
    return max(rules, key=lambda rule: f1([questions], rule))


def remembering(detector: Detector) -> Detector:
    """The same detector, which computes nothing twice across the rules that are tried."""
    twin = Detector(detector.source, detector.settings)
    vars(twin.encoder)["embed"] = _memoised(twin.encoder.embed)
    if twin.verifier:
        vars(twin.verifier)["log_odds"] = _memoised(twin.verifier.log_odds)
    return twin


def _memoised(compute: Callable[..., np.ndarray]) -> Callable[..., np.ndarray]:
    known: dict[Any, np.ndarray] = {}

    def lookup(keys: list[Any], *others: list[Any]) -> np.ndarray:
        if new := [at for at, key in enumerate(keys) if key not in known]:
            lists = [[items[at] for at in new] for items in (keys, *others)]
            known.update(zip(lists[0], compute(*lists), strict=True))
        return np.array([known[key] for key in keys])

    return lookup
