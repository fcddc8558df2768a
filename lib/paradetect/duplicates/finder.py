"""From texts to one match a row: encode once, find candidates, confirm them, group."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from paradetect import passages
from paradetect.difference import differing_parts
from paradetect.duplicates import neighbours
from paradetect.duplicates.comparison import Comparison
from paradetect.duplicates.gist import gist, references
from paradetect.duplicates.grouping import MOST_REFUSALS, Grouping
from paradetect.errors import ParadetectError
from paradetect.passages import Progress
from paradetect.result import Match, Status
from paradetect.words import text_key

if TYPE_CHECKING:
    from paradetect.detector import Detector

MAX_CHARACTERS = 200_000
EMPTY = "The text is empty."
TOO_LONG = f"The text has over {MAX_CHARACTERS:,} characters."
UNREAD = "The model cannot read this text, so only exact copies were looked for."
UNFINISHED = "Further rows are near it, but were not checked after closer ones were refused."
IN_PART = "A part of the longer text matches; the rest does not."
OTHER_REFERENCE = "Its order, ticket or account number differs from another in its group."
VOUCHED = "It matches other rows of its group better than the representative; check it."
UNIQUE = Match("unique")


@dataclass(frozen=True, slots=True)
class Link:
    """What was found for one distinct text: the text that it points to, if any."""

    status: Status
    target: int | None = None
    score: float | None = None
    note: str | None = None


class Finder:
    """Equal gists are one passage, and passages are numbered in the order of their first rows."""

    def __init__(
        self, detector: "Detector", texts: list[str], threshold: float | None, progress: Progress
    ) -> None:
        if threshold is not None and not 0 < threshold <= 1:
            raise ParadetectError(
                f"The threshold is {threshold}; it must be above 0 and at most 1."
            )
        self._texts, self._reader = texts, detector.encoder.reader
        verified = detector.settings.verifier is not None
        self._passage_of, gists = _distinct(texts)
        encoding = 0.3 if verified else 0.8  # about its share of the time
        self._passages = passages.embed(detector.encoder, gists, lambda s: progress(encoding * s))
        self._progress = lambda share: progress(encoding + (1 - encoding) * share)
        self._comparison = Comparison(detector, self._passages, threshold)

    def within(self) -> list[Match]:
        grouping = Grouping(self._passages.vectors, self._comparison.scores, self._progress)
        grouping.grow(self._passages.readable, self._comparison.among)
        leaders = grouping.groups.leaders()
        members = np.flatnonzero(leaders != np.arange(len(leaders)))
        links = self._links(members, leaders[members], grouped=True)
        copies = Counter(self._passage_of)
        led = {link.target for link in links.values() if link.status == "duplicate"}
        for number in _numbers(led | {n for n, count in copies.items() if count > 1}).tolist():
            if number not in links or links[number].status != "duplicate":
                links[number] = Link("duplicate", number, 1.0)
        for number, (score, rival) in grouping.closest.items():
            if number not in links and score >= self._comparison.band.low:
                links[number] = self._link(number, int(leaders[rival]), score, "uncertain")
        everything = np.flatnonzero(self._passages.readable)
        self._add_partial_matches(links, everything, everything)
        _note_unfinished(links, grouping.unfinished)
        return self._matches(links, range(len(self._texts)), 0)

    def against(self, count: int) -> list[Match]:
        """Match the first `count` texts to the others."""
        ours, theirs = _numbers(self._passage_of[:count]), _numbers(self._passage_of[count:])
        if not len(theirs):
            raise ParadetectError("There is no text to match against: every one is empty.")
        unread = int((~self._passages.readable[theirs]).sum())
        unread += sum(len(text) > MAX_CHARACTERS for text in self._texts[count:])
        links = {n: Link("duplicate", n, 1.0) for n in np.intersect1d(ours, theirs).tolist()}
        ours = np.setdiff1d(ours, theirs)
        ours, theirs = (side[self._passages.readable[side]] for side in (ours, theirs))
        floor, _ = self._comparison.among(len(theirs))
        vectors = self._passages.vectors
        a, b, _ = neighbours.nearest(vectors[ours], vectors[theirs], floor, MOST_REFUSALS + 1)
        ranks = neighbours.ranks(a)
        a, b = ours[a], theirs[b]
        best = np.full(len(vectors), -np.inf)
        for rank in range(MOST_REFUSALS):
            # The runner-up is always heard, as it may be the one without a negation.
            sure = self._comparison.band.threshold if rank > 1 else self._comparison.band.high
            asked = (ranks == rank) & (best[a] < sure)
            for number, link in self._links(a[asked], b[asked], grouped=False).items():
                if link.score is not None and link.score > best[number]:
                    links[number], best[number] = link, link.score
            self._progress((rank + 1) / MOST_REFUSALS)
        self._add_partial_matches(links, ours, theirs)
        _note_unfinished(links, a[ranks == MOST_REFUSALS].tolist())
        if unread:
            note = f"{unread:,} of the texts to match against could not be read."
            links = dict.fromkeys(ours.tolist(), Link("unique", note=note)) | links
        return self._matches(links, range(count), count)

    def _links(self, a: np.ndarray, b: np.ndarray, grouped: bool) -> dict[int, Link]:
        """Score a against b. A group vouches for a member, unless its own score is a firm no."""
        vectors = self._passages.vectors
        scores = self._comparison.scores(a, b, neighbours.products_of(vectors, a, vectors, b))
        links = {}
        for number, target, score in zip(a.tolist(), b.tolist(), scores.tolist(), strict=True):
            doubted = frozenset((number, target)) in self._comparison.doubts
            vouched = grouped and not doubted and score >= self._comparison.band.low
            if score >= self._comparison.band.threshold:
                links[number] = self._link(number, target, score, "duplicate")
            elif vouched:
                links[number] = Link("duplicate", target, round(score, 4), VOUCHED)
            elif grouped or score >= self._comparison.band.low:
                links[number] = self._link(number, target, score, "uncertain")
        return links

    def _link(self, number: int, target: int, score: float, status: Status) -> Link:
        doubt = self._comparison.doubts.get(frozenset((number, target)))
        return Link(status, target, round(min(score, 1.0), 4), doubt)

    def _add_partial_matches(
        self, links: dict[int, Link], ours: np.ndarray, theirs: np.ndarray
    ) -> None:
        """Look for each part of a long text among the other texts and parts, and the reverse."""
        found = self._passages
        if not found.parts:
            return
        alone = np.array([n for n in ours.tolist() if n not in links], int)
        long = np.fromiter(found.parts, int)
        searches = [
            (np.intersect1d(alone, long), theirs),
            (np.setdiff1d(alone, long), np.intersect1d(theirs, long)),
        ]
        for askers, others in (search for search in searches if all(map(len, search))):
            (left, x, asker), (right, y, other) = map(found.all_parts, (askers, others))
            floor = self._comparison.among(len(y))[0]
            a, b, cosines = neighbours.nearest(x, y, floor, 2 * MOST_REFUSALS)
            order = np.flatnonzero(asker[a] != other[b])
            order = order[np.lexsort((-cosines[order], asker[a[order]]))]
            order = order[neighbours.ranks(asker[a[order]]) < MOST_REFUSALS]
            pairs = [(left[i], right[j]) for i, j in zip(a[order], b[order], strict=True)]
            scores = self._comparison.of_texts(pairs, cosines[order])
            for edge, score in zip(order, scores.tolist(), strict=True):
                number, target = int(asker[a[edge]]), int(other[b[edge]])
                if score < self._comparison.band.threshold or number in links:
                    continue
                # Where each has words of its own beside shared ones, those have been judged.
                if not any(map(all, differing_parts(found.texts[number], found.texts[target]))):
                    links[number] = Link("uncertain", target, round(min(score, 1), 4), IN_PART)

    def _matches(self, links: dict[int, Link], rows: range, first_target: int) -> list[Match]:
        """Turn passages back into rows. Representatives are counted from `first_target`."""
        first_rows: dict[int | None, int] = {}
        for row in range(first_target, len(self._texts)):
            first_rows.setdefault(self._passage_of[row], row)
        groups: dict[int, int] = {}
        cited: dict[int, set[str]] = {}
        matches = []
        for row in rows:
            number, text = self._passage_of[row], self._texts[row]
            if number is None:
                matches.append(Match("unread", note=TOO_LONG if text.strip() else EMPTY))
            elif (link := links.get(number)) and link.target is not None:
                leader, group, note = first_rows[link.target], None, link.note
                if link.status == "duplicate":
                    group = groups.setdefault(leader, len(groups) + 1)
                    if ours := references(text):
                        theirs = cited.setdefault(leader, references(self._texts[leader]) or ours)
                        note = note or (OTHER_REFERENCE if ours != theirs else None)
                matches.append(Match(link.status, group, leader - first_target, link.score, note))
            elif not self._passages.readable[number]:
                matches.append(Match("unread", note=self._reader.advised(UNREAD)))
            elif link:
                matches.append(replace(UNIQUE, note=link.note))
            elif parts := self._passages.parts.get(number):
                matches.append(replace(UNIQUE, note=f"It was compared in {len(parts[0])} parts."))
            else:
                matches.append(UNIQUE)
        return matches


def _note_unfinished(links: dict[int, Link], numbers: Iterable[int]) -> None:
    for number in numbers:
        link = links.get(number, Link("unique"))
        if link.status != "duplicate" and not link.note:
            links[number] = replace(link, note=UNFINISHED)


def _numbers(found: Iterable[int | None]) -> np.ndarray:
    return np.unique(np.array([number for number in found if number is not None], int))


def _distinct(texts: list[str]) -> tuple[list[int | None], list[str]]:
    """Each row's passage, or None if it has no text to read; and the passages' gists."""
    numbers: dict[str, int] = {}
    gists: list[str] = []
    passage_of: dict[str, int] = {}
    for text in dict.fromkeys(texts):
        if text.strip() and len(text) <= MAX_CHARACTERS:
            core = gist(text)
            passage_of[text] = numbers.setdefault(text_key(core), len(numbers))
            if len(numbers) > len(gists):
                gists.append(core)
    return list(map(passage_of.get, texts)), gists
