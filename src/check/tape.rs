//! A straight-line program for one integrand, summed over the nodes of a rule.
//!
//! It is deliberately separate from the programs that conejet derives, so that the two share no fault.

use rustc_hash::FxHashMap;

use crate::spec::Function;

/// How many nodes of a rule pass through each instruction at once.
const BATCH: usize = 64;

/// The result of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(usize);

pub const ZERO: Slot = Slot(0);
pub const ONE: Slot = Slot(1);

/// Numbers are held as bits, so that equal instructions can be found.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Instruction {
    Constant(u64),
    Input(usize),
    Add(Slot, Slot),
    Multiply(Slot, Slot),
    Power(Slot, u64),
    Call(Function, Slot),
}

/// Instructions without repeats, in which constants are folded.
pub struct Tape {
    instructions: Vec<Instruction>,
    known: FxHashMap<Instruction, Slot>,
}

impl Default for Tape {
    fn default() -> Self {
        let mut tape = Self { instructions: Vec::new(), known: FxHashMap::default() };
        tape.constant(0.0);
        tape.constant(1.0);
        tape
    }
}

impl Tape {
    fn push(&mut self, instruction: Instruction) -> Slot {
        *self.known.entry(instruction).or_insert_with(|| {
            self.instructions.push(instruction);
            Slot(self.instructions.len() - 1)
        })
    }

    pub fn constant(&mut self, value: f64) -> Slot {
        // Adding zero turns −0 into 0.
        self.push(Instruction::Constant((value + 0.0).to_bits()))
    }

    pub fn input(&mut self, index: usize) -> Slot {
        self.push(Instruction::Input(index))
    }

    /// The value of a slot that depends on no input.
    pub fn value(&self, x: Slot) -> Option<f64> {
        let Instruction::Constant(bits) = self.instructions[x.0] else { return None };
        Some(f64::from_bits(bits))
    }

    pub fn add(&mut self, x: Slot, y: Slot) -> Slot {
        match (x.min(y), x.max(y), self.value(x).zip(self.value(y))) {
            (ZERO, other, _) => other,
            (_, _, Some((x, y))) => self.constant(x + y),
            (x, y, None) => self.push(Instruction::Add(x, y)),
        }
    }

    pub fn multiply(&mut self, x: Slot, y: Slot) -> Slot {
        match (x.min(y), x.max(y)) {
            (ZERO, _) => ZERO,
            (ONE, other) => other,
            (x, y) => match self.value(x).zip(self.value(y)) {
                Some((x, y)) => self.constant(x * y),
                None => self.push(Instruction::Multiply(x, y)),
            },
        }
    }

    pub fn scale(&mut self, factor: f64, x: Slot) -> Slot {
        let factor = self.constant(factor);
        self.multiply(factor, x)
    }

    pub fn power(&mut self, x: Slot, exponent: f64) -> Slot {
        match self.value(x) {
            Some(x) => self.constant(x.powf(exponent)),
            None if exponent == 2.0 => self.multiply(x, x),
            None => self.push(Instruction::Power(x, exponent.to_bits())),
        }
    }

    pub fn call(&mut self, function: Function, x: Slot) -> Slot {
        match self.value(x) {
            Some(x) => self.constant(function.value(x)),
            None => self.push(Instruction::Call(function, x)),
        }
    }

    /// Keeps only what `outputs` need.
    pub fn finish(&self, outputs: &[Slot]) -> Program {
        let mut needed = vec![false; self.instructions.len()];
        outputs.iter().for_each(|slot| needed[slot.0] = true);
        for (i, instruction) in self.instructions.iter().enumerate().rev() {
            let live = needed[i];
            instruction.with_operands(|slot| {
                needed[slot.0] |= live;
                slot
            });
        }
        let (mut moved, mut instructions) = (Vec::new(), Vec::new());
        for (instruction, needed) in self.instructions.iter().zip(needed) {
            moved.push(Slot(instructions.len()));
            if needed {
                instructions.push(instruction.with_operands(|slot| moved[slot.0]));
            }
        }
        Program { instructions, outputs: outputs.iter().map(|slot| moved[slot.0]).collect() }
    }
}

