"""What the Python package adds to the Rust batch call, and how `eval --points` scales.

Run it as `bench.py` is run, with `RAYON_NUM_THREADS=1` and the swiss roll's package installed.
"""

import timeit
from functools import partial

import numpy as np
import swiss_roll
from benches.fields.compiled import WORK, Compiled, conejet, sample

SIGMA = 0.01


def main() -> None:
    crate, y = Compiled("swiss_roll"), sample("swiss_roll", 1_000_000, SIGMA, seed=1)
    fields = ["log_density", "score", "hessian", "score_dot", "denoiser"]
    rust = crate.evaluate(y, SIGMA, repeats=5).batch_time * len(y)
    python = min(timeit.repeat(lambda: swiss_roll.evaluate(y, SIGMA, fields=fields), number=1, repeat=5))
    print(f"a million points: Rust {rust:.3f} s, Python {python:.3f} s, ratio {python / rust:.2f}")
    for count in (100_000, 1_000_000):
        np.savetxt(WORK / "in.csv", y[:count], delimiter=",")
        files = ["--points", str(WORK / "in.csv"), "-o", str(WORK / "out.csv")]
        run = partial(conejet, "eval", "examples/swiss_roll.toml", "--sigma", str(SIGMA), *files)
        print(f"eval --points on {count} rows: {min(timeit.repeat(run, number=1, repeat=2)):.2f} s")


if __name__ == "__main__":
    main()
