"""Throughput and one pair's latency on the CPU."""

from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks.common import MODES, seconds, some_pairs
from benchmarks.peers import PEERS, cosines
from paradetect import Detector
from paradetect.similarity import Pair

PAIRS, SINGLES = 2000, 200


def measure() -> dict[str, float]:
    pairs = some_pairs(PAIRS)
    systems: dict[str, Callable[[list[Pair]], object]] = {
        **{name: partial(cosines, load()) for name, load in PEERS.items()},
        **{mode: Detector.load(verify=not options).score_pairs for mode, options in MODES.items()},
    }
    figures = {}
    for name, score in systems.items():
        score(pairs[:50])
        figures[f"{name}, pairs/s"] = PAIRS / seconds(score, pairs)
        singles = [seconds(score, [pair]) for pair in pairs[:SINGLES]]
        figures[f"{name}, one pair, ms"] = 1000 * median(singles)
    return figures
