"""A Model2Vec model, which embeds by looking its tokens up in a table."""

import shutil
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from paradetect.errors import damaged
from paradetect.reading import MAX_CHARACTERS, Reader, valid_unicode

FILES = ["config.json", "model.safetensors", "modules.json", "tokenizer.json"]


def is_static(folder: Path) -> bool:
    config = folder / "config.json"
    return config.is_file() and b'"model2vec"' in config.read_bytes()


class StaticEncoder:
    def __init__(self, folder: Path) -> None:
        from model2vec import StaticModel

        self._folder = folder
        try:
            self._model = StaticModel.from_pretrained(folder, max_length=None)
            self.reader = Reader(
                Tokenizer.from_file(str(folder / "tokenizer.json")), MAX_CHARACTERS
            )
        except Exception as error:  # tokenizers raises Exception itself
            raise damaged(folder, error) from None
        self.reader.window = MAX_CHARACTERS  # a table has no positions to run out of

    def embed(self, texts: list[str], ids: list[list[int]]) -> np.ndarray:
        return self._model.encode([valid_unicode(text[:MAX_CHARACTERS]) for text in texts])

    def save(self, model_folder: Path) -> None:
        for name in FILES:
            if (self._folder / name).exists():
                shutil.copy(self._folder / name, model_folder)
