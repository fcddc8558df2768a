"""The pairs and the clock that every benchmark uses."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pandas as pd

from paradetect.lab import corpora, duplicate_tuning

# Each mode of the detector, and its command-line options.
MODES = {"cosine rule": ["--no-verify"], "with the verifier": []}
# A small process in between, since a child's peak counts its parent's size at the fork.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6)
"""


def some_pairs(count: int) -> list[tuple[str, str]]:
    table = corpora.qqp("validation").head(count)
    return list(zip(table.text_a, table.text_b, strict=True))


def question_pool(count: int) -> pd.DataFrame:
    """Distinct questions with their groups: the test split's, then the training split's."""
    pairs = pd.concat([corpora.qqp("validation"), corpora.qqp("train")], ignore_index=True)
    return duplicate_tuning.pool(pairs, pairs).head(count)


def peak_and_seconds(arguments: list[str]) -> tuple[float, float]:
    """The most megabytes that Python holds when run with these arguments, and how long it takes."""
    began = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", PEAK, sys.executable, *arguments])
    return float(peak), time.perf_counter() - began


@contextmanager
def serving(options: list[str]) -> Iterator[str]:
    """The address of a server that runs for as long as this block."""
    command = [sys.executable, "-m", "paradetect", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            words = server.stdout.readline().split()
            yield next(urlsplit(word).netloc for word in words if word.startswith("http"))
        finally:
            server.terminate()


def post(connection: HTTPConnection, route: str, body: object) -> int:
    connection.request("POST", route, json.dumps(body), {"Content-Type": "application/json"})
    response = connection.getresponse()
    response.read()
    return response.status


def seconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began