impl Instruction {
    fn with_operands(self, mut replace: impl FnMut(Slot) -> Slot) -> Self {
        match self {
            Self::Constant(_) | Self::Input(_) => self,
            Self::Add(x, y) => Self::Add(replace(x), replace(y)),
            Self::Multiply(x, y) => Self::Multiply(replace(x), replace(y)),
            Self::Power(x, exponent) => Self::Power(replace(x), exponent),
            Self::Call(function, x) => Self::Call(function, replace(x)),
        }
    }
}

/// A finished tape.
pub struct Program {
    instructions: Vec<Instruction>,
    outputs: Vec<Slot>,
}

/// Receives the nodes of a rule, each with its weight.
pub type Visit<'a> = &'a mut dyn FnMut(&[f64], f64);

impl Program {
    /// Roughly the arithmetic operations for one node.
    pub fn cost(&self) -> f64 {
        let is_slow = |each: &&Instruction| matches!(each, Instruction::Power(..) | Instruction::Call(..));
        (self.instructions.len() + self.outputs.len() + 30 * self.instructions.iter().filter(is_slow).count())
            as f64
    }

    /// Runs on every node that `rule` visits, and hands over a batch at a time: for each output, its
    /// index, the nodes' weights and its values.
    pub fn run(&self, rule: impl FnOnce(Visit), mut take: impl FnMut(usize, &[f64], &[f64])) {
        let mut rows = vec![[0.0; BATCH]; self.instructions.len()];
        let mut flush = |nodes: &mut Vec<f64>, weights: &mut Vec<f64>| {
            self.evaluate(nodes, weights.len(), &mut rows);
            for (i, slot) in self.outputs.iter().enumerate() {
                take(i, weights, &rows[slot.0][..weights.len()]);
            }
            nodes.clear();
            weights.clear();
        };
        let (mut nodes, mut weights) = (Vec::new(), Vec::new());
        rule(&mut |node, weight| {
            nodes.extend_from_slice(node);
            weights.push(weight);
            if weights.len() == BATCH {
                flush(&mut nodes, &mut weights);
            }
        });
        if !weights.is_empty() {
            flush(&mut nodes, &mut weights);
        }
    }

    /// For each output, the weighted sum and the sum of the sizes of its terms.
    pub fn integrate(&self, rule: impl FnOnce(Visit)) -> Vec<[f64; 2]> {
        let mut totals = vec![[0.0; 2]; self.outputs.len()];
        self.run(rule, |output, weights, values| {
            let terms = weights.iter().zip(values).map(|(weight, value)| weight * value);
            let [sum, size] = terms.fold([0.0; 2], |[sum, size], term| [sum + term, size + term.abs()]);
            totals[output] = [totals[output][0] + sum, totals[output][1] + size];
        });
        totals
    }

    fn evaluate(&self, nodes: &[f64], count: usize, rows: &mut [[f64; BATCH]]) {
        #[inline(always)]
        fn fill(row: &mut [f64], value: impl Fn(usize) -> f64) {
            (0..row.len()).for_each(|lane| row[lane] = value(lane));
        }
        let width = nodes.len() / count;
        for (i, &instruction) in self.instructions.iter().enumerate() {
            let (earlier, rest) = rows.split_at_mut(i);
            let row = &mut rest[0];
            match instruction {
                Instruction::Constant(bits) => row.fill(f64::from_bits(bits)),
                Instruction::Input(index) => fill(&mut row[..count], |lane| nodes[lane * width + index]),
                Instruction::Add(x, y) => {
                    let (x, y) = (&earlier[x.0], &earlier[y.0]);
                    fill(row, |lane| x[lane] + y[lane]);
                }
                Instruction::Multiply(x, y) => {
                    let (x, y) = (&earlier[x.0], &earlier[y.0]);
                    fill(row, |lane| x[lane] * y[lane]);
                }
                Instruction::Power(x, bits) => match (&earlier[x.0], f64::from_bits(bits)) {
                    (x, -1.0) => fill(row, |lane| 1.0 / x[lane]),
                    (x, 0.5) => fill(row, |lane| x[lane].sqrt()),
                    (x, exponent) => fill(&mut row[..count], |lane| x[lane].powf(exponent)),
                },
                Instruction::Call(function, x) => {
                    fill(&mut row[..count], |lane| function.value(earlier[x.0][lane]))
                }
            }
        }
    }
}
