"""Any sentence-transformers model, through torch: on a GPU if there is one."""

import threading
from pathlib import Path

import numpy as np
import transformers
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer

from paradetect.batching import run_batches
from paradetect.errors import ParadetectError
from paradetect.reading import MAX_CHARACTERS, Reader, valid_unicode

CPU_BATCH_TOKENS, GPU_BATCH_TOKENS = 2048, 16_384
ROBERTA_LIKE = ("roberta", "xlm-roberta", "camembert", "mpnet")


def positions(config: transformers.PretrainedConfig) -> int:
    """The longest sequence that a model takes. RoBERTa's kin leave two positions unused."""
    reserved = 2 * (config.model_type in ROBERTA_LIKE)
    return int(getattr(config, "max_position_embeddings", 512)) - reserved


def silence_transformers() -> None:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()


def load_model(source: str) -> SentenceTransformer:
    silence_transformers()
    try:
        return SentenceTransformer(source, trust_remote_code=False)
    except Exception as error:  # the Hub client, safetensors and torch share no base class
        if "trust_remote_code" in str(error):
            reason = "it brings code of its own, which paradetect never runs"
        else:
            reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise ParadetectError(
            f"Could not load the model {source}: {reason}. "
            "Give a model folder or the Hugging Face id of a sentence-transformers model."
        ) from error


class TorchEncoder:
    def __init__(self, model: SentenceTransformer) -> None:
        self._model = model
        self._lock = threading.Lock()
        tokenizer = getattr(model.tokenizer, "backend_tokenizer", model.tokenizer)
        transformer = model.transformers_model
        longest = positions(transformer.config) if transformer else MAX_CHARACTERS
        self.reader = Reader(Tokenizer.from_str(tokenizer.to_str()), longest)
        if transformer:
            model.max_seq_length = self.reader.window + model.tokenizer.num_special_tokens_to_add()

    def embed(self, texts: list[str], ids: list[list[int]]) -> np.ndarray:
        def forward(numbers: list[int]) -> np.ndarray:
            batch = [valid_unicode(texts[number][:MAX_CHARACTERS]) for number in numbers]
            with self._lock:
                return self._model.encode(batch, batch_size=len(batch), show_progress_bar=False)

        size = CPU_BATCH_TOKENS if self._model.device.type == "cpu" else GPU_BATCH_TOKENS
        return run_batches(forward, list(map(len, ids)), size, workers=1)

    def save(self, model_folder: Path) -> None:
        # A generated model card would quote training rows.
        self._model.save(str(model_folder), create_model_card=False)
