"""Train, validation and test splits that depend on a pair's text and on nothing else."""

import hashlib
from dataclasses import dataclass

import pandas as pd

from paradetect.errors import ParadetectError
from paradetect.words import text_key

QQP_VALIDATION_SHARE = 0.03
OWN_HELD_OUT_SHARE = 0.15
MIN_PER_LABEL = 3


@dataclass(frozen=True)
class Splits:
    train: pd.DataFrame
    validation: pd.DataFrame
    test: pd.DataFrame


def as_table(pairs: list[tuple[str, str]], labels: list[int]) -> pd.DataFrame:
    return pd.DataFrame(pairs, columns=["text_a", "text_b"]).assign(label=labels)


def text_keys(texts: pd.Series) -> pd.Series:
    return texts.map(text_key)


def pair_keys(pairs: pd.DataFrame) -> pd.Series:
    """What makes two rows the same pair, in either order."""
    sides = zip(text_keys(pairs.text_a), text_keys(pairs.text_b), strict=True)
    return pd.Series(["\n".join(sorted(pair)) for pair in sides], index=pairs.index, dtype=object)


def has_empty_side(pairs: pd.DataFrame) -> pd.Series:
    return (pairs.text_a.str.strip() == "") | (pairs.text_b.str.strip() == "")


def clean(pairs: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
    """Drop rows with an empty side, pairs that carry both labels, and repeats; count each."""
    full = pairs[~has_empty_side(pairs)]
    keys = pair_keys(full)
    conflicting = full.label.groupby(keys).transform("nunique") > 1
    repeated = keys.duplicated() & ~conflicting
    counts = {
        "rows": len(pairs),
        "empty": len(pairs) - len(full),
        "conflicting": int(conflicting.sum()),
        "repeated": int(repeated.sum()),
    }
    return full[~conflicting & ~repeated], counts


def position(pairs: pd.DataFrame) -> pd.Series:
    """A hash of each pair as a number in [0, 1), which decides its split."""
    return pair_keys(pairs).map(hashed)


def hashed(key: str) -> float:
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:6]) / 2**48


def split_with_test(pairs: pd.DataFrame, test: pd.DataFrame) -> Splits:
    """Carve validation out of clean training pairs, for a corpus that brings its test split."""
    pairs = pairs[~pair_keys(pairs).isin(pair_keys(test))]
    held_out = position(pairs) < QQP_VALIDATION_SHARE
    return Splits(pairs[~held_out], pairs[held_out], test[~has_empty_side(test)])


def split_own(pairs: pd.DataFrame, name: str) -> Splits:
    """Split a user's clean pairs about 70:15:15. `name` stands for them in an error."""
    where = position(pairs)
    test, train = where < OWN_HELD_OUT_SHARE, where >= 2 * OWN_HELD_OUT_SHARE
    splits = Splits(pairs[train], pairs[~train & ~test], pairs[test])
    for split, rows in vars(splits).items():
        for label in (0, 1):
            if (count := int((rows.label == label).sum())) < MIN_PER_LABEL:
                raise ParadetectError(
                    f"{name} has too few rows: its {len(pairs)} distinct pairs leave {count} with "
                    f"label {label} for the {split} split, which needs {MIN_PER_LABEL}. "
                    "Bring at least 50 pairs of each label."
                )
    return splits


def at_most(pairs: pd.DataFrame, most: int | None) -> pd.DataFrame:
    return pairs.sample(most, random_state=0) if most and len(pairs) > most else pairs


def sides_seen(pairs: pd.DataFrame, train: pd.DataFrame) -> pd.Series:
    """For each pair, how many of its two texts occur anywhere in `train`."""
    seen = set(text_keys(train.text_a)) | set(text_keys(train.text_b))
    return text_keys(pairs.text_a).isin(seen).astype(int) + text_keys(pairs.text_b).isin(seen)
