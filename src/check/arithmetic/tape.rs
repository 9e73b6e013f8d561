//! A straight-line program for one integrand, summed over the nodes of a rule.
//!
//! It is deliberately separate from the programs that conejet derives, so that the two share no fault.

use rustc_hash::FxHashMap;

use super::growth::Growth;
use super::range::Range;
use super::real::{Real, Wide};
use crate::spec::Function;

/// How many nodes of a rule pass through each instruction at once.
const BATCH: usize = 64;

/// Below this remoteness from a removable singularity, the written form has too few digits.
const NEAR: f64 = 0.01;

/// The result of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(usize);

pub const ZERO: Slot = Slot(0);
pub const ONE: Slot = Slot(1);

/// Numbers are held as bits, so that equal instructions can be found.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Instruction {
    Constant([u64; 2]),
    Input(usize),
    Add(Slot, Slot),
    Multiply(Slot, Slot),
    Power(Slot, u64),
    Call(Function, Slot),
    /// The remoteness, the near form and the written form of a [`Removable`](crate::spec::Removable).
    Either([Slot; 3]),
}

/// Instructions without repeats, in which constants are folded.
pub struct Tape {
    instructions: Vec<Instruction>,
    known: FxHashMap<Instruction, Slot>,
    /// The derivative of a slot in an input, once it has been asked for.
    partials: FxHashMap<(Slot, usize), Slot>,
    /// Whether constants are folded with more bits than a double has.
    is_wide: bool,
}

impl Tape {
    /// For a program that will run in numbers of type `T`.
    pub fn new<T: Real>() -> Self {
        let (known, partials) = Default::default();
        let mut tape = Self { instructions: Vec::new(), known, partials, is_wide: T::IS_WIDE };
        tape.constant(0.0);
        tape.constant(1.0);
        tape
    }

    fn push(&mut self, instruction: Instruction) -> Slot {
        *self.known.entry(instruction).or_insert_with(|| {
            self.instructions.push(instruction);
            Slot(self.instructions.len() - 1)
        })
    }

    pub fn constant(&mut self, value: impl Into<Wide>) -> Slot {
        let Wide { high, low } = value.into();
        // Adding zero turns −0 into 0.
        let parts = [high + 0.0, if self.is_wide { low + 0.0 } else { 0.0 }];
        self.push(Instruction::Constant(parts.map(f64::to_bits)))
    }

    pub fn input(&mut self, index: usize) -> Slot {
        self.push(Instruction::Input(index))
    }

    /// The value of a slot that depends on no input.
    pub fn value(&self, x: Slot) -> Option<f64> {
        self.known_value(x).map(Real::double)
    }

    fn known_value(&self, x: Slot) -> Option<Wide> {
        let Instruction::Constant(bits) = self.instructions[x.0] else { return None };
        Some(from_bits(bits))
    }

    pub fn add(&mut self, x: Slot, y: Slot) -> Slot {
        match (x.min(y), x.max(y), self.known_value(x).zip(self.known_value(y))) {
            (ZERO, other, _) => other,
            (_, _, Some((x, y))) => self.constant(x + y),
            (x, y, None) => self.push(Instruction::Add(x, y)),
        }
    }

    pub fn multiply(&mut self, x: Slot, y: Slot) -> Slot {
        match (x.min(y), x.max(y), self.known_value(x).zip(self.known_value(y))) {
            (ZERO, ..) => ZERO,
            (ONE, other, _) => other,
            (_, _, Some((x, y))) => self.constant(x * y),
            (x, y, None) => self.push(Instruction::Multiply(x, y)),
        }
    }

    pub fn scale(&mut self, factor: impl Into<Wide>, x: Slot) -> Slot {
        let factor = self.constant(factor);
        self.multiply(factor, x)
    }

    pub fn power(&mut self, x: Slot, exponent: f64) -> Slot {
        match self.known_value(x) {
            Some(x) if self.is_wide => self.constant(x.power(exponent)),
            Some(x) => self.constant(x.high.powf(exponent)),
            None if exponent == 2.0 => self.multiply(x, x),
            None => self.push(Instruction::Power(x, exponent.to_bits())),
        }
    }

    pub fn call(&mut self, function: Function, x: Slot) -> Slot {
        match self.known_value(x) {
            Some(x) if self.is_wide => self.constant(x.call(function)),
            Some(x) => self.constant(function.value(x.high)),
            None => self.push(Instruction::Call(function, x)),
        }
    }

    /// The form of a quotient that keeps its digits at this `remoteness` from its singularity.
    pub fn either(&mut self, remoteness: Slot, near: Slot, written: Slot) -> Slot {
        match self.value(remoteness) {
            Some(remoteness) if remoteness < NEAR => near,
            None if near != written => self.push(Instruction::Either([remoteness, near, written])),
            _ => written,
        }
    }

