"""Each job through Python, the CLI and HTTP, beside a peer, on inputs that nothing was tuned on."""

import os
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pandas as pd
from huggingface_hub.constants import HF_HOME

from benchmarks.common import peak_and_seconds, post, seconds, serving
from benchmarks.jobs import QUERY
from paradetect.lab import corpora, written

ROWS, LONG_ROWS, REPEATED_ROWS = 1700, 600, 1000
MESSAGES, COPIES, REQUEST_PAIRS = 5, 10, 1000


def measure() -> dict[str, float]:
    figures: dict[str, float] = {}
    with (
        TemporaryDirectory() as folder,
        # The index of `search` goes to an empty cache; the models stay where they are.
        patch.dict(os.environ, XDG_CACHE_HOME=folder, HF_HOME=HF_HOME),
        serving([]) as address,
    ):
        for name, (table, jobs) in _inputs().items():
            file = Path(folder, f"{name}.xlsx")
            columns = table[["text_a", "text_b", "label"]]
            columns.to_excel(file, index=False)
            columns.to_csv(file.with_suffix(".csv"), index=False)
            for job in jobs:
                figures |= {f"{job}, {name}, {k}": value for k, value in _job(job, file).items()}
            if "score" in jobs:
                figures[f"score, {name}, HTTP, s"] = seconds(_in_batches, address, table)
    return figures


def _inputs() -> dict[str, tuple[pd.DataFrame, list[str]]]:
    news = corpora.msrp_test().head(ROWS)
    tickets = written.table("tickets/held_out").text
    long = [" ".join(tickets.sample(MESSAGES, random_state=n)) for n in range(2 * LONG_ROWS)]
    repeated = news.head(REPEATED_ROWS)
    sides = news[["text_a", "text_b"]].to_numpy().ravel()
    single = news.loc[news.index.repeat(2)].assign(text_a=sides).reset_index(drop=True)
    unlabelled = ["score", "duplicates", "search"]
    return {
        "news pairs": (news, ["score"]),
        "news sentences": (single, unlabelled[1:]),
        "long tickets": (
            pd.DataFrame({"text_a": long[::2], "text_b": long[1::2], "label": 0}),
            unlabelled,
        ),
        "repeats": (repeated.loc[repeated.index.repeat(COPIES)], unlabelled),
        "more repeats": (single.loc[single.index.repeat(COPIES)], unlabelled[1:]),
        "Wikipedia": (corpora.paws("validation").head(ROWS), ["threshold", "train"]),
    }


def _job(job: str, file: Path) -> dict[str, float]:
    answer, out = file.with_name("seconds"), ["--out", str(file.with_name("out.xlsx"))]
    ways = {"Python on a tenth": ("verified", 0.1), "Python": ("verified", 1.0)}
    if job in ("score", "duplicates"):
        ways["Python, cosine rule"] = "cosine", 1.0
    if job not in ("threshold", "train"):  # these have `score`'s peer, and `training`'s
        ways["ONNX Runtime"] = "peer", 1.0
    figures = {}
    for way, (system, share) in ways.items():
        arguments = map(str, (job, system, file, share, answer))
        figures[f"{way}, MB"] = peak_and_seconds(["-m", "benchmarks.jobs", *arguments])[0]
        figures[f"{way}, s"] = float(answer.read_text())
    column, model = ["--column", "text_a"], ["--out", str(file.with_name("model"))]
    command = {
        "score": ["--file", str(file), *out],
        "duplicates": [str(file), *column, *out],
        "search": [QUERY, "--file", str(file), *column],
        "threshold": [str(file)],
        "train": [str(file), "--epochs", "1", "--batch-size", "32", *model],
    }[job]
    commands = {"CLI": command}
    if job == "search":
        commands["CLI, a later query"] = command
    if job in ("score", "duplicates", "search"):
        commands["CLI on CSV"] = [word.replace(".xlsx", ".csv") for word in command]
    for way, words in commands.items():
        figures[f"{way}, MB"], figures[f"{way}, s"] = peak_and_seconds(
            ["-m", "paradetect", job, *words]
        )
    return figures


def _in_batches(address: str, table: pd.DataFrame) -> None:
    rows = table[["text_a", "text_b"]].to_dict("records")
    with closing(HTTPConnection(address, timeout=600)) as connection:
        for start in range(0, len(rows), REQUEST_PAIRS):
            body = {"pairs": rows[start : start + REQUEST_PAIRS]}
            status = post(connection, "/score/batch", body)
            assert status == 200, status
