"""The siamese network: one encoder for both texts, mean pooling, and a contrastive loss."""

from pathlib import Path
from typing import Any

import pandas as pd
import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.losses import OnlineContrastiveLoss
from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

from paradetect.casing import Casing
from paradetect.errors import ParadetectError
from paradetect.lab.packing import lay_out, mean_pool
from paradetect.lab.recipe import Recipe
from paradetect.torch_encoder import silence_transformers


def mean_pooled(encoder: str) -> SentenceTransformer:
    """A pretrained transformer under mean pooling, whatever pooling it was published with."""
    silence_transformers()
    try:
        transformer = Transformer(encoder, model_kwargs={"dtype": torch.float32})
    except (OSError, ValueError) as error:
        raise ParadetectError(
            f"Could not load the encoder {encoder}. Give a model folder or a Hugging Face id, "
            "and check the connection."
        ) from error
    pooling = Pooling(transformer.get_embedding_dimension(), "mean")
    return SentenceTransformer(modules=[transformer, pooling], device="cpu")


def ranking_loss(
    anchors: torch.Tensor, others: torch.Tensor, scale: float = 20, excused: Any = 0
) -> torch.Tensor:
    """In-batch negatives: the n-th anchor has to pick the n-th of the others.

    `excused` marks further right answers, which are then no rivals.
    """
    anchors, others = (torch.nn.functional.normalize(side) for side in (anchors, others))
    wanted = torch.arange(len(anchors), device=anchors.device)
    return torch.nn.functional.cross_entropy(scale * anchors @ others.T - 1e4 * excused, wanted)


class Siamese(torch.nn.Module):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        torch.manual_seed(recipe.seed)
        model = mean_pooled(recipe.encoder)
        self.loss = OnlineContrastiveLoss(model, margin=recipe.margin)
        self._casing = Casing(model.tokenizer.backend_tokenizer)
        self.max_tokens = min(recipe.max_tokens, model.max_seq_length)
        # BERT's own pooler gets no gradient, and distributed training would wait for one.
        if pooler := getattr(self.transformer, "pooler", None):
            pooler.requires_grad_(False)

    @property
    def model(self) -> SentenceTransformer:
        return self.loss.model

    @property
    def transformer(self) -> Any:
        return self.model[0].auto_model

    def tokenise(self, texts: list[str]) -> list[list[int]]:
        texts = list(map(self._casing.unshouted, texts))
        return self.model.tokenizer(texts, truncation=True, max_length=self.max_tokens).input_ids

    def embed(self, texts: list[str]) -> torch.Tensor:
        batch = lay_out(self.tokenise(texts), self.transformer.config, self.transformer.device)
        return mean_pool(self.transformer(**batch.inputs).last_hidden_state, batch)

    def forward(self, pairs: pd.DataFrame) -> tuple[torch.Tensor, torch.Tensor]:
        a, b = self.embed([*pairs.text_a, *pairs.text_b]).chunk(2)
        labels = torch.tensor(pairs.label.to_numpy(), device=a.device)
        return self.objective(a, b, labels), torch.cosine_similarity(a, b).detach()

    def objective(self, a: torch.Tensor, b: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        """The loss per pair. Each further study overrides it."""
        return self.loss.compute_loss_from_embeddings([a, b], labels) / len(labels)

    def blend_with(self, start: "Siamese", share: float) -> None:
        """Move each weight this share of the way back, which regains what training forgot."""
        with torch.no_grad():
            for ours, theirs in zip(self.parameters(), start.parameters(), strict=True):
                ours.lerp_(theirs.to(ours), share)

    def describe(self, train: pd.DataFrame) -> dict[str, int]:
        """The architecture's size, and how many training texts it reads only in part."""
        config = self.transformer.config
        ids = self.model.tokenizer([*train.text_a, *train.text_b], verbose=False).input_ids
        return {
            "layers": config.num_hidden_layers,
            "dimensions": config.hidden_size,
            "parameters": self.transformer.num_parameters(),
            "truncated_texts": sum(len(text) > self.max_tokens for text in ids),
        }

    def save(self, folder: Path) -> None:
        # The generated model card would quote training rows.
        self.model.save(str(folder), create_model_card=False)
