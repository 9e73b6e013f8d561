//! A graph evaluated with hundreds of bits, for the points at which doubles cancel.
//!
//! The graph must take its moments from a [`RawCone`](super::RawCone), so that only the probability of
//! each block and the fluxes through its faces are special functions.

use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use rustc_hash::FxHashMap;

use crate::algebra::{ConePart, Graph, Input, Node, Operation};
use crate::runtime::cone::corner::corner;
use crate::runtime::cone::{moment_index, table_len};
use crate::spec::Function;

type Big = FBig<HalfEven>;

/// Past this size of its argument, an exponential counts as zero or as an overflow.
const MAX_EXPONENT: f64 = 1e8;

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
    let values = vec![None; graph.size()];
    let mut run = Run { graph, parameters, point, bits, nudge, values, tables: FxHashMap::default() };
    for node in graph.in_order(outputs, |node| graph.operation(node).operands()) {
        run.values[node.index()] = run.compute(node);
    }
    outputs.iter().map(|&node| Some(double(&run.value(node)?))).collect()
}

fn double(x: &Big) -> f64 {
    x.to_f64().value()
}

struct Run<'a> {
    graph: &'a Graph,
    parameters: &'a [f64],
    point: &'a [f64],
    bits: usize,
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

    fn widened(&self, x: impl Into<Big>) -> Big {
        x.into().with_precision(self.bits).value()
    }

    fn number(&self, x: f64) -> Option<Big> {
        x.is_finite().then(|| Big::try_from(x).ok())?.map(|x| self.widened(x))
    }

    fn compute(&mut self, node: Node) -> Option<Big> {
        let value = match *self.graph.operation(node) {
            Operation::Constant(ref x) => {
                self.widened(x.numerator().clone()) / self.widened(x.denominator().clone())
            }
            Operation::Pi => Big::pi(self.bits),
            Operation::Input(Input::Parameter(i)) => self.number(self.parameters[i])?,
            Operation::Input(Input::Point(i)) => self.number(*self.point.get(i)?)?,
            Operation::Add(x, y) => self.value(x)? + self.value(y)?,
            Operation::Mul(x, y) => self.value(x)? * self.value(y)?,
            Operation::Recip(x) => Big::ONE / self.value(x).filter(|x| *x != Big::ZERO)?,
            Operation::Call(function, x) => self.call(function, self.value(x)?)?,
            Operation::LogSum(x, y) => {
                let (x, y) = (self.value(x)?, self.value(y)?);
                let (smaller, larger) = if x < y { (x, y) } else { (y, x) };
                let share = self.call(Function::Exp, self.widened(smaller - &larger))?;
                self.call(Function::Log, self.widened(share + Big::ONE))? + larger
            }
            Operation::Power(x, y) => {
                let (x, y) = (self.value(x)?, self.value(y)?);
                match Some(double(&y)).filter(|&whole| whole.fract() == 0.0 && whole.abs() < MAX_EXPONENT) {
                    Some(whole) if x != Big::ZERO && self.number(whole)? == y => {
                        x.powi((whole as i64).into())
                    }
                    _ => self.call(Function::Exp, self.call(Function::Log, x)? * y)?,
                }
            }
            // The conditions have been met in doubles.
            Operation::Provided(x, _) => self.value(x)?,
            Operation::Choose(_, [test, first, second]) => {
                self.value(if self.value(test)? > Big::ZERO { first } else { second })?
            }
            Operation::Cone(ref cone) => self.cone(&cone.0, &cone.1)?,
        };
        Some(self.widened(value))
    }

    fn cone(&mut self, arguments: &'a [Node], part: &ConePart) -> Option<Big> {
        let (faces, exact) = (
            (2 * arguments.len()).isqrt(),
            arguments.iter().map(|&x| self.value(x)).collect::<Option<Vec<_>>>()?,
        );
        let table = self.tables.entry(arguments).or_insert_with(|| {
            let mut table = vec![0.0; table_len(faces, 0)];
            corner(faces, 0, &exact.iter().map(double).collect::<Vec<_>>(), &mut table);
            table
        });
        let table = table.clone();
        match (part, &exact[..]) {
            (ConePart::Mass, _) => self.number(table[0]),
            (ConePart::Exponent, _) => self.number(table[1]),
            (ConePart::Moment { .. }, [b]) if *b < Big::ZERO => Some(Big::ONE / self.mills(&-b)),
            (ConePart::Moment { .. }, [b]) => Some(self.density(b)? / self.cdf(b)?),
            // Of two faces only P is a double. Its error adds a trace of the whole Gaussian, which no
            // angle amplifies.
            (&ConePart::Moment { on, .. }, [first, second, rho]) => {
                let (held, other) = if on == 0b10 { (second, first) } else { (first, second) };
                let deviation =
                    Some(self.call(Function::Sqrt, Big::ONE - rho * rho)?).filter(|x| *x > Big::ZERO)?;
                let standard = (other - rho * held) / &deviation;
                let rest =
                    if on == 0b11 { self.density(&standard)? / deviation } else { self.cdf(&standard)? };
                let inverse = self.call(Function::Exp, self.number(-table[1])?)? / self.number(table[0])?;
                let blur = self.number(1.0 + self.nudge * (1.0 - table[1]))?;
                Some(self.density(held)? * rest * inverse * blur)
            }
            (ConePart::Moment { on, powers }, _) => {
                let blur = 1.0 + 4.0 * self.nudge * (*on as f64).cos();
                self.number(table[moment_index(faces, 0, *on, powers)] * blur)
            }
            (ConePart::Centre(_) | ConePart::Pull(_), _) => None,
        }
    }

    /// φ(x).
    fn density(&self, x: &Big) -> Option<Big> {
        Some(self.call(Function::Exp, self.widened(x * x) / -2)? / (Big::pi(self.bits) * 2u8).sqrt())
    }

    /// Φ(x).
    fn cdf(&self, x: &Big) -> Option<Big> {
        let density = self.density(x)?;
        Some(if *x < Big::ZERO { density * self.mills(&-x) } else { Big::ONE - density * self.mills(x) })
    }

    /// Φ(−x)/φ(x) for x ≥ 0: from the power series of Φ, or from the continued fraction.
    fn mills(&self, x: &Big) -> Big {
        let (size, x) = (double(x), self.widened(x.clone()));
        if size < 6.0 {
            let square = self.widened(&x * &x);
            let sum = (1..self.bits + 100).rfold(self.widened(1), |sum, k| sum * &square / (2 * k + 1) + 1u8);
            (Big::pi(self.bits) / 2u8).sqrt() * (square / 2u8).exp() - x * sum
        } else {
            let depth = (0.35 * self.bits as f64 / size).powi(2) as usize + self.bits;
            Big::ONE / (1..=depth).rfold(x.clone(), |tail, k| &x + self.widened(k) / tail)
        }
    }

    fn call(&self, function: Function, x: Big) -> Option<Big> {
        let near = double(&x);
        Some(match function {
            Function::Exp if near < -MAX_EXPONENT => Big::ZERO,
            Function::Log1p if x <= -Big::ONE => return None,
            Function::Acosh if x < Big::ONE => return None,
            Function::Exp | Function::Expm1 | Function::Sinh | Function::Cosh | Function::Tanh
                if near.abs() > MAX_EXPONENT =>
            {
                return None;
            }
            Function::Sqrt if x < Big::ZERO => return None,
            Function::Log if x <= Big::ZERO => return None,
            Function::Asin | Function::Acos | Function::Atanh if near.abs() >= 1.0 => return None,
            Function::Sqrt => x.sqrt(),
            Function::Exp => x.exp(),
            Function::Log => x.ln(),
            Function::Sin => x.sin(),
            Function::Cos => x.cos(),
            Function::Tan => x.tan(),
            Function::Sinh => x.sinh(),
            Function::Cosh => x.cosh(),
            Function::Tanh => x.tanh(),
            Function::Asin => x.asin(),
            Function::Acos => x.acos(),
            Function::Atan => x.atan(),
            Function::Abs => x * Function::Sign.value(near) as i8,
            Function::Sign => Big::from(Function::Sign.value(near) as i8),
            Function::Asinh => x.asinh(),
            Function::Acosh => x.acosh(),
            Function::Atanh => x.atanh(),
            Function::Expm1 => x.exp_m1(),
            Function::Log1p => x.ln_1p(),
            Function::Erf => self.cdf(&(x * self.widened(2).sqrt()))? * 2u8 - 1u8,
            Function::Erfc => self.cdf(&(-x * self.widened(2).sqrt()))? * 2u8,
            Function::Gamma => self.number(function.value(near) * (1.0 + self.nudge))?,
        })
    }
}
