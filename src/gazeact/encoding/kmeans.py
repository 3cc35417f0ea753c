"""K-means by Hartigan's method, in which samples move one at a time between nearby words.

A move counts the shift of both means, so it escapes many of the minima that stop Lloyd's method.
Between rounds, words go from where they are crowded to where they are scarce.
"""

import numpy as np

from gazeact.encoding.words import Codebook, squared_distance
from gazeact.jit import kernel

_NEIGHBOURS = 32  # words that a sample may move to
_ROUNDS = 3  # times that the neighbours are found
_PASSES = 4  # over the samples in a round
_OPTIMISM = 1.3  # later moves make a split worth more, and a merge cheaper, than at first


def learn_codebook(
    samples: np.ndarray, size: int, starts: int, rng: np.random.Generator
) -> Codebook:
    """The least distorting of `starts` codebooks for float32 (n, dimensions) samples.

    It has `size` words, or one for each distinct sample if they are fewer, or one zero word.
    """
    samples = np.ascontiguousarray(samples, np.float32)
    if samples.ndim != 2 or not samples.shape[1] or not np.isfinite(samples).all():
        raise ValueError("samples must be a matrix of finite numbers")
    if size < 1 or starts < 1:
        raise ValueError(f"size and starts must be positive, not {size} and {starts}")
    if not len(samples):
        return Codebook(np.zeros((1, samples.shape[1]), np.float32))
    distinct = np.array(list({row.tobytes(): i for i, row in enumerate(samples)}.values()))
    if len(distinct) <= size:
        return Codebook(samples[distinct])
    fits = (_fit(samples, rng.choice(distinct, size, replace=False)) for _ in range(starts))
    return Codebook(min(fits, key=lambda fit: fit[1])[0])


def _fit(samples: np.ndarray, seeds: np.ndarray) -> tuple[np.ndarray, float]:
    """Words grown from the samples numbered `seeds`, and their distortion."""
    words = samples[seeds]
    labels = Codebook(words).assign(samples)
    labels[seeds] = np.arange(len(seeds))
    for remaining in reversed(range(_ROUNDS)):
        order = np.argsort(labels, kind="stable")  # neighbours then stay in the cache
        samples, labels = samples[order], labels[order]
        words, counts = _means(samples, labels, len(words))
        neighbours = _neighbours(words)
        for _ in range(_PASSES):
            _move(samples, labels, words, counts, neighbours)
        if remaining:
            labels = _relocate(samples, labels, words, counts, neighbours)
    words, _ = _means(samples, labels, len(words))
    return words, float(_errors(samples, labels, words).sum())


def _relocate(
    samples: np.ndarray,
    labels: np.ndarray,
    words: np.ndarray,
    counts: np.ndarray,
    neighbours: np.ndarray,
) -> np.ndarray:
    """Labels after merging close pairs of words and splitting as many wide ones, while it pays."""
    size = len(words)
    beyond = _far_sides(samples, labels, words)
    halves, shares = _means(samples, labels + size * beyond.astype(np.int32), 2 * size)
    gains = _merge_costs(halves, shares, np.arange(size, 2 * size)[:, None])[:, 0]
    costs = _merge_costs(words, counts, neighbours)
    costs[neighbours == np.arange(size)[:, None]] = np.inf
    partners, costs = neighbours[np.arange(size), costs.argmin(axis=1)], costs.min(axis=1)
    near, far, used = np.arange(size), np.arange(size), set[int]()
    widest = iter(np.argsort(-gains, kind="stable"))
    for freed in np.argsort(costs, kind="stable"):
        if freed in used or partners[freed] in used:
            continue
        used |= {freed, partners[freed]}
        split = next((word for word in widest if word not in used), None)
        if split is None or _OPTIMISM * gains[split] <= costs[freed]:
            break
        used.add(split)
        near[freed] = far[freed] = partners[freed]
        far[split] = freed
    return np.where(beyond, far[labels], near[labels]).astype(np.int32)


@kernel()
def _far_sides(samples: np.ndarray, labels: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Whether each sample is on the same side of its word as the word's farthest sample."""
    errors, farthest = _errors(samples, labels, words), np.full(len(words), -1)
    for i, label in enumerate(labels):
        if farthest[label] < 0 or errors[i] > errors[farthest[label]]:
            farthest[label] = i
    beyond = np.empty(len(samples), np.bool_)
    for i, pole in enumerate(farthest[labels]):
        beyond[i] = squared_distance(samples[i], samples[pole]) < errors[i] + errors[pole]
    return beyond


@kernel()
def _merge_costs(words: np.ndarray, counts: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The distortion added by merging word `a` with each of `others[a]`."""
    costs = np.empty(others.shape)
    for (a, column), b in np.ndenumerate(others):
        weight = counts[a] * counts[b] / (counts[a] + counts[b])
        costs[a, column] = weight * squared_distance(words[a], words[b])
    return costs


def _neighbours(words: np.ndarray) -> np.ndarray:
    count = min(_NEIGHBOURS + 1, len(words))
    return np.concatenate([_lowest(block, count) for block in Codebook(words).scores(words)])


@kernel()
def _lowest(scores: np.ndarray, count: int) -> np.ndarray:
    """The columns of the `count` lowest scores in each row."""
    columns = np.zeros((len(scores), count), np.int32)
    for r in range(len(scores)):
        kept = np.full(count, np.inf, np.float32)
        for column in range(scores.shape[1]):
            score, place = scores[r, column], count - 1
            if score < kept[place]:
                while place and score < kept[place - 1]:
                    kept[place], columns[r, place] = kept[place - 1], columns[r, place - 1]
                    place -= 1
                kept[place], columns[r, place] = score, column
    return columns


@kernel()
def _means(samples: np.ndarray, labels: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    sums, counts = np.zeros((size, samples.shape[1])), np.zeros(size, np.int64)
    for i, label in enumerate(labels):
        counts[label] += 1
        for d in range(samples.shape[1]):
            sums[label, d] += samples[i, d]
    return (sums / np.maximum(counts, 1).reshape(-1, 1)).astype(np.float32), counts


@kernel()
def _errors(samples: np.ndarray, labels: np.ndarray, words: np.ndarray) -> np.ndarray:
    errors = np.empty(len(samples))
    for i, label in enumerate(labels):
        errors[i] = squared_distance(samples[i], words[label])
    return errors


@kernel(_nrt=False)
def _move(
    samples: np.ndarray,
    labels: np.ndarray,
    words: np.ndarray,
    counts: np.ndarray,
    neighbours: np.ndarray,
) -> None:
    """Move each sample to the neighbour that lowers the distortion most. No word is emptied."""
    for i in range(len(samples)):
        row, old = samples[i], labels[i]
        if counts[old] == 1:
            continue
        new, least = old, squared_distance(row, words[old]) * counts[old] / (counts[old] - 1)
        for word in neighbours[old]:
            cost = squared_distance(row, words[word]) * counts[word] / (counts[word] + 1)
            if cost < least and word != old:
                new, least = word, cost
        if new != old:
            labels[i] = new
            for word, change in ((old, -1), (new, 1)):
                counts[word] += change
                rate = np.float32(change / counts[word])
                for d in range(len(row)):
                    words[word, d] += rate * (row[d] - words[word, d])
