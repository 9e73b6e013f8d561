"""Time conejet and its peers in turn on each workload, and print the ratios as Markdown."""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from capped import run

HERE = Path(__file__).parent
TUNED = {
    "interval_affine": "x_min",
    "ellipse": "interior",
    "disk": "r_max",
    "solid_ellipse": "r_max",
    "helix": "t_min",
    "sphere": "interior",
    "torus": "interior",
    "spherical_cap": "theta_max",
    "moebius": "v_max",
    "swiss_roll": "t_min,h_min",
    "solid_ellipsoid": "r_max",
}
# Nothing was tuned on these.
HELD_OUT = {
    "trefoil": "interior",
    "limacon": "r_max",
    "catenoid": "z_max",
    "paraboloid": "interior",
    "solid_torus": "r_max",
}
# The peer gets the best of these, separately for each figure. The others can take very long.
SETTINGS = [[], ["--expand"], ["--no-cse"]]
SECONDS, OTHER_SETTING_SECONDS = 600, 8


@dataclass(frozen=True)
class Row:
    name: str
    order: int
    ours: dict[str, Any]
    peer: dict[str, float]
    quadrature_ns: float | None

    def ratios(self) -> dict[str, float]:
        ours, peer = self.ours, self.peer
        ratios = {
            "speed": peer["ns"] / ours["ns_per_point"],
            "derivation": peer["derive_s"] / ours["derive_s"],
            "with build": (peer["derive_s"] + peer["compile_s"]) / (ours["derive_s"] + ours["compile_s"]),
        }
        if self.quadrature_ns is not None:
            ratios["quadrature"] = self.quadrature_ns / ours["ns_per_point"]
        return ratios


def measure(conejet: str, spec: Path, stratum: str, order: int) -> Row:
    where = [str(spec), "--stratum", stratum]
    derive = [sys.executable, str(HERE / "peers/derive.py"), *where, "--order", str(order), "--modes", "fast"]
    first = run(derive + SETTINGS[0], SECONDS)
    ours = run([conejet, "bench", *where, "--order", str(order), "--format", "json"], SECONDS)
    if first is None or ours is None:
        sys.exit(f"{spec.stem} at order {order} failed")
    trials = [
        first,
        *filter(None, (run(derive + options, OTHER_SETTING_SECONDS) for options in SETTINGS[1:])),
    ]
    peer = {key: min(trial[key] for trial in trials) for key in ("ns", "derive_s", "compile_s", "ops")}
    rule = run([sys.executable, str(HERE / "peers/quadrature.py"), *where], SECONDS) if order == 4 else None
    return Row(spec.stem, order, ours, peer, rule["ns"] if rule else None)


def line(row: Row) -> str:
    ours, peer, ratios = row.ours, row.peer, row.ratios()
    cells = [
        row.name,
        str(row.order),
        f"{ours['operations']} / {peer['ops']}",
        f"{ours['ns_per_point']:.1f} / {peer['ns']:.1f}",
        f"{ratios['speed']:.2f}",
        f"{ratios['quadrature']:.2f}" if "quadrature" in ratios else "",
        f"{ours['derive_s'] * 1e3:.1f} / {peer['derive_s'] * 1e3:.0f}",
        f"{ratios['derivation']:.1f}",
        f"{ours['compile_s']:.1f} / {peer['compile_s']:.2f}",
    ]
    return "| " + " | ".join(cells) + " |"


def compare(conejet: str, folder: Path, workloads: dict[str, str], orders: list[int]) -> None:
    print(
        "\n| Workload | Order | Operations | ns a point | Ratio | To quadrature | Derive, ms | Ratio | Build, s |"
    )
    print("|---" * 9 + "|")
    rows = []
    for name, stratum in workloads.items():
        for order in orders:
            rows.append(measure(conejet, folder / f"{name}.toml", stratum, order))
            print(line(rows[-1]), flush=True)
    print()
    for order in orders:
        ratios = [row.ratios() for row in rows if row.order == order]
        keys = dict.fromkeys(key for ratio in ratios for key in ratio)
        means = (f"{key} {geometric_mean(r[key] for r in ratios if key in r):.2f}" for key in keys)
        print(f"Geometric means at order {order}: {', '.join(means)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conejet", help="the binary")
    parser.add_argument("--orders", nargs="+", type=int, default=[1, 2, 4])
    parser.add_argument("--only", nargs="+", choices=TUNED | HELD_OUT, default=list(TUNED | HELD_OUT))
    args = parser.parse_args()
    print("Each pair is conejet / peer, and each ratio is how many times faster conejet is.")
    for folder, workloads in [(HERE.parent / "examples", TUNED), (HERE / "specs", HELD_OUT)]:
        if chosen := {name: stratum for name, stratum in workloads.items() if name in args.only}:
            compare(args.conejet, folder, chosen, args.orders)


if __name__ == "__main__":
    main()
