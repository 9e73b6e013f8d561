"""The installed package of `tests/reference/specs/quadric.toml`, whose parameter is a matrix."""

import pickle

import numpy as np
import pytest
import quadric
from numpy.typing import ArrayLike

AXES = [[4, 0, 0], [0, 1, 0], [0, 0, 9]]
#: The curvatures at this tip are 1/2 and 9/2.
TIP, L_1 = [0.5, 0.0, 0.0], -2.5 * np.sqrt(2 / np.pi)


def test_a_matrix_is_a_nested_list_or_an_array() -> None:
    assert quadric.PARAMETERS["A"][1] == [0.5, 1.0, -0.25]
    matrices: list[ArrayLike] = [AXES, np.array(AXES, dtype=np.float32), np.asfortranarray(AXES)]
    for matrix in matrices:
        np.testing.assert_allclose(quadric.Model(A=matrix).coefficients("shell", TIP, [0])["L"][1], L_1)


def test_a_model_keeps_its_own_copy() -> None:
    matrix = np.array(AXES, dtype=float)
    model = quadric.Model(A=matrix)
    matrix[0, 0] = 1
    np.testing.assert_allclose(pickle.loads(pickle.dumps(model)).coefficients("shell", TIP, [0])["L"][1], L_1)


def test_another_shape_and_a_point_off_the_stratum_raise() -> None:
    with pytest.raises(ValueError, match=r"'A' must have the shape \(3, 3\)"):
        quadric.Model(A=np.ones(9))
    with pytest.raises(ValueError, match="not on the stratum"):
        quadric.coefficients("shell", TIP, [0])
