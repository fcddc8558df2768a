"""A second round for the bundled encoder, so that it finds neighbours in text unlike Quora's."""

import pandas as pd
import torch

from paradetect.lab import written
from paradetect.lab.siamese import Siamese, ranking_loss
from paradetect.lab.splits import Splits, clean

QQP_PAIRS, REWORDINGS = 22_000, 2_500
RANKING_WEIGHT = 0.1


class Broadening(Siamese):
    """The contrastive loss ignores pairs below its margin; ranking keeps those in order too."""

    def objective(self, a: torch.Tensor, b: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        yes = labels == 1
        ranking = ranking_loss(a[yes], torch.cat([b[yes], b[~yes]])) if yes.any() else 0
        return super().objective(a, b, labels) + RANKING_WEIGHT * ranking


def pairs(qqp: Splits, seed: int) -> pd.DataFrame:
    """Tickets and loose rewordings among Quora's pairs. Minimal edits are the verifier's job."""
    rewordings = written.contrast_pairs(written.table("verifier/contrasts/*")).query("label == 1")
    parts = [
        qqp.train.sample(min(QQP_PAIRS, len(qqp.train)), random_state=seed),
        written.ticket_pairs(seed),
        rewordings.sample(REWORDINGS, random_state=seed),
    ]
    mix = clean(pd.concat(parts, ignore_index=True))[0]
    return mix[~written.touches_evaluation(mix[["text_a", "text_b"]])]
