"""`paradetect search` on a file: the first query, a later one, and one from Python."""

import os
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.common import peak_and_seconds, question_pool, seconds
from paradetect import Detector
from paradetect.cache import index_folder
from paradetect.search import Index

SIZES = [2_000, 20_000]


def measure() -> dict[str, float]:
    figures: dict[str, float] = {}
    pool = question_pool(max(SIZES) + 20).text
    with TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        for rows in SIZES:
            file, detector = Path(folder, f"{rows}.csv"), Detector.load(verify=False)
            pool[:rows].to_csv(file, index=False)
            for when in ("first", "later"):
                peak, elapsed = peak_and_seconds(
                    ["-m", "paradetect", "search", when, "--file", str(file)]
                )
                figures |= {
                    f"{rows:,} rows, {when} query, s": elapsed,
                    f"{rows:,} rows, {when} query, peak MB": peak,
                }
            index = Index(
                detector, list(pool[:rows]), None, index_folder(detector.source, file, (None, None))
            )
            waits = [seconds(index.search, query) for query in pool[-20:]]
            figures[f"{rows:,} rows, a query from Python, ms"] = 1000 * median(waits)
        del os.environ["XDG_CACHE_HOME"]
    return figures
