"""The usual ground truth for a score: a softmax over independent samples of the data."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def score_and_hessian(samples: Array, y: Array, sigma: float) -> tuple[Array, Array]:
    """The score and the log-Hessian at `y` of the samples, one in each row, blurred by `sigma`."""
    z = (samples - y) / sigma
    exponents = -0.5 * np.einsum("ij,ij->i", z, z)
    weights = np.exp(exponents - exponents.max())
    weights /= weights.sum()
    mean = weights @ z
    covariance = (z.T * weights) @ z - np.outer(mean, mean)
    return mean / sigma, (covariance - np.eye(len(y))) / sigma**2
