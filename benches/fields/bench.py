"""Times a compiled crate's `evaluate` against a NumPy softmax over 100,000 samples, on one thread.

Run `cargo build && OMP_NUM_THREADS=1 python -m benches.fields.bench [EXAMPLE...]` in the project's root.
Errors are the RMS of those in the scaled score and Hessian, against quadrature with a tolerance of 1e-7.
"""

import sys
import time

import numpy as np

from benches.fields.compiled import WORK, Array, Compiled, conejet, sample
from benches.peers.softmax import score_and_hessian

EXAMPLES = ["swiss_roll", "disk", "torus", "moons"]
POINTS = 100_000
SAMPLES = 100_000
#: The softmax is timed, and both are judged, on the first few points.
JUDGED = 300


def truth(name: str, y: Array, sigma: float) -> Array:
    """Rows of the score and the Hessian."""
    np.save(WORK / "in.npy", y)
    options = ["--sigma", str(sigma), "--method", "quadrature", "--tolerance", "1e-7", "--fields", "score,hessian"]
    conejet("eval", f"examples/{name}.toml", "--points", WORK / "in.npy", *options, "-o", WORK / "out.npy")
    return np.asarray(np.load(WORK / "out.npy")[:, :-2])


def rms_error(score: Array, hessian: Array, want: Array, sigma: float) -> float:
    d = score.shape[1]
    errors = [sigma * (score - want[:, :d]), sigma**2 * (hessian.reshape(-1, d * d) - want[:, d:])]
    return float(np.sqrt(np.mean(np.sum(np.hstack(errors) ** 2, axis=1))))


def compare(name: str, crate: Compiled, sigma: float) -> str:
    y = sample(name, POINTS, sigma, seed=1)
    # Column-major samples are the faster layout for NumPy.
    samples = np.asfortranarray(sample(name, SAMPLES, 0, seed=2))
    ours = crate.evaluate(y, sigma, repeats=5)
    start = time.perf_counter()
    theirs = [score_and_hessian(samples, point, sigma) for point in y[:JUDGED]]
    their_time = (time.perf_counter() - start) / JUDGED
    want = truth(name, y[:JUDGED], sigma)
    our_error = rms_error(ours.score[:JUDGED], ours.hessian[:JUDGED], want, sigma)
    their_error = rms_error(np.array([x[0] for x in theirs]), np.array([x[1] for x in theirs]), want, sigma)
    cells = [
        name,
        f"{sigma:g}",
        f"{ours.batch_time * 1e9:.0f}",
        f"{ours.single_time * 1e9:.0f}",
        f"{ours.used_quadrature.mean():.2%}",
        f"{their_time * 1e3:.2f}",
        f"{their_time / ours.batch_time:.0f}",
        f"{our_error:.0e}",
        f"{their_error:.0e}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    print("| Example | σ | Batch, ns | Single, ns | By quadrature | Softmax, ms | Ratio | Error | Softmax's error |")
    print("|---" * 9 + "|")
    for name in sys.argv[1:] or EXAMPLES:
        crate = Compiled(name)
        print(f"built {name} in {crate.build_time:.1f} s", file=sys.stderr)
        for sigma in (0.01, 0.001):
            print(compare(name, crate, sigma), flush=True)


if __name__ == "__main__":
    main()
