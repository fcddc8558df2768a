"""What the detector says about a pair or a row. The fields are the same in every interface."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["paraphrase", "not_paraphrase", "uncertain"]
Stage = Literal["cosine", "verifier", "rule"]
Status = Literal["duplicate", "uncertain", "unique", "unread"]


@dataclass(frozen=True, slots=True)
class Result:
    """A verdict and its grounds. A pair with an empty text has nothing but a `note`."""

    similarity: float | None = None
    word_overlap: float | None = None
    verdict: Verdict | None = None
    is_paraphrase: bool | None = None
    probability: float | None = None
    decided_by: Stage | None = None
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Match:
    """What duplicate search says about one text. Only a `duplicate` has a group."""

    status: Status
    duplicate_group: int | None = None
    representative: int | None = None  # the index of the group's text, or of the best candidate
    score: float | None = None  # against it: a probability, or without a verifier the cosine
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Hit:
    """One text that a search found."""

    index: int
    score: float  # at most 1, by which hits are ranked
    similarity: float
    bm25: float
