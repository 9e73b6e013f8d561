//! A graph evaluated with hundreds of bits, for the points at which doubles cancel.
//!
//! The graph must take its moments from a [`RawCone`](super::RawCone), so that only the probability of
//! each block and the fluxes through its faces are special functions.

use rustc_hash::FxHashMap;

use crate::algebra::big::{Big, Precision, double};
use crate::algebra::{ConePart, Graph, Input, Node, Operation};
use crate::runtime::cone::corner::{corner, face_count};
use crate::runtime::cone::table::{EXPONENT, MASS, moment_index, table_len};
use crate::spec::Function;

/// The values of `outputs`, unless an operation leaves its domain.
///
/// What is known only as a double is moved by about `nudge`, so that its effect can be seen.
pub fn evaluate(
    graph: &Graph,
    outputs: &[Node],
    parameters: &[f64],
    point: &[f64],
    bits: usize,
    nudge: f64,
) -> Option<Vec<f64>> {
    let (values, big) = (vec![None; graph.size()], Precision(bits));
    let mut run = Run { graph, parameters, point, big, nudge, values, tables: FxHashMap::default() };
    for node in graph.behind(outputs) {
        run.values[node.index()] = run.compute(node);
    }
    outputs.iter().map(|&node| Some(double(&run.value(node)?))).collect()
}

struct Run<'a> {
    graph: &'a Graph,
    parameters: &'a [f64],
    point: &'a [f64],
    big: Precision,
    nudge: f64,
    values: Vec<Option<Big>>,
    /// What [`corner`] gives at degree 0, for each block.
    tables: FxHashMap<&'a [Node], Vec<f64>>,
}

impl<'a> Run<'a> {
    /// `None` if an operation left its domain, which does no harm in a form that is not chosen.
    fn value(&self, node: Node) -> Option<Big> {
        let value = self.values[node.index()].clone()?;
        Some(if node.is_negated() { -value } else { value })
    }

    fn compute(&mut self, node: Node) -> Option<Big> {
        let big = self.big;
        let value = match *self.graph.operation(node) {
            Operation::Constant(ref x) => big.rational(x),
            Operation::Pi => big.pi(),
            Operation::Input(Input::Parameter(i)) => big.number(self.parameters[i])?,
            Operation::Input(Input::Point(i)) => big.number(*self.point.get(i)?)?,
            Operation::Add(x, y) => self.value(x)? + self.value(y)?,
            Operation::Mul(x, y) => self.value(x)? * self.value(y)?,
            Operation::Recip(x) => Big::ONE / self.value(x).filter(|x| *x != Big::ZERO)?,
            Operation::Call(Function::Gamma, x) => {
                big.number(Function::Gamma.value(double(&self.value(x)?)) * (1.0 + self.nudge))?
            }
            Operation::Call(function, x) => big.call(function, self.value(x)?)?,
            Operation::LogSum(x, y) => {
                let (x, y) = (self.value(x)?, self.value(y)?);
                let (smaller, larger) = if x < y { (x, y) } else { (y, x) };
                let share = big.call(Function::Exp, big.widened(smaller - &larger))?;
                big.call(Function::Log, big.widened(share + Big::ONE))? + larger
            }
            Operation::Power(x, y) => big.power(self.value(x)?, self.value(y)?)?,
            // The conditions have been met in doubles.
            Operation::Provided(x, _) => self.value(x)?,
            Operation::Choose(_, [test, first, second]) => {
                self.value(if self.value(test)? > Big::ZERO { first } else { second })?
            }
            Operation::Cone(ref cone) => self.cone(&cone.0, &cone.1)?,
        };
        Some(big.widened(value))
    }

    fn cone(&mut self, arguments: &'a [Node], part: &ConePart) -> Option<Big> {
        let (big, faces) = (self.big, face_count(arguments.len()));
        let exact = arguments.iter().map(|&x| self.value(x)).collect::<Option<Vec<_>>>()?;
        let table = self.tables.entry(arguments).or_insert_with(|| {
            let mut table = vec![0.0; table_len(faces, 0)];
            corner(faces, 0, &exact.iter().map(double).collect::<Vec<_>>(), &mut table);
            table
        });
        let table = table.clone();
        match (part, &exact[..]) {
            (ConePart::Mass, _) => big.number(table[MASS]),
            (ConePart::Exponent, _) => big.number(table[EXPONENT]),
            (ConePart::Moment { .. }, [b]) if *b < Big::ZERO => Some(Big::ONE / big.mills(&-b)),
            (ConePart::Moment { .. }, [b]) => Some(big.normal_pdf(b)? / big.normal_cdf(b)?),
            // Of two faces only P is a double. Its error adds a trace of the whole Gaussian, which no
            // angle amplifies.
            (&ConePart::Moment { on, .. }, [first, second, rho]) => {
                let (held, other) = if on == 0b10 { (second, first) } else { (first, second) };
                let deviation =
                    Some(big.call(Function::Sqrt, Big::ONE - rho * rho)?).filter(|x| *x > Big::ZERO)?;
                let standard = (other - rho * held) / &deviation;
                let rest = if on == 0b11 {
                    big.normal_pdf(&standard)? / deviation
                } else {
                    big.normal_cdf(&standard)?
                };
                let inverse =
                    big.call(Function::Exp, big.number(-table[EXPONENT])?)? / big.number(table[MASS])?;
                let blur = big.number(1.0 + self.nudge * (1.0 - table[EXPONENT]))?;
                Some(big.normal_pdf(held)? * rest * inverse * blur)
            }
            (ConePart::Moment { on, powers }, _) => {
                let blur = 1.0 + 4.0 * self.nudge * (*on as f64).cos();
                big.number(table[moment_index(faces, 0, *on, powers)] * blur)
            }
            (ConePart::Centre(_) | ConePart::Multiplier(_), _) => None,
        }
    }
}
