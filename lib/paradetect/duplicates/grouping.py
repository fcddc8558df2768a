"""Average-linkage grouping, so that A like B and B like C does not put A with C."""

from collections.abc import Callable

import numpy as np

from paradetect.duplicates import neighbours
from paradetect.rule import DuplicateRule

NEIGHBOURS = 16
# A group is no longer offered to others once so many have been refused in a row.
MOST_REFUSALS = 4
# Merging two groups asks about so many pairs of their most central members.
WITNESSES = 3
# Merges are tried side by side if neither group has a neighbour that is closer by more than this.
SLACK = 0.02
BATCH = 2048
Scorer = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


class Groups:
    """Every vector starts alone. A group bears the number of one of its members.

    The product of two groups' mean vectors is the mean cosine of all pairs across them.
    """

    def __init__(self, vectors: np.ndarray, usable: np.ndarray) -> None:
        self._vectors, self._means = vectors, vectors.copy()
        self._members: dict[int, list[int]] = {}  # the most central first
        self._usable = usable
        self._refused: set[tuple[int, int]] = set()
        self._refusals = np.zeros(len(vectors), np.int16)
        self.label = np.arange(len(vectors), dtype=np.int32)
        self.closest: dict[int, tuple[float, int]] = {}  # the best score that fell short, and whose
        self.unfinished: set[int] = set()  # groups with candidates that were never scored

    def members(self, group: int) -> list[int]:
        return self._members.get(group) or [group]

    def grow(
        self,
        rule: DuplicateRule,
        verified: bool,
        threshold: float | None,
        score: Scorer,
        progress: Callable[[float], None],
    ) -> None:
        """Search and merge until no group has a neighbour left that it could join."""
        searched_at, asking = 0, self._alive()
        while len(asking):
            alive = self._alive()
            # Fewer groups hold fewer chance neighbours, so looser matches can be trusted again.
            if not searched_at or len(alive) < searched_at / 2:
                searched_at, asking = len(alive), alive
            floor, band = rule.at(searched_at, verified, threshold)
            targets = self._means if len(alive) == len(self._means) else self._means[alive]
            queries = targets if len(asking) == len(alive) else self._means[asking]
            a, b, _ = neighbours.nearest(queries, targets, floor, NEIGHBOURS)
            crowded = asking[np.bincount(a, minlength=len(asking)) == NEIGHBOURS]
            del queries, targets
            merged = self._merge_along(asking[a], alive[b], floor, band.threshold, score, progress)
            # Those whose list was full, and has room now, may have further neighbours.
            asking = np.unique(self.label[crowded])
            asking = asking[np.isin(asking, self.label[merged])]
            if len(self._alive()) < searched_at / 2:
                asking = self._alive()

    def _alive(self) -> np.ndarray:
        return np.flatnonzero((self.label == np.arange(len(self.label))) & self._usable)

    def _merge_along(
        self,
        a: np.ndarray,
        b: np.ndarray,
        floor: float,
        threshold: float,
        score: Scorer,
        progress: Callable[[float], None],
    ) -> np.ndarray:
        """Merge the closest groups first, many at a time. Return those that took part."""
        size, edges, merged = len(self.label), max(1, len(a)), []
        known, cosines = np.array([-1]), np.zeros(1, np.float32)
        changed = np.zeros(size, bool)
        while len(a):
            ends = np.sort([self.label[a], self.label[b]], axis=0).astype(np.int64)
            keys = np.unique((ends[0] * size + ends[1])[ends[0] != ends[1]])
            a, b = np.divmod(keys, size)
            places = np.searchsorted(known, keys).clip(max=len(known) - 1)
            stale = (known[places] != keys) | changed[a] | changed[b]
            known, cosines = keys, cosines[places]
            cosines[stale] = neighbours.products_of(self._means, a[stale], self._means, b[stale])
            a, b, near = (side[cosines >= floor] for side in (a, b, cosines))
            chosen, spent = self._choose(a, b, near)
            changed[:] = False
            for start in range(0, len(chosen), BATCH):
                batch = chosen[start : start + BATCH]
                for group in self._try(a[batch], b[batch], near[batch], threshold, score):
                    changed[group] = True
                    merged.append(group)
                progress(1 - (len(a) - spent.sum() * (start + len(batch)) / len(chosen)) / edges)
            a, b = a[~spent], b[~spent]
        return np.array(merged, int)

    def _choose(
        self, a: np.ndarray, b: np.ndarray, cosines: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The edges that are the best of one end at least and share no group; and those used up."""
        tired = self._refusals >= MOST_REFUSALS
        spent = tired[a] | tired[b]
        for one, other in zip(a[spent].tolist(), b[spent].tolist(), strict=True):
            if (one, other) not in self._refused:
                self.unfinished.update((one, other))
        order = np.flatnonzero(~spent)[np.argsort(-cosines[~spent], kind="stable")]
        best = np.full(len(self.label), -1, np.float32)
        for end in (a, b):
            np.maximum.at(best, end[order], cosines[order])
        order = order[cosines[order] >= np.maximum(best[a[order]], best[b[order]]) - SLACK]
        taken: set[int] = set()
        chosen = []
        for edge, one, other in zip(
            order.tolist(), a[order].tolist(), b[order].tolist(), strict=True
        ):
            if (one, other) in self._refused:
                spent[edge] = True
            elif one not in taken and other not in taken:
                taken.update((one, other))
                chosen.append(edge)
        spent[chosen] = True
        return np.array(chosen, int), spent

    def _try(
        self, a: np.ndarray, b: np.ndarray, cosines: np.ndarray, threshold: float, score: Scorer
    ) -> list[int]:
        """Score each two groups, and merge those that pass. Return the grown groups."""
        ends = list(zip(a.tolist(), b.tolist(), strict=True))
        asked = [
            (edge, left[n % len(left)], right[n % len(right)])
            for edge, (left, right) in enumerate(
                (self.members(x), self.members(y)) for x, y in ends
            )
            for n in range(min(WITNESSES, max(len(left), len(right))))
        ]
        edges, lefts, rights = np.array(asked).T
        scores = np.bincount(edges, score(lefts, rights, cosines[edges])) / np.bincount(edges)
        grown = []
        for (one, other), value in zip(ends, scores.tolist(), strict=True):
            if value >= threshold:
                grown.append(self._join(one, other))
                continue
            self._refused.add((one, other))
            for group, rival in ((one, other), (other, one)):
                self._refusals[group] += 1
                self.closest[group] = max(self.closest.get(group, (-1, -1)), (value, rival))
        return grown

    def _join(self, one: int, other: int) -> int:
        if len(self.members(one)) < len(self.members(other)):
            one, other = other, one
        self.label[self.members(other)] = one
        members = np.sort(self.members(one) + self.members(other))
        vectors = self._vectors[members].astype(np.float32)
        self._means[one] = mean = vectors.mean(axis=0)
        # Rounded, so that among equals the earliest row leads.
        self._members[one] = members[np.argsort(-(vectors @ mean).round(2), kind="stable")].tolist()
        self._members.pop(other, None)
        self._refusals[one] = 0
        self.unfinished -= {one, other}
        return one
