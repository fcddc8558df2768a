"""How alike two rows are: the verifier's probability, or without one the cosine."""

import re
from typing import TYPE_CHECKING

import numpy as np

from paradetect import similarity
from paradetect.difference import MIN_PARAGRAPH_WORDS, differing_parts
from paradetect.passages import Passages
from paradetect.rule import Band, far_off, same_words
from paradetect.similarity import Pair
from paradetect.words import words

if TYPE_CHECKING:
    from paradetect.detector import Detector

CHUNK = 4096
_DIGITS = re.compile(r"\d+")


class Comparison:
    """Scores pairs of passages by their numbers, and never verifies a pair twice."""

    def __init__(self, detector: "Detector", passages: Passages, threshold: float | None) -> None:
        self._detector, self._passages, self._threshold = detector, passages, threshold
        self.among(len(passages.texts))
        self._log_odds: dict[Pair, float] = {}
        self.doubts: dict[frozenset[int], str] = {}

    def among(self, texts: int) -> tuple[float, Band]:
        """Move to the operating point for so many texts, and return its floor and band."""
        settings = self._detector.settings
        rule, verified = settings.duplicate_rule(), settings.verifier is not None
        self._floor, self.band = rule.at(texts, verified, self._threshold)
        self._own_threshold = rule.at(texts, verified, None)[1].threshold
        self._doubt: float = (self.band.low + self.band.threshold) / 2
        return self._floor, self.band

    def scores(self, a: np.ndarray, b: np.ndarray, cosines: np.ndarray) -> np.ndarray:
        """`cosines` may be those of the groups that the passages stand for."""
        if len(a) > CHUNK:
            chunks = (np.array_split(side, -(-len(a) // CHUNK)) for side in (a, b, cosines))
            return np.concatenate(list(map(self.scores, *chunks)))
        numbers = list(zip(a.tolist(), b.tolist(), strict=True))
        pieces = [self._pieces(*pair) for pair in numbers]
        pairs = [pair for own, _ in pieces for pair in own]
        owners = np.repeat(np.arange(len(pieces)), [len(own) for own, _ in pieces])
        whole = np.array([how == "whole" for _, how in pieces], bool)[owners]
        each = cosines[owners].astype(float)
        parts = [pair for pair, plain in zip(pairs, whole, strict=True) if not plain]
        each[~whole] = similarity.similarities(self._detector.encoder, parts)
        each = self.of_texts(pairs, each)

        scores = cosines.astype(float)
        scores[owners[whole]] = each[whole]
        starts = np.searchsorted(owners, np.arange(len(pieces) + 1))
        for at, (_, how) in enumerate(pieces):
            if how != "whole":
                own = each[starts[at] : starts[at + 1]]
                scores[at] = own.mean() if how == "aligned" else own.min(initial=1)
            if doubt := self._why_doubtful(*numbers[at], how):
                self.doubts[frozenset(numbers[at])] = doubt
                scores[at] = min(scores[at], self._doubt)
        return scores

    def of_texts(self, pairs: list[Pair], cosines: np.ndarray) -> np.ndarray:
        rule, verifier = self._detector.settings.verifier, self._detector.verifier
        if not (rule and verifier and pairs):
            return cosines
        ordered = [(a, b) if a <= b else (b, a) for a, b in pairs]
        new = [pair for pair in dict.fromkeys(ordered) if pair not in self._log_odds]
        self._log_odds.update(zip(new, verifier.log_odds(new).tolist(), strict=True))
        log_odds = np.array([self._log_odds[pair] for pair in ordered])
        prior = far_off(cosines, self._floor) + same_words(pairs, self._own_threshold)
        chances = rule.probability(pairs, log_odds, cosines, prior)
        return np.nan_to_num(chances, nan=self._doubt)

    def _pieces(self, a: int, b: int) -> tuple[list[Pair], str]:
        """The pairs of texts to judge for two passages, and how they came about."""
        passages = self._passages
        pair = passages.texts[a], passages.texts[b]
        paragraphs = all(text.count(" ") >= MIN_PARAGRAPH_WORDS for text in pair)
        if paragraphs and (differing := differing_parts(*pair)):
            if all(one == other for one, other in differing):
                return [], "courtesies"
            both = [part for part in differing if all(part)]
            if not self._detector.encoder.reader.overlong([text for part in both for text in part]):
                return both, "differing" if len(both) == len(differing) else "extended"
        if a not in passages.parts and b not in passages.parts:
            return [pair], "whole"
        (left, x), (right, y) = passages.in_parts(a), passages.in_parts(b)
        products = x.astype(np.float32) @ y.astype(np.float32).T
        closest = {
            *enumerate(products.argmax(1)),
            *((i, j) for j, i in enumerate(products.argmax(0))),
        }
        return [(left[i], right[j]) for i, j in sorted(closest) if left[i] != right[j]] or [
            (left[0], left[0])
        ], "aligned"

    def _why_doubtful(self, a: int, b: int, how: str) -> str | None:
        if how == "extended":
            return "One text repeats the other and adds to it."
        one, other = self._passages.texts[a], self._passages.texts[b]
        if how == "courtesies" and set(words(one)) != set(words(other)):
            return "The texts share a passage, and differ in a few words around it."
        lost = [self._passages.unread.get(number, ()) for number in (a, b)]
        if lost[0] != lost[1] and (
            any(map(words, lost[0] + lost[1])) or words(one) == words(other)
        ):
            return "The texts differ in something that the model's vocabulary cannot read."
        # A cosine hardly sees a number.
        if not self._detector.settings.verifier and _DIGITS.findall(one) != _DIGITS.findall(other):
            same = words(_DIGITS.sub("0", one)) == words(_DIGITS.sub("0", other))
            return "The texts differ in a number alone." if same else None
        return None
