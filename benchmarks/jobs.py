"""One job on one file, in a process of its own so that its memory can be told from the others'."""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from paradetect import Detector
from paradetect.tables.read import read_table

QUERY, NEIGHBOURS = "a late delivery", 16


def prepared(job: str, system: str, file: Path, share: float) -> Callable[[], object]:
    """The call to time, on this share of the file's rows, with all that it needs loaded."""
    table = read_table(file)
    texts, others, marks = (table.texts(at)[: round(share * len(table.rows))] for at in range(3))
    pairs, labels = list(zip(texts, others, strict=True)), list(map(int, marks))
    if system == "peer":
        return _peer(job, pairs)
    if job == "train":
        from paradetect.lab.models import train_own

        out = file.with_name(f"model-{share}")
        return partial(train_own, pairs, labels, file.name, {"epochs": 1, "batch_size": 32}, out)
    detector = Detector.load(verify=system == "verified" and job != "search")
    detector.score("Warm both stages.", "Warm the two stages.")
    if job == "search":
        detector.index(["Warm up."])
    if job == "threshold":
        from paradetect.tuning import tune

        return lambda: tune(detector, pairs, detector.score_pairs(pairs), labels, file.name)
    calls: dict[str, Callable[[], Any]] = {
        "score": lambda: detector.score_pairs(pairs),
        "duplicates": lambda: detector.duplicates(texts),
        "search": lambda: detector.index(texts).search(QUERY),
    }
    return calls[job]


def _peer(job: str, pairs: list[tuple[str, str]]) -> Callable[[], object]:
    """The fastest peer's vectors and plain products: no grouping, no BM25 and no verdicts."""
    import faiss

    from benchmarks import peers

    encode, texts = peers.onnx_runtime(), [text for text, _ in pairs]
    encode(["Warm up."])

    def neighbours() -> object:
        vectors = encode(texts)
        return faiss.knn(vectors, vectors, NEIGHBOURS, faiss.METRIC_INNER_PRODUCT)

    if job == "search":
        return lambda: (encode(texts) @ encode([QUERY])[0]).argsort()
    return neighbours if job == "duplicates" else partial(peers.cosines, encode, pairs)


if __name__ == "__main__":
    job, system, file, share, answer = sys.argv[1:]
    call = prepared(job, system, Path(file), float(share))
    began = time.perf_counter()
    call()
    Path(answer).write_text(str(time.perf_counter() - began))
