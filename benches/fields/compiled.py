"""Generating an example's crate, and running its `evaluate` through `driver.rs`."""

import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

ROOT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
WORK = TARGET / "fields"

MANIFEST = """\
[package]
name = "driver"
edition = "2024"

[[bin]]
name = "driver_{name}"
path = {main}

[dependencies]
subject = {{ package = "{name}", path = "../{name}", default-features = false, features = ["evaluate"] }}

[profile.dev]
debug = false
incremental = false

[workspace]
"""


def conejet(*arguments: str | Path, check: bool = True) -> None:
    """Runs the binary that `cargo build` makes."""
    subprocess.run([TARGET / "debug" / "conejet", *arguments], check=check, cwd=ROOT, stderr=subprocess.PIPE)


def sample(name: str, count: int, sigma: float, seed: int) -> Array:
    """Points from an example, blurred by `sigma`."""
    path = WORK / "sample.npy"
    options = ["-n", str(count), "--sigma", str(sigma), "--seed", str(seed)]
    conejet("sample", f"examples/{name}.toml", *options, "-o", path)
    return np.asarray(np.load(path))


@dataclass
class Result:
    """Seconds for a point, and the fields at each."""

    batch_time: float
    single_time: float
    log_density: Array
    score: Array
    hessian: Array
    score_dot: Array
    error_estimate: Array
    used_quadrature: Array


class Compiled:
    """The crate of one example."""

    def __init__(self, name: str, profile: str = "release") -> None:
        conejet(
            "generate", f"examples/{name}.toml", "--order", "0", "--no-check", "--force", "-o", WORK / name
        )
        manifest = WORK / "driver" / "Cargo.toml"
        manifest.parent.mkdir(exist_ok=True)
        main = json.dumps(str(Path(__file__).with_name("driver.rs")), ensure_ascii=False)
        manifest.write_text(MANIFEST.format(name=name, main=main), encoding="utf-8")
        start = time.perf_counter()
        command = ["cargo", "build", "--quiet", "--profile", profile, "--target-dir", str(WORK / "target")]
        subprocess.run(command, check=True, cwd=manifest.parent)
        self.build_time = time.perf_counter() - start
        self.program = WORK / "target" / ("debug" if profile == "dev" else profile) / f"driver_{name}"

    def evaluate(self, y: Array, sigma: Array | float, repeats: int = 0) -> Result:
        """The fields at each row of `y`, timed `repeats` times."""
        count, d = y.shape
        rows = np.column_stack([y, np.broadcast_to(sigma, count)])
        run = subprocess.run(
            [self.program, str(repeats)], input=rows.tobytes(), check=True, stdout=subprocess.PIPE
        )
        numbers = np.frombuffer(run.stdout)
        log, score, hessian, score_dot, last = np.hsplit(
            numbers[2:].reshape(count, -1), np.cumsum([1, d, d * d, d])
        )
        matrices = hessian.reshape(count, d, d)
        return Result(numbers[0], numbers[1], log[:, 0], score, matrices, score_dot, last[:, 0], last[:, 1])