    /// The derivative of `x` in one of the inputs.
    pub fn partial(&mut self, x: Slot, input: usize) -> Slot {
        if let Some(&known) = self.partials.get(&(x, input)) {
            return known;
        }
        let chain = |tape: &mut Self, slope: Slot, operand: Slot| {
            let inner = tape.partial(operand, input);
            tape.multiply(slope, inner)
        };
        let partial = match self.instructions[x.0] {
            Instruction::Input(index) if index == input => ONE,
            Instruction::Constant(_) | Instruction::Input(_) => ZERO,
            Instruction::Add(x, y) => {
                let (x, y) = (self.partial(x, input), self.partial(y, input));
                self.add(x, y)
            }
            Instruction::Multiply(x, y) => {
                let (first, second) = (chain(self, y, x), chain(self, x, y));
                self.add(first, second)
            }
            Instruction::Power(x, bits) => {
                let slope = self.power_slope(&[x], f64::from_bits(bits))[0];
                chain(self, slope, x)
            }
            Instruction::Call(function, x) => {
                let slope = self.slope(function, &[x])[0];
                chain(self, slope, x)
            }
            Instruction::Either([remoteness, near, written]) => {
                let (near, written) = (self.partial(near, input), self.partial(written, input));
                self.either(remoteness, near, written)
            }
        };
        self.partials.insert((x, input), partial);
        partial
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
        let is_slow = |each: &&Instruction| matches!(each, Instruction::Power(..) | Instruction::Call(..));
        let cost = instructions.len() + outputs.len() + 30 * instructions.iter().filter(is_slow).count();
        Program {
            instructions,
            outputs: outputs.iter().map(|slot| moved[slot.0]).collect(),
            cost: cost as f64,
        }
    }
}

fn from_bits(bits: [u64; 2]) -> Wide {
    Wide { high: f64::from_bits(bits[0]), low: f64::from_bits(bits[1]) }
}

impl Instruction {
    fn with_operands(self, mut replace: impl FnMut(Slot) -> Slot) -> Self {
        match self {
            Self::Constant(_) | Self::Input(_) => self,
            Self::Add(x, y) => Self::Add(replace(x), replace(y)),
            Self::Multiply(x, y) => Self::Multiply(replace(x), replace(y)),
            Self::Power(x, exponent) => Self::Power(replace(x), exponent),
            Self::Call(function, x) => Self::Call(function, replace(x)),
            Self::Either(slots) => Self::Either(slots.map(replace)),
        }
    }
}

/// A finished tape.
pub struct Program {
    instructions: Vec<Instruction>,
    outputs: Vec<Slot>,
    cost: f64,
}

/// Receives the nodes of a rule, each with its weight.
pub type Visit<'a, T = f64> = &'a mut dyn FnMut(&[T], T);

impl Program {
    /// Roughly the arithmetic operations for one node.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Whether it takes a sign, as `abs`, `min` and `max` do.
    pub fn has_kinks(&self) -> bool {
        self.instructions
            .iter()
            .any(|instruction| matches!(instruction, Instruction::Call(Function::Sign, _)))
    }

    /// The outputs at a single point.
    pub fn at(&self, inputs: &[f64]) -> Vec<f64> {
        let mut values = vec![0.0; self.instructions.len()];
        for (i, &instruction) in self.instructions.iter().enumerate() {
            values[i] = match instruction {
                Instruction::Constant(bits) => from_bits(bits).high,
                Instruction::Input(index) => inputs[index],
                Instruction::Add(x, y) => values[x.0] + values[y.0],
                Instruction::Multiply(x, y) => values[x.0] * values[y.0],
                Instruction::Power(x, bits) => values[x.0].power(f64::from_bits(bits)),
                Instruction::Call(function, x) => values[x.0].call(function),
                Instruction::Either([remoteness, near, written]) => {
                    values[if values[remoteness.0] < NEAR { near.0 } else { written.0 }]
                }
            };
        }
        self.outputs.iter().map(|slot| values[slot.0]).collect()
    }

