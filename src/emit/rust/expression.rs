//! One instruction as a Rust expression, with the brackets that its precedence needs.

use crate::algebra::Choice;
use crate::program::Instruction;
use crate::spec::Function;

/// From loosest to tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Sum,
    Product,
    Atom,
}

/// An expression whose leading minus sign is held back, so that the next operation can absorb it.
#[derive(Clone)]
pub struct Expression {
    text: String,
    precedence: Precedence,
    negated: bool,
    /// Whether its type is the lane type. Otherwise it is `f64`, which may not stand on the left.
    is_lane: bool,
}

impl Expression {
    pub fn lane(text: String) -> Self {
        Self { text, precedence: Precedence::Atom, negated: false, is_lane: true }
    }

    pub fn scalar(text: String) -> Self {
        Self { is_lane: false, ..Self::lane(text) }
    }

    pub fn literal(value: f64) -> Self {
        Self::scalar(if value.is_finite() { format!("{value:?}") } else { "f64::INFINITY".into() })
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self { negated: self.negated != negate, ..self }
    }

    pub fn length(&self) -> usize {
        self.text.len()
    }

    /// The whole expression, of the lane type.
    pub fn finished(self) -> String {
        self.on_lanes().signed()
    }

    fn on_lanes(self) -> Self {
        if self.is_lane { self } else { Self::lane(format!("like.splat({})", self.signed())) }
    }

    fn at_least(&self, precedence: Precedence) -> String {
        if self.precedence < precedence { format!("({})", self.text) } else { self.text.clone() }
    }

    fn signed(&self) -> String {
        if self.negated { format!("-{}", self.at_least(Precedence::Atom)) } else { self.text.clone() }
    }

    pub fn method(self, name: &str, arguments: &[String]) -> Self {
        let this = self.on_lanes();
        let receiver =
            if this.negated { format!("({})", this.signed()) } else { this.at_least(Precedence::Atom) };
        Self::lane(format!("{receiver}.{name}({})", arguments.join(", ")))
    }

    fn sum(x: Self, y: Self) -> Self {
        let swap = y.is_lane && (!x.is_lane || (x.negated && !y.negated));
        let (x, y) = if swap { (y, x) } else { (x.on_lanes(), y) };
        let operator = if x.negated == y.negated { '+' } else { '-' };
        let text = format!("{} {operator} {}", x.text, y.at_least(Precedence::Product));
        Self { text, precedence: Precedence::Sum, negated: x.negated, is_lane: true }
    }

    fn product(x: Self, operator: char, y: Self) -> Self {
        let x = x.on_lanes();
        let text = format!("{} {operator} {}", x.at_least(Precedence::Product), y.at_least(Precedence::Atom));
        Self { text, precedence: Precedence::Product, negated: x.negated != y.negated, is_lane: true }
    }

    /// The expression for an instruction that has one value, given those of its operands.
    pub fn of(instruction: &Instruction, operands: Vec<Self>) -> Self {
        let mut operands = operands.into_iter();
        let mut next = || operands.next().expect("one expression for each operand");
        let lane_first = |x: Self, y: Self| if x.is_lane { (x, y) } else { (y, x) };
        match instruction {
            Instruction::Add(..) => Self::sum(next(), next()),
            Instruction::Mul(..) => {
                let (x, y) = lane_first(next(), next());
                Self::product(x, '*', y)
            }
            Instruction::Fma(..) => {
                let (x, y) = lane_first(next(), next());
                let y = y.negated_if(x.negated);
                Self { negated: false, ..x }.method("fma", &[y.signed(), next().signed()])
            }
            Instruction::Div(..) => match (next(), next()) {
                (top, bottom) if top.signed() == "1.0" => bottom.method("recip", &[]),
                (top, bottom) => Self::product(top, '/', bottom),
            },
            Instruction::Call(Function::Log, _) => next().method("ln", &[]),
            Instruction::Call(function, _) => next().method(function.name(), &[]),
            Instruction::LogSum(..) => next().method("log_sum", &[next().finished()]),
            Instruction::Power(..) => next().method("pow", &[next().finished()]),
            Instruction::Provided(..) => next().method("provided", &[next().finished()]),
            Instruction::Choose(choice, ..) => {
                let name = if *choice == Choice::Pieces { "piecewise" } else { "prefer" };
                next().method(name, &[next().finished(), next().finished()])
            }
            Instruction::Table(..) | Instruction::Pick(_) => {
                unreachable!("a table is a statement of its own")
            }
        }
    }
}
