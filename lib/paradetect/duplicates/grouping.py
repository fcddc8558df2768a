"""Average-linkage grouping, so that A like B and B like C does not put A with C."""

from collections.abc import Callable

import numpy as np

from paradetect.duplicates import neighbours
from paradetect.duplicates.groups import Groups
from paradetect.passages import Progress
from paradetect.rule import Band

NEIGHBOURS = 16
# A group asks no further once so many have refused it in a row.
MOST_REFUSALS = 4
# Two groups are compared by up to so many pairs of their most central members.
WITNESSES = 3
# Merges are tried side by side if neither group has a neighbour that is closer by more than this.
SLACK = 0.02
# A group so many times another's size hardly moves by taking it in, and takes in many at once.
HUB = 4
BATCH = 2048
Scorer = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
Rule = Callable[[int], tuple[float, Band]]  # among so many groups: the least cosine, and the band


class Grouping:
    def __init__(self, vectors: np.ndarray, score: Scorer, progress: Progress) -> None:
        self.groups = Groups(vectors)
        self.closest: dict[int, tuple[float, int]] = {}  # the best score that fell short, and whose
        self.unfinished: set[int] = set()  # groups with candidates that were never scored
        self._score, self._progress = score, progress
        self._refused: set[tuple[int, int]] = set()
        self._refusals = np.zeros(len(vectors), np.int32)

    def grow(self, usable: np.ndarray, rule: Rule) -> None:
        """Search and merge until no group has a neighbour left that it could join."""
        groups, searched_at = self.groups, 0
        asking = alive = np.flatnonzero(usable)
        while len(asking):
            if len(asking) == len(alive):
                searched_at = len(alive)
            floor, band = rule(searched_at)
            targets = groups.means if len(alive) == len(usable) else groups.means[alive]
            queries = targets if len(asking) == len(alive) else groups.means[asking]
            a, b, _ = neighbours.nearest(queries, targets, floor, NEIGHBOURS)
            del queries, targets
            crowded = asking[np.bincount(a, minlength=len(asking)) == NEIGHBOURS]
            grown = self._merge_along(asking[a], alive[b], floor, band)
            alive = alive[groups.label[alive] == alive]
            # A full list may have hidden neighbours. And far fewer groups hold fewer chance
            # neighbours, so that looser matches are worth a look again.
            fewer = len(alive) < searched_at / 2
            asking = alive if fewer else np.intersect1d(groups.label[crowded], groups.label[grown])

    def _merge_along(self, a: np.ndarray, b: np.ndarray, floor: float, band: Band) -> np.ndarray:
        """Merge along these edges, the closest groups first. Return the groups that grew."""
        groups, count, edges = self.groups, len(self._refusals), 0
        known, cosines = np.array([-1]), np.zeros(1, np.float32)
        changed, grown = np.zeros(count, bool), np.zeros(count, bool)
        while len(a):
            ends = np.sort([groups.label[a], groups.label[b]], axis=0).astype(np.int64)
            keys = np.unique((ends[0] * count + ends[1])[ends[0] != ends[1]])
            a, b = np.divmod(keys, count)
            places = np.searchsorted(known, keys).clip(max=len(known) - 1)
            stale = (known[places] != keys) | changed[a] | changed[b]
            known, cosines = keys, cosines[places]
            cosines[stale] = neighbours.products_of(groups.means, a[stale], groups.means, b[stale])
            a, b, near = (side[cosines >= floor] for side in (a, b, cosines))
            turned = groups.size[a] < groups.size[b]
            a, b = np.where(turned, b, a), np.where(turned, a, b)
            chosen, spent = self._choose(a, b, near)
            edges, changed[:] = edges or len(a), False
            for start in range(0, len(chosen), BATCH):
                batch = chosen[start : start + BATCH]
                changed[self._try(a[batch], b[batch], near[batch], band)] = True
                self._progress(1 - (len(a) - start - len(batch)) / edges)
            a, b, grown = a[~spent], b[~spent], grown | changed
        return np.flatnonzero(grown)

    def _choose(
        self, large: np.ndarray, small: np.ndarray, cosines: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The edges to try now, and a mask of those that need no later look."""
        size, tired = self.groups.size, self._refusals >= MOST_REFUSALS
        hub = size[large] >= HUB * size[small]
        spent = tired[small] | (tired[large] & ~hub)
        for edge in zip(large[spent].tolist(), small[spent].tolist(), strict=True):
            if edge not in self._refused:
                self.unfinished.update(edge)
        best = np.full(len(size), -1, np.float32)
        for end in (large, small):
            np.maximum.at(best, end[~spent], cosines[~spent])
        rival = np.where(hub, best[small], np.maximum(best[large], best[small]))
        order = np.flatnonzero(~spent & (cosines >= rival - SLACK))
        order = order[np.argsort(-cosines[order], kind="stable")]
        room: dict[int, int] = {}  # how many more rows a group may take in during this round
        chosen = []
        rows = (side[order].tolist() for side in (large, small, hub, size[large], size[small]))
        for at, one, other, is_hub, held, added in zip(order.tolist(), *rows, strict=True):
            if (one, other) in self._refused:
                spent[at] = True
            elif other not in room and (one not in room or (is_hub and room[one] >= added)):
                room[one], room[other] = is_hub * (room.get(one, held) - added), 0
                chosen.append(at)
        spent[chosen] = True
        return np.array(chosen, int), spent

    def _try(self, a: np.ndarray, b: np.ndarray, cosines: np.ndarray, band: Band) -> list[int]:
        """Score each two groups, and merge those that pass. Return the groups that grew."""
        groups, ends = self.groups, list(zip(a.tolist(), b.tolist(), strict=True))
        sums, counts = np.zeros(len(ends)), np.zeros(len(ends))
        asked = np.arange(len(ends))
        for witness in range(WITNESSES):
            left, right = (
                np.array([(m := groups.members(g))[witness % len(m)] for g in side[asked].tolist()])
                for side in (a, b)
            )
            sums[asked] += self._score(left, right, cosines[asked])
            counts[asked] += 1
            # A firm yes needs no second opinion.
            asked = asked[
                (groups.size[a[asked]] > witness + 1) & (sums / counts < band.high)[asked]
            ]
            if not len(asked):
                break
        grown = []
        for (large, small), score in zip(ends, (sums / counts).tolist(), strict=True):
            if score >= band.threshold:
                groups.join(large, small)
                self._refusals[large] = 0
                grown.append(large)
                continue
            self._refused.update([(large, small), (small, large)])
            for group, rival in ((large, small), (small, large)):
                self._refusals[group] += 1
                self.closest[group] = max(self.closest.get(group, (-1, -1)), (score, rival))
        return grown
