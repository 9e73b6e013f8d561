"""No expansion: a local Gauss rule, unrolled into a C batch loop and timed.

In whitened coordinates the integrand is a Gaussian times a slowly varying factor. Free axes
take Gauss-Hermite nodes. Face axes take the Gauss rule of the normal law truncated at -a,
whose nodes and weights are fitted once as polynomials in a on [-REACH, REACH].
"""

import argparse
import json
import math
import time
from functools import reduce
from itertools import product
from pathlib import Path

import numpy as np
from numpy.polynomial import chebyshev, hermite_e, legendre

import emit
import kernel
import truth
from geometry import Geometry
from spec import Stratum, load
from tape import Expr, Program, Tape

REACH, DEGREE = 3.0, 14


def half_line_rule(a: float, n: int) -> np.ndarray:
    """Nodes, then log weights, for exp(-(z - a)^2 / 2) on z >= 0 (Stieltjes, Golub-Welsch)."""
    t, w = legendre.leggauss(60)
    z = (t + 1) * (a + 10) / 2
    w = w * (a + 10) / 2 * np.exp(-((z - a) ** 2) / 2)
    basis, _ = np.linalg.qr(np.sqrt(w)[:, None] * np.vander(z - max(a, 0), n, increasing=True))
    nodes, vectors = np.linalg.eigh(basis.T @ (z[:, None] * basis))
    return np.r_[nodes, np.log(w.sum() * vectors[0] ** 2)]


def axis_rule(tape: Tape, n: int, a: Expr | None) -> list[tuple[Expr, Expr]]:
    """Pairs (node, log of its weight against dz)."""
    if a is None:
        return [(float(z), float(np.log(w) + z * z / 2)) for z, w in zip(*hermite_e.hermegauss(n))]
    grid = chebyshev.chebpts1(2 * DEGREE)
    fits = chebyshev.chebfit(grid, [half_line_rule(REACH * t, n) for t in grid], DEGREE)
    powers = [chebyshev.cheb2poly(fit) / REACH ** np.arange(DEGREE + 1) for fit in fits.T]
    values = [reduce(lambda acc, c: tape.sum([acc * a, float(c)]), p[::-1], 0) for p in powers]
    return [(z, tape.sum([w, tape.sum([z, -a]) ** 2 / 2])) for z, w in zip(values[:n], values[n:])]


def shifted(tape: Tape, u: Expr, terms: list[Expr]) -> dict[Expr, Expr]:
    """u = sum(terms), with sin u and cos u by angle addition so that nodes share their calls."""
    sin, cos = tape.cas.sin, tape.cas.cos
    s, c = 0, 1
    for t in terms:
        s, c = tape.sum([s * cos(t), c * sin(t)]), tape.sum([c * cos(t), -s * sin(t)])
    return {u: tape.sum(terms), sin(u): s, cos(u): c}


def build(stratum: Stratum, counts: tuple[int, ...]) -> Program:
    tape, (d, m, s) = Tape("symengine"), stratum.dims
    cas, geometry = tape.cas, Geometry(stratum, tape)
    sigma = cas.Symbol("sigma")
    inverse = tape.bind(1 / sigma)
    b = [cas.Symbol(f"a{i}") if i >= s else 0 for i in range(d)]
    y = [
        tape.sum([e.subs(geometry.faces), sigma * tape.sum(q * x for q, x in zip(row, b))])
        for e, row in zip(geometry.chart, geometry.Q)
    ]
    volume = cas.Abs(geometry.jacobian) ** geometry.power if stratum.volume else 1
    amplitude = cas.sympify(stratum.density) * volume
    steps = [[tape.bind(sigma * c) for c in row] for row in geometry.M]
    pairs = ((i, j) for i in range(d) for j in range(i, d))
    sums: dict[tuple[int, ...], Expr] = dict.fromkeys([(), *product(range(d)), *pairs], 0)
    for node in product(*(axis_rule(tape, n, b[j] if j >= s else None) for j, n in enumerate(counts))):
        at: dict[Expr, Expr] = {}
        for u, row in zip(geometry.coords, steps):
            at |= shifted(
                tape,
                u,
                [u.subs(geometry.faces), *(c * z for c, (z, _) in zip(row, node) if c != 0 and z != 0)],
            )
        r = [tape.sum([e.xreplace(at), -x]) for e, x in zip(geometry.chart, y)]
        phase = tape.sum([*(w for _, w in node), tape.bind(-(inverse**2) / 2) * tape.sum(x * x for x in r)])
        weight = tape.bind(amplitude.xreplace(at) * cas.exp(phase))
        for k, total in sums.items():
            term = tape.bind(weight * r[k[0]]) * math.prod(r[i] for i in k[1:]) if k else weight
            sums[k] = tape.sum([total, term])
    mass = sums.pop(())
    mean = {k: tape.bind(total / mass) for k, total in sums.items()}
    scale = math.prod(geometry.K[i][i] for i in range(m)) * inverse ** (d - m) / (2 * math.pi) ** (d / 2)
    hessian = [
        (mean[i, j] - mean[i,] * mean[j,]) * inverse**4 - int(i == j) * inverse**2
        for i in range(d)
        for j in range(i, d)
    ]
    outputs = [cas.log(mass * scale), *(mean[i,] * inverse**2 for i in range(d)), *hessian]
    return tape.program(outputs, as_named=math.prod(counts) > 100)  # measured: depth first suits small rules


def tune(stratum: Stratum, want: np.ndarray, tolerance: float) -> tuple[int, ...]:
    """Raise all node counts until the tolerance is met, then lower each as far as it goes."""
    d, m, _ = stratum.dims
    values = dict(zip(stratum.inputs, stratum.sample(kernel.BATCH)[:, : truth.POINTS]))
    values |= {str(p): v for p, v in stratum.params.items()}

    def passes(counts: tuple[int, ...]) -> bool:
        return truth.error(np.array(kernel.interpret(build(stratum, counts), values)), want, d) <= tolerance

    counts = next((c for c in ((n,) * m for n in range(2, 11)) if passes(c)), None)
    if counts is None:
        raise ValueError("no rule of at most 10 nodes per axis meets the tolerance")
    for j in range(m):
        while counts[j] > 2 and passes(fewer := (*counts[:j], counts[j] - 1, *counts[j + 1 :])):
            counts = fewer
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spec", type=Path)
    parser.add_argument("--stratum", default="interior")
    parser.add_argument("--tolerance", type=float, default=1e-6)
    args = parser.parse_args()
    stratum = load(args.spec, args.stratum)
    want = truth.exact(stratum)
    counts = tune(stratum, want, args.tolerance)
    start = time.process_time()
    program = build(stratum, counts)
    code = emit.source(program, stratum)
    report = {
        "nodes": counts,
        "derive_s": round(time.process_time() - start, 3),
        "ops": emit.operations(program, stratum),
    }
    timings, values = kernel.measure(code, stratum, "fast")
    print(json.dumps(report | timings | {"error": truth.error(values, want, stratum.dims[0])}))


if __name__ == "__main__":
    main()
