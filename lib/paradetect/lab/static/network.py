"""A static model in training: distilled, then fitted to its teacher, then to the catalogue."""

from pathlib import Path
from zlib import crc32

import numpy as np
import pandas as pd
import torch
from model2vec import StaticModel
from scipy.sparse import csr_array
from sklearn.decomposition import PCA
from torch.nn.functional import embedding_bag

from paradetect.folder import Settings, new_folder
from paradetect.lab.siamese import ranking_loss
from paradetect.lab.static import catalogue
from paradetect.lab.static.vocabulary import Vocabulary
from paradetect.lab.teacher import teacher_vectors

DIMENSIONS = 256
SMOOTHING = 1e-3  # a form that makes up this share of all tokens gets half the weight
GRAM, GRAM_ROWS = 5, 2**16
WORD_DROPOUT = 0.15
SCALE = 15


class Table(torch.nn.Module):
    """A text's vector is the sum of its tokens' rows.

    While training, a row is its form's vector plus vectors for its letter 5-grams, so what
    "Unterricht" learns reaches "Musikunterricht" too. `model` adds them up into a plain table.
    """

    def __init__(self, vocabulary: Vocabulary, teacher: str, texts: list[str]) -> None:
        """Distil: the teacher reads each form alone, and PCA keeps the main directions."""
        super().__init__()
        self._tokenizer, self._teacher = vocabulary.tokenizer, teacher
        forms, self._form_of = np.unique(np.array(vocabulary.forms, object), return_inverse=True)
        self._read: dict[str, np.ndarray] = {}
        vectors = teacher_vectors(teacher, forms)
        reduction = PCA(min(DIMENSIONS, *vectors.shape), svd_solver="covariance_eigh")
        # Half whitened: the few strongest directions would otherwise drown the rest.
        spread = reduction.fit(vectors).explained_variance_.clip(1e-12) ** 0.25
        rows = torch.nn.functional.normalize(torch.tensor(reduction.transform(vectors) / spread))
        counts = np.bincount(np.concatenate(self._forms_in(texts)), minlength=len(forms))
        weights = SMOOTHING / (SMOOTHING + counts / counts.sum())
        self.rows = torch.nn.Parameter(rows.float() * rows.shape[1] ** 0.5)
        self.log_weights = torch.nn.Parameter(torch.tensor(np.log(weights)).float())
        self.grams = torch.nn.Parameter(torch.zeros(GRAM_ROWS, rows.shape[1]))
        self.to_teacher = torch.nn.Parameter(torch.tensor(reduction.components_ * spread[:, None]))
        self._grams_of = [_grams(form.lower()) for form in forms]

    def embed(self, texts: list[str]) -> torch.Tensor:
        bags = self._forms_in(texts)
        used, places = np.unique(np.concatenate(bags), return_inverse=True)
        kept = torch.rand(len(places)) >= WORD_DROPOUT * self.training
        rows = self._rows_of(used)
        return _sums(rows, places, bags, (kept + 1e-3).to(rows))

    def model(self) -> StaticModel:
        with torch.no_grad():
            table = self._rows_of(np.arange(len(self.rows))).cpu().numpy()[self._form_of]
        config = {"model_type": "model2vec", "architectures": ["StaticModel"]}
        return StaticModel(table.astype(np.float16), self._tokenizer, config, True, self._teacher)

    def save(self, folder: Path, name: str) -> None:
        with new_folder(folder) as draft:
            self.model().save_pretrained(draft, model_name=name)
            Settings(name).write(draft)

    def _rows_of(self, forms: np.ndarray) -> torch.Tensor:
        grams = [self._grams_of[form] for form in forms]
        sizes = np.array(list(map(len, grams)))
        shares = torch.tensor(np.repeat(sizes**-0.5, sizes)).to(self.grams)
        shared = _sums(self.grams, np.concatenate(grams), grams, shares)
        chosen = torch.from_numpy(forms).to(self.rows.device)
        return (self.rows[chosen] + shared) * self.log_weights[chosen, None].exp()

    def _forms_in(self, texts: list[str]) -> list[np.ndarray]:
        new = [text for text in dict.fromkeys(texts) if text not in self._read]
        for text, encoding in zip(new, self._tokenizer.encode_batch_fast(new), strict=True):
            self._read[text] = self._form_of[encoding.ids]
        return [self._read[text] for text in texts]


class Imitation(torch.nn.Module):
    """Tokenlearn's step: mapped back to the teacher's space, a text lands on its vector."""

    def __init__(self, table: Table, teacher: str, texts: list[str]) -> None:
        super().__init__()
        self.table, self.pairs = table, pd.DataFrame({"text_a": texts})
        vectors = torch.from_numpy(teacher_vectors(teacher, texts))
        self._targets = vectors - vectors.mean(0)

    def forward(self, pairs: pd.DataFrame) -> tuple[torch.Tensor, torch.Tensor]:
        ours = self.table.embed(list(pairs.text_a)) @ self.table.to_teacher
        cosines = torch.cosine_similarity(ours, self._targets[pairs.index.tolist()].to(ours))
        return 1 - cosines.mean(), cosines.detach()


class Retrieval(torch.nn.Module):
    """In-batch negatives: a keyword picks its record, and a title its description."""

    def __init__(self, table: Table, records: pd.DataFrame) -> None:
        super().__init__()
        self.table = table
        records = records.assign(record=np.arange(len(records)))
        tagged = records.assign(text_b=catalogue.texts(records)).explode("keywords").dropna()
        queries = pd.Series([*tagged.keywords, *records.title])
        self.pairs = pd.DataFrame(
            {
                "text_a": queries,
                "text_b": [*tagged.text_b, *records.description],
                "asked": queries.factorize()[0],
                "record": [*tagged.record, *records.record],
            }
        )
        self._right = csr_array((np.ones(len(queries)), (self.pairs.asked, self.pairs.record)))

    def forward(self, pairs: pd.DataFrame) -> tuple[torch.Tensor, torch.Tensor]:
        a, b = self.table.embed([*pairs.text_a, *pairs.text_b]).chunk(2)
        # Another record with the same keyword is no wrong answer.
        right = self._right[pairs.asked.to_numpy()][:, pairs.record.to_numpy()].toarray() > 0
        excused = torch.from_numpy(right & ~np.eye(len(pairs), dtype=bool)).to(a.device)
        return ranking_loss(a, b, SCALE, excused), torch.cosine_similarity(a, b).detach()


def _grams(form: str) -> np.ndarray:
    starts = range(max(1, len(form) - GRAM + 1))
    return np.array([crc32(form[at : at + GRAM].encode()) % GRAM_ROWS for at in starts])


def _sums(
    rows: torch.Tensor, numbers: np.ndarray, bags: list[np.ndarray], weights: torch.Tensor
) -> torch.Tensor:
    starts = np.cumsum([0, *map(len, bags[:-1])])
    numbered, offsets = (torch.from_numpy(side).to(rows.device) for side in (numbers, starts))
    return embedding_bag(numbered, rows, offsets, mode="sum", per_sample_weights=weights)
