"""static.json, which gathers a run's catalogues. Its headline is the largest one's."""

from typing import Any

from paradetect.files import write_json
from paradetect.lab import results
from paradetect.lab.runs import Run

SYSTEMS = {
    "tfidf": "TF-IDF",
    "bm25": "BM25",
    "transformer": "Transformer",
    "distilled": "Static, step 1",
    "imitated": "Static, step 2",
    "static": "Static, step 3",
    "hybrid": "Hybrid",
    "base_forms": "Hybrid on base forms",
}
HEADLINE = ["keyword_ndcg", "title_mrr", "subject_f1"]


def add(run: Run, name: str, made: dict[str, Any], details: dict[str, Any]) -> dict[str, Any]:
    catalogues = run.studies().get("static", {}).get("catalogues", {}) | {name: details}
    largest = max(catalogues, key=lambda name: catalogues[name]["sizes"]["train_records"])
    rows = catalogues[largest]["rows"]
    headline = {key: rows["static"][key] for key in HEADLINE}
    headline |= {f"tfidf_{key}": rows["tfidf"][key] for key in HEADLINE}
    study = results.of_study(
        headline, made, largest=largest, systems=SYSTEMS, catalogues=catalogues
    )
    write_json(run.study("static"), study)
    return study
