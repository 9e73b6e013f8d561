//! What holds of every tape, and a listing of one for reading.

use std::fmt;

use itertools::Itertools;

use super::{Instruction, Operand, Origin, Tape};

impl Tape {
    /// The same tape. Under debug assertions, it is checked first.
    pub(super) fn checked(self) -> Self {
        debug_assert_eq!(self.check(), Ok(()), "in this tape:\n{self}");
        self
    }

    /// Names the first invariant that is broken: an operand is an earlier value, a pick is an entry of the
    /// table that it follows, and no instruction repeats another.
    pub fn check(&self) -> Result<(), String> {
        let is_known = |x: Operand, reader: usize| {
            x.position().is_none_or(|i| i < reader && !matches!(self.instructions[i], Instruction::Table(..)))
        };
        let mut entries = 0;
        for (position, instruction) in self.instructions.iter().enumerate() {
            if !instruction.operands().iter().all(|&x| is_known(x, position)) {
                return Err(format!("v{position} reads what is not an earlier value"));
            }
            match *instruction {
                Instruction::Pick(entry) if entry >= entries => {
                    return Err(format!("v{position} follows no table with that entry"));
                }
                Instruction::Pick(_) => {}
                Instruction::Table(table, _) => entries = table.size(),
                _ => entries = 0,
            }
        }
        if !self.outputs.iter().all(|&x| is_known(x, self.instructions.len())) {
            return Err("an output is not a value".into());
        }
        match self.first_occurrences().into_iter().enumerate().find(|(position, first)| position != first) {
            Some((position, first)) => Err(format!("v{position} repeats v{first}")),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.negated { "-" } else { "" };
        match self.origin {
            Origin::Value(i) => write!(f, "{sign}v{i}"),
            Origin::Input(i) => write!(f, "{sign}input[{i}]"),
            Origin::Fixed(i) => write!(f, "{sign}fixed[{i}]"),
            Origin::Literal(bits) => write!(f, "{sign}{:?}", f64::from_bits(bits)),
        }
    }
}

impl fmt::Display for Tape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (position, instruction) in self.instructions.iter().enumerate() {
            let text = match instruction {
                Instruction::Add(x, y) => format!("{x} + {y}"),
                Instruction::Mul(x, y) => format!("{x} * {y}"),
                Instruction::Fma(x, y, z) => format!("{x} * {y} + {z}"),
                Instruction::Div(x, y) => format!("{x} / {y}"),
                Instruction::Power(x, y) => format!("{x} ^ {y}"),
                Instruction::Call(function, x) => format!("{}({x})", function.name()),
                Instruction::LogSum(x, y) => format!("log_sum({x}, {y})"),
                Instruction::Provided(x, y) => format!("{x} provided {y} > 0"),
                Instruction::Choose(choice, test, x, y) => format!("{x} if {test} > 0 else {y} ({choice:?})"),
                Instruction::Table(table, inputs) => format!("{table:?}({})", inputs.iter().format(", ")),
                Instruction::Pick(entry) => format!("v{}[{entry}]", self.table_of(position)),
            };
            writeln!(f, "v{position} = {text}")?;
        }
        write!(f, "return {}", self.outputs.iter().format(", "))
    }
}
