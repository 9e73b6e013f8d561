//! The syntax tree of the expression language, and the one walk that gives it a meaning.

use dashu_ratio::RBig;

use super::{Function, Tail};

/// A range of bytes in the spec file.
pub type Span = std::ops::Range<usize>;

/// An expression, with its place in the file.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

/// The same expression may stand in two places.
impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(RBig),
    Pi,
    Variable(Variable),
    Negate(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call(Function, Box<Expr>),
    /// An entry of `[functions]`, by position, with its arguments.
    Apply(usize, Vec<Expr>),
    Removable(Box<Removable>),
    /// Only in [`Removable::near`].
    Tail(Tail, Box<Expr>),
}

/// A quotient that is 0/0 somewhere, as sin(u)/u is, with an equal form that is regular there.
#[derive(Clone, Debug, PartialEq)]
pub struct Removable {
    pub written: Expr,
    /// To be used where `remoteness` is below 1.
    pub near: Expr,
    /// A sum of squares, which is zero at the singularity.
    pub remoteness: Expr,
}

/// A resolved name. Each holds a position, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Parameter(usize),
    Coordinate(usize),
    /// `x1`..`xd`, in a density.
    Ambient(usize),
    /// An argument, in the body of an entry of `[functions]`.
    Argument(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    /// The angle of the point whose coordinates are the second operand and the first.
    Atan2,
}

/// A meaning for expressions: numbers, Taylor series, exact forms or text.
pub trait Interpretation: Sized {
    type Value: Clone;

    fn number(&mut self, value: &RBig) -> Self::Value;
    fn pi(&mut self) -> Self::Value;
    fn variable(&mut self, variable: Variable) -> Self::Value;
    fn negate(&mut self, x: Self::Value) -> Self::Value;
    fn binary(&mut self, operator: Operator, x: Self::Value, y: Self::Value) -> Self::Value;
    fn call(&mut self, function: Function, x: Self::Value) -> Self::Value;
    fn apply(&mut self, function: usize, arguments: Vec<Self::Value>) -> Self::Value;

    /// A meaning that does not compute has no use for the form near the singularity.
    fn removable(&mut self, quotient: &Removable) -> Self::Value {
        quotient.written.interpret(self)
    }

    /// How many derivatives a value holds.
    fn derivatives(&self) -> usize {
        1
    }

    /// The polynomial that stands for `tail`, at `x`.
    fn tail(&mut self, tail: Tail, x: Self::Value) -> Self::Value {
        // Horner's rule in x², as most of these series are odd or even.
        let square = self.binary(Operator::Multiply, x.clone(), x.clone());
        let mut sum = self.number(&RBig::ZERO);
        for pair in tail.coefficients(self.derivatives()).chunks(2).rev() {
            let (even, odd) = (self.number(&pair[0]), self.number(pair.get(1).unwrap_or(&RBig::ZERO)));
            let odd = self.binary(Operator::Multiply, odd, x.clone());
            let terms = self.binary(Operator::Add, even, odd);
            sum = self.binary(Operator::Multiply, sum, square.clone());
            sum = self.binary(Operator::Add, sum, terms);
        }
        sum
    }
}

impl Expr {
    pub fn interpret<I: Interpretation>(&self, meaning: &mut I) -> I::Value {
        match &self.kind {
            Kind::Number(value) => meaning.number(value),
            Kind::Pi => meaning.pi(),
            Kind::Variable(variable) => meaning.variable(*variable),
            Kind::Negate(x) => {
                let x = x.interpret(meaning);
                meaning.negate(x)
            }
            Kind::Binary(operator, x, y) => {
                let (x, y) = (x.interpret(meaning), y.interpret(meaning));
                meaning.binary(*operator, x, y)
            }
            Kind::Call(function, x) => {
                let x = x.interpret(meaning);
                meaning.call(*function, x)
            }
            Kind::Apply(function, arguments) => {
                let arguments = arguments.iter().map(|x| x.interpret(meaning)).collect();
                meaning.apply(*function, arguments)
            }
            Kind::Removable(quotient) => meaning.removable(quotient),
            Kind::Tail(tail, x) => {
                let x = x.interpret(meaning);
                meaning.tail(*tail, x)
            }
        }
    }

    /// The operands as they were written, from left to right.
    pub fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            Kind::Number(_) | Kind::Pi | Kind::Variable(_) => Vec::new(),
            Kind::Negate(x) | Kind::Call(_, x) | Kind::Tail(_, x) => vec![x],
            Kind::Removable(quotient) => vec![&quotient.written],
            Kind::Binary(_, x, y) => vec![x, y],
            Kind::Apply(_, arguments) => arguments.iter().collect(),
        }
    }

    /// The same operation on other operands. Each form of a [`Removable`] counts as one.
    pub fn map(&self, mut image: impl FnMut(&Expr) -> Expr) -> Expr {
        let kind = match &self.kind {
            Kind::Number(_) | Kind::Pi | Kind::Variable(_) => self.kind.clone(),
            Kind::Negate(x) => Kind::Negate(image(x).into()),
            Kind::Binary(operator, x, y) => Kind::Binary(*operator, image(x).into(), image(y).into()),
            Kind::Call(function, x) => Kind::Call(*function, image(x).into()),
            Kind::Tail(tail, x) => Kind::Tail(*tail, image(x).into()),
            Kind::Apply(function, arguments) => Kind::Apply(*function, arguments.iter().map(image).collect()),
            Kind::Removable(quotient) => Kind::Removable(Box::new(Removable {
                written: image(&quotient.written),
                near: image(&quotient.near),
                remoteness: image(&quotient.remoteness),
            })),
        };
        Expr { kind, span: self.span.clone() }
    }

    /// A bound on the degree in the coordinates, if it is written as a polynomial in them.
    pub fn degree(&self) -> Option<u32> {
        match &self.kind {
            _ if !self.varies() => Some(0),
            Kind::Variable(_) => Some(1),
            Kind::Negate(x) => x.degree(),
            Kind::Binary(Operator::Add | Operator::Subtract, x, y) => Some(x.degree()?.max(y.degree()?)),
            Kind::Binary(Operator::Multiply, x, y) => x.degree()?.checked_add(y.degree()?),
            Kind::Binary(Operator::Divide, x, y) if !y.varies() => x.degree(),
            Kind::Binary(Operator::Power, x, y) => match &y.kind {
                Kind::Number(power) if power.is_int() => {
                    x.degree()?.checked_mul(u32::try_from(power.numerator()).ok()?)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether the value depends on more than the parameters.
    pub fn varies(&self) -> bool {
        self.mentions(&|variable| !matches!(variable, Variable::Parameter(_)))
    }

    /// Whether any variable that appears here satisfies `test`.
    pub fn mentions(&self, test: &impl Fn(Variable) -> bool) -> bool {
        match self.kind {
            Kind::Variable(variable) => test(variable),
            _ => self.children().into_iter().any(|child| child.mentions(test)),
        }
    }
}
