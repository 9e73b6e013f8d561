"""Turn a straight-line program into a C batch loop that gcc vectorises across points."""

import re

from spec import Stratum
from tape import Program

# gcc's time grows quadratically with function size, so long programs are cut into parts.
# A fixed trip count spares it the loop remainders. Both pairs were chosen by measurement.
WHOLE = 4500, 40  # operations per function, points per call
CUT = 400, 8


def _names(text: str) -> list[str]:
    return re.findall(r"[a-z]\w*", text)


def _cost(text: str) -> int:
    return len(re.findall(r" [-+] |[*/]|\w\(", text))


def _split(program: Program, inputs: list[str]) -> tuple[Program, Program]:
    """Assignments that depend on the parameters alone, and those made for every point."""
    varying = set(inputs)
    for name, text in program:
        if name.startswith("out") or not varying.isdisjoint(_names(text)):
            varying.add(name)
    return [p for p in program if p[0] not in varying], [p for p in program if p[0] in varying]


def operations(program: Program, stratum: Stratum) -> int:
    """Binary operations and function calls per point."""
    return sum(_cost(text) for _, text in _split(program, stratum.inputs)[1])


def source(program: Program, stratum: Stratum) -> str:
    """void batch(n, p, in, out); n is a multiple of 40; in and out hold one row per quantity."""
    hoisted, body = _split(program, stratum.inputs)
    hoisted = [(str(name), f"p[{i}]") for i, name in enumerate(stratum.params)] + hoisted
    parts: dict[int, Program] = {}
    spent, (limit, block) = 0, WHOLE if sum(_cost(text) for _, text in body) < WHOLE[0] else CUT
    for name, text in body:
        parts.setdefault(spent // limit, []).append((name, text))
        spent += _cost(text)
    last_use = {name: k for k, part in parts.items() for _, text in part for name in _names(text)}
    place = {name: f"in[{k}*n + i]" for k, name in enumerate(stratum.inputs)}
    place |= {name: f"fixed[{k}]" for k, (name, _) in enumerate(hoisted)}
    functions: list[str] = []
    free: list[str] = []
    slots = 0
    for k, part in parts.items():
        loaded, lines = set(), []
        for name, text in part:
            fresh = [v for v in dict.fromkeys(_names(text)) if v in place and v not in loaded]
            lines += [f"const double {v} = {place[v]};" for v in fresh] + [f"const double {name} = {text};"]
            loaded |= {*fresh, name}
            if name.startswith("out"):
                lines.append(f"out[{name[3:]}*n + i] = {name};")
            if last_use.get(name, k) > k:
                slots += not free
                place[name] = free.pop() if free else f"scratch[{slots - 1}][i]"
                lines.append(f"{place[name]} = {name};")
        free += sorted(
            place[v] for v in loaded if last_use.get(v) == k and place.get(v, "").startswith("scratch")
        )
        functions += [
            "static __attribute__((noinline))",
            f"void part{k}(long n, const double *restrict in, double *restrict out) {{",
            f"#pragma omp simd\n  for (long i = 0; i < {block}; i++) {{",
            *(f"    {line}" for line in lines),
            "  }\n}",
        ]
    return "\n".join(
        [
            "#include <math.h>",
            "double sin(double) __attribute__((const)), cos(double) __attribute__((const));",
            f"static double fixed[{len(hoisted) + 1}];",
            f"static double scratch[{slots + 1}][{block}] __attribute__((aligned(64)));",
            *functions,
            "void batch(long n, const double *p, const double *in, double *out) {",
            *(f"  const double {name} = fixed[{k}] = {text};" for k, (name, text) in enumerate(hoisted)),
            f"  for (long i = 0; i < n; i += {block}) {{",
            *(f"    part{k}(n, in + i, out + i);" for k in parts),
            "  }\n}\n",
        ]
    )
