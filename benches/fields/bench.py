"""Times a compiled crate's `evaluate` against a NumPy softmax over 100,000 samples, on one thread.

Run `cargo build && OMP_NUM_THREADS=1 python -m benches.fields.bench [EXAMPLE...]` in the project's root.
Errors are the RMS of those in the scaled score and Hessian, against `conejet eval --method quadrature`.
"""

import sys
import timeit

import numpy as np
from benches.fields.compiled import WORK, Array, Compiled, conejet, sample
from benches.peers.softmax import score_and_hessian

EXAMPLES = ["swiss_roll", "disk", "torus", "moons"]
POINTS = 100_000
SAMPLES = 100_000
#: The softmax is timed, and both are judged, on the first few points.
TIMED = 50
JUDGED = 300
#: Quadrature is timed on fewer points, and on solids too.
SOLIDS = ["ball", "tetrahedron"]
LARGER = [0.01, 0.03, 0.1, 0.3, 1.0, 10.0]
SWEPT = 2000


def truth(name: str, y: Array, sigma: float) -> Array:
    """Rows of the score and the Hessian."""
    (WORK / "out.npy").unlink(missing_ok=True)
    np.save(WORK / "in.npy", y)
    options = ["--sigma", str(sigma), "--method", "quadrature", "--fields", "score,hessian"]
    # A miss is relative to a Hessian of order 1, and so is far below the errors that are measured here.
    conejet(
        "eval",
        f"examples/{name}.toml",
        "--points",
        WORK / "in.npy",
        *options,
        "-o",
        WORK / "out.npy",
        check=False,
    )
    return np.asarray(np.load(WORK / "out.npy")[:, :-2])


def rms_error(score: Array, hessian: Array, want: Array, sigma: float) -> float:
    d = score.shape[1]
    errors = [sigma * (score - want[:, :d]), sigma**2 * (hessian.reshape(-1, d * d) - want[:, d:])]
    return float(np.sqrt(np.mean(np.sum(np.hstack(errors) ** 2, axis=1))))


def time_softmax(samples: Array, y: Array, sigma: float) -> float:
    """The best of three mean times for a point."""
    times = timeit.repeat(
        lambda: [score_and_hessian(samples, point, sigma) for point in y], number=1, repeat=3
    )
    return min(times) / len(y)


def compare(name: str, crate: Compiled, sigma: float) -> str:
    y, samples = sample(name, POINTS, sigma, seed=1), sample(name, SAMPLES, 0, seed=2)
    ours = crate.evaluate(y, sigma, repeats=5)
    # Samples come in rows, but NumPy is faster if they are stored by columns.
    their_times = [time_softmax(layout, y[:TIMED], sigma) for layout in (samples, np.asfortranarray(samples))]
    theirs = [score_and_hessian(samples, point, sigma) for point in y[:JUDGED]]
    want = truth(name, y[:JUDGED], sigma)
    our_error = rms_error(ours.score[:JUDGED], ours.hessian[:JUDGED], want, sigma)
    their_error = rms_error(np.array([x[0] for x in theirs]), np.array([x[1] for x in theirs]), want, sigma)
    cells = [
        name,
        f"{sigma:g}",
        f"{ours.batch_time * 1e9:.0f}",
        f"{ours.single_time * 1e9:.0f}",
        f"{ours.used_quadrature.mean():.2%}",
        *(f"{time * 1e3:.2f} ms, {time / ours.batch_time:.0f}×" for time in their_times),
        f"{our_error:.0e}",
        f"{their_error:.0e}",
    ]
    return f"| {' | '.join(cells)} |"


def sweep(name: str, crate: Compiled) -> str:
    """Microseconds for a point of a batch at each larger σ, and the share that needed quadrature."""
    results = [crate.evaluate(sample(name, SWEPT, sigma, seed=1), sigma, repeats=1) for sigma in LARGER]
    cells = [f"{x.batch_time * 1e6:.3g} ({x.used_quadrature.mean():.0%})" for x in results]
    return f"| {' | '.join([name, *cells])} |"


def header(*titles: str) -> None:
    print(f"\n| {' | '.join(titles)} |\n{'|---' * len(titles)}|")


def main() -> None:
    crates = {name: Compiled(name) for name in sys.argv[1:] or EXAMPLES + SOLIDS}
    for name, crate in crates.items():
        print(f"built {name} in {crate.build_time:.1f} s", file=sys.stderr)
    times = ["Batch, ns", "Single, ns", "By quadrature", "By rows", "By columns"]
    header("Example", "σ", *times, "Error", "Softmax's error")
    for name in (name for name in crates if name not in SOLIDS):
        for sigma in (0.01, 0.001):
            print(compare(name, crates[name], sigma), flush=True)
    header("Example", *(f"σ = {sigma:g}" for sigma in LARGER))
    for name, crate in crates.items():
        print(sweep(name, crate), flush=True)


if __name__ == "__main__":
    main()
