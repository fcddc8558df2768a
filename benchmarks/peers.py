"""The other ways to run all-MiniLM-L6-v2, each as a function from texts to unit vectors.

sentence-transformers' extras for ONNX Runtime and OpenVINO do not install beside our transformers,
so those runtimes are called directly.
"""

import sys
from collections.abc import Callable, Sequence

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from paradetect.batching import cores
from paradetect.lab.recipe import MINILM
from paradetect.reading import MAX_TOKENS
from paradetect.similarity import Pair, unit

Encode = Callable[[list[str]], np.ndarray]
BATCH = 32
ONNX = "Xenova/all-MiniLM-L6-v2"


def sentence_transformers() -> Encode:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(MINILM, device="cpu").encode


def onnx_runtime() -> Encode:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = cores()
    weights = hf_hub_download(ONNX, "onnx/model_quantized.onnx")
    session = onnxruntime.InferenceSession(weights, options)
    return _batched(lambda inputs: session.run(None, inputs)[0])


def openvino() -> Encode:
    """In bf16 where the CPU has it. The same runtime is slower on ONNX Runtime's int8 file."""
    # Its converter, which nothing here needs, reports to Intel as soon as it is imported.
    sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]
    import openvino

    model = openvino.compile_model(hf_hub_download(ONNX, "onnx/model.onnx"), "CPU")
    return _batched(lambda inputs: model(inputs)[0])


PEERS = {
    "sentence-transformers": sentence_transformers,
    "ONNX Runtime int8": onnx_runtime,
    "OpenVINO": openvino,
}


def cosines(encode: Encode, pairs: Sequence[Pair]) -> np.ndarray:
    vectors = encode([text for pair in pairs for text in pair])
    return (vectors[::2] * vectors[1::2]).sum(axis=1)


def _batched(forward: Callable[[dict[str, np.ndarray]], np.ndarray]) -> Encode:
    tokenizer = Tokenizer.from_file(hf_hub_download(MINILM, "tokenizer.json"))
    tokenizer.enable_padding()
    tokenizer.enable_truncation(MAX_TOKENS)

    def encode(texts: list[str]) -> np.ndarray:
        order, vectors = np.argsort([len(text) for text in texts]), []
        for start in range(0, len(texts), BATCH):
            batch = tokenizer.encode_batch([texts[n] for n in order[start : start + BATCH]])
            ids = np.array([encoding.ids for encoding in batch])
            mask = np.array([encoding.attention_mask for encoding in batch])
            states = forward({"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})
            vectors.append(np.einsum("btd,bt->bd", states, mask.astype("f")))
        return unit(np.concatenate(vectors)[np.argsort(order)])

    return encode
