"""Fits weights to named signals: for a choice among several things, or for a yes or no."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

Array = NDArray[Any]
Choice = tuple[Mapping[str, Array], Sequence[bool]]  # The signals of each thing, and which of the things are right.

RIDGE = 0.5
SHRINKAGE = 0.03  # Of the mean variance, added to each.
RARE = 8  # A signal that fewer cases have gets no weight.


def fit_choice(choices: Sequence[Choice], names: Sequence[str]) -> dict[str, float]:
    """A softmax regression, in which any of the right things will do."""
    telling = [(signals, right) for signals, right in choices if any(right) and not all(right)]
    rows = np.concatenate([np.array([signals[name] for name in names], float).T for signals, _ in telling])
    rights = np.concatenate([right for _, right in telling])
    owners = np.repeat(np.arange(len(telling)), [len(right) for _, right in telling])

    def loss(weights: Array) -> tuple[float, Array]:
        odds = np.exp((rows @ weights).clip(-300, 300))
        total, of_right = np.bincount(owners, odds), np.bincount(owners, odds * rights)
        return np.log(total / of_right).sum(), (odds / total[owners] - odds * rights / of_right[owners]) @ rows

    return dict(zip(names, _minimum(loss, len(names)), strict=True))


def fit_test(
    yes: Sequence[Mapping[str, float]], no: Sequence[Mapping[str, float]], false_alarms: float, ridge: float = RIDGE
) -> dict[str, float]:
    """A logistic regression, with the bar that only a share `false_alarms` of `no` passes."""
    names = sorted(
        name for name, count in Counter(name for each in (*yes, *no) for name in each).items() if count >= RARE
    )
    rows = np.array([[each.get(name, 0) for name in names] + [10] for each in (*yes, *no)], float)
    truth = np.arange(len(rows)) < len(yes)

    def loss(weights: Array) -> tuple[float, Array]:
        logits = rows @ weights
        return np.logaddexp(0, np.where(truth, -logits, logits)).sum(), (expit(logits) - truth) @ rows

    weights = _minimum(loss, rows.shape[1], ridge)[:-1]
    bar = np.quantile(rows[~truth, :-1] @ weights, 1 - false_alarms)
    return dict(zip(names, weights, strict=True)) | {"bar": round(float(bar), 3)}


def fit_direction(yes: Array, no: Array) -> list[float]:
    """Fisher's discriminant of two sets of vectors, in standard deviations of `no`."""
    spread = np.cov(no.T)
    direction = np.linalg.solve(
        spread + SHRINKAGE * spread.diagonal().mean() * np.eye(len(spread)), yes.mean(0) - no.mean(0)
    )
    return [round(float(each), 3) for each in direction / (no @ direction).std()]


def _minimum(loss: Callable[[Array], tuple[float, Array]], count: int, ridge: float = RIDGE) -> list[float]:
    def held_back(weights: Array) -> tuple[float, Array]:
        value, gradient = loss(weights)
        return value + ridge * float(weights @ weights) / 2, gradient + ridge * weights

    return [round(float(each), 2) for each in minimize(held_back, np.zeros(count), jac=True, method="L-BFGS-B").x]
