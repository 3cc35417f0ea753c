"""Majority voting (§4.1)."""

import numpy as np


def vote(probabilities: np.ndarray, counted: np.ndarray | None = None) -> np.ndarray:
    """Each class's share of the votes of (..., classes) cuboids (eq. 23).

    Only the cuboids marked in `counted` vote, or all of them if it marks none. The mean
    probabilities are added as half a vote, which settles ties and nothing else.
    """
    classes = probabilities.shape[-1]
    voters = probabilities[counted] if counted is not None and counted.any() else probabilities
    voters = voters.reshape(-1, classes)
    votes = np.bincount(voters.argmax(axis=1), minlength=classes) + voters.mean(axis=0) / 2
    return votes / votes.sum()
