"""Entailment and minimal-edit corpora, read as pairs that do or do not mean the same."""

import zipfile

import pandas as pd

from paradetect.lab import corpora
from paradetect.words import word_overlap

BREAKING_NLI = f"{corpora.GITHUB}/BIU-NLP/Breaking_NLI/8a7658c1ce6b732f4e8af3b06560f1a13b8b18b0"
CANNOT = f"{corpora.GITHUB}/dmlls/cannot-dataset/3b94fb51fcf8e642ea28cdc065805d1d3da3247f/datasets"
ENTAILMENT, CONTRADICTION = 0, 2


def entailment() -> pd.DataFrame:
    """MNLI and SNLI pairs of like length, as many of each label.

    They are labelled one way only. A hypothesis that is entailed and as long as its premise has
    dropped little, so it stands in for one that entails in both directions.
    """
    tables = [
        corpora.hub_table(corpora.GLUE, "mnli", "train"),
        corpora.hub_table(corpora.GLUE, "mnli", "validation_matched"),
        corpora.hub_table(corpora.SNLI, "plain_text", "train"),
    ]
    pairs = corpora.as_pairs(pd.concat(tables, ignore_index=True), "premise", "hypothesis")
    ratio = pairs.text_b.str.len() / pairs.text_a.str.len()
    pairs = pairs[ratio.between(0.9, 1.2) & pairs.label.isin([ENTAILMENT, CONTRADICTION])]
    pairs = pairs[pairs.text_a.combine(pairs.text_b, word_overlap) >= 0.25]
    return _balanced(pairs.assign(label=(pairs.label == ENTAILMENT).astype(int)))


def breaking_nli() -> pd.DataFrame:
    """Sentences with one word replaced: by a synonym, or by one that contradicts it."""
    name = "breaking_nli_dataset.zip"
    sha256 = "b209e8d4ab15bcd8a5fc76be1c70452e4e253a92eaccb1c66c0b1b973e445371"
    path = corpora.pinned_file("breaking_nli", name, f"{BREAKING_NLI}/{name}", sha256)
    with zipfile.ZipFile(path) as archive, archive.open("data/dataset.jsonl") as file:
        table = pd.read_json(file, lines=True)
    same = (table.category == "synonyms") & (table.gold_label == "entailment")
    table = table.assign(label=same.astype(int))[same | (table.gold_label == "contradiction")]
    return _balanced(corpora.as_pairs(table, "sentence1", "sentence2"))


def cannot() -> pd.DataFrame:
    """Claims and the refutations that people wrote for them."""
    name = "wikifactcheck-english/processed/wikifactcheck_english_0.tsv"
    sha256 = "ec81d37f7fcf6b8ebc740b34d3e02370a9f9f112a533cc4ac632380eb7350c3e"
    table = pd.read_csv(corpora.pinned_file("cannot", name, f"{CANNOT}/{name}", sha256), sep="\t")
    return corpora.as_pairs(table.assign(label=0), "sentence", "negated")


def _balanced(pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs.groupby("label").sample(pairs.label.value_counts().min(), random_state=0)
