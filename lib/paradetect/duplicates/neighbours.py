"""Each vector's nearest others by inner product: exactly, or through an index when many."""

import math

import numpy as np

# Up to this many products, computing them all is about as quick as building an index.
EXACT_PRODUCTS = 2e10
BLOCK = 2048
PROBED_LISTS = 24
Edges = tuple[np.ndarray, np.ndarray, np.ndarray]  # a query's number, a target's, their product


def nearest(queries: np.ndarray, targets: np.ndarray, floor: float, most: int) -> Edges:
    """For each query the `most` best targets from `floor` up, sorted by query and then best first.

    Where `queries is targets`, a vector finds itself too.
    """
    search = exact if len(queries) * len(targets) <= EXACT_PRODUCTS else indexed
    return search(queries, targets, floor, most)


def exact(queries: np.ndarray, targets: np.ndarray, floor: float, most: int) -> Edges:
    found: list[Edges] = [(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))]
    mirrored, kept = queries is targets, 0
    for down in range(0, len(queries), BLOCK):
        block = queries[down : down + BLOCK].astype(np.float32)
        for across in range(down if mirrored else 0, len(targets), BLOCK):
            products = block @ targets[across : across + BLOCK].astype(np.float32).T
            sides = [(products, down, across)]
            if mirrored and across > down:
                sides.append((products.T, across, down))
            places = np.flatnonzero(products >= floor)
            for turned, (table, top, left) in enumerate(sides):
                if len(places) > most * BLOCK:
                    rows, columns = _best_columns(table, floor, most)
                else:
                    rows, columns = np.divmod(places, products.shape[1])[:: -1 if turned else 1]
                numbers = (rows + top).astype(np.int32), (columns + left).astype(np.int32)
                found.append((*numbers, table[rows, columns]))
                kept += len(rows)
            if kept > 4 * most * len(queries):
                found = [_best(found, most)]
                kept = len(found[0][0])
    return _best(found, most)


def indexed(queries: np.ndarray, targets: np.ndarray, floor: float, most: int) -> Edges:
    """Faiss's inverted lists over 8-bit vectors. The same input always gives the same edges."""
    import faiss

    lists = max(1, min(4 * math.isqrt(len(targets)), len(targets) // 40))
    index = faiss.index_factory(targets.shape[1], f"IVF{lists},SQ8", faiss.METRIC_INNER_PRODUCT)
    index.train(targets[:: max(1, len(targets) // (40 * lists))].astype(np.float32))
    faiss.extract_index_ivf(index).nprobe, size = PROBED_LISTS, 8 * BLOCK
    for start in range(0, len(targets), size):
        index.add(targets[start : start + size].astype(np.float32))
    found = []
    for start in range(0, len(queries), size):
        rough, numbers = index.search(queries[start : start + size].astype(np.float32), most)
        rows, places = np.nonzero((rough >= floor - 0.02) & (numbers >= 0))
        a, b = (rows + start).astype(np.int32), numbers[rows, places].astype(np.int32)
        precise = products_of(queries, a, targets, b)
        found.append(_best([tuple(side[precise >= floor] for side in (a, b, precise))], most))
    a, b, products = map(np.concatenate, zip(*found, strict=True))
    return a, b, products


def products_of(left: np.ndarray, a: np.ndarray, right: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The inner products of left[a] with right[b], row by row."""
    products = np.empty(len(a), np.float32)
    for start in range(0, len(a), BLOCK):
        span = slice(start, start + BLOCK)
        sides = left[a[span]].astype(np.float32), right[b[span]].astype(np.float32)
        products[span] = np.einsum("ij,ij->i", *sides)
    return products


def ranks(owners: np.ndarray) -> np.ndarray:
    """Each edge's place among those of its owner, the owners being sorted."""
    return np.arange(len(owners)) - np.searchsorted(owners, owners)


def _best_columns(table: np.ndarray, floor: float, most: int) -> tuple[np.ndarray, np.ndarray]:
    best = np.argpartition(table, -min(most, table.shape[1]), axis=1)[:, -most:]
    rows, places = np.nonzero(np.take_along_axis(table, best, axis=1) >= floor)
    return rows, best[rows, places]


def _best(found: list, most: int) -> Edges:
    a, b, products = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((b, -products, a))
    order = order[ranks(a[order]) < most]
    return a[order], b[order], products[order]
