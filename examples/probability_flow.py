"""Turns noise into points of the swiss roll, by the probability flow of its exact score.

conejet generate examples/swiss_roll.toml --python -o swiss_roll && pip install ./swiss_roll
"""

from itertools import pairwise

import numpy as np
import swiss_roll

sigmas = np.geomspace(100, 0.01, 41)
y = np.array([2.0, 10.5, 0.2]) + sigmas[0] * np.random.default_rng(0).standard_normal((500, 3))
for sigma, following in pairwise(sigmas):
    # Heun's method on dy/dσ = −σ ∇log p.
    step, velocity = following - sigma, swiss_roll.velocity(y, sigma)
    y = y + step * (velocity + swiss_roll.velocity(y + step * velocity, following)) / 2

x = swiss_roll.denoiser(y, sigmas[-1])
t = np.hypot(x[:, 0], x[:, 2])
print(f"mean of t: {t.mean():.2f}, against {3 * np.pi:.2f} on the roll")
print(
    f"largest distance from the roll: {np.hypot(x[:, 0] - t * np.cos(t), x[:, 2] - t * np.sin(t)).max():.0e}"
)
