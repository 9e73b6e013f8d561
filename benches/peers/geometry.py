"""The adapted orthonormal frame of a stratum, and Taylor jets in whitened coordinates."""

from collections.abc import Iterable
from functools import cache
from itertools import product

import sympy as sp

from series import Index, Poly, Series, combine
from spec import Stratum
from tape import Expr, Tape


class Geometry:
    """u = u0 + sigma*M z makes the chart x + sigma*Q (z, 0) + O(sigma^2), the cone z_j >= 0."""

    def __init__(self, stratum: Stratum, tape: Tape) -> None:
        self.stratum, self.tape, cas = stratum, tape, tape.cas
        d, m, _ = stratum.dims
        self.coords = [cas.sympify(u) for u in stratum.coords]
        self.faces = {cas.sympify(u): cas.sympify(b) for u, b in stratum.faces.items()}
        self.chart = [cas.sympify(e) for e in stratum.chart]
        self.one: Poly = {(0,) * m: cas.Integer(1)}
        tangents = [[s * e.diff(u) for e in self.chart] for u, s in zip(self.coords, stratum.inward)]
        if m == d:  # the volume element is jacobian**power
            self.jacobian, self.power = self.det(tangents), cas.Integer(1)
        else:
            gram = [[self.dot(v, w) for v in tangents] for w in tangents]
            self.jacobian, self.power = self.det(gram), cas.Rational(1, 2)
        basis = self._complete(tangents)
        self.basis = [[e.subs(self.faces) for e in v] for v in basis]
        self.K = K = self._inverse_cholesky()
        self.M = [[stratum.inward[i] * K[i][j] for j in range(m)] for i in range(m)]
        named = [[tape.sum([e]) for e in v] for v in self.basis]
        self.Q = [[tape.sum(named[k][i] * K[k][j] for k in range(d)) for j in range(d)] for i in range(d)]
        self.monomial = cache(self._monomial)

    def tidy(self, e: Expr) -> Expr:
        """Expand and apply sin^2 + cos^2 = 1 where it shortens; far cheaper than trigsimp."""
        cas = self.tape.cas

        def swap(e: Expr, pairs: Iterable[tuple[Expr, Expr]]) -> Expr:
            other = dict(pairs)
            powers = [p.args for p in e.atoms(cas.Pow) if p.args[0] in other and p.args[1].is_Integer]
            rules = {
                b**n: b ** (int(n) % 2) * (1 - other[b] ** 2) ** (int(n) // 2) for b, n in powers if n > 1
            }
            return cas.expand(e.xreplace(rules)) if rules else e

        def shortest(*options: Expr) -> Expr:
            return min(options, key=lambda x: len(x.args) if x.is_Add else int(x != 0))

        e = cas.expand(e)
        pairs = [(s, cas.cos(s.args[0])) for s in sorted(e.atoms(cas.sin), key=str)]
        e = shortest(e, swap(e, pairs))
        for s, c in pairs + [(cas.sin(c.args[0]), c) for c in sorted(e.atoms(cas.cos), key=str)]:
            e = shortest(e, swap(e, [(s, c)]), swap(e, [(c, s)])) if e.is_Add else e
        return e

    def dot(self, v: list[Expr], w: list[Expr]) -> Expr:
        return self.tidy(self.tape.cas.Add(*(x * y for x, y in zip(v, w))))

    def det(self, rows: list[list[Expr]]) -> Expr:
        return self.dot(rows[0], self._cofactors(rows[1:]))

    def _cofactors(self, rows: list[list[Expr]]) -> list[Expr]:
        if not rows:
            return [self.tape.cas.Integer(1)]
        return [(-1) ** j * self.det([r[:j] + r[j + 1 :] for r in rows]) for j in range(len(rows) + 1)]

    def _complete(self, basis: list[list[Expr]]) -> list[list[Expr]]:
        """Add second derivatives or axes while independent, then one cross product."""
        d, cas = len(self.chart), self.tape.cas
        extra = [[e.diff(u) for e in v] for v, u in zip(basis, self.coords)]
        for v in extra + [[cas.Integer(int(i == j)) for i in range(d)] for j in range(d)]:
            trial = [*basis, v]
            if (
                len(trial) < d
                and self._probe(self.det([[self.dot(x, y) for x in trial] for y in trial])) > 1e-9
            ):
                basis = trial
        return basis if len(basis) == d else [*basis, self._cofactors(basis)]

    def _probe(self, e: Expr) -> float:
        definitions = {v: k for k, v in self.tape.names.items()}
        while e.free_symbols & definitions.keys():
            e = e.xreplace(definitions)
        return self.stratum.probe(sp.sympify(e.subs(self.faces)))

    def _inverse_root(self, e: Expr) -> Expr:
        """1/sqrt(e), with squares taken out; their sign is constant on the stratum."""
        cas, tape = self.tape.cas, self.tape
        outside = inside = cas.Integer(1)
        for factor in sp.Mul.make_args(sp.factor(sp.sympify(e))):
            base, n = map(cas.sympify, factor.as_base_exp())
            if n.is_Integer and int(n) % 2 == 0:
                outside *= tape.sum([base if self._probe(base) > 0 else cas.expand(-base)]) ** (n / 2)
            else:
                inside *= base**n
        root = 1 / cas.sqrt(inside)
        return (root if inside.is_Number else tape.bind(root)) / outside

    def _inverse_cholesky(self) -> list[list[Expr]]:
        """Upper triangular K such that the columns of basis @ K are orthonormal."""
        tape, (d, m, s) = self.tape, self.stratum.dims
        R, K = ([[tape.cas.Integer(0)] * d for _ in range(d)] for _ in range(2))
        for j in range(d):
            for i in range(j + 1):
                rest = tape.cas.Add(
                    self.dot(self.basis[i], self.basis[j]), *(-R[k][i] * R[k][j] for k in range(i))
                )
                if i == j:
                    K[j][j] = self._inverse_root(rest)
                elif not s <= i < j < m:
                    R[i][j] = tape.sum([rest]) * K[i][i]
                elif abs(self._probe(rest)) > 1e-12:
                    raise NotImplementedError("only right-angled corners are supported")
            for i in range(j):
                K[i][j] = -K[j][j] * tape.sum(K[i][k] * R[k][j] for k in range(j))
        return K

    def _monomial(self, alpha: Index) -> Poly:
        """(M z)^alpha."""
        if not any(alpha):
            return self.one
        i, m = next(i for i, n in enumerate(alpha) if n), len(alpha)
        row = {tuple(int(k == j) for k in range(m)): c for j, c in enumerate(self.M[i]) if c != 0}
        return combine(self.tape, [(1, row, self.monomial(_lower(alpha, i)))])

    def taylor(self, f: Expr, order: int) -> Poly:
        """Taylor coefficients of f in u - u0, on the stratum."""
        jets: Poly = {}
        for alpha in product(range(order + 1), repeat=len(self.coords)):
            if sum(alpha) <= order:
                i = next((i for i, n in enumerate(alpha) if n), None)
                jets[alpha] = f if i is None else jets[_lower(alpha, i)].diff(self.coords[i]) / alpha[i]
        return {alpha: e.subs(self.faces) for alpha, e in jets.items()}

    def whiten(self, jets: Poly) -> Series:
        """Substitute u - u0 = sigma*M z."""
        return [
            combine(
                self.tape,
                (
                    (self.tape.sum([c]), self.monomial(a), self.one)
                    for a, c in jets.items()
                    if sum(a) == n and c != 0
                ),
            )
            for n in range(max(map(sum, jets)) + 1)
        ]

    def jets(self, f: Expr, order: int) -> Series:
        return self.whiten(self.taylor(self.tape.cas.sympify(f), order))

    def displacement(self, order: int) -> list[Series]:
        """Frame components of (chart(u) - x) / sigma, without their linear part (z, 0)."""
        tape, jets = self.tape, [self.taylor(e, order + 1) for e in self.chart]
        dots = [
            {a: tape.sum([self.dot(v, [j[a] for j in jets])]) if sum(a) > 1 else 0 for a in jets[0]}
            for v in self.basis
        ]
        rotated = [
            {a: tape.sum(row[i] * p[a] for row, p in zip(self.K, dots)) for a in jets[0]}
            for i in range(len(jets))
        ]
        return [self.whiten(p)[1:] for p in rotated]


def _lower(alpha: Index, i: int) -> Index:
    return (*alpha[:i], alpha[i] - 1, *alpha[i + 1 :])
