//! The syntax tree of the expression language, and the one walk that gives it a meaning.

use dashu_ratio::RBig;

/// A range of bytes in the spec file.
pub type Span = std::ops::Range<usize>;

/// An expression, with its place in the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: Kind,
    pub span: Span,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Function {
    Sqrt,
    Exp,
    Log,
    Sin,
    Cos,
    Tan,
    Sinh,
    Cosh,
    Tanh,
    Asin,
    Acos,
    Atan,
    Abs,
    Sign,
}

impl Function {
    pub const ALL: [Self; 14] = [
        Self::Sqrt,
        Self::Exp,
        Self::Log,
        Self::Sin,
        Self::Cos,
        Self::Tan,
        Self::Sinh,
        Self::Cosh,
        Self::Tanh,
        Self::Asin,
        Self::Acos,
        Self::Atan,
        Self::Abs,
        Self::Sign,
    ];

    /// As a spec writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sqrt => "sqrt",
            Self::Exp => "exp",
            Self::Log => "log",
            Self::Sin => "sin",
            Self::Cos => "cos",
            Self::Tan => "tan",
            Self::Sinh => "sinh",
            Self::Cosh => "cosh",
            Self::Tanh => "tanh",
            Self::Asin => "asin",
            Self::Acos => "acos",
            Self::Atan => "atan",
            Self::Abs => "abs",
            Self::Sign => "sign",
        }
    }

    /// The value at `x`. The sign of zero is zero.
    pub fn value(self, x: f64) -> f64 {
        match self {
            Self::Sqrt => x.sqrt(),
            Self::Exp => x.exp(),
            Self::Log => x.ln(),
            Self::Sin => x.sin(),
            Self::Cos => x.cos(),
            Self::Tan => x.tan(),
            Self::Sinh => x.sinh(),
            Self::Cosh => x.cosh(),
            Self::Tanh => x.tanh(),
            Self::Asin => x.asin(),
            Self::Acos => x.acos(),
            Self::Atan => x.atan(),
            Self::Abs => x.abs(),
            Self::Sign if x == 0.0 => 0.0,
            Self::Sign => x.signum(),
        }
    }
}

/// A meaning for expressions: numbers, Taylor series, exact forms or text.
pub trait Interpretation {
    type Value;

    fn number(&mut self, value: &RBig) -> Self::Value;
    fn pi(&mut self) -> Self::Value;
    fn variable(&mut self, variable: Variable) -> Self::Value;
    fn negate(&mut self, x: Self::Value) -> Self::Value;
    fn binary(&mut self, operator: Operator, x: Self::Value, y: Self::Value) -> Self::Value;
    fn call(&mut self, function: Function, x: Self::Value) -> Self::Value;
    fn apply(&mut self, function: usize, arguments: Vec<Self::Value>) -> Self::Value;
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
        }
    }

    /// The operands, from left to right.
    pub fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            Kind::Number(_) | Kind::Pi | Kind::Variable(_) => Vec::new(),
            Kind::Negate(x) | Kind::Call(_, x) => vec![x],
            Kind::Binary(_, x, y) => vec![x, y],
            Kind::Apply(_, arguments) => arguments.iter().collect(),
        }
    }

    /// Whether any variable that appears here satisfies `test`.
    pub fn mentions(&self, test: &impl Fn(Variable) -> bool) -> bool {
        match self.kind {
            Kind::Variable(variable) => test(variable),
            _ => self.children().into_iter().any(|child| child.mentions(test)),
        }
    }
}
