"""Groups of vectors that can be joined, each with its mean and its most central members."""

import numpy as np


class Groups:
    """Every vector starts alone. A group bears the number of one of its members.

    The product of two groups' means is the mean cosine of all the pairs across them.
    """

    def __init__(self, vectors: np.ndarray) -> None:
        self._vectors, self.means = vectors, vectors.copy()
        self.label = np.arange(len(vectors), dtype=np.int32)
        self.size = np.ones(len(vectors), np.int32)
        self._members: dict[int, list[int]] = {}

    def members(self, group: int) -> list[int]:
        """The most central first."""
        return self._members.get(group) or [group]

    def join(self, large: int, small: int) -> None:
        added, members = self.members(small), self.members(large)
        before = len(members)
        members += added
        self._members[large] = members
        self._members.pop(small, None)
        self.label[added], self.size[large] = large, len(members)
        # Ranking at every step would take a large group quadratic time.
        if len(members) < 16 or len(members).bit_length() > before.bit_length():
            self._rank(large)
        else:
            share, means = len(added) / len(members), self.means[[large, small]].astype(np.float32)
            self.means[large] = (1 - share) * means[0] + share * means[1]

    def leaders(self) -> np.ndarray:
        """For each vector, the most central member of its group."""
        first = np.arange(len(self.label))
        for group, members in self._members.items():
            if len(members) >= 16:
                self._rank(group)
            first[group] = self._members[group][0]
        return first[self.label]

    def _rank(self, group: int) -> None:
        members = np.sort(self._members[group])
        vectors = self._vectors[members].astype(np.float32)
        self.means[group] = mean = vectors.mean(axis=0)
        closeness = vectors @ mean
        # Among near equals, the earliest row leads.
        behind = ((closeness.max() - closeness) / 0.01).astype(int)
        self._members[group] = members[np.argsort(behind, kind="stable")].tolist()
