"""A siamese model on PAWS by a published recipe: how far one vector goes on word order."""

from typing import Any

import numpy as np
import pandas as pd
import torch
from sentence_transformers.sentence_transformer.losses import ContrastiveLoss

from paradetect import metrics, threshold
from paradetect.lab import corpora, hardware, models, results, splits, training
from paradetect.lab.recipe import Recipe
from paradetect.lab.runs import Run
from paradetect.lab.siamese import Siamese

HELD_OUT_SHARE = 0.1


class Contrastive(Siamese):
    """The plain contrastive loss, to which every pair contributes and not only the hard ones."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.loss = ContrastiveLoss(self.model, margin=recipe.margin)

    def objective(self, a: torch.Tensor, b: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        return self.loss.compute_loss_from_embeddings([a, b], labels)


def published_recipe(encoder: str = "FacebookAI/roberta-base") -> Recipe:
    dropout = hardware.device() != "cpu"  # on a CPU it would add a third to the time
    return Recipe(encoder, 2, 16, 5e-5, warmup=0, margin=0.5, max_tokens=64, dropout=dropout)


def study(run: Run, recipe: Recipe, most: int | None = None) -> dict[str, Any]:
    """Train on nine tenths of PAWS's training pairs, and score the model in both ways."""
    made = results.provenance()
    pairs, validation, test = (
        splits.at_most(corpora.paws(split), most) for split in ("train", "validation", "test")
    )
    tenth = splits.position(pairs).rank(pct=True, method="first") <= HELD_OUT_SHARE
    untuned = _scored(recipe.encoder, validation, test)
    network, folder = Contrastive(recipe), run.folder / "paws-siamese"
    report = training.fit(network, pairs[~tenth], pairs[tenth], recipe, run.checkpoints)
    network.save(folder)
    ways = {
        "published_way": _scored(str(folder), pairs[tenth], pairs[tenth]),
        "honest_way": _scored(str(folder), validation, test),
        "untuned": untuned,
    }
    headline = {
        "siamese_accuracy": ways["honest_way"]["accuracy"],
        "siamese_published_way": ways["published_way"]["accuracy"],
        "untuned_accuracy": untuned["accuracy"],
    }
    scored = {"published_way": pairs[tenth], "honest_way": test}
    seen = {k: float((splits.sides_seen(p, pairs[~tenth]) > 0).mean()) for k, p in scored.items()}
    return results.of_study(headline, made, ways=ways, seen=seen, training=report)


def _scored(model: str, tuning: pd.DataFrame, test: pd.DataFrame) -> dict[str, Any]:
    """As the recipe reports them: accuracy at its best threshold, and the rest at F1's."""
    encoder = models.unquantised(model)
    known = models.cosines(encoder, tuning)
    scores = known if test is tuning else models.cosines(encoder, test)
    sweep = threshold.sweep(known, tuning.label)
    # Recall and the number of scores above each threshold give the count of right answers.
    yes = len(known) - np.searchsorted(np.sort(known), sweep.thresholds)
    cut = float(sweep.thresholds[(2 * sweep.recall * tuning.label.sum() - yes).argmax()])
    return metrics.evaluate(test.label, scores >= sweep.threshold, scores) | {
        "accuracy": metrics.evaluate(test.label, scores >= cut, scores)["accuracy"],
        "accuracy_threshold": cut,
        "f1_threshold": sweep.threshold,
        "majority": metrics.majority(test.label),
    }
