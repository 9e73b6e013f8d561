//! A tape cut in two: its special functions, and the arithmetic that follows them.
//!
//! Special functions are long chains that leave the processor idle. In a short loop of their own, the
//! chains of several points overlap.

use super::{Instruction, Operand, Origin, Tape};
use crate::spec::Function;

/// Two tapes, of which the second takes the outputs of the first.
pub struct Stages {
    pub start: Tape,
    pub rest: Tape,
}

impl Tape {
    pub fn staged(&self) -> Stages {
        // The logarithm needs the others' results, and only log p waits for it, so it overlaps best later.
        let is_slow = |instruction: &Instruction| {
            use Instruction::*;
            !matches!(
                instruction,
                Add(..) | Mul(..) | Fma(..) | Provided(..) | Choose(..) | Call(Function::Log, _)
            )
        };
        let mut early: Vec<bool> = self.instructions.iter().map(is_slow).collect();
        for (position, instruction) in self.instructions.iter().enumerate().rev() {
            if early[position] {
                instruction.reads().for_each(|value| early[value] = true);
            }
        }

        let mut stages = Stages { start: Tape::default(), rest: Tape::default() };
        let mut places = Vec::new();
        for (instruction, &is_early) in self.instructions.iter().zip(&early) {
            let moved = instruction.map(|operand| stages.relocate(operand, is_early, &early, &places));
            let tape = if is_early { &mut stages.start } else { &mut stages.rest };
            places.push(Origin::Value(tape.instructions.len() as u32));
            tape.instructions.push(moved);
        }
        stages.rest.outputs =
            self.outputs.iter().map(|&output| stages.relocate(output, false, &early, &places)).collect();
        Stages { start: stages.start.checked(), rest: stages.rest.checked() }
    }
}

impl Stages {
    /// How an operand of the whole tape is read in one stage.
    fn relocate(&mut self, operand: Operand, in_start: bool, early: &[bool], places: &[Origin]) -> Operand {
        let origin = operand.position().map_or(operand.origin, |value| places[value]);
        let crosses = !in_start && operand.varies() && operand.position().is_none_or(|value| early[value]);
        if !crosses {
            return Operand { origin, ..operand };
        }
        let handed = &mut self.start.outputs;
        let input = handed.iter().position(|output| output.origin == origin).unwrap_or_else(|| {
            handed.push(origin.into());
            handed.len() - 1
        });
        Operand { origin: Origin::Input(input as u32), ..operand }
    }
}
