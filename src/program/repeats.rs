//! Removing the instructions of a tape that repeat an earlier one.
//!
//! A graph has one node for each value until it is regrouped. From then on it has the old form and the
//! new, and a later program may read both.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::{Instruction, Tape};

impl Tape {
    /// The same results, bit for bit, with each instruction once.
    pub(super) fn without_repeats(self) -> Self {
        let firsts = self.first_occurrences();
        if firsts.iter().enumerate().all(|(position, &first)| first == position) {
            return self;
        }
        // A table that stays takes over the picks of its repeats.
        let mut picks = BTreeMap::<usize, BTreeSet<_>>::new();
        for (position, instruction) in self.instructions.iter().enumerate() {
            if let Instruction::Pick(entry) = *instruction {
                picks.entry(firsts[self.table_of(position)]).or_default().insert((entry, firsts[position]));
            }
        }
        let mut order = Vec::new();
        for (position, instruction) in self.instructions.iter().enumerate() {
            if firsts[position] == position && !matches!(instruction, Instruction::Pick(_)) {
                order.push(position);
                order.extend(picks.remove(&position).into_iter().flatten().map(|(_, pick)| pick));
            }
        }
        let instructions = self.instructions.iter().map(|instruction| instruction.map(|x| x.moved(&firsts)));
        let outputs = self.outputs.iter().map(|output| output.moved(&firsts)).collect();
        Self { instructions: instructions.collect(), outputs }.reordered(&order)
    }

    /// For each instruction, the first that does the same to the same values.
    pub(super) fn first_occurrences(&self) -> Vec<usize> {
        let (mut firsts, mut seen) = (Vec::new(), FxHashMap::default());
        seen.reserve(self.instructions.len());
        for (position, instruction) in self.instructions.iter().enumerate() {
            let table = matches!(instruction, Instruction::Pick(_)).then(|| firsts[self.table_of(position)]);
            let key = match instruction.map(|x| x.moved(&firsts)) {
                Instruction::Add(x, y) => Instruction::Add(x.min(y), x.max(y)),
                Instruction::Mul(x, y) => Instruction::Mul(x.min(y), x.max(y)),
                Instruction::Fma(x, y, z) => Instruction::Fma(x.min(y), x.max(y), z),
                other => other,
            };
            firsts.push(*seen.entry((key, table)).or_insert(position));
        }
        firsts
    }
}
