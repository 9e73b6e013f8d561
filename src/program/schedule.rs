//! Reordering a tape so that the processor has independent work at hand.
//!
//! Depth-first order keeps few values alive, but leaves long chains in which each multiply-add waits
//! for the last. The compiler keeps our order, and the processor looks only a short way ahead. So a
//! simple machine is simulated, which at each step issues the earliest instruction that need not wait.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Instruction, Tape};

/// How many other instructions to place between this one and its reader: about twice what its latency
/// asks for, which measured best.
fn latency(instruction: &Instruction) -> usize {
    match instruction {
        Instruction::Pick(_) => 0,
        Instruction::Add(..) | Instruction::Provided(..) => 8,
        Instruction::Mul(..) | Instruction::Fma(..) => 16,
        _ => 48,
    }
}

impl Tape {
    /// The same computation, in a better order.
    pub fn scheduled(&self) -> Self {
        let count = self.instructions.len();
        let (mut readers, mut missing) = (vec![Vec::new(); count], vec![0; count]);
        for (reader, instruction) in self.instructions.iter().enumerate() {
            for value in instruction.reads() {
                readers[value].push(reader);
                missing[reader] += 1;
            }
        }
        let is_pick =
            |position: &usize| matches!(self.instructions.get(*position), Some(Instruction::Pick(_)));
        let mut ready_at = vec![0; count];
        let mut waiting: BinaryHeap<_> =
            (0..count).filter(|i| missing[*i] == 0 && !is_pick(i)).map(|i| Reverse((0, i))).collect();
        let (mut ready, mut order, mut clock) = (BinaryHeap::new(), Vec::new(), 0);
        while order.len() < count {
            while let Some(&Reverse((time, position))) =
                waiting.peek().filter(|next| next.0.0 <= clock || ready.is_empty())
            {
                waiting.pop();
                ready.push(Reverse(position));
                clock = clock.max(time);
            }
            let Some(Reverse(next)) = ready.pop() else { break };
            clock += 1;
            for position in std::iter::once(next).chain((next + 1..).take_while(is_pick)) {
                order.push(position);
                for &reader in &readers[position] {
                    ready_at[reader] = ready_at[reader].max(clock + latency(&self.instructions[position]));
                    missing[reader] -= 1;
                    if missing[reader] == 0 {
                        waiting.push(Reverse((ready_at[reader], reader)));
                    }
                }
            }
        }
        self.reordered(&order).checked()
    }
}
