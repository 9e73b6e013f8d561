"""Every document compiles, with no overfull box, and the two page limits hold."""

import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[2]
CONEJET = Path(sys.argv[1]).resolve()


def conejet(*arguments: str | Path) -> str:
    return subprocess.run([CONEJET, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def pages(name: str, source: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.tex").write_text(source)
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main.tex"]
        run = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, errors="replace", check=False
        )
    faults = re.findall(r"^(?:!|Overfull|.*multiply defined|Missing character).*", run.stdout, re.MULTILINE)
    count = re.search(r"\((\d+) pages?", run.stdout)
    if faults or not count:
        raise SystemExit(f"{name}: {faults}")
    return int(count[1])


def standalone(arguments: list[str]) -> int:
    return pages(" ".join(arguments), conejet(*arguments, "--standalone"))


def main() -> None:
    specs = [*sorted(ROOT.glob("examples/*.toml")), ROOT / "tests/formulas/awkward.toml"]
    everything = ["--steps", "--fields", "C,L,S,H,Sdot,denoiser,covariance"]
    commands = [["expand", str(spec), "--order", "2", *everything] for spec in specs]
    for shape in [
        "2 --faces 1 --order 4",
        "3 --faces 1 --order 3",
        "2 --ambient 5 --faces 1 --order 2",
        "3 --faces 3",
    ]:
        commands.append(["universal", "--dim", *shape.split()])
    with ThreadPoolExecutor(2) as pool:
        print(f"{len(commands)} documents, {sum(pool.map(standalone, commands))} pages, no overfull box")

    with tempfile.TemporaryDirectory() as folder:
        disk = Path(folder, "disk.toml")
        disk.write_text((ROOT / "examples/disk.toml").read_text().replace("1 + x1/2", "1"))
        for spec, order, limit in [(ROOT / "examples/solid_ellipsoid.toml", "2", 3), (disk, "4", 2)]:
            count = standalone(["expand", str(spec), "--stratum", "r_max", "--order", order])
            print(f"{spec.stem} at order {order}: {count} pages, of at most {limit}")
            assert count <= limit

    fragments = [
        conejet("expand", ROOT / f"examples/{name}.toml", "--format", "latex")
        for name in ["circle", "ellipse"]
    ]
    preamble = r"\documentclass{article}\usepackage{amsmath}\newcommand{\cjSigma}{t}\begin{document}"
    pages("two fragments in one paper", "\n".join([preamble, *fragments, r"\end{document}"]))


if __name__ == "__main__":
    main()
