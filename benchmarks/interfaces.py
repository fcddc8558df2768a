"""Scoring and duplicates through each interface, on three kinds of input, at 1x and 10x."""

from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from benchmarks.common import peak_and_seconds, post, seconds, serving
from paradetect import Detector
from paradetect.lab import corpora, written

ROWS, LONG_ROWS, MESSAGES, REQUEST_PAIRS = 1500, 400, 5, 200


def measure() -> dict[str, float]:
    detector, figures = Detector.load(), {}
    detector.score("Warm both stages.", "Warm the two stages.")
    with TemporaryDirectory() as folder, serving([]) as address:
        source, out = (str(Path(folder, name)) for name in ("in.xlsx", "out.xlsx"))
        commands = {
            "score": ["score", "--file", source],
            "duplicates": ["duplicates", source, "--column", "text_a"],
        }
        for name, table in _inputs().items():
            pairs = list(zip(table.text_a, table.text_b, strict=True))
            table.to_excel(source, index=False)
            calls: dict[str, tuple[Callable[..., object], list[Any]]] = {
                "score": (detector.score_pairs, pairs),
                "duplicates": (detector.duplicates, list(table.text_a)),
            }
            for job, (call, rows) in calls.items():
                tenth = seconds(call, rows[: len(rows) // 10])
                figures[f"{name}, {job}, Python on a tenth, s"] = tenth
                figures[f"{name}, {job}, Python, s"] = seconds(call, rows)
                peak, elapsed = peak_and_seconds(["-m", "paradetect", *commands[job], "--out", out])
                figures |= {f"{name}, {job}, CLI, s": elapsed, f"{name}, {job}, CLI, MB": peak}
            figures[f"{name}, score, HTTP, s"] = seconds(_in_batches, address, table)
    return figures


def _inputs() -> dict[str, pd.DataFrame]:
    news = corpora.msrp_test().head(ROWS)[["text_a", "text_b"]]
    tickets = written.table("tickets/held_out").text
    long = [" ".join(tickets.sample(MESSAGES, random_state=n)) for n in range(2 * LONG_ROWS)]
    return {
        "news": news,
        "long tickets": pd.DataFrame({"text_a": long[::2], "text_b": long[1::2]}),
        "repeats": news.head(ROWS // 3).loc[lambda t: t.index.repeat(40)],
    }


def _in_batches(address: str, table: pd.DataFrame) -> None:
    rows = table.to_dict("records")
    with closing(HTTPConnection(address, timeout=60)) as connection:
        for start in range(0, len(rows), REQUEST_PAIRS):
            status = post(
                connection, "/score/batch", {"pairs": rows[start : start + REQUEST_PAIRS]}
            )
            assert status == 200, status
