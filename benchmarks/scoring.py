"""Throughput and one pair's latency on the CPU."""

from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer

from benchmarks.common import MODES, seconds, some_pairs
from paradetect import Detector
from paradetect.batching import cores
from paradetect.lab.recipe import MINILM

Pairs = list[tuple[str, str]]
PAIRS, SINGLES = 2000, 200
STOCK = "sentence-transformers"
ONNX_MODEL = "Xenova/all-MiniLM-L6-v2"


def measure() -> dict[str, float]:
    pairs = some_pairs(PAIRS)
    ours = {mode: Detector.load(verify=not options) for mode, options in MODES.items()}
    systems: dict[str, Callable[[Pairs], object]] = {
        STOCK: partial(_cosines, SentenceTransformer(MINILM, device="cpu").encode),
        "ONNX Runtime int8": partial(_cosines, _onnx_encoder()),
        **{mode: detector.score_pairs for mode, detector in ours.items()},
    }
    figures = {}
    for name, score in systems.items():
        score(pairs[:50])
        figures[f"{name}, pairs/s"] = PAIRS / seconds(score, pairs)
        singles = [seconds(score, [pair]) for pair in pairs[:SINGLES]]
        figures[f"{name}, one pair, ms"] = 1000 * median(singles)
    for mode in MODES:
        for peer in list(systems)[:2]:
            speed, wait = (
                figures[f"{mode}, {k}"] / figures[f"{peer}, {k}"]
                for k in ("pairs/s", "one pair, ms")
            )
            figures[f"{mode} against {peer}, throughput"] = speed
            figures[f"{mode} against {peer}, one pair"] = 1 / wait
    return figures


def _cosines(encode: Callable[[list[str]], np.ndarray], pairs: Pairs) -> np.ndarray:
    vectors = encode([text for pair in pairs for text in pair])
    return (vectors[::2] * vectors[1::2]).sum(axis=1)


def _onnx_encoder() -> Callable[[list[str]], np.ndarray]:
    """The runtime behind sentence-transformers' ONNX back end, whose extra does not install."""
    tokenizer = Tokenizer.from_file(hf_hub_download(MINILM, "tokenizer.json"))
    tokenizer.enable_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = cores()
    weights = hf_hub_download(ONNX_MODEL, "onnx/model_quantized.onnx")
    session = onnxruntime.InferenceSession(weights, options)

    def encode(texts: list[str]) -> np.ndarray:
        order, vectors = np.argsort([len(text) for text in texts]), []
        for start in range(0, len(texts), 32):
            batch = tokenizer.encode_batch([texts[number] for number in order[start : start + 32]])
            ids, mask = (
                np.array([e.ids for e in batch]),
                np.array([e.attention_mask for e in batch]),
            )
            inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
            vectors.append(np.einsum("btd,bt->bd", session.run(None, inputs)[0], mask.astype("f")))
        pooled = np.concatenate(vectors)[np.argsort(order)]
        return pooled / np.linalg.norm(pooled, axis=1, keepdims=True)

    return encode
