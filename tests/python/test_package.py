"""The installed package of `examples/swiss_roll.toml`."""

import multiprocessing
import pickle
import runpy
import threading
import time
from pathlib import Path

import numpy as np
import pytest
import swiss_roll
from numpy.typing import ArrayLike

T = 8.0
X = np.array([T * np.cos(T), 10.0, T * np.sin(T)])


def test_points_and_widths_broadcast() -> None:
    y, sigma = X + np.linspace(-0.1, 0.1, 12).reshape(4, 1, 3), np.array([0.01, 0.5])
    fields = swiss_roll.evaluate(y, sigma)
    assert {name: fields[name].shape for name in swiss_roll.FIELDS} == {
        name: (4, 2) + (3,) * rank for name, rank in swiss_roll.FIELDS.items()
    }
    assert fields["converged"].all()
    np.testing.assert_allclose(fields["hessian"][2, 1], swiss_roll.hessian(y[2, 0], 0.5), rtol=1e-9)
    np.testing.assert_allclose(fields["denoiser"], y + sigma[:, None] ** 2 * fields["score"], rtol=1e-12)
    assert swiss_roll.score(np.empty((0, 3)), 1).shape == (0, 3)


def test_any_layout_and_real_type_is_read() -> None:
    y = np.array([[-1, 10, 8], [6, 3, 1]])
    want = swiss_roll.score(y.astype(float), 0.5)
    for variant in (y, y.tolist(), y.astype(np.float32), np.asfortranarray(y * 1.0), (y[::-1] * 1.0)[::-1]):
        np.testing.assert_array_equal(swiss_roll.score(variant, 0.5), want)


def test_alpha_scales_the_data() -> None:
    np.testing.assert_allclose(
        swiss_roll.denoiser(0.5 * X, 0.1, alpha=0.5), swiss_roll.denoiser(X, 0.2), rtol=1e-9
    )


def test_bad_input_and_misses_raise() -> None:
    cases: list[tuple[ArrayLike, ArrayLike]] = [(X, 0), (X, np.nan), (X[:2], 1), (X * np.inf, 1), ([X, X], X)]
    for y, sigma in cases:
        with pytest.raises(ValueError):
            swiss_roll.score(y, sigma)
    with pytest.raises(ValueError, match="no parameter 'R'"):
        swiss_roll.Model(R=2)
    with pytest.raises(swiss_roll.ConvergenceError, match="point 1.*series does not serve"):
        swiss_roll.evaluate(X, [0.01, 5], method="expansion")
    assert swiss_roll.evaluate(X, [0.01, 5], method="expansion", strict=False)["converged"].tolist() == [
        True,
        False,
    ]


def test_coefficients_sum_to_the_series_and_the_fields() -> None:
    sigma, a = 1e-3, np.array([[0.0], [0.7]])
    terms = swiss_roll.coefficients("interior", [T, 10], a)
    series = swiss_roll.series("interior", [T, 10], a, sigma)
    powers = sigma ** np.arange(swiss_roll.ORDER + 1)
    np.testing.assert_allclose(
        np.einsum("n,pnij->pij", powers, terms["H"]) / sigma**2, series["hessian"], atol=1e-6
    )
    y = X - sigma * terms["S"][:, 0]
    np.testing.assert_allclose(series["score"], swiss_roll.score(y, sigma), atol=1e-3)
    with pytest.raises(ValueError, match="point 1"):
        swiss_roll.coefficients("interior", [[T, 10], [T, 30]], [0])


def test_a_model_can_be_sent_to_another_process() -> None:
    np.testing.assert_array_equal(
        pickle.loads(pickle.dumps(swiss_roll.Model())).score(X, 1), swiss_roll.score(X, 1)
    )


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_use_threads_too() -> None:
    y = np.tile(X, (1000, 1))
    want = swiss_roll.score(y, 1)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        np.testing.assert_array_equal(pool.apply_async(swiss_roll.score, (y, 1)).get(timeout=60), want)


def test_other_threads_run_meanwhile() -> None:
    """With the GIL held, this thread could wake only a few times, before and after the call."""
    worker = threading.Thread(target=swiss_roll.score, args=(np.tile(X, (30_000, 1)), 3.0))
    worker.start()
    wakings = 0
    while worker.is_alive():
        time.sleep(1e-4)
        wakings += 1
    assert wakings > 30


def test_the_flow_ends_on_the_roll() -> None:
    result = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "probability_flow.py"))
    t, x = result["t"], result["x"]
    assert abs(t.mean() - 3 * np.pi) < 4 * t.std() / np.sqrt(len(t))
    np.testing.assert_allclose(x[:, 0], t * np.cos(t), atol=1e-3)


def test_at_alpha_zero_the_denoiser_ignores_y() -> None:
    y = np.stack([X, -2 * X])
    means = swiss_roll.denoiser(y, 1.0, alpha=0.0)
    np.testing.assert_allclose(means[0], means[1], atol=1e-5)
    np.testing.assert_allclose(means, swiss_roll.denoiser(y, 1.0, alpha=1e-9), atol=1e-5)
