"""Print the near-minimax coefficients in src/runtime/elementary.rs and half_line.rs."""

from collections.abc import Callable
from typing import Any

import mpmath as mp

mp.mp.dps = 250
Real = Any  # mpmath's numbers are untyped


def fit(name: str, f: Callable[[Real], Real], points: list[Real], top: int, bottom: int = 0) -> None:
    """Minimise the relative error of P/Q, Q(0) = 1, by Lawson's reweighted least squares."""
    values = [f(x) for x in points]
    weights, denominators = [mp.mpf(1)] * len(points), [mp.mpf(1)] * len(points)
    for step in range(25):
        scales = [mp.sqrt(w) / (v * q) for w, v, q in zip(weights, values, denominators)]
        rows = mp.matrix(
            [
                [s * x**i for i in range(top + 1)] + [-s * v * x**i for i in range(1, bottom + 1)]
                for x, v, s in zip(points, values, scales)
            ]
        )
        solution = list(mp.lu_solve(rows, mp.matrix([s * v for s, v in zip(scales, values)])))
        p, q = solution[: top + 1], [mp.mpf(1), *solution[top + 1 :]]
        denominators = [mp.polyval(q[::-1], x) for x in points]
        errors = [abs(mp.polyval(p[::-1], x) / (d * v) - 1) for x, d, v in zip(points, denominators, values)]
        if step > 4:
            weights = [w * e / max(errors) for w, e in zip(weights, errors)]
    print(f"{name}: relative error {mp.nstr(max(errors), 2)}")
    print([float(c) for c in p], [float(c) for c in q], sep="\n")


def nodes(low: Real, high: Real, count: int = 80) -> list[Real]:
    return [low + (high - low) * mp.sin(mp.pi * (i + 0.5) / (2 * count)) ** 2 for i in range(count)]


def main() -> None:
    def odd(f: Callable[[Real], Real]) -> Callable[[Real], Real]:
        return lambda z: (f(mp.sqrt(z)) / mp.sqrt(z) - 1) / z

    half, quarter = mp.log(2) / 2, (mp.pi / 4) ** 2
    fit("(exp r - 1)/r", lambda r: mp.expm1(r) / r, nodes(-half, half), 10)
    fit("(sin r - r)/r^3", odd(mp.sin), nodes(0, quarter), 5)
    fit("(cos r - 1)/r^2", lambda z: (mp.cos(mp.sqrt(z)) - 1) / z, nodes(0, quarter), 6)
    fit("2(atanh s - s)/s^3", lambda z: 2 * odd(mp.atanh)(z), nodes(0, 0.02944), 6)
    fit("(atan s - s)/s^3", odd(mp.atan), nodes(0, mp.tan(mp.pi / 8) ** 2), 10)
    fit("Mills ratio", lambda x: mp.ncdf(-x) / mp.npdf(x), [4 * t / (1 - t) for t in nodes(0, 1)], 9, 10)


if __name__ == "__main__":
    main()
