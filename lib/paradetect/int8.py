"""The int8 runtime on CTranslate2, which needs no torch."""

import os
import shutil
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from paradetect.batching import cores, run_batches
from paradetect.casing import Casing
from paradetect.errors import damaged
from paradetect.files import read_json
from paradetect.folder import INT8
from paradetect.quantities import same_spelling
from paradetect.reading import Reader, tokenise, valid_unicode
from paradetect.typography import tidy

BATCH_TOKENS = 512
HEAD = "head.npz"
RUNTIME = "runtime.json"


@cache
def _prepare_process() -> None:
    # CTranslate2 takes its AVX-512 kernels only when told to. Older CPUs slow down under them.
    if "AVX512_ICL" in np.show_config("dicts").get("SIMD Extensions", {}).get("found", []):
        os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
    # Once glibc has seen a block of this size freed, it keeps smaller ones for reuse. Otherwise
    # every layer of every batch asks the system for fresh pages.
    np.empty(31_000_000, np.uint8)


class _Transformer:
    def __init__(self, folder: Path) -> None:
        _prepare_process()
        self._folder = folder
        self._lock = threading.Lock()
        self._models: dict[int, ctranslate2.Encoder] = {}
        try:
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            runtime = read_json(folder / RUNTIME)
            self.positions: int = runtime["positions"]
            self._arithmetic = "auto" if runtime["arithmetic"] == "int8" else "float32"
            self._model()
        except Exception as error:  # tokenizers raises Exception itself
            raise damaged(folder, error) from None

    def run(self, ids: list[list[int]], reduce: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """One row a sequence: its token states, reduced."""
        model = self._model()

        def forward(numbers: list[int]) -> np.ndarray:
            output = model.forward_batch([ids[number] for number in numbers])
            return reduce(np.asarray(output.last_hidden_state))

        return run_batches(forward, list(map(len, ids)), BATCH_TOKENS, cores())

    def _model(self) -> ctranslate2.Encoder:
        # A forked worker inherits the model without its threads, and so needs its own.
        with self._lock:
            if os.getpid() not in self._models:
                self._models[os.getpid()] = ctranslate2.Encoder(
                    str(self._folder),
                    compute_type=self._arithmetic,
                    inter_threads=cores(),
                    intra_threads=1,
                )
            return self._models[os.getpid()]


class Int8Encoder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._transformer = _Transformer(folder)
        self.reader = Reader(self._transformer.tokenizer, self._transformer.positions)

    def embed(self, texts: list[str], ids: list[list[int]]) -> np.ndarray:
        return self._transformer.run(ids, lambda states: states.mean(axis=1))

    def save(self, model_folder: Path) -> None:
        shutil.copytree(self._folder, model_folder / INT8)


class Verifier:
    """The cross-encoder, which reads both texts of a pair at once."""

    def __init__(self, folder: Path) -> None:
        self._transformer = _Transformer(folder)
        self._transformer.tokenizer.encode_special_tokens = True
        self._casing = Casing(self._transformer.tokenizer)
        with np.load(folder / HEAD) as head:
            self._head = {name: values.astype(np.float32) for name, values in head.items()}

    def log_odds(self, pairs: list[tuple[str, str]]) -> np.ndarray:
        """The same in either order of a pair, and NaN for one that is too long to read."""
        recased = (self._casing.of_pair(*map(valid_unicode, pair)) for pair in pairs)
        tidied = (same_spelling(*map(tidy, pair)) for pair in recased)
        ordered = [(a, b) if (len(a), a) <= (len(b), b) else (b, a) for a, b in tidied]
        ids = tokenise(self._transformer.tokenizer, ordered)
        fitting = [n for n, pair in enumerate(ids) if len(pair) <= self._transformer.positions]
        scores = np.full(len(pairs), np.nan)
        if fitting:
            scores[fitting] = self._transformer.run([ids[n] for n in fitting], self._classify)
        return scores

    def _classify(self, states: np.ndarray) -> np.ndarray:
        # Unlike BLAS, einsum sums in one order whatever the size of the batch.
        head, first = self._head, np.ascontiguousarray(states[:, 0])
        hidden = np.tanh(np.einsum("bi,oi->bo", first, head["dense"]) + head["dense_bias"])
        logits = np.einsum("bi,oi->bo", hidden, head["out"]) + head["out_bias"]
        return logits[:, 0] - np.logaddexp.reduce(logits[:, 1:], axis=1)
