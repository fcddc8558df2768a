"""The detector: pairs of texts in, verdicts out."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from paradetect import similarity
from paradetect.difference import differing_parts
from paradetect.duplicates.finder import Finder
from paradetect.errors import ParadetectError, missing_extra
from paradetect.folder import BUNDLED, INT8, SETTINGS, VERIFIER, Settings
from paradetect.int8 import Int8Encoder, Verifier
from paradetect.reading import Reading
from paradetect.result import Match, Result
from paradetect.similarity import DECIMALS, Pair
from paradetect.static_encoder import StaticEncoder, is_static
from paradetect.typography import plain_letters
from paradetect.words import word_overlap, words

if TYPE_CHECKING:
    from paradetect.search import Index

EMPTY = "A text is empty, so there is nothing to compare."
UNCALIBRATED = "This model is uncalibrated: tune it with `paradetect threshold PAIRS --out DIR`."
UNREAD = "The model cannot read part of this pair, such as another language or an emoji."
_HUB_ID = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")


class Detector:
    """Tells whether two texts mean the same. Threads may share one, and it pickles."""

    def __init__(self, source: str, settings: Settings) -> None:
        self.source = source
        self.settings = settings
        self.encoder = _load_encoder(source)
        self.encoder.reader.english_only = settings.english_only
        self.verifier = Verifier(Path(source, VERIFIER)) if settings.verifier else None

    @classmethod
    def load(cls, model: str | Path | None = None, *, verify: bool = True) -> "Detector":
        """Load the bundled model, a model's or a run's folder, or a Hugging Face id.

        With `verify=False` the cosine rule decides alone.
        """
        folder = BUNDLED if model is None else Path(model).expanduser()
        if (folder / "model" / SETTINGS).exists():
            folder /= "model"
        if not folder.is_dir() and (isinstance(model, Path) or not _HUB_ID.fullmatch(str(model))):
            raise ParadetectError(f"There is no model folder at {folder}.")
        source = str(folder.resolve() if folder.is_dir() else model)
        tuned = (folder / SETTINGS).exists()
        settings = Settings.read(folder) if tuned else Settings(name=str(model))
        return cls(source, settings if verify else replace(settings, verifier=None))

    def with_settings(self, settings: Settings) -> "Detector":
        """The same loaded models at another operating point."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), settings=settings)
        return other

    def unverified(self) -> "Detector":
        """The same loaded encoder, with the cosine rule deciding alone."""
        return self.with_settings(replace(self.settings, verifier=None))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.source, self.settings)

    def __repr__(self) -> str:
        return f"<Detector {self.settings.name}>"

    def score(self, text_a: str, text_b: str) -> Result:
        """Judge one pair. An empty text is an error."""
        [result] = self.score_pairs([(text_a, text_b)])
        if result.verdict is None:
            raise ParadetectError(EMPTY)
        return result

    def score_pairs(
        self, pairs: Iterable[Sequence[str]], progress: Callable[[float], None] | None = None
    ) -> list[Result]:
        """Judge many pairs. One with an empty text keeps its place, with a note and no verdict.

        `progress` is called now and then with the share of the work that is done.
        """
        ordered = [_as_pair(pair, number) for number, pair in enumerate(pairs, 1)]
        distinct = [pair for pair in dict.fromkeys(ordered) if all(map(str.strip, pair))]
        results: dict[Pair, Result] = {}
        for chunk in similarity.compare(self.encoder, distinct):
            results.update(self._judge(chunk))
            if progress:
                progress(len(results) / len(distinct))
        empty = Result(note=EMPTY)
        return [results.get(pair, empty) for pair in ordered]

    def encode(self, texts: Iterable[str]) -> np.ndarray:
        """One unit vector a text, from its first 256 tokens."""
        rows: dict[str, int] = {}
        order = [rows.setdefault(text, len(rows)) for text in _as_texts(texts, "encode")]
        distinct, size = list(rows) or [""], 2 * similarity.CHUNK_PAIRS
        chunks = (distinct[start : start + size] for start in range(0, len(distinct), size))
        return np.concatenate([similarity.encode(self.encoder, c)[0] for c in chunks])[order]

    def duplicates(
        self,
        texts: Iterable[str],
        against: Iterable[str] | None = None,
        *,
        threshold: float | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> list[Match]:
        """One match a text: its group among `texts`, or the text of `against` that it repeats."""
        ours = _as_texts(texts, "duplicates")
        theirs = [] if against is None else _as_texts(against, "duplicates")
        finder = Finder(self, ours + theirs, threshold, progress or (lambda _: None))
        return finder.within() if against is None else finder.against(len(ours))

    def index(self, texts: Iterable[str], language: str | None = None) -> "Index":
        """Prepare texts for `search`. With a `language`, words count in their base forms."""
        from paradetect.search import Index

        return Index(self, _as_texts(texts, "index"), language)

    def _judge(self, chunk: list[tuple[Pair, float, Reading, Reading]]) -> dict[Pair, Result]:
        results: dict[Pair, Result] = {}
        cosines: dict[Pair, float] = {}
        parts: dict[tuple[Pair, float], list[Pair]] = {}
        for pair, cosine, *readings in chunk:
            if pair[0].split() == pair[1].split():
                certain = 1.0 if self.settings.calibration else None
                results[pair] = Result(1.0, 1.0, "paraphrase", True, certain, "rule")
            elif note := self._why_unread(*readings):
                results[pair] = _unjudged(pair, cosine, note)
            elif differing := differing_parts(*pair):
                parts[pair, cosine] = differing
            else:
                cosines[pair] = cosine

        two_sided = [part for differing in parts.values() for part in differing if all(part)]
        part_cosines = similarity.similarities(self.encoder, two_sided).tolist()
        judged = self._decide(dict(zip(two_sided, part_cosines, strict=True)))
        for (pair, cosine), differing in parts.items():
            results[pair] = _from_parts(pair, cosine, differing, judged)
        return results | self._decide(cosines)

    def _decide(self, cosines: dict[Pair, float]) -> dict[Pair, Result]:
        """The verifier's verdict where cosine cannot rule a pair out, else the cosine rule's."""
        band, calibration = self.settings.band, self.settings.calibration
        scores = list(cosines.values())
        chances = calibration.probability(scores).round(DECIMALS).tolist() if calibration else None
        results = {
            pair: Result(
                similarity=cosine,
                word_overlap=round(word_overlap(*pair), DECIMALS),
                verdict=band.verdict(cosine),
                is_paraphrase=band.says_yes(cosine),
                probability=chances[number] if chances else None,
                decided_by="cosine",
                note=None if calibration else UNCALIBRATED,
            )
            for number, (pair, cosine) in enumerate(cosines.items())
        }
        rule = self.settings.verifier
        gated = [pair for pair, cosine in cosines.items() if rule and cosine >= rule.gate]
        if rule and self.verifier and gated:
            known = np.array([cosines[pair] for pair in gated])
            verified = rule.probability(gated, self.verifier.log_odds(gated), known)
            for pair, chance in zip(gated, verified.round(DECIMALS).tolist(), strict=True):
                if np.isnan(chance):
                    note = (
                        "Together the texts are too long for the verifier; compare them in parts."
                    )
                    results[pair] = _unjudged(pair, cosines[pair], note)
                else:
                    results[pair] = replace(
                        results[pair],
                        verdict=rule.band.verdict(chance),
                        is_paraphrase=rule.band.says_yes(chance),
                        probability=chance,
                        decided_by="verifier",
                    )
        return results

    def _why_unread(self, a: Reading, b: Reading) -> str | None:
        if a.overlong or b.overlong:
            window = self.encoder.reader.window
            return (
                f"A text runs past the {window} tokens that the model reads; compare it in parts."
            )
        # An unknown symbol that stands on both sides cannot hide a difference between them.
        if a.mostly_unread or b.mostly_unread or a.unread != b.unread:
            return self.encoder.reader.advised(UNREAD)
        return None


def _load_encoder(source: str) -> similarity.Encoder:
    if Path(source, INT8).is_dir():
        return Int8Encoder(Path(source, INT8))
    if is_static(Path(source)):
        return StaticEncoder(Path(source))
    try:
        from paradetect.torch_encoder import TorchEncoder, load_model
    except ImportError as error:
        raise missing_extra(
            f"{source} is not a folder with an int8 model, so loading it"
        ) from error
    return TorchEncoder(load_model(source))


def _unjudged(pair: Pair, cosine: float, note: str) -> Result:
    overlap = round(word_overlap(*pair), DECIMALS)
    return Result(cosine, overlap, "uncertain", False, None, "rule", note)


def _from_parts(pair: Pair, cosine: float, parts: list[Pair], judged: dict[Pair, Result]) -> Result:
    """Two passages mean the same only as far as their least alike part does."""
    weakest = min(
        (judged[part] for part in parts if all(part)),
        key=lambda result: (result.is_paraphrase, result.probability or 0, result.similarity),
        default=None,
    )
    if weakest is None or (weakest.is_paraphrase and not all(map(all, parts))):
        return _unjudged(pair, cosine, "One text repeats the other and adds to it; read the rest.")
    # A high cosine cannot rule out that the changed words are the ones that matter.
    unverified = weakest.decided_by == "cosine" and any(words(a) != words(b) for a, b in parts)
    note = (
        "The texts share much of their wording, so the verdict is on the part that differs "
        f"(similarity {weakest.similarity:.2f})."
    )
    return replace(
        weakest,
        similarity=cosine,
        word_overlap=round(word_overlap(*pair), DECIMALS),
        verdict="uncertain" if unverified and weakest.is_paraphrase else weakest.verdict,
        note=f"{note} {weakest.note or ''}".strip(),
    )


def _as_pair(pair: Sequence[str], number: int) -> Pair:
    """The two texts in sorted order, so that which came first can never matter."""
    if isinstance(pair, str | dict) or not hasattr(pair, "__len__") or len(pair) != 2:
        raise ParadetectError(f"Pair {number} is not two texts; give pairs as (text_a, text_b).")
    a, b = (_as_text(text, f"A side of pair {number}") for text in pair)
    return (a, b) if a <= b else (b, a)


def _as_texts(texts: Iterable[str], method: str) -> list[str]:
    if isinstance(texts, str) or hasattr(texts, "columns"):
        raise ParadetectError(f"{method} takes a list or one column of texts: {method}([text]).")
    return [_as_text(text, f"Text {number}") for number, text in enumerate(texts, 1)]


def _as_text(text: object, place: str) -> str:
    if isinstance(text, str):
        return plain_letters(text)
    if text is None or repr(text) in ("nan", "np.float64(nan)", "<NA>"):  # pandas' empty cells
        return ""
    raise ParadetectError(f"{place} is of type {type(text).__name__}, not a text.")
