"""Writes high_order.json: coefficients of high order, by quadrature in hundreds of digits.

The rescaled integral is summed with one Gauss rule at order + 1 values of sigma near 1e-20, and a
polynomial in sigma is fitted. Run it with mpmath installed; it takes about a minute.
"""

import itertools
import json
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import mpmath as mp  # type: ignore[import-untyped]

HERE = Path(__file__).parent
ROTATIONS = """
[support]
chart = [
  "cos(a)*cos(b)*cos(c) - sin(a)*sin(c)", "-cos(a)*cos(b)*sin(c) - sin(a)*cos(c)", "cos(a)*sin(b)",
  "sin(a)*cos(b)*cos(c) + cos(a)*sin(c)", "-sin(a)*cos(b)*sin(c) + cos(a)*cos(c)", "sin(a)*sin(b)",
  "-sin(b)*cos(c)", "sin(b)*sin(c)", "cos(b)",
]
density = "exp((x1 + x5 + x9)/2)"
[coordinates]
a = [0, "2*pi"]
b = [0, "pi"]
c = [0, "2*pi"]
"""
CURVE = """
[support]
chart = ["cos(t)", "sin(t) + t/4", "t/2 + t^2/8"]
density = "2 + sin(t) + x3"
[coordinates]
t = [0, 2]
"""


def example(name: str) -> str:
    return (HERE / f"../../examples/{name}.toml").read_text()


def gauss(points: int, centre: Any | None) -> list[tuple[Any, Any]]:
    """A rule for dv, exact on polynomials times a unit Gaussian: on the line, or on v >= 0 about `centre`."""
    mean = centre or 0
    moments = [mp.mpf(1), 0] if centre is None else [mp.ncdf(mean), mean * mp.ncdf(mean) + mp.npdf(mean)]
    for p in range(1, 2 * points):
        moments.append(mean * moments[p] + p * moments[p - 1])
    hankel = mp.matrix([[moments[i + j] for j in range(points)] for i in range(points)])
    lower = mp.lu_solve(hankel, [-moments[points + i] for i in range(points)])
    nodes = mp.polyroots([1, *list(lower)[::-1]], maxsteps=500, extraprec=500)
    weights = mp.lu_solve(mp.matrix([[v**p for v in nodes] for p in range(points)]), moments[:points])
    return [(v, weight / mp.npdf(v - mean)) for v, weight in zip(nodes, weights, strict=True)]


def jacobian(chart: Callable[[Any], Any], u: Any) -> Any:
    """Central differences. Their error is smooth in u, so the fit does not amplify it."""
    steps = mp.eye(len(u)) * mp.mpf("1e-20")
    return mp.matrix(
        [list((chart(u + steps[:, i]) - chart(u - steps[:, i])) * 5e19) for i in range(len(u))]
    ).T


def case(text: str, stratum: str, point: list[float], lean: list[float], order: int) -> dict[str, Any]:
    """At `point`, on at most one face, for the part of `lean` that is not along the stratum."""
    mp.mp.dps = 21 * order + 80
    spec = tomllib.loads(text)
    names, support = list(spec["coordinates"]), spec["support"]
    known = vars(mp) | {name: mp.mpf(value) for name, value in spec.get("parameters", {}).items()}
    *position, density = [
        compile(e.replace("^", "**"), "", "eval") for e in [*support["chart"], support["density"]]
    ]

    def chart(u: Any) -> Any:
        return mp.matrix([eval(x, known, dict(zip(names, u, strict=True))) for x in position])

    # The coordinates in the order of the frame, with the one that is held last, and pointing inward.
    held = [i for i, name in enumerate(names) if stratum in (f"{name}_min", f"{name}_max")]
    free = [i for i in range(len(names)) if i not in held]
    axes = mp.zeros(len(names))
    for column, i in enumerate(free + held):
        axes[i, column] = -1 if stratum == f"{names[i]}_max" else 1
    base = mp.matrix(point)
    tangents = jacobian(chart, base) * axes
    steps = axes * mp.cholesky(tangents.T * tangents).T ** -1
    frame, x, offset = jacobian(chart, base) * steps, chart(base), mp.matrix(lean)
    for i in range(len(free)):
        offset -= frame[:, i] * mp.fdot(frame[:, i], offset)
    points = (3 * order + 3) // 2 + 1
    rules = [gauss(points, None)] * len(free) + [
        gauss(points, mp.fdot(frame[:, len(free)], offset)) for _ in held
    ]

    def fields(sigma: Any) -> list[Any]:
        mass = square = first = second = third = 0
        for nodes in itertools.product(*rules):
            u = base + steps * mp.matrix([v for v, _ in nodes]) * sigma
            at, derivative = chart(u), jacobian(chart, u) * steps
            values = dict(zip(names, u, strict=True)) | {f"x{i + 1}": value for i, value in enumerate(at)}
            z = (at - x) / sigma - offset
            length = mp.fdot(z, z)
            weight = mp.fprod(w for _, w in nodes) * mp.sqrt(mp.det(derivative.T * derivative))
            weight *= eval(density, known, values) * mp.exp(-length / 2)
            mass, square, first = mass + weight, square + weight * length, first + z * weight
            second, third = second + z * z.T * weight, third + z * (weight * length)
        mean: Any = first / mass
        hessian = second / mass - mean * mean.T - mp.eye(len(x))
        return [mass, mp.log(mass), *mean, *hessian, *(third / mass - mean * (square / mass + 2))]

    unit = mp.mpf("1e-20")
    fit = mp.matrix([[k**n for n in range(order + 1)] for k in range(1, order + 2)]) ** -1
    terms = fit * mp.matrix([fields(k * unit) for k in range(1, order + 2)])
    return {
        "spec": text,
        "stratum": stratum,
        "at": [point[i] for i in free],
        "offset": [float(w) for w in offset],
        "terms": [[float(value / unit**n) for value in terms[n, :]] for n in range(order + 1)],
    }


CASES = [
    case(CURVE, "t_min", [0.0], [0.7, -0.9, 0.4], 12),
    case(example("solid_ellipse"), "r_max", [1.0, 0.7], [0.6, 0.5], 8),
    case(example("solid_ellipsoid"), "r_max", [1.0, 1.1, 0.6], [-0.5, -0.4, -0.3], 6),
    case(ROTATIONS, "interior", [0.4, 1.2, 2.1], [0.3, -0.5, 0.2, 0.6, 0.1, -0.4, 0.5, 0.2, -0.3], 4),
]
(HERE / "high_order.json").write_text("[\n" + ",\n".join(map(json.dumps, CASES)) + "\n]\n")
