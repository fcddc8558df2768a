"""The two ways to train a multilingual encoder, and the model folder that either ends in."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch.nn.functional import mse_loss, normalize

from paradetect.errors import ParadetectError
from paradetect.folder import new_folder
from paradetect.lab import hardware, models
from paradetect.lab.recipe import Recipe
from paradetect.lab.siamese import Siamese
from paradetect.lab.teacher import teacher_vectors

MIX_WEIGHT, TRANSLATION_WEIGHT = 0.5, 0.1


class Multilingual(Siamese):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        # Updating 250,000 word vectors takes a CPU longer than the rest of a step.
        self.transformer.get_input_embeddings().requires_grad_(hardware.device() == "cuda")

    def finish(
        self, folder: Path, name: str, dev: pd.DataFrame, report: dict[str, Any]
    ) -> dict[str, Any]:
        """Save a model folder whose threshold is tuned on `dev`, and describe its rule."""
        with new_folder(folder) as draft:
            self.save(draft)
            scores = models.cosines(models.unquantised(draft), dev)
            settings = models.tuned_settings(name, scores, dev.label, report)
            conversion = models.finish(draft, settings, dev, scores)
        return {"folder": folder.name, "threshold": settings.band.threshold, **conversion}


class Graded(Multilingual):
    """The cosine-similarity loss: a pair's cosine should equal its score.

    A pair with a German translation counts in all four mixes of the languages, for which four
    sentences are encoded, and each of its sentences is drawn towards its translation.
    """

    def forward(self, pairs: pd.DataFrame) -> tuple[torch.Tensor, torch.Tensor]:
        both = np.flatnonzero(pairs.german_a.notna()) if "german_a" in pairs else np.arange(0)
        german = pairs.iloc[both].filter(like="german_").to_numpy().T.ravel()
        vectors = normalize(self.embed([*pairs.text_a, *pairs.text_b, *german]))
        a, b, german_a, german_b = vectors.split([len(pairs)] * 2 + [len(both)] * 2)
        cosines, scores = (a * b).sum(1), torch.tensor(pairs.score.to_numpy()).to(a)
        mixes = [(german_a, german_b), (a[both], german_b), (german_a, b[both])]
        errors = sum(((x * y).sum(1) - scores[both]) ** 2 for x, y in mixes)
        apart = 2 - (a[both] * german_a).sum(1) - (b[both] * german_b).sum(1)
        weights = torch.ones_like(scores)
        weights[both] = MIX_WEIGHT
        total = (weights * (cosines - scores) ** 2).sum()
        total = total + (MIX_WEIGHT * errors + TRANSLATION_WEIGHT * apart).sum()
        return total / (weights.sum() + 3 * MIX_WEIGHT * len(both)), cosines.detach()


class Student(Multilingual):
    """A sentence and its translation should both land where the teacher puts the English one."""

    def __init__(self, recipe: Recipe, teacher: str, english: pd.Series) -> None:
        super().__init__(recipe)
        self._row = {text: row for row, text in enumerate(dict.fromkeys(english))}
        self._targets = torch.from_numpy(teacher_vectors(teacher, self._row))
        if (ours := self.transformer.config.hidden_size) != (theirs := self._targets.shape[1]):
            raise ParadetectError(
                f"{recipe.encoder} has {ours} dimensions and its teacher {teacher} has {theirs}. "
                "Choose two models of one size."
            )

    def forward(self, pairs: pd.DataFrame) -> tuple[torch.Tensor, torch.Tensor]:
        vectors = normalize(self.embed([*pairs.text_a, *pairs.text_b]))
        targets = self._targets[[self._row[text] for text in pairs.text_a] * 2].to(vectors)
        loss = mse_loss(vectors, targets, reduction="sum") / len(vectors)
        return loss, torch.cosine_similarity(*vectors.chunk(2)).detach()
