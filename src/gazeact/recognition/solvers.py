"""The (w, b) step: minimise ½(wᵀw + b²) + C Σ max(0, 1 − y(wᵀx + b)).

The bias is regularised, so it is the weight of a constant feature. Both solvers take the rows
y·(x, 1) and return (w, b) as one vector.
"""

import numpy as np

from gazeact.jit import kernel

TOLERANCE = 1e-6  # on the optimality conditions, in units of the margin
MAX_SWEEPS = 100_000
BLOCK = 4096
SGD_EPOCHS = 200
SGD_RATE = 0.05


def signed_rows(features: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """y·(x, 1) for each example."""
    rows = np.column_stack([features, np.ones(len(features), features.dtype)])
    rows *= labels[:, None]
    return rows


def products(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """`first @ second.T` in float64. Long rows stay in float32, but for a block at a time."""
    total: np.ndarray | float = 0.0
    for start in range(0, first.shape[-1], BLOCK):
        block = first[..., start : start + BLOCK].astype(float)
        other = block if second is first else second[..., start : start + BLOCK].astype(float)
        total = total + block @ other.T
    return np.asarray(total)


def combination(shares: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """`shares @ rows` in float64, likewise."""
    return np.einsum("i,ij->j", shares, rows, dtype=float)


def solve_exactly(rows: np.ndarray, c: float) -> np.ndarray:
    """The optimum."""
    duals = np.zeros(len(rows))
    ascend_dual(products(rows, rows), np.arange(len(rows) + 1), c, duals, TOLERANCE)
    return combination(duals, rows)


def solve_by_sgd(rows: np.ndarray, c: float, rng: np.random.Generator) -> np.ndarray:
    """Algorithm 1, with its rate of 0.05 over the number of the pass.

    As printed, it weighs the regulariser against one example, so its C is ours times their number.
    """
    order = np.stack([rng.permutation(len(rows)) for _ in range(SGD_EPOCHS)])
    return _descend(rows.astype(float), c * len(rows), order)


@kernel()
def ascend_dual(
    gram: np.ndarray, starts: np.ndarray, c: float, duals: np.ndarray, tolerance: float
) -> None:
    """Maximise Σα − ½αᵀGα in place, where rows `starts[i]:starts[i + 1]` share one hinge.

    The α of a group sum to at most C. Each step moves as much as pays from the group's worst
    holder of α to its best row; the unspent rest counts as a row of gradient 0 (index -1).
    """
    gradient = 1 - gram @ duals
    for _ in range(MAX_SWEEPS):
        violation = 0.0
        for group in range(len(starts) - 1):
            first, end = starts[group], starts[group + 1]
            unspent = c - duals[first:end].sum()
            up, high = -1, 0.0
            down, low = -1, 0.0 if unspent > 1e-12 * c else np.inf
            for row in range(first, end):
                if gradient[row] > high:
                    up, high = row, gradient[row]
                if duals[row] > 0 and gradient[row] < low:
                    down, low = row, gradient[row]
            violation = max(violation, high - low)
            if high - low <= tolerance:
                continue
            curvature = (up >= 0) * gram[up, up] + (down >= 0) * gram[down, down]
            curvature -= 2 * (up >= 0 and down >= 0) * gram[up, down]
            step = min((high - low) / max(curvature, 1e-12), unspent if down < 0 else duals[down])
            for row, change in ((up, step), (down, -step)):
                if row >= 0:
                    duals[row] += change
                    for other in range(len(duals)):
                        gradient[other] -= change * gram[row, other]
        if violation <= tolerance:
            return


@kernel(fastmath=True)
def _descend(rows: np.ndarray, c: float, order: np.ndarray) -> np.ndarray:
    weights = np.zeros(rows.shape[1])
    for epoch in range(len(order)):
        rate = SGD_RATE / (epoch + 1)
        for example in order[epoch]:
            pull = c if rows[example] @ weights < 1 else 0.0
            weights -= rate * (weights - pull * rows[example])
    return weights
