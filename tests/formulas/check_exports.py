"""The exported modules give the reference values."""

import json
import math
import re
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ProcessPoolExecutor
from functools import reduce
from operator import add
from pathlib import Path
from typing import Any

import mpmath
import sympy
from sympy.parsing.mathematica import parse_mathematica

ROOT = Path(__file__).parents[2]
CONEJET = Path(sys.argv[1]).resolve()
ORDER = 3
FIELDS = ["C", "L", "S", "H", "Sdot"]


def expand(spec: Path, *options: str) -> str:
    return subprocess.run(
        [CONEJET, "expand", spec, *options], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def load(spec: Path, stratum: str, order: int) -> Any:
    module: dict[str, Any] = {}
    exec(expand(spec, "--stratum", stratum, "--order", str(order), "--format", "sympy"), module)  # noqa: S102
    return module["strata"][stratum]


def parameters(spec: Path) -> dict[str, Any]:
    return {
        name: value if isinstance(value, list) else sympy.sympify(value)
        for name, value in tomllib.loads(spec.read_text()).get("parameters", {}).items()
    }


def error(got: Any, want: Any) -> float:
    got, want = list(got) if isinstance(got, (list, sympy.MatrixBase)) else [got], sympy.flatten([want])
    return max(abs(float(x) - y) for x, y in zip(got, want, strict=True)) / max(1, *map(abs, want))


def check(cases: list[dict[str, Any]]) -> float:
    """The largest error in some cases that share their stratum."""
    spec = ROOT / f"examples/{cases[0]['spec']}.toml"
    stratum, worst = load(spec, cases[0]["stratum"], ORDER), 0.0
    for case in cases:
        values = parameters(spec) | case.get("set", {}) | case["at"]
        result = stratum.at(case["offset"], **values)
        for field in FIELDS:
            for n in range(ORDER + 1):
                size = error(getattr(result, field)[n], case[field][n])
                assert size <= case["tolerance"], (case["spec"], case["stratum"], field, n, size)
                worst = max(worst, size)
    return worst


def numbers(values: dict[str, Any]) -> dict[Any, Any]:
    """The value of each parameter's symbol. An entry of an array has its indices in its name."""
    found: dict[Any, Any] = {}
    for name, value in values.items():
        if isinstance(value, list):
            found |= numbers({f"{name}_{index}": part for index, part in enumerate(value, 1)})
        else:
            found[sympy.Symbol(name)] = value
    return found


def equations(spec: Path, options: list[str]) -> list[Any]:
    """The functions F that the formulas of one stratum say are zero."""
    module: dict[str, Any] = {}
    exec(expand(spec, *options, "--order=0", "--fields=L", "--format=sympy"), module)  # noqa: S102
    (stratum,) = module["strata"].values()
    named = stratum.named().definitions
    return [f.xreplace(named) for name, f in named.items() if re.fullmatch(r"F(_\d+)?", name.name)]


def nearest(zeros: sympy.Matrix, coordinates: list[Any], y: Any) -> Any:
    """The point nearest to ``y`` at which the ``zeros`` vanish."""
    value, jacobian = (sympy.lambdify(coordinates, f, "mpmath") for f in (zeros, zeros.jacobian(coordinates)))
    x = y
    for _ in range(30):
        slopes = jacobian(*x)
        x = y - slopes.T * mpmath.lu_solve(slopes * slopes.T, value(*x) + slopes * (y - x))
    return x


@mpmath.workdps(60)
def recentred(
    module: dict[str, Any], zeros: sympy.Matrix, values: dict[str, Any], case: dict[str, Any]
) -> dict[str, Any] | None:
    """The coefficients for an offset that has a part along the stratum, or None if it has none.

    The formulas are summed about the point that is nearest to y, and the sum is expanded in σ again.
    """
    (stratum,) = module["strata"].values()
    coordinates = list(sympy.symbols(f"x1:{len(case['x']) + 1}"))
    if not zeros:
        return None
    start, w = nearest(zeros, coordinates, mpmath.matrix(case["x"])), mpmath.matrix(case["offset"])
    widths = [mpmath.mpf(k) / 10**5 for k in (-3, -2, -1, 1, 2, 3)]
    feet = [nearest(zeros, coordinates, start + sigma * w) for sigma in widths]
    if mpmath.norm(feet[0] - start) < 1e-15:
        return None
    module["DIGITS"] = mpmath.mp.dps
    sums: dict[str, list[Any]] = {field: [] for field in FIELDS}
    for sigma, x in zip(widths, feet):
        inputs = values | dict(zip(map(str, coordinates), x)) | {"w": list((start - x) / sigma + w)}
        terms = module["Expansion"](stratum.program, module["Scope"](inputs))
        for field in FIELDS:
            parts = (sympy.Matrix([part]) * sigma**n for n, part in enumerate(terms.fields[field]))
            sums[field].append(reduce(add, parts).evalf(60))
    weights = mpmath.matrix([[sigma**n for n in range(len(widths))] for sigma in widths]) ** -1
    return {
        field: [reduce(add, (x * weights[n, k] for k, x in enumerate(sums[field]))) for n in range(ORDER + 1)]
        for field in FIELDS
    }


def check_point(case: dict[str, Any]) -> float:
    """The largest error in a case that gives its point by its place."""
    paths = (ROOT / folder / f"{case['spec']}.toml" for folder in ["examples", "tests/reference/specs"])
    spec, place = next(path for path in paths if path.exists()), ",".join(map(repr, case["x"]))
    options = [f"--x={place}", *(f"--set={name}={value}" for name, value in case.get("set", {}).items())]
    module: dict[str, Any] = {}
    exec(expand(spec, *options, f"--order={ORDER}", "--format=sympy"), module)  # noqa: S102
    values, (stratum,) = parameters(spec) | case.get("set", {}), module["strata"].values()
    point = {f"x{i}": x for i, x in enumerate(case["x"], 1)}
    zeros = sympy.Matrix(equations(spec, options)).xreplace(numbers(values))
    result = recentred(module, zeros, values, case) or stratum.at(case["offset"], **values, **point).fields
    worst = max(error(result[field][n], case[field][n]) for field in FIELDS for n in range(ORDER + 1))
    assert worst <= case["tolerance"], (case["spec"], case["x"], worst)
    return worst


def check_symbolic() -> None:
    disk = load(ROOT / "examples/disk.toml", "r_max", 1)
    radius, t, a = (disk.symbols[name] for name in ["R", "t", "a"])
    assert disk.L[1].free_symbols == {radius, t, a}
    assert (
        sympy.simplify(disk.L[1].subs({t: sympy.pi / 2, a: 0}) + 1 / (radius * sympy.sqrt(2 * sympy.pi))) == 0
    )
    assert sympy.Symbol("beta") in disk.named().L[1].free_symbols

    spec = ROOT / "tests/formulas/awkward.toml"
    result = load(spec, "u_min", 1).at([0, 0], f=lambda z: z**2 / 2, **parameters(spec))
    assert error(result.C, [7.5198848239, sum(range(1, 17))]) < 1e-10


def check_masses() -> None:
    """The integral for Z, across jumps and narrow peaks, and in two variables."""
    root = math.sqrt(math.pi)
    line, square = {"u": [0, 1]}, {"u": [0, 1], "v": [0, 1]}
    cases: list[tuple[str, dict[str, Any], float]] = [
        ("2 + sign(u - 0.001)", line, 2.998),
        ("2 + sign((u - 0.3)^2 - 1e-8)", line, 3 - 4e-4),
        ("1 + 1000*exp(-1e8*(u - 0.3)^2)", line, 1 + root / 10),
        ("exp(-u^2) + exp(-(u - 300)^2)", {"u": ["-inf", "inf"]}, 2 * root),
        ("exp(-u^2 - v^2)", square, (root * math.erf(1) / 2) ** 2),
        ("2 + sign(u - 0.01)*sign(v - 0.02)", square, 2 + 0.98 * 0.96),
    ]
    with tempfile.TemporaryDirectory() as folder:
        spec = Path(folder) / "mass.toml"
        for density, ranges, mass in cases:
            head = (
                f'[support]\nchart = {list(ranges)}\ndensity = "{density}"\nnormalize = true\n[coordinates]\n'
            )
            spec.write_text(head + "".join(f"{name} = {bounds}\n" for name, bounds in ranges.items()))
            point = dict.fromkeys(ranges, 0.5)
            value = sympy.sympify(density).subs(point) * (2 * math.pi) ** (len(ranges) / 2)
            assert error(load(spec, "interior", 0).at(**point).C[0] * mass / value, 1) < 1e-9, density


def check_mathematica() -> int:
    """Each scalar line of the Mathematica code, read by SymPy's parser, equals that of the Python code."""
    count = 0
    for name in ["solid_ellipse", "sphere", "swiss_roll", "interval_exponential"]:
        document = json.loads(expand(ROOT / f"examples/{name}.toml", "--order", "2", "--format", "json"))
        for program in (stratum["program"] for stratum in document["strata"]):
            values = [sympy.Float(0.3 + 0.01 * index) for index in range(len(program))]
            point = {line["sympy"][0]: value for line, value in zip(program, values)}
            places = {line["mathematica"][0]: f"v{index}" for index, line in enumerate(program)}
            skipped = {
                "Matrix",
                "ones",
                "normal_cdf",
                *(line["sympy"][0] for line in program if line["rank"] > 0),
            }
            for line in program:
                python, wolfram = line["sympy"][1], re.split(r"([\w$]+)", line["mathematica"][1])
                if not python or skipped & set(re.findall(r"\w+", python)):
                    continue
                parsed = parse_mathematica("".join(places.get(word, word) for word in wolfram))
                got = complex(
                    parsed.subs({symbol: values[int(symbol.name[1:])] for symbol in parsed.free_symbols})
                )
                assert abs(got - complex(sympy.sympify(python, locals=point))) <= 1e-12 * (1 + abs(got)), line
                count += 1
    return count


def main() -> None:
    groups: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for case in json.loads((ROOT / "tests/reference/coefficients.json").read_text()):
        if case["group"] != "tail":
            groups.setdefault((case["spec"], case["stratum"]), []).append(case)
    with ProcessPoolExecutor(2) as pool:
        worst = max(pool.map(check, groups.values()))
    print(f"SymPy: {sum(map(len, groups.values()))} cases through order {ORDER}, largest error {worst:.1e}")
    points = json.loads((ROOT / "tests/reference/points.json").read_text())
    with ProcessPoolExecutor(2) as pool:
        worst = max(pool.map(check_point, points))
    print(f"SymPy: {len(points)} points on constraints through order {ORDER}, largest error {worst:.1e}")
    check_symbolic()
    check_masses()
    print(f"Mathematica: {check_mathematica()} expressions agree with SymPy's")


if __name__ == "__main__":
    main()
