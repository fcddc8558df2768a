"""Three tasks on held-out records: keyword search, title to description, and the subject."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from paradetect import metrics, search
from paradetect.base_forms import with_base_forms
from paradetect.lab.splits import text_keys
from paradetect.lab.static import catalogue
from paradetect.similarity import unit

Encode = Callable[[list[str]], np.ndarray]
Scorer = Callable[[list[str], list[str]], np.ndarray]  # a row a query, a column a document
MIN_RECORDS_A_KEYWORD = 2
PROBE_RECORDS, MIN_RECORDS_A_SUBJECT = 3000, 10


@dataclass(frozen=True)
class Tasks:
    train: pd.DataFrame  # what the subject probe learns from
    held_out: pd.DataFrame

    def by_vectors(self, encode: Encode) -> dict[str, float]:
        known, asked = (unit(encode(catalogue.texts(records))) for records in self._probed)
        return self.searching(cosines(encode)) | self._probe(known, asked)

    def by_tfidf(self) -> dict[str, float]:
        def scores(queries: list[str], documents: list[str]) -> np.ndarray:
            terms = TfidfVectorizer(sublinear_tf=True).fit(documents)
            return (terms.transform(queries) @ terms.transform(documents).T).toarray()

        known, asked = map(catalogue.texts, self._probed)
        terms = TfidfVectorizer(sublinear_tf=True).fit(known)
        return self.searching(scores) | self._probe(terms.transform(known), terms.transform(asked))

    def searching(self, scores: Scorer) -> dict[str, float]:
        records, keywords = self.held_out, self._keywords
        tagged = np.array([[keyword in own for own in records.keywords] for keyword in keywords])
        lowered = [keyword.lower() for keyword in keywords]
        both = np.split(scores(keywords + lowered, catalogue.texts(records)), 2)
        typed, lower = (metrics.ranking(tagged, table) for table in both)
        titles = text_keys(records.title).to_numpy(str)
        described = scores(records.title.tolist(), records.description.tolist())
        titled = metrics.ranking(titles[:, None] == titles, described)
        return {
            "keyword_ndcg": typed["ndcg"],
            "keyword_recall": typed["recall"],
            "lower_case_ndcg": lower["ndcg"],
            "lower_case_recall": lower["recall"],
            "title_mrr": titled["mrr"],
            "title_recall": titled["recall"],
        }

    def sizes(self) -> dict[str, int]:
        return {
            "train_records": len(self.train),
            "test_records": len(self.held_out),
            "keywords": len(self._keywords),
            "subjects": int(self._probed[0].label.nunique()),
            "probe_records": len(self._probed[0]),
        }

    @cached_property
    def _keywords(self) -> list[str]:
        counts = self.held_out.keywords.map(set).map(sorted).explode().value_counts()
        return sorted(counts.index[counts >= min(MIN_RECORDS_A_KEYWORD, counts.max())])

    @cached_property
    def _probed(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Records with exactly one subject, and of a subject that is not too rare to learn."""
        known, asked = (
            records[records.subject.map(len) == 1].assign(label=lambda t: t.subject.str[0])
            for records in (self.train, self.held_out)
        )
        known = known.sample(min(len(known), PROBE_RECORDS), random_state=0)
        known = known[known.groupby("label").label.transform("size") >= MIN_RECORDS_A_SUBJECT]
        return known, asked[asked.label.isin(known.label)]

    def _probe(self, known: Any, asked: Any) -> dict[str, float]:
        probe = LogisticRegression(C=10, class_weight="balanced", max_iter=300)
        said = probe.fit(known, self._probed[0].label).predict(asked)
        return {"subject_f1": float(f1_score(self._probed[1].label, said, average="macro"))}


def cosines(encode: Encode) -> Scorer:
    return lambda queries, documents: unit(encode(queries)) @ unit(encode(documents)).T


def bm25(queries: list[str], documents: list[str]) -> np.ndarray:
    return np.array(list(map(search.Keywords(documents).scores, queries)))


def hybrid(encode: Encode) -> Scorer:
    """The ranking of `paradetect search`."""
    return lambda *texts: search.fuse(cosines(encode)(*texts), bm25(*texts))


def on_base_forms(scores: Scorer, language: str) -> Scorer:
    return lambda *sides: scores(*([with_base_forms(t, language) for t in side] for side in sides))


def texts_per_second(encode: Encode, texts: list[str]) -> float:
    encode(texts[:2])
    began = time.perf_counter()
    encode(texts)
    return len(texts) / (time.perf_counter() - began)
