"""Where a field on a grid crosses 0 (marching squares)."""

import numpy as np

from hatspace.maths.arrays import Floats


def zero_contour(values: Floats) -> Floats:
    """Curves round the positive values, as (column, row) positions with a row of NaN after each curve."""
    rows, columns = values.shape
    index = np.arange(rows * columns).reshape(rows, columns)
    inside = values > 0
    total = inside[:-1, :-1].astype(np.int8) + inside[:-1, 1:] + inside[1:, 1:] + inside[1:, :-1]
    corners = index[:-1, :-1][total % 4 > 0][:, None] + np.array([0, 1, columns + 1, columns])
    following = np.roll(corners, -1, axis=1)
    flat, here = values.ravel(), inside.ravel()[corners]
    there = np.roll(here, -1, axis=1)
    # An edge is named by its first node and by whether it runs down, so two cells agree on its name.
    edges = 2 * np.minimum(corners, following) + np.array([0, 1, 0, 1])

    # Going round a cell, each way in is joined to the next way out; in a saddle, maybe to the one before.
    cells, entries = np.nonzero(~here & there)
    turn = np.where(flat[corners].sum(axis=1) > 0, -1, 1)[cells, None]
    later = (entries[:, None] + turn * np.arange(1, 4)) % 4
    exits = later[np.arange(len(cells)), (here & ~there)[cells[:, None], later].argmax(axis=1)]
    path = np.array(_chained(edges[cells, entries].tolist(), edges[cells, exits].tolist()), dtype=np.intp)

    points = np.full((len(path), 2), np.nan)
    node, down = np.divmod(path[path >= 0], 2)
    part = flat[node] / (flat[node] - flat[node + np.where(down, columns, 1)])
    points[path >= 0] = np.column_stack([node % columns + part * (1 - down), node // columns + part * down])
    return points


def _chained(starts: list[int], ends: list[int]) -> list[int]:
    """Links joined end to start, with −1 after each chain. Open chains come first, then the loops."""
    links, path = dict(zip(starts, ends, strict=True)), []
    for edge in [*sorted(links.keys() - set(ends)), *starts]:
        if edge in links:
            while edge >= 0:
                path.append(edge)
                edge = links.pop(edge, -1)
            path.append(-1)
    return path