    /// Runs on every node that `rule` visits, and hands over a batch at a time: for each output, its
    /// index, the nodes' weights and its values.
    pub fn run<T: Real>(&self, rule: impl FnOnce(Visit<T>), mut take: impl FnMut(usize, &[T], &[T])) {
        let mut rows = vec![[T::from(0.0); BATCH]; self.instructions.len()];
        let mut flush = |nodes: &mut Vec<T>, weights: &mut Vec<T>| {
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

    /// The weights of the nodes, and each output's values at them.
    pub fn sample(&self, rule: impl FnOnce(Visit)) -> (Vec<f64>, Vec<Vec<f64>>) {
        let (mut weights, mut rows) = (Vec::new(), vec![Vec::new(); self.outputs.len()]);
        self.run(rule, |output, shares, values| {
            weights.extend_from_slice(if output == 0 { shares } else { &[] });
            rows[output].extend_from_slice(values);
        });
        (weights, rows)
    }

    /// For each output, the weighted sum and the sum of the sizes of its terms.
    pub fn integrate<T: Real>(&self, rule: impl FnOnce(Visit<T>)) -> Vec<(T, f64)> {
        let zero = (T::from(0.0), 0.0);
        let mut totals = vec![zero; self.outputs.len()];
        self.run(rule, |output, weights, values| {
            let terms = weights.iter().zip(values).map(|(&weight, &value)| weight * value);
            let (sum, size) = terms.fold(zero, |(sum, size), term| (sum + term, size + term.double().abs()));
            totals[output] = (totals[output].0 + sum, totals[output].1 + size);
        });
        totals
    }

    /// The range of each output over a box.
    pub fn enclose(&self, inputs: &[Range]) -> Vec<Range> {
        let mut ranges: Vec<Range> = Vec::with_capacity(self.instructions.len());
        for &instruction in &self.instructions {
            ranges.push(match instruction {
                Instruction::Constant(bits) => Range::constant(from_bits(bits).high),
                Instruction::Input(index) => inputs[index],
                Instruction::Add(x, y) => ranges[x.0].plus(&ranges[y.0]),
                Instruction::Multiply(x, y) if x == y => ranges[x.0].power(2.0),
                Instruction::Multiply(x, y) => ranges[x.0].times(&ranges[y.0]),
                Instruction::Power(x, bits) => ranges[x.0].power(f64::from_bits(bits)),
                Instruction::Call(function, x) => ranges[x.0].call(function),
                Instruction::Either([remoteness, near, written]) => {
                    ranges[if ranges[remoteness.0].upper < 1.0 { near.0 } else { written.0 }]
                }
            });
        }
        self.outputs.iter().map(|slot| ranges[slot.0]).collect()
    }

    /// How each output grows on a cone. There is at least one input.
    pub fn enclose_far(&self, inputs: &[Growth]) -> Vec<Growth> {
        let mut growths: Vec<Growth> = Vec::with_capacity(self.instructions.len());
        for &instruction in &self.instructions {
            growths.push(match instruction {
                Instruction::Constant(bits) => {
                    Growth { degree: 0.0, factor: Range::constant(from_bits(bits).high), ..inputs[0] }
                }
                Instruction::Input(index) => inputs[index],
                Instruction::Add(x, y) => growths[x.0].plus(&growths[y.0]),
                Instruction::Multiply(x, y) if x == y => growths[x.0].power(2.0),
                Instruction::Multiply(x, y) => growths[x.0].times(&growths[y.0]),
                Instruction::Power(x, bits) => growths[x.0].power(f64::from_bits(bits)),
                Instruction::Call(function, x) => growths[x.0].call(function),
                Instruction::Either([_, _, written]) => growths[written.0],
            });
        }
        self.outputs.iter().map(|slot| growths[slot.0]).collect()
    }

    fn evaluate<T: Real>(&self, nodes: &[T], count: usize, rows: &mut [[T; BATCH]]) {
        #[inline(always)]
        fn fill<T>(row: &mut [T], value: impl Fn(usize) -> T) {
            (0..row.len()).for_each(|lane| row[lane] = value(lane));
        }
        let width = nodes.len() / count;
        for (i, &instruction) in self.instructions.iter().enumerate() {
            let (earlier, rest) = rows.split_at_mut(i);
            let row = &mut rest[0];
            match instruction {
                Instruction::Constant(bits) => row.fill(T::from_wide(from_bits(bits))),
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
                    (x, -1.0) => fill(row, |lane| x[lane].power(-1.0)),
                    (x, 0.5) => fill(row, |lane| x[lane].power(0.5)),
                    (x, exponent) => fill(&mut row[..count], |lane| x[lane].power(exponent)),
                },
                Instruction::Either([remoteness, near, written]) => fill(row, |lane| {
                    let is_near = earlier[remoteness.0][lane].double() < NEAR;
                    earlier[if is_near { near.0 } else { written.0 }][lane]
                }),
                Instruction::Call(function, x) => {
                    fill(&mut row[..count], |lane| earlier[x.0][lane].call(function))
                }
            }
        }
    }
}
