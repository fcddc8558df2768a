"""A published model's vectors, computed once, since they cost more than training on them."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from sentence_transformers import SentenceTransformer

from paradetect.cache import kept_vectors, model_name
from paradetect.lab import hardware
from paradetect.lab.paths import CACHE
from paradetect.torch_encoder import load_model


@cache
def published(name: str) -> SentenceTransformer:
    """The model with its own pooling and its own limit on tokens."""
    return load_model(name).float()


def teacher_vectors(teacher: str, texts: Iterable[str]) -> np.ndarray:
    """One unit vector a text."""

    def encode(new: list[str]) -> np.ndarray:
        with hardware.measuring():
            return published(teacher).encode(
                new, batch_size=128, normalize_embeddings=True, show_progress_bar=False
            )

    folder = CACHE / "vectors" / model_name(teacher)
    return kept_vectors(folder, list(texts), encode).astype(np.float32)
