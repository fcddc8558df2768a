"""The server under 16 clients on this machine, beside the library's rate for single pairs."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from benchmarks.common import MODES, post, seconds, serving, some_pairs
from paradetect import Detector

CLIENTS, SINGLES = 16, 300
REQUESTS = {"cosine rule": 10_000, "with the verifier": 2_000}


def measure() -> dict[str, float]:
    figures: dict[str, float] = {}
    for mode, options in MODES.items():
        pairs, detector = some_pairs(REQUESTS[mode]), Detector.load(verify=not options)
        library = SINGLES / sum(seconds(detector.score, *pair) for pair in pairs[:SINGLES])
        rate, failures = _load(options, pairs)
        figures |= {
            f"{mode}, library, single pairs/s": library,
            f"{mode}, API, requests/s": rate,
            f"{mode}, ratio": rate / library,
            f"{mode}, failures in {len(pairs):,}": failures,
        }
    return figures


def _load(options: list[str], pairs: list[tuple[str, str]]) -> tuple[float, int]:
    statuses: list[int] = []

    def client(number: int) -> None:
        with closing(HTTPConnection(address, timeout=60)) as connection:
            for a, b in pairs[number::CLIENTS]:
                statuses.append(post(connection, "/score", {"text_a": a, "text_b": b}))

    with serving(options) as address, ThreadPoolExecutor(CLIENTS) as pool:
        elapsed = seconds(lambda: list(pool.map(client, range(CLIENTS))))
    return len(pairs) / elapsed, len(pairs) - statuses.count(200)
