"""Identities of the posterior, on samples from scikit-learn's own generators."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pytest
from benches.fields.compiled import WORK, Array, conejet
from sklearn import datasets

COUNT = 20_000
#: For each example, its generator and the dimension of its support.
GENERATORS: dict[str, tuple[Callable[..., tuple[Array, Array]], int]] = {
    "swiss_roll": (datasets.make_swiss_roll, 2),
    "s_curve": (datasets.make_s_curve, 2),
    "moons": (datasets.make_moons, 1),
    "circles": (datasets.make_circles, 1),
}


@cache
def observed(name: str, sigma: float) -> tuple[Array, Array, Array, Array, Array]:
    """X and y, and then the score and the traces of the Hessian and of the covariance."""
    # Noise is drawn last, so the same seed without it gives the clean points.
    x, y = (GENERATORS[name][0](COUNT, noise=noise, random_state=0)[0] for noise in (0.0, sigma))
    WORK.mkdir(parents=True, exist_ok=True)
    np.save(WORK / "y.npy", y)
    options = ["--sigma", str(sigma), "--fields", "score,hessian,covariance", "-o", str(WORK / "fields.npy")]
    conejet("eval", f"examples/{name}.toml", "--points", WORK / "y.npy", *options)
    d = y.shape[1]
    score, hessian, covariance, _ = np.hsplit(np.load(WORK / "fields.npy"), np.cumsum([d, d * d, d * d]))
    return x, y, score, hessian[:, :: d + 1].sum(axis=1), covariance[:, :: d + 1].sum(axis=1)


def is_centred(values: Array) -> bool:
    """Whether each mean is within four standard errors of zero."""
    return bool(np.all(np.abs(values.mean(axis=0)) < 4 * values.std(axis=0) / np.sqrt(len(values))))


@pytest.mark.parametrize("name", GENERATORS)
@pytest.mark.parametrize("sigma", [0.01, 0.2])
def test_the_residual_is_centred_and_stein_holds(name: str, sigma: float) -> None:
    x, y, score, laplacian, _ = observed(name, sigma)
    assert is_centred(x - (y + sigma**2 * score))
    assert is_centred(laplacian + (score**2).sum(axis=1))


@pytest.mark.parametrize("name", ["swiss_roll", "moons"])
def test_the_residual_has_the_dimension_of_the_support(name: str) -> None:
    sigma, dimension = 0.01, GENERATORS[name][1]
    x, y, score, _, variance = observed(name, sigma)

    def verdicts(score: Array) -> list[bool]:
        residual = ((x - y - sigma**2 * score) ** 2).sum(axis=1) / sigma**2
        return [is_centred(residual - variance / sigma**2), bool(abs(residual.mean() / dimension - 1) < 0.05)]

    assert verdicts(score) == [True, True]
    assert verdicts(0 * score) == [False, False]
