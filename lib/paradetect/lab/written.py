"""The project's own model-written texts, as labelled pairs."""

from itertools import combinations

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from paradetect.lab import corpora
from paradetect.lab.paths import DATA
from paradetect.lab.splits import as_table, hashed, text_keys
from paradetect.presets import TRICKY_PAIRS

TRIPLES_FOR_VALIDATION = 0.12


def table(pattern: str) -> pd.DataFrame:
    """The rows of the files under data/ that match, such as "verifier/contrasts/*"."""
    files = sorted(DATA.glob(f"{pattern}.csv"))
    return pd.concat([pd.read_csv(f, keep_default_na=False) for f in files], ignore_index=True)


def touches_evaluation(
    texts: pd.DataFrame, folders: tuple[str, ...] = ("verifier", "tickets")
) -> pd.Series:
    """The rows that hold a text of the tricky pairs, or of the evaluation sets in `folders`."""
    tables = [pd.read_csv(TRICKY_PAIRS), *(table(f"{folder}/*") for folder in folders)]
    reserved = {key for t in tables for key in text_keys(t.stack().dropna().astype(str))}
    return texts.apply(text_keys).isin(reserved).any(axis=1)


def contrast_pairs(contrasts: pd.DataFrame) -> pd.DataFrame:
    """Two paraphrases from each contrast set, the two pairs across them, and some minimal edits."""
    sides = [("a1", "a2", 1), ("b1", "b2", 1), ("a1", "b2", 0), ("b1", "a2", 0)]
    parts = [corpora.as_pairs(contrasts.assign(label=label), a, b) for a, b, label in sides]
    parts.append(corpora.as_pairs(contrasts[::2].assign(label=0), "a1", "b1"))
    return pd.concat(parts, ignore_index=True)


def triple_pairs(validation: bool, pattern: str = "*") -> pd.DataFrame:
    """A text with its rewording, and with its near miss. A hash keeps some for validation."""
    triples = table(f"verifier/triples/{pattern}")
    triples = triples[(triples.text.map(hashed) < TRIPLES_FOR_VALIDATION) == validation]
    sides = {"same": 1, "different": 0}
    parts = (corpora.as_pairs(triples.assign(label=n), "text", side) for side, n in sides.items())
    return pd.concat(parts, ignore_index=True)


def ticket_pairs(seed: int) -> pd.DataFrame:
    """Every two tickets of a group, and for each a near miss and its desk's most alike stranger."""
    random, rows = np.random.default_rng(seed), []
    for _, desk in table("tickets/train/*").groupby("desk"):
        texts, groups, families = (desk[name].to_numpy() for name in ("text", "group", "family"))
        terms = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4)).fit_transform(texts)
        alike = (terms @ terms.T).toarray()
        for a, b in combinations(range(len(texts)), 2):
            if groups[a] == groups[b]:
                rows.append((texts[a], texts[b], 1))
        for at, text in enumerate(texts):
            others = np.flatnonzero(groups != groups[at])
            rows.append((text, texts[others[alike[at, others].argmax()]], 0))
            if len(near := others[families[others] == families[at]]):
                rows.append((text, texts[random.choice(near)], 0))
    return as_table([row[:2] for row in rows], [row[2] for row in rows])


def strangers(seed: int) -> pd.DataFrame:
    """Texts of one kind that have nothing to do with each other: two of a desk, or of a file."""
    tickets = table("tickets/train/*").sample(frac=1, random_state=seed)
    other = tickets.groupby("desk").shift(1)
    pairs = pd.DataFrame({"text_a": tickets.text, "text_b": other.text})
    # Sets that stand near each other in a file often share their topic, but not their point.
    sets = table("verifier/contrasts/*")
    rest = pd.DataFrame({"text_a": sets.a1, "text_b": sets.a2.shift(3)})[::5]
    pairs = pd.concat([pairs[tickets.group != other.group], rest], ignore_index=True).dropna()
    return pairs[~touches_evaluation(pairs)].assign(label=0)
