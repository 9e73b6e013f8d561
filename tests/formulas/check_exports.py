"""The exported modules give the reference values."""

import json
import math
import re
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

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
        name: sympy.sympify(value)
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
    check_symbolic()
    check_masses()
    print(f"Mathematica: {check_mathematica()} expressions agree with SymPy's")


if __name__ == "__main__":
    main()
