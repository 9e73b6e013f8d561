//! Straight-line programs: the form that is both interpreted and written out as Rust.

use smallvec::SmallVec;

use crate::algebra::Choice;
use crate::runtime::cone::table::{EXPONENT, MASS, centres, multipliers, table_len};
use crate::spec::Function;

/// Where a number comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    /// The result of an earlier instruction.
    Value(u32),
    Input(u32),
    /// An output of the prologue, which depends on the parameters alone.
    Fixed(u32),
    /// The bits of a non-negative `f64`.
    Literal(u64),
}

/// A number, perhaps negated. The sign costs nothing, as instructions absorb it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Operand {
    pub origin: Origin,
    pub negated: bool,
}

impl Operand {
    pub fn literal(value: f64) -> Self {
        Self { origin: Origin::Literal(value.abs().to_bits()), negated: value < 0.0 }
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self { negated: self.negated != negate, ..self }
    }

    /// The same operand, where the value at position i is now at `places[i]`.
    pub(super) fn moved(self, places: &[usize]) -> Self {
        self.position().map_or(self, |value| Self { origin: Origin::Value(places[value] as u32), ..self })
    }

    /// Whether the number differs from lane to lane.
    pub fn varies(self) -> bool {
        matches!(self.origin, Origin::Value(_) | Origin::Input(_))
    }

    /// The instruction that computes it.
    pub fn position(self) -> Option<usize> {
        if let Origin::Value(position) = self.origin { Some(position as usize) } else { None }
    }
}

impl From<Origin> for Operand {
    fn from(origin: Origin) -> Self {
        Self { origin, negated: false }
    }
}

/// A function with several results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Table {
    SinCos,
    SinhCosh,
    /// [`corner`](crate::runtime::cone::corner::corner), of the faces' means and then their correlations.
    Corner {
        faces: usize,
        degree: usize,
    },
}

impl Table {
    /// What an entry is, in a word.
    pub fn name(self, entry: usize) -> &'static str {
        match self {
            Self::SinCos => ["sin", "cos"][entry],
            Self::SinhCosh => ["sinh", "cosh"][entry],
            Self::Corner { .. } if entry == MASS => "mass",
            Self::Corner { .. } if entry == EXPONENT => "exponent",
            Self::Corner { faces, .. } if centres(faces).contains(&entry) => "centre",
            Self::Corner { faces, .. } if multipliers(faces).contains(&entry) => "multiplier",
            Self::Corner { faces: 1, .. } if entry + 1 == self.size() => "mills",
            Self::Corner { .. } => "moment",
        }
    }

    pub fn size(self) -> usize {
        match self {
            Self::SinCos | Self::SinhCosh => 2,
            Self::Corner { faces, degree } => table_len(faces, degree),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Instruction {
    Add(Operand, Operand),
    Mul(Operand, Operand),
    /// The product of the first two, plus the third.
    Fma(Operand, Operand, Operand),
    Div(Operand, Operand),
    /// A function that has no [`Table`].
    Call(Function, Operand),
    Power(Operand, Operand),
    /// log(eˣ + eʸ).
    LogSum(Operand, Operand),
    /// The first where the second is positive, and NaN elsewhere.
    Provided(Operand, Operand),
    /// The second where the first is positive, and the third elsewhere.
    Choose(Choice, Operand, Operand, Operand),
    /// Has no value of its own. The picks from it follow at once.
    Table(Table, Vec<Operand>),
    /// One entry of the last table.
    Pick(usize),
}

impl Instruction {
    pub fn operands(&self) -> SmallVec<[Operand; 3]> {
        let mut operands = SmallVec::new();
        self.map(|x| {
            operands.push(x);
            x
        });
        operands
    }

    /// The positions of the instructions whose values it reads.
    pub fn reads(&self) -> impl Iterator<Item = usize> {
        self.operands().into_iter().filter_map(Operand::position)
    }

    /// The same instruction on other operands.
    pub fn map(&self, mut f: impl FnMut(Operand) -> Operand) -> Self {
        match *self {
            Self::Add(x, y) => Self::Add(f(x), f(y)),
            Self::Mul(x, y) => Self::Mul(f(x), f(y)),
            Self::Fma(x, y, z) => Self::Fma(f(x), f(y), f(z)),
            Self::LogSum(x, y) => Self::LogSum(f(x), f(y)),
            Self::Div(x, y) => Self::Div(f(x), f(y)),
            Self::Call(function, x) => Self::Call(function, f(x)),
            Self::Power(x, y) => Self::Power(f(x), f(y)),
            Self::Provided(x, y) => Self::Provided(f(x), f(y)),
            Self::Choose(choice, x, y, z) => Self::Choose(choice, f(x), f(y), f(z)),
            Self::Table(table, ref arguments) => {
                Self::Table(table, arguments.iter().copied().map(f).collect())
            }
            Self::Pick(entry) => Self::Pick(entry),
        }
    }
}

/// Instructions in the order in which they run. Each defines the value with its own position.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    pub instructions: Vec<Instruction>,
    pub outputs: Vec<Operand>,
}

impl Tape {
    /// Binary operations and function calls, with a fused multiply-add as two.
    pub fn operations(&self) -> usize {
        let count = |instruction: &Instruction| match instruction {
            Instruction::Pick(_) => 0,
            Instruction::Fma(..) => 2,
            _ => 1,
        };
        self.instructions.iter().map(count).sum()
    }

    /// An estimate of the running time. Sums have execution units of their own on recent processors.
    pub fn cost(&self) -> usize {
        let cost = |instruction: &Instruction| match instruction {
            Instruction::Pick(_) => 0,
            Instruction::Add(..) => 2,
            Instruction::Mul(..)
            | Instruction::Fma(..)
            | Instruction::Provided(..)
            | Instruction::Choose(..) => 3,
            _ => 15,
        };
        self.instructions.iter().map(cost).sum()
    }

    /// The position of the table that the pick at `position` reads.
    pub fn table_of(&self, position: usize) -> usize {
        self.instructions[..position].iter().rposition(|x| matches!(x, Instruction::Table(..))).unwrap_or(0)
    }

    /// The instructions at these positions, which include all that they and the outputs read.
    pub(super) fn reordered(&self, order: &[usize]) -> Self {
        let mut places = vec![0; self.instructions.len()];
        for (place, &position) in order.iter().enumerate() {
            places[position] = place;
        }
        let moved = |x: Operand| x.moved(&places);
        Self {
            instructions: order.iter().map(|&position| self.instructions[position].map(moved)).collect(),
            outputs: self.outputs.iter().copied().map(moved).collect(),
        }
    }

    /// For each value, the last instruction that reads it, or its own position if none does.
    pub fn last_reads(&self) -> Vec<usize> {
        let mut last: Vec<_> = (0..self.instructions.len()).collect();
        for (reader, instruction) in self.instructions.iter().enumerate() {
            instruction.reads().for_each(|value| last[value] = reader);
        }
        last
    }
}
