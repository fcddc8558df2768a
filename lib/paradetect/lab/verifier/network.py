"""The verifier in training: an entailment model that learns to answer "same meaning?"."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from paradetect.int8 import HEAD
from paradetect.lab.conversion import to_int8
from paradetect.lab.packing import lay_out
from paradetect.lab.recipe import Recipe
from paradetect.torch_encoder import silence_transformers
from paradetect.typography import tidy

ROW_TOKENS = 96
FROZEN_LAYERS = 2
EMBEDDING_LEVELS = 42  # on each side of zero, where int8 has 127


class CrossEncoder(torch.nn.Module):
    """A RoBERTa entailment classifier, read as the log-odds of entailment against the rest."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        silence_transformers()
        self.tokenizer = AutoTokenizer.from_pretrained(recipe.encoder)
        self.classifier = AutoModelForSequenceClassification.from_pretrained(recipe.encoder)
        self.max_tokens = recipe.max_tokens
        numbers = self.classifier.config.label2id
        self.labels = [numbers[name] for name in ("entailment", "neutral", "contradiction")]
        # Not updating the lowest layers saves a fifth of each step.
        self.classifier.base_model.embeddings.requires_grad_(False)
        self.classifier.base_model.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)

    def forward(self, pairs: pd.DataFrame) -> tuple[torch.Tensor, torch.Tensor]:
        sides = [list(map(tidy, side)) for side in (pairs.text_a, pairs.text_b)]
        ids = self.tokenizer(*sides, truncation=True, max_length=self.max_tokens).input_ids
        config = self.classifier.config
        batch = lay_out(ids, config, self.classifier.device, ROW_TOKENS)

        # Past the last attention only each pair's first token is read, so the rest are dropped.
        def first_tokens(_module: Any, _inputs: Any, output: Any) -> Any:
            return (output[0].flatten(0, 1)[batch.starts, None], *output[1:])

        last_attention = self.classifier.base_model.encoder.layer[-1].attention
        with last_attention.register_forward_hook(first_tokens):
            logits = self.classifier(**batch.inputs).logits.float()
        scores = logits[:, self.labels[0]] - logits[:, self.labels[1:]].logsumexp(1)
        labels = torch.tensor(pairs.label.to_numpy(), dtype=scores.dtype, device=scores.device)
        return torch.nn.functional.binary_cross_entropy_with_logits(scores, labels), scores.detach()

    def save_int8(self, folder: Path) -> None:
        """The converter drops a classifier's head, so it is saved beside it, entailment first."""
        with TemporaryDirectory() as full:
            self.classifier.save_pretrained(full, state_dict=self._compressible_weights())
            self.tokenizer.save_pretrained(full)
            to_int8(Path(full), folder)
        head = {
            n: w.cpu().half().numpy() for n, w in self.classifier.classifier.state_dict().items()
        }
        np.savez(
            folder / HEAD,
            dense=head["dense.weight"],
            dense_bias=head["dense.bias"],
            out=head["out_proj.weight"][self.labels],
            out_bias=head["out_proj.bias"][self.labels],
        )

    def _compressible_weights(self) -> dict[str, torch.Tensor]:
        """Word vectors are half the model. On a coarser grid they zip 7 MB smaller in a wheel."""
        weights = dict(self.classifier.state_dict())
        [name] = (name for name in weights if "word_embeddings" in name)
        step = weights[name].abs().amax(1, keepdim=True).clamp(min=1e-12) / EMBEDDING_LEVELS
        return weights | {name: (weights[name] / step).round() * step}
