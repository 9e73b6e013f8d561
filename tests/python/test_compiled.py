"""The reference fields, through the `evaluate` of compiled crates."""

import json

import numpy as np
import pytest
from benches.fields.compiled import ROOT, Compiled

CASES = json.loads((ROOT / "tests" / "reference" / "fields.json").read_bytes())
#: No reference support is wider, so no error is judged more leniently than the tolerance asks.
DIAMETER = 40


@pytest.mark.parametrize("name", sorted({case["spec"] for case in CASES}))
def test_the_reference_cases_are_matched(name: str) -> None:
    cases = [case for case in CASES if case["spec"] == name]
    y, sigma = (np.array([case[key] for case in cases]) for key in ("y", "sigma"))
    result = Compiled(name, "dev").evaluate(y, sigma)
    assert (result.error_estimate <= 1e-6).all()
    for index, case in enumerate(cases):
        score = max(np.linalg.norm(case["score"]), 1 / DIAMETER)
        floors = {
            "log_density": 1,
            "score": score,
            "hessian": DIAMETER**-2,
            "score_dot": score / case["sigma"],
        }
        for field, floor in floors.items():
            error = np.linalg.norm(getattr(result, field)[index] - case[field])
            assert error <= 1e-6 * max(np.linalg.norm(case[field]), floor), (case["series"], field)
